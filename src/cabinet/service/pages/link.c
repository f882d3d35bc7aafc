// Turns the link on and off, says how it stands, and leads to all that the hub's operator can do.
#include "cabinet/service/pages/link.h"

#include <stdlib.h>

#include "cabinet/service/keyboard.h"
#include "cabinet/service/word_rows.h"
#include "link/address.h"

enum { KEY_TYPED_MAX = LINK_KEY_SIZE - 1, COURSE_DIGITS = 4 };

static void configure(struct cabinet *cabinet, struct link_config config)
{
    cabinet->link_request = (struct link_request){REQUEST_CONFIG, .config = config};
}

void link_page_command(struct cabinet *cabinet, enum hub_command_kind kind, const char *name,
                       int course)
{
    cabinet->link_request =
        (struct link_request){REQUEST_HUB, .command = {kind, text_format("%s", name), course}};
}

void link_page_refusal(const struct cabinet *cabinet, struct menu *menu)
{
    if (cabinet->link.refusal.chars[0])
        menu_message(
            menu,
            text_fill(scene_word(cabinet, "link/failed"), cabinet->link.refusal.chars, NULL).chars);
}

static const char *state_word(const struct cabinet *cabinet, const char *ending)
{
    return scene_word(
        cabinet,
        text_format("link/state-%s%s", link_state_name(cabinet->link.state), ending).chars);
}

static void note_if_known(const struct cabinet *cabinet, struct menu *menu, const char *label,
                          const char *value, const char *icon)
{
    if (*value)
        word_row_note(cabinet, menu, label, value, icon);
}

static void ask(struct service *service, const char *label, struct text_request request)
{
    const struct cabinet *cabinet = service_cabinet(service);
    request.title = scene_word(cabinet, label);
    request.help = scene_word(cabinet, text_format("%s-help", label).chars);
    keyboard_open(service, &request);
}

static bool take_key(struct service *service, enum link_role role, const char *text,
                     struct error *error)
{
    struct cabinet *cabinet = service_cabinet(service);
    struct link_config config = cabinet->link.config;
    config.role = role;
    if (!link_key_parse(config.key, text, error))
        return failure(error, "%s", scene_word(cabinet, "link/wrong-key"));
    configure(cabinet, config);
    return true;
}

static bool take_cabinet_key(struct service *service, void *context, const char *text,
                             struct error *error)
{
    (void)context;
    return take_key(service, LINK_ROLE_CABINET, text, error);
}

static bool take_hub_key(struct service *service, void *context, const char *text,
                         struct error *error)
{
    (void)context;
    return take_key(service, LINK_ROLE_HUB, text, error);
}

static void ask_for_key(struct service *service, const char *label, text_taker *take)
{
    ask(service, label,
        (struct text_request){.text = service_cabinet(service)->link.config.key,
                              .keys = KEYS_CODE,
                              .max_length = KEY_TYPED_MAX,
                              .secret = true,
                              .take = take});
}

static bool take_address(struct service *service, void *context, const char *text,
                         struct error *error)
{
    (void)context;
    struct cabinet *cabinet = service_cabinet(service);
    struct link_config config = cabinet->link.config;
    if (!link_config_set(&config, "address", text, error) || !link_config_check(&config, error))
        return failure(error, "%s",
                       scene_word(cabinet, config.role == LINK_ROLE_HUB ? "link/wrong-broker"
                                                                        : "link/wrong-address"));
    configure(cabinet, config);
    return true;
}

static void address_row(struct service *service, struct menu *menu, const char *label,
                        const char *if_empty)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const char *address = cabinet->link.config.address.chars;
    if (word_row_link(cabinet, menu, label,
                      *address ? link_address_shown(address).chars : scene_word(cabinet, if_empty),
                      "service/globe"))
        ask(service, label,
            (struct text_request){.text = address, .secret = true, .take = take_address});
}

static bool take_course(struct service *service, void *context, const char *text,
                        struct error *error)
{
    (void)context;
    struct cabinet *cabinet = service_cabinet(service);
    char *end;
    const long course = strtol(text, &end, 10);
    if (*end)
        return failure(error, "%s", scene_word(cabinet, "link/course-help"));
    link_page_command(cabinet, HUB_COURSE, "", (int)course);
    return true;
}

