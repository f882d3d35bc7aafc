// The owner's logo and colours. Each change shows at once, on a sample of the cabinet's screens.
#include <strings.h>

#include "cabinet/service/page.h"
#include "cabinet/service/setting_rows.h"
#include "cabinet/service/setting_words.h"
#include "cabinet/service/word_rows.h"
#include "cabinet/ui/brand_sign.h"
#include "cabinet/ui/widgets.h"
#include "settings/formats.h"

static const colour STOCK_COLOURS[] = {0xffe0202a, 0xffff8200, 0xffffd400, 0xff1fa84f,
                                       0xff00a9b7, 0xff1560d8, 0xffe5318f, 0xff202024};

static void set_colour(struct cabinet *cabinet, const struct setting *setting, colour value)
{
    live_settings_set(cabinet, setting,
                      value ? text_format("#%06x", value & 0xffffff).chars : "off");
}

struct colour_choice {
    const struct setting *setting;
};

static colour colour_in_force(const struct cabinet *cabinet, const struct setting *setting)
{
    return form_colour_value(setting_format(setting, &cabinet->settings).chars);
}

static struct text colour_words(const struct cabinet *cabinet, colour value)
{
    return value ? text_format("#%06x", value & 0xffffff)
                 : text_format("%s", scene_word(cabinet, "service/brand-none"));
}

static void list_option(struct cabinet *cabinet, struct menu *menu, const struct setting *setting,
                        colour value, const char *note)
{
    if (menu_option(menu, colour_words(cabinet, value).chars, note,
                    value == colour_in_force(cabinet, setting)))
        set_colour(cabinet, setting, value);
    menu_swatch(menu, value);
    menu_help(menu, scene_word(cabinet, "service/brand-colour-help"));
}

static void list_colours(struct service *service, void *state, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const struct setting *setting = ((const struct colour_choice *)state)->setting;
    const struct logo_colours *logo = &cabinet->parts.brand->logo_colours;
    const colour now = colour_in_force(cabinet, setting);
    menu->title = setting_words_label(cabinet, setting);
    list_option(cabinet, menu, setting, 0, "");
    for (int i = 0; i < logo->offered_count; i++)
        list_option(cabinet, menu, setting, logo->offered[i],
                    scene_word(cabinet, "service/brand-from-logo"));
    if (word_row_link(cabinet, menu, "service/brand-type-colour",
                      now ? colour_words(cabinet, now).chars : "", NULL))
        setting_type_in(service, setting);
    for (int i = 0; i < COUNT_OF(STOCK_COLOURS); i++)
        list_option(cabinet, menu, setting, STOCK_COLOURS[i], "");
}

static const struct page colours_page = {
    .icon = "service/palette", .state_size = sizeof(struct colour_choice), .list = list_colours};

static void list_colour(struct service *service, struct menu *menu, const struct setting *setting)
{
    const struct cabinet *cabinet = service_cabinet(service);
    if (config_is_overridden(cabinet->parts.config, setting)) {
        setting_row(service, menu, setting);
        return;
    }
    const colour now = colour_in_force(cabinet, setting);
    if (menu_link(menu, setting_words_label(cabinet, setting), colour_words(cabinet, now).chars))
        ((struct colour_choice *)service_open(service, &colours_page))->setting = setting;
    menu_swatch(menu, now);
    menu_help(menu, setting_words_help(cabinet, setting));
}

static void list_logo(struct service *service, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const struct setting *setting = SETTING(brand.logo);
    if (config_is_overridden(cabinet->parts.config, setting)) {
        setting_row(service, menu, setting);
        return;
    }
    const char *label = setting_words_label(cabinet, setting);
    const bool off = strcasecmp(cabinet->settings.brand.logo.chars, "off") == 0;
    if (!off && !*cabinet->parts.brand->logo.chars) {
        if (menu_link(menu, label, scene_word(cabinet, "service/brand-none")))
            setting_type_in(service, setting);
        menu_help(menu, scene_word(cabinet, "service/brand-no-logo"));
        return;
    }
    if (menu_switch(menu, label, !off)) {
        const struct text file = live_settings_without_menu(cabinet).brand.logo;
        const char *on = strcasecmp(file.chars, "off") == 0 ? "auto" : file.chars;
        live_settings_set(cabinet, setting, off ? on : "off");
    }
    menu_help(menu, scene_word(cabinet, "service/brand-logo-help"));
}

static void list(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    struct cabinet *cabinet = service_cabinet(service);
    const struct logo_colours *logo = &cabinet->parts.brand->logo_colours;
    list_logo(service, menu);
    if (logo->offered_count) {
        if (menu_button(menu, scene_word(cabinet, "service/brand-use-logo"), "")) {
            set_colour(cabinet, SETTING(brand.colour), logo->offered[0]);
            set_colour(cabinet, SETTING(brand.second_colour), logo->offered[1]);
        }
        menu_help(menu, scene_word(cabinet, "service/brand-use-logo-help"));
        menu_icon(menu, "service/palette");
    }
    list_colour(service, menu, SETTING(brand.colour));
    list_colour(service, menu, SETTING(brand.second_colour));
}

static void draw_sample(const struct cabinet *cabinet, const void *state, const struct stage *stage,
                        struct rect area)
{
    (void)state;
    const struct rect below = {area.x, area.y + 4, area.width, fminf(130, area.height - 8)};
    if (below.height < 50)
        return;
    const bool has_logo = *cabinet->parts.brand->logo.chars;
    const struct rect room = {below.x, below.y, below.width / 2 - 8, below.height};
    const struct rect board = rect_around(rect_point(below, has_logo ? 0.75f : 0.5f, 0.5f),
                                          fminf(240, room.width), below.height);
    brand_sign_draw(cabinet, stage, &room, 1);
    hud_box(stage, board, "kit/board");
    const struct rect well = {board.x + 9, board.y + 9, board.width - 18, board.height - 25};
    draw_round_rect(&stage->view, well, 8, theme_colour(stage->theme, "kit/row"));
    widget_label(stage, scene_word(cabinet, "cabinet/score"), rect_point(well, 0.27f, 0.5f), 14,
                 "kit/dim", ALIGN_CENTRE, well.width * 0.45f);
    hud_text(stage, "120", rect_point(well, 0.73f, 0.46f), "kit/gold", fminf(30, well.height / 2),
             well.width * 0.45f);
}

const struct page brand_page = {.title = "service/section-brand",
                                .icon = "service/brand",
                                .list = list,
                                .draw_below = draw_sample};
