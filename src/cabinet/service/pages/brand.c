// The owner's logo and colours. Each change shows at once, on a sample of the cabinet's screens.
#include <strings.h>

#include "cabinet/service/page.h"
#include "cabinet/service/setting_words.h"
#include "cabinet/ui/brand_sign.h"
#include "cabinet/ui/widgets.h"
#include "settings/formats.h"

static const colour STOCK_COLOURS[] = {0xffe0202a, 0xffff8200, 0xffffd400, 0xff1fa84f,
                                       0xff00a9b7, 0xff1560d8, 0xffe5318f, 0xff202024};

// The colours that a row steps through. The first is zero, for none.
struct swatches {
    colour items[1 + LOGO_COLOURS_MAX + COUNT_OF(STOCK_COLOURS)];
    int count;
};

static struct swatches list_swatches(const struct brand *brand)
{
    struct swatches swatches = {.count = 1};
    for (int i = 0; i < brand->logo_colours.offered_count; i++)
        swatches.items[swatches.count++] = brand->logo_colours.offered[i];
    for (int i = 0; i < COUNT_OF(STOCK_COLOURS); i++)
        swatches.items[swatches.count++] = STOCK_COLOURS[i];
    return swatches;
}

static void set_colour(struct cabinet *cabinet, const struct setting *setting, colour value)
{
    live_settings_set(cabinet, setting,
                      value ? text_format("#%06x", value & 0xffffff).chars : "off");
}

static void list_colour(struct cabinet *cabinet, const struct setting *setting, struct menu *menu)
{
    const struct text value = setting_format(setting, &cabinet->settings);
    const colour now = form_colour_value(value.chars);
    const int step = menu_stepper(menu, setting_words_label(cabinet, setting),
                                  now ? value.chars : scene_word(cabinet, "service/brand-none"));
    menu_help(menu, scene_word(cabinet, "service/brand-colour-help"));
    if (!step)
        return;
    const struct swatches swatches = list_swatches(cabinet->parts.brand);
    int index = swatches.count - 1;
    while (index > 0 && swatches.items[index] != now)
        index--;
    set_colour(cabinet, setting, swatches.items[wrap(index + step, swatches.count)]);
}

static void list_logo(struct cabinet *cabinet, struct menu *menu)
{
    const struct setting *setting = SETTING(brand.logo);
    const char *label = setting_words_label(cabinet, setting);
    const bool off = strcasecmp(cabinet->settings.brand.logo.chars, "off") == 0;
    if (!off && !*cabinet->parts.brand->logo.chars) {
        menu_note(menu, label, scene_word(cabinet, "service/brand-none"));
        menu_help(menu, scene_word(cabinet, "service/brand-no-logo"));
        return;
    }
    if (menu_stepper(menu, label, setting_words_value(cabinet, off ? "off" : "on").chars)) {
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
    list_logo(cabinet, menu);
    if (logo->offered_count) {
        if (menu_button(menu, scene_word(cabinet, "service/brand-use-logo"), "")) {
            set_colour(cabinet, SETTING(brand.colour), logo->offered[0]);
            set_colour(cabinet, SETTING(brand.second_colour), logo->offered[1]);
        }
        menu_help(menu, scene_word(cabinet, "service/brand-use-logo-help"));
    }
    list_colour(cabinet, SETTING(brand.colour), menu);
    list_colour(cabinet, SETTING(brand.second_colour), menu);
}

static void draw_swatches(const struct cabinet *cabinet, const struct stage *stage,
                          struct rect strip)
{
    const struct swatches swatches = list_swatches(cabinet->parts.brand);
    const colour chosen[] = {form_colour_value(cabinet->settings.brand.colour.chars),
                             form_colour_value(cabinet->settings.brand.second_colour.chars)};
    const colour ink = theme_colour(stage->theme, "kit/ink");
    const float pitch = fminf(strip.height, strip.width / (swatches.count - 1));
    for (int i = 1; i < swatches.count; i++) {
        const colour fill = swatches.items[i];
        const vec2 at = vec_add(rect_centre(strip), vec((i - swatches.count / 2.0f) * pitch, 0));
        const int place = fill == chosen[0] ? 1 : fill == chosen[1] ? 2 : 0;
        const float radius = pitch * (place ? 0.5f : 0.38f);
        draw_disc(&stage->view, at, radius, place ? COLOUR_WHITE : ink);
        draw_disc(&stage->view, at, radius - 3, fill);
        if (place)
            hud_text(stage, text_format("%d", place).chars, at, "kit/paper", floorf(pitch * 0.4f),
                     0);
    }
}

static void draw_sample(const struct cabinet *cabinet, const void *state, const struct stage *stage,
                        struct rect area)
{
    static const float STRIP_HEIGHT = 36;
    (void)state;
    draw_swatches(cabinet, stage, (struct rect){area.x, area.y, area.width, STRIP_HEIGHT});
    const struct rect below = {area.x, area.y + STRIP_HEIGHT + 4, area.width,
                               fminf(130, area.height - STRIP_HEIGHT - 4)};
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

const struct page brand_page = {
    .title = "service/section-brand", .list = list, .draw_below = draw_sample};
