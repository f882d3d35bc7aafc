#include "linkd/hub.h"

#include <stdlib.h>

#include "base/log.h"
#include "link/secrets.h"
#include "linkd/discovery.h"
#include "linkd/page.h"
#include "linkd/topics.h"
#include "platform/system/share_folder.h"

#define UPDATE_EVERY (100 * MILLISECOND)
// Each table that changes goes to every cabinet, so this bounds the broker's work for each.
#define PUBLISH_AT_MOST_EVERY (400 * MILLISECOND)
#define ADDRESS_EVERY (2 * SECOND)

enum { SECRET_DIGITS = 64, CLOCK_JUMP_SECONDS = 30 };

static bool save_event(const struct hub *hub, const struct link_event *event, int64_t began,
                       struct error *error)
{
    json_t *json = message_of_event(event);
    json_object_set_new(json, "began", json_integer(began));
    json_object_set_new(json, "link", json_string(link_public_id(hub->config->key).chars));
    return message_save(hub->event_file.chars, json) ||
           failure(error, "%s: %m", hub->event_file.chars);
}

// Returns false if the folder has none from a hub with this key.
static bool load_event(struct hub *hub)
{
    json_t *json = json_load_file(hub->event_file.chars, 0, NULL);
    struct text link;
    const bool loaded = MESSAGE_READ_TEXT(link.chars, json, "link") &&
                        text_equal(link.chars, link_public_id(hub->config->key).chars) &&
                        message_read_number(&hub->event_began, json, "began", INT64_MAX) &&
                        message_read_event(&hub->event, json);
    json_decref(json);
    return loaded;
}

static void publish_online(struct hub *hub)
{
    mqtt_publish(hub->mqtt, TOPIC_HUB_ONLINE, json_pack("{sb}", "online", true));
}

// Whether a cabinet is online cannot be told from what the broker kept. Each says so again when it
// sees the new run.
static void on_connected(void *context)
{
    struct hub *hub = context;
    hub->run = link_random_id(RUN_DIGITS);
    hub->all_due = true;
    mqtt_subscribe(hub->mqtt, topic_of_cabinet("+", TOPIC_STATUS).chars, true);
    mqtt_subscribe(hub->mqtt, topic_of_cabinet("+", TOPIC_SCORES).chars, true);
    mqtt_subscribe(hub->mqtt, topic_of_cabinet("+", TOPIC_ONLINE).chars, false);
    publish_online(hub);
    fleet_expect_all(&hub->fleet, hub->now);
}

static void on_received(void *context, const struct mqtt_message *message)
{
    struct hub *hub = context;
    hub->event_due |= fleet_receive(&hub->fleet, message, hub->now, hub->calendar);
}

// The cabinets can do without the page, so a port that is taken stops nothing else.
static void open_page(struct hub *hub)
{
    struct error error;
    char *share = share_folder_find();
    hub->page = page_server_create(share, hub->config->listen.chars,
                                   link_config_page_port(hub->config), &error);
    free(share);
    if (!hub->page) {
        hub->page_trouble = text_format("the page is off: %s", error.message);
        log_message("%s", hub->page_trouble.chars);
        return;
    }
    json_t *look = json_load_file(hub->look_file.chars, 0, NULL);
    if (look)
        page_server_set_look(hub->page, look);
    json_decref(look);
}

static bool init(struct hub *hub, const struct link_config *config, const char *folder,
                 const char *scratch, struct error *error)
{
    *hub = (struct hub){
        .calls = &hub_calls,
        .config = config,
        .event_file = path_format("%s/event.json", folder),
        .look_file = path_format("%s/look.json", folder),
        .secret = link_random_id(SECRET_DIGITS),
    };
    if (broker_is_ours(config) &&
        !broker_init(&hub->broker, config, hub->secret.chars, scratch, error))
        return false;
    if (broker_is_ours(config) && !config->listen.chars[0])
        hub->advert = advert_create(link_public_id(config->key).chars, link_config_port(config));
    const bool known = load_event(hub);
    fleet_init(&hub->fleet, folder, !known);
    if (!known && !save_event(hub, &hub->event, 0, error))
        log_message("%s", error->message);
    open_page(hub);
    hub->mqtt = mqtt_create(&(struct mqtt_options){config, "hub", hub->secret.chars,
                                                   TOPIC_HUB_ONLINE, BROKER_PACKET_BYTES_MAX, hub,
                                                   on_connected, on_received});
    return true;
}

