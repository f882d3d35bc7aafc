// The guided set-up, and the offer of it that a new card makes. It is one page that shows a step at
// a time. Each answer takes effect at once, but for the last three: paid play begins only together
// with a PIN that the owner knows.
#include "cabinet/dates.h"
#include "cabinet/service/pages/pin.h"
#include "cabinet/service/pages/setting_pages.h"
#include "cabinet/service/pages/time_zone.h"
#include "cabinet/service/setting_rows.h"
#include "cabinet/service/setting_words.h"
#include "cabinet/service/word_rows.h"
#include "store/model/calendar.h"

enum { OFFER_TICKS = 20 * TICKS_PER_SECOND };

enum step {
    STEP_LANGUAGE,
    STEP_ROTATION,
    STEP_BUTTONS,
    STEP_SOUND,
    STEP_CLOCK,
    STEP_PRICE,
    STEP_PLACE,
    STEP_PIN,
    STEP_DONE,
};

struct set_up {
    enum step step, shown;
    bool begun;
    bool is_offered; // so the owner has not had to know the PIN
    int rotation;    // as the step began
    bool paid, at_home, has_new_pin;
    struct text title;
};

// Each lists a step's rows, and returns whether it has been answered.
typedef bool step_lister(struct service *service, struct set_up *set_up, struct menu *menu);

static bool list_languages(struct service *service, struct set_up *set_up, struct menu *menu)
{
    (void)set_up;
    struct cabinet *cabinet = service_cabinet(service);
    const struct setting *setting = SETTING(cabinet.language);
    bool answered = false;
    for (int i = 0; setting->choices[i]; i++) {
        if (menu_option(menu, setting_words_value(cabinet, setting->choices[i]).chars, "",
                        i == cabinet->settings.cabinet.language)) {
            live_settings_set(cabinet, setting, setting->choices[i]);
            answered = true;
        }
        menu_help(menu, setting_words_help(cabinet, setting));
    }
    return answered;
}

// A new rotation is the answer once the owner has kept it.
static bool list_rotations(struct service *service, struct set_up *set_up, struct menu *menu)
{
    const bool kept = service_cabinet(service)->settings.display.rotation != set_up->rotation;
    return trial_list_values(service, menu, SETTING(display.rotation)) || kept;
}

static bool list_buttons(struct service *service, struct set_up *set_up, struct menu *menu)
{
    (void)set_up;
    const struct cabinet *cabinet = service_cabinet(service);
    const bool answered = word_row_link(cabinet, menu, "service/set-up-work", "", "service/well");
    service_link(service, menu, &input_test_page);
    service_link(service, menu, &bind_page);
    if (roster_cabinet_has_touch(cabinet))
        service_link(service, menu, &calibrate_page);
    return answered;
}

static bool list_sound(struct service *service, struct set_up *set_up, struct menu *menu)
{
    (void)set_up;
    struct cabinet *cabinet = service_cabinet(service);
    const bool answered = word_row_link(cabinet, menu, "service/set-up-next", "", "service/well");
    setting_row(service, menu, SETTING(audio.volume));
    menu_icon(menu, "service/music");
    setting_row(service, menu, SETTING(audio.device));
    menu_icon(menu, "service/sound");
    cabinet->requests.cues.music = "cabinet/theme";
    return answered;
}

static bool list_clock(struct service *service, struct set_up *set_up, struct menu *menu)
{
    (void)set_up;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct text now =
        dates_moment(cabinet->parts.theme, calendar_moment(cabinet->status.calendar).date);
    menu_message(menu,
                 text_fill(scene_word(cabinet, "service/set-up-clock-ask"), now.chars, NULL).chars);
    const bool answered = word_row_link(cabinet, menu, "service/set-up-next", "", "service/well");
    time_zone_row(service, menu);
    service_link(service, menu, &clock_page);
    return answered;
}

static bool list_prices(struct service *service, struct set_up *set_up, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const bool is_free = word_row_link(cabinet, menu, "service/set-up-free", "", "service/star");
    const bool is_paid = word_row_link(cabinet, menu, "service/set-up-paid", "", "service/coin");
    if (is_free || is_paid)
        set_up->paid = is_paid;
    return is_free || is_paid;
}

static bool list_places(struct service *service, struct set_up *set_up, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const bool is_public =
        word_row_link(cabinet, menu, "service/set-up-public", "", "service/machine");
    const bool is_home = word_row_link(cabinet, menu, "service/set-up-home", "", "service/home");
    if (is_public || is_home)
        set_up->at_home = is_home;
    return is_public || is_home;
}

static bool list_pins(struct service *service, struct set_up *set_up, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const bool knows_pin = !set_up->is_offered && service_entry_is_locked(cabinet);
    const bool keeps =
        knows_pin && word_row_link(cabinet, menu, "service/pin-keep", "", "service/well");
    if (word_row_link(cabinet, menu, "service/set-up-new-pin", "", "service/lock"))
        new_pin_open(service, &set_up->has_new_pin);
    const bool none =
        !set_up->paid && word_row_link(cabinet, menu, "service/set-up-no-pin", "", "service/home");
    if (!keeps && !none && !set_up->has_new_pin)
        return false;

    const bool becomes_paid = set_up->paid && cabinet->settings.coins.mode != COINS_PAID;
    live_settings_set(cabinet, SETTING(cabinet.ask_for_pin), none ? "off" : "on");
    live_settings_set(cabinet, SETTING(coins.mode), set_up->paid ? "paid" : "free");
    live_settings_set(cabinet, SETTING(controls.at_home),
                      set_up->at_home && !set_up->paid ? "on" : "off");
    set_up_offer_end(cabinet);
    scene_log(cabinet, (struct log_event){.kind = LOG_SET_UP});
    if (becomes_paid)
        service_open(service, &coin_check_page);
    return true;
}