static void list_hub_work(struct service *service, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const struct link_view *link = &cabinet->link;
    int online = 0;
    bool troubled = false;
    for (int i = 0; i < link->cabinet_count; i++) {
        online += link->cabinets[i].online;
        troubled |= !link->cabinets[i].online || link->cabinets[i].status.fault_count;
    }
    const struct text count =
        text_fill(scene_word(cabinet, "link/online"), text_format("%d", online).chars,
                  text_format("%d", link->cabinet_count).chars);
    if (word_row_link(cabinet, menu, linked_cabinets_page.title, count.chars,
                      linked_cabinets_page.icon))
        service_open(service, &linked_cabinets_page);
    menu_tone(menu, troubled ? TONE_BAD : TONE_GOOD);

    if (word_row_confirmed(cabinet, menu, "link/new-event", "service/star"))
        link_page_command(cabinet, HUB_NEW_EVENT, "", 0);
    const struct text course = text_format("%.0d", link->event.course);
    if (word_row_link(cabinet, menu, "link/course",
                      link->event.course ? course.chars : scene_word(cabinet, "service/choice-off"),
                      "service/games"))
        ask(service, "link/course",
            (struct text_request){.text = course.chars,
                                  .keys = KEYS_NUMBER,
                                  .max_length = COURSE_DIGITS,
                                  .take = take_course});
    if (word_row_link(cabinet, menu, hidden_names_page.title,
                      text_format("%.0d", link->event.hidden_count).chars, hidden_names_page.icon))
        service_open(service, &hidden_names_page);
}

static void list_state(const struct cabinet *cabinet, struct menu *menu)
{
    const struct link_view *link = &cabinet->link;
    menu_note(menu, scene_word(cabinet, "link/state"), state_word(cabinet, ""));
    menu_icon(menu, "service/link");
    menu_tone(menu, link->state == LINK_UP ? TONE_GOOD : TONE_BAD);
    menu_help(menu,
              link->detail.chars[0]
                  ? text_format("%s (%s)", state_word(cabinet, "-help"), link->detail.chars).chars
                  : state_word(cabinet, "-help"));
}

static void list_wifi(struct service *service, struct menu *menu)
{
    if (service_cabinet(service)->link.has_wifi)
        service_link(service, menu, &wifi_page);
}

static void list_as_off(struct service *service, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    menu_message(menu, scene_word(cabinet, "link/about"));
    list_wifi(service, menu);
    if (word_row_button(cabinet, menu, "link/host", "", "service/star"))
        configure(cabinet, (struct link_config){.role = LINK_ROLE_HUB});
    if (word_row_link(cabinet, menu, "link/join", "", "service/link"))
        ask_for_key(service, "link/join", take_cabinet_key);
    if (word_row_link(cabinet, menu, "link/replace", "", "service/restart"))
        ask_for_key(service, "link/replace", take_hub_key);
}

static void list_as_cabinet(struct service *service, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    list_state(cabinet, menu);
    if (word_row_link(cabinet, menu, "link/key", cabinet->link.config.key, "service/lock"))
        ask_for_key(service, "link/join", take_cabinet_key);
    address_row(service, menu, "link/address", "link/automatic");
    note_if_known(cabinet, menu, "link/page", cabinet->link.page.chars, "service/qr");
    list_wifi(service, menu);
    if (word_row_confirmed(cabinet, menu, "link/leave", "service/power"))
        configure(cabinet, (struct link_config){0});
}

static void list_as_hub(struct service *service, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const struct link_view *link = &cabinet->link;
    list_state(cabinet, menu);
    note_if_known(cabinet, menu, "link/key", link->config.key, "service/lock");
    if (link->state != LINK_STARTING)
        list_hub_work(service, menu);
    if (!link->config.address.chars[0])
        note_if_known(cabinet, menu, "link/own-address", link->address.chars, "service/globe");
    note_if_known(cabinet, menu, "link/page", link->page.chars, "service/qr");
    list_wifi(service, menu);
    address_row(service, menu, "link/broker", "link/built-in");
    if (word_row_confirmed(cabinet, menu, "link/stop", "service/power"))
        configure(cabinet, (struct link_config){0});
}

static void list_link(struct service *service, void *state, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const enum link_role role = cabinet->link.config.role;
    // The rows are others now, and a second press must not choose one of them.
    enum link_role *shown = state;
    if (role != *shown) {
        menu->cursor = 0;
        menu->chosen = false;
    }
    *shown = role;
    (role == LINK_ROLE_HUB       ? list_as_hub
     : role == LINK_ROLE_CABINET ? list_as_cabinet
                                 : list_as_off)(service, menu);
    link_page_refusal(cabinet, menu);
}

const struct page link_page = {.title = "link/title",
                               .icon = "service/link",
                               .state_size = sizeof(enum link_role),
                               .list = list_link};

void link_page_row(struct service *service, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const enum link_state state = cabinet->link.state;
    if (word_row_link(cabinet, menu, link_page.title,
                      !menu->as_tiles    ? state_word(cabinet, "")
                      : state == LINK_UP ? ""
                                         : "!",
                      link_page.icon))
        service_open(service, &link_page);
    menu_tone(menu, state == LINK_OFF ? TONE_PLAIN : state == LINK_UP ? TONE_GOOD : TONE_BAD);
}