static void finish(struct hub *hub)
{
    fleet_update(&hub->fleet, hub->now, hub->calendar);
    fleet_finish(&hub->fleet);
    mqtt_destroy(hub->mqtt);
    page_server_destroy(hub->page);
    advert_destroy(hub->advert);
    broker_finish(&hub->broker);
    shared_boards_finish(&hub->boards);
}

static json_t *describe(const struct hub *hub, const struct shared_boards *boards)
{
    const int64_t age =
        hub->event.id[0] ? CLAMP(hub->calendar - hub->event_began, 0, INT32_MAX) : 0;
    const struct text page =
        hub->page && hub->address.chars[0]
            ? text_format("http://%s:%d/", hub->address.chars, link_config_page_port(hub->config))
            : (struct text){0};
    json_t *message = message_of_event(&hub->event);
    json_object_update_new(message,
                           json_pack("{sI ss ss so}", "age", (json_int_t)age, "run", hub->run.chars,
                                     "page", page.chars, "tables", message_of_board_ids(boards)));
    return message;
}

static struct text topic_of_board(const struct shared_board *board)
{
    return text_format(TOPIC_TABLES "%s", message_board_id(&board->key).chars);
}

// The event lists the tables. It goes first, so that a cabinet has made room for any new one.
static void publish(struct hub *hub, const struct shared_boards *boards)
{
    hub->event_due |= hub->all_due || boards->count != hub->boards.count;
    for (int i = 0; i < hub->boards.count; i++) {
        if (!shared_boards_find(boards, &hub->boards.items[i].key)) {
            mqtt_publish(hub->mqtt, topic_of_board(&hub->boards.items[i]).chars, NULL);
            hub->event_due = true;
        }
    }
    if (hub->event_due)
        mqtt_publish(hub->mqtt, TOPIC_EVENT, describe(hub, boards));
    for (int i = 0; i < boards->count; i++)
        if (hub->all_due || !shared_boards_hold(&hub->boards, &boards->items[i]))
            mqtt_publish(hub->mqtt, topic_of_board(&boards->items[i]).chars,
                         message_of_board(&boards->items[i]));
    hub->event_due = hub->all_due = false;
}

static void run_batch(struct hub *hub)
{
    const bool connected = mqtt_status(hub->mqtt)->state == LINK_UP;
    const bool due = hub->fleet.scores_changed || (connected && (hub->event_due || hub->all_due));
    if (!due || (connected && !mqtt_can_publish(hub->mqtt)))
        return;
    struct shared_boards boards = fleet_merge(&hub->fleet, hub->event.id, hub->calendar);
    link_event_mask(&hub->event, &boards);
    if (connected)
        publish(hub, &boards);
    if (hub->page)
        page_server_show(hub->page, &boards);
    shared_boards_finish(&hub->boards);
    hub->boards = boards;
    hub->fleet.scores_changed = false;
    hub->version++;
    hub->publish_allowed = hub->now + PUBLISH_AT_MOST_EVERY;
}

// The event must keep its age when the clock is set, or a cabinet that joins later would bring
// scores from before it. One from an earlier run keeps its date: a machine with no clock battery
// boots behind, and the jump is then the time for which it was off.
static void follow_clock(struct hub *hub, nanos now, int64_t calendar)
{
    const int64_t jump = calendar - hub->calendar - (now - hub->now) / SECOND;
    struct error error;
    if (hub->now && llabs(jump) > CLOCK_JUMP_SECONDS) {
        hub->event_began = MAX(hub->event_began + (hub->event_is_new ? jump : 0), 0);
        fleet_shift_dates(&hub->fleet, jump);
        if (!save_event(hub, &hub->event, hub->event_began, &error))
            log_message("%s", error.message);
    }
    hub->now = now;
    hub->calendar = calendar;
}

static void follow_address(struct hub *hub)
{
    const struct text address =
        hub->config->listen.chars[0] ? hub->config->listen : discovery_own_address();
    hub->event_due |= !text_equal(address.chars, hub->address.chars);
    hub->address = address;
}