static bool list_done(struct service *service, struct set_up *set_up, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    if (word_row_link(cabinet, menu, "service/set-up-play", "", "service/games"))
        service_close_all(service);
    if (set_up->paid)
        service_link(service, menu, &prices_page);
    if (word_row_link(cabinet, menu, "service/set-up-more", "", "service/settings")) {
        service_close(service);
        if (set_up->is_offered)
            service_open(service, &home_page);
    }
    return false;
}

// A step's question is the word that is named like its title, with "-ask" after it.
static const struct {
    const char *title, *icon;
    step_lister *list;
} STEPS[] = {
    [STEP_LANGUAGE] = {"service/label-cabinet.language", "service/language", list_languages},
    [STEP_ROTATION] = {"service/set-up-rotation", "service/rotate", list_rotations},
    [STEP_BUTTONS] = {"service/set-up-buttons", "service/controls", list_buttons},
    [STEP_SOUND] = {"service/set-up-sound", "service/sound", list_sound},
    [STEP_CLOCK] = {"service/set-up-clock", "service/clock", list_clock},
    [STEP_PRICE] = {"service/set-up-price", "service/coin", list_prices},
    [STEP_PLACE] = {"service/set-up-place", "service/home", list_places},
    [STEP_PIN] = {"service/set-up-pin", "service/lock", list_pins},
    [STEP_DONE] = {"service/set-up-done", "service/set-up", list_done},
};

static void turn(struct set_up *set_up, int by)
{
    set_up->step += by;
    if (set_up->step == STEP_PLACE && set_up->paid)
        set_up->step += by;
}

// The cursor begins on the answer that is in force, so that pressing on changes nothing.
static void begin_step(const struct cabinet *cabinet, struct set_up *set_up, struct menu *menu)
{
    const struct settings *settings = &cabinet->settings;
    if (!set_up->begun) {
        set_up->is_offered = set_up_offer_stands(cabinet);
        set_up->paid = settings->coins.mode == COINS_PAID;
        set_up->at_home = settings->controls.at_home;
    }
    const int in_force[COUNT_OF(STEPS)] = {
        [STEP_LANGUAGE] = settings->cabinet.language,
        [STEP_ROTATION] = settings->display.rotation,
        [STEP_PRICE] = set_up->paid,
        [STEP_PLACE] = set_up->at_home,
    };
    set_up->begun = true;
    set_up->shown = set_up->step;
    set_up->rotation = settings->display.rotation;
    menu_begin_again(menu);
    menu->first = 0;
    menu->cursor = in_force[set_up->step];
}

static void list_set_up(struct service *service, void *state, struct menu *menu)
{
    struct set_up *set_up = state;
    const struct cabinet *cabinet = service_cabinet(service);
    for (bool answered = true; answered;) {
        if (!set_up->begun || set_up->step != set_up->shown)
            begin_step(cabinet, set_up, menu);
        const char *title = STEPS[set_up->step].title;
        const char *question =
            theme_find_word(cabinet->parts.theme, text_format("%s-ask", title).chars);
        set_up->title =
            set_up->step == STEP_DONE
                ? text_format("%s", scene_word(cabinet, title))
                : text_format("%d/%d  %s", set_up->step + 1, STEP_DONE, scene_word(cabinet, title));
        menu->title = set_up->title.chars;
        menu->icon = STEPS[set_up->step].icon;
        menu_message(menu, question ? question : "");
        answered = STEPS[set_up->step].list(service, set_up, menu);
        if (answered)
            turn(set_up, 1);
    }
}

static bool go_back(struct service *service, void *state)
{
    (void)service;
    struct set_up *set_up = state;
    if (set_up->step == STEP_LANGUAGE || set_up->step == STEP_DONE)
        return false;
    turn(set_up, -1);
    return true;
}

const struct page set_up_page = {.title = "service/set-up",
                                 .icon = "service/set-up",
                                 .state_size = sizeof(struct set_up),
                                 .list = list_set_up,
                                 .back = go_back};

static void list_offer(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    const struct cabinet *cabinet = service_cabinet(service);
    const int left = OFFER_TICKS - cabinet->scene->idle_ticks;
    menu_message(menu, text_fill_number(scene_word(cabinet, "service/offer-countdown"),
                                        (left - 1) / TICKS_PER_SECOND + 1)
                           .chars);
    if (word_row_link(cabinet, menu, "service/set-up", "", "service/set-up")) {
        service_close(service);
        service_open(service, &set_up_page);
    }
    if (word_row_link(cabinet, menu, "service/offer-later", "", "service/games") || left <= 0 ||
        !set_up_offer_stands(cabinet))
        service_close(service);
}

const struct page set_up_offer_page = {
    .title = "service/offer", .icon = "service/set-up", .list = list_offer};
