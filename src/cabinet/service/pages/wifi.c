// Joins a Wi-Fi network, on the images.
#include "cabinet/service/keyboard.h"
#include "cabinet/service/pages/link.h"
#include "cabinet/service/word_rows.h"

enum { STRONG_DBM = -60, WEAK_DBM = -75 };

struct wifi_choice {
    bool has_scanned;
    bool wants_password; // as soon as the keyboard for the name has closed
    struct wifi_request request;
};

static void send_request(struct service *service, struct wifi_choice *choice)
{
    service_cabinet(service)->link_request =
        (struct link_request){REQUEST_WIFI, .wifi = choice->request};
    choice->request = (struct wifi_request){0};
}

static bool take_password(struct service *service, void *context, const char *text,
                          struct error *error)
{
    struct wifi_choice *choice = context;
    if (!wifi_set_password(&choice->request, text, error) ||
        (!*text && choice->request.action == WIFI_JOIN))
        return failure(error, "%s", scene_word(service_cabinet(service), "link/wifi-short"));
    send_request(service, choice);
    return true;
}

static void ask_for_password(struct service *service, struct wifi_choice *choice)
{
    const char *help =
        choice->request.action == WIFI_JOIN ? "link/wifi-password" : "link/wifi-any-password";
    keyboard_open(service,
                  &(struct text_request){.title = choice->request.network,
                                         .help = scene_word(service_cabinet(service), help),
                                         .max_length = WIFI_PASSWORD_SIZE - 1,
                                         .secret = true,
                                         .take = take_password,
                                         .context = choice});
}

static bool take_name(struct service *service, void *context, const char *text, struct error *error)
{
    struct wifi_choice *choice = context;
    choice->request = (struct wifi_request){.action = WIFI_SAVE};
    choice->wants_password = wifi_set_network(&choice->request, text, error);
    return choice->wants_password ||
           failure(error, "%s", scene_word(service_cabinet(service), "link/wifi-other-help"));
}

static const char *standing_of(const struct wifi_network *network)
{
    return network->joined                     ? "link/wifi-joined"
           : network->saved                    ? "link/wifi-saved"
           : network->signal_dbm >= STRONG_DBM ? "link/wifi-strong"
           : network->signal_dbm >= WEAK_DBM   ? "link/wifi-fair"
                                               : "link/wifi-weak";
}

static void list_network(struct service *service, struct wifi_choice *choice, struct menu *menu,
                         const struct wifi_network *network)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const char *standing = scene_word(cabinet, standing_of(network));
    const bool chosen = network->joined
                            ? menu_confirmed(menu, network->name, standing,
                                             scene_word(cabinet, "link/wifi-forget-warning"))
                            : menu_button(menu, network->name, standing);
    menu_icon(menu, network->secured && !network->joined ? "service/lock" : "service/wifi");
    menu_tone(menu, network->joined ? TONE_GOOD : TONE_PLAIN);
    menu_help(menu,
              scene_word(cabinet, network->joined ? "link/wifi-joined-help" : "link/wifi-help"));
    if (!chosen)
        return;
    choice->request = (struct wifi_request){.action = network->joined ? WIFI_FORGET : WIFI_JOIN};
    TEXT_COPY(choice->request.network, network->name);
    // A saved password is tried first, and asked for again once it has been refused.
    const bool has_password = network->saved && cabinet->link.wifi.result != WIFI_REFUSED;
    if (network->secured && !network->joined && !has_password)
        ask_for_password(service, choice);
    else
        send_request(service, choice);
}

static void list_wifi(struct service *service, void *state, struct menu *menu)
{
    static const char *const results[] = {
        [WIFI_WORKING] = "link/wifi-working",     [WIFI_NO_ADAPTER] = "link/wifi-no-adapter",
        [WIFI_NOT_FOUND] = "link/wifi-not-found", [WIFI_REFUSED] = "link/wifi-refused",
        [WIFI_FAILED] = "link/wifi-failed",       [WIFI_SAVED] = "link/wifi-kept",
    };
    struct wifi_choice *choice = state;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct wifi_status *wifi = &cabinet->link.wifi;
    if (choice->wants_password)
        ask_for_password(service, choice);
    if (!choice->has_scanned)
        send_request(service, choice);
    choice->wants_password = false;
    choice->has_scanned = true;

    if (results[wifi->result])
        menu_message(menu, scene_word(cabinet, results[wifi->result]));
    if (wifi->result == WIFI_WORKING)
        return;
    for (int i = 0; i < wifi->count; i++)
        list_network(service, choice, menu, &wifi->networks[i]);
    if (word_row_button(cabinet, menu, "link/wifi-scan", "", "service/search")) {
        choice->request = (struct wifi_request){.action = WIFI_SCAN};
        send_request(service, choice);
    }
    const char *other = scene_word(cabinet, "link/wifi-other");
    const char *other_help = scene_word(cabinet, "link/wifi-other-help");
    if (menu_link(menu, other, ""))
        keyboard_open(service,
                      &(struct text_request){other, other_help, .max_length = WIFI_NAME_SIZE - 1,
                                             .take = take_name, .context = choice});
    menu_icon(menu, "service/keyboard");
    menu_help(menu, other_help);
}

const struct page wifi_page = {.title = "link/wifi",
                               .icon = "service/wifi",
                               .state_size = sizeof(struct wifi_choice),
                               .list = list_wifi};