// Says whether it is time, and if so sets the next.
static bool is_time(nanos *due, nanos now, nanos interval)
{
    if (now < *due)
        return false;
    *due = now + interval;
    return true;
}

static void tick(struct hub *hub, nanos now, int64_t calendar)
{
    follow_clock(hub, now, calendar);
    if (broker_is_ours(hub->config))
        broker_tick(&hub->broker, now);
    if (hub->advert)
        advert_tick(hub->advert, now);
    mqtt_tick(hub->mqtt, now);
    if (is_time(&hub->address_due, now, ADDRESS_EVERY))
        follow_address(hub);
    // The day may have turned, and the will of an earlier connection may have come late.
    if (is_time(&hub->repeat_due, now, REPEAT_EVERY)) {
        publish_online(hub);
        hub->event_due = hub->fleet.scores_changed = true;
    }
    if (is_time(&hub->update_due, now, UPDATE_EVERY))
        fleet_update(&hub->fleet, now, calendar);
    if (now >= hub->publish_allowed)
        run_batch(hub);
}

static bool forget(struct hub *hub, const char *name, struct error *error)
{
    static const char *const topics[] = {TOPIC_ONLINE, TOPIC_STATUS, TOPIC_SCORES};
    bool forgotten = false;
    for (int i = hub->fleet.count - 1; i >= 0; i--) {
        const struct linked_cabinet *cabinet = &hub->fleet.members[i]->cabinet;
        if (cabinet->online ||
            !(text_equal(cabinet->node, name) || text_equal(cabinet->status.name, name)))
            continue;
        for (int topic = 0; topic < COUNT_OF(topics); topic++)
            mqtt_publish(hub->mqtt, topic_of_cabinet(cabinet->node, topics[topic]).chars, NULL);
        fleet_forget(&hub->fleet, i);
        forgotten = true;
    }
    return forgotten || failure(error, "no cabinet that is down is named \"%s\"", name);
}

static bool is_name(const char *text)
{
    const bool blank = !text[strspn(text, " ")];
    for (int letters = 0; *text && letters < NAME_LETTERS_MAX; letters++)
        text_next_character(&text);
    return !blank && !*text;
}

static bool obey(struct hub *hub, const struct hub_command *command, struct error *error)
{
    struct link_event event = hub->event;
    int64_t began = hub->event_began;
    const char *name = command->name.chars;
    switch (command->kind) {
    case HUB_NEW_EVENT:
        TEXT_COPY(event.id, link_random_id(EVENT_ID_SIZE - 1).chars);
        began = hub->calendar;
        break;
    case HUB_COURSE:
        event.course = command->course;
        break;
    case HUB_HIDE:
        if (!is_name(name))
            return failure(error, "a name has 1 to %d letters", NAME_LETTERS_MAX);
        if (!link_event_hide(&event, name))
            return failure(error, "%d names are hidden, which is the most", HIDDEN_NAMES_MAX);
        break;
    case HUB_UNHIDE:
        if (!link_event_hides(&event, name))
            return failure(error, "\"%s\" is not hidden", name);
        link_event_unhide(&event, name);
        break;
    case HUB_FORGET:
        return forget(hub, name, error);
    }
    if (!save_event(hub, &event, began, error))
        return false;
    hub->event = event;
    hub->event_began = began;
    hub->event_is_new |= command->kind == HUB_NEW_EVENT;
    hub->event_due = hub->fleet.scores_changed = true;
    run_batch(hub);
    return true;
}

static void set_look(struct hub *hub, const json_t *look)
{
    json_t *kept = json_load_file(hub->look_file.chars, 0, NULL);
    if (!json_equal(kept, look) && !message_save(hub->look_file.chars, json_deep_copy(look)))
        log_message("%s: %m", hub->look_file.chars);
    json_decref(kept);
    if (hub->page)
        page_server_set_look(hub->page, look);
}

static struct text trouble(const struct hub *hub)
{
    return hub->broker.failing
               ? text_format("Mosquitto stops; is port %d taken?", link_config_port(hub->config))
               : hub->page_trouble;
}

const struct hub_calls hub_calls = {init, finish, tick, obey, set_look, describe, trouble};
