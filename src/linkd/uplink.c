#include "linkd/uplink.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/log.h"
#include "link/messages.h"
#include "link/secrets.h"
#include "linkd/topics.h"

// A merged table is under 8 KB, and so is the event.
enum { PACKET_BYTES_MAX = 32 << 10 };

static void use_node(struct uplink *uplink, const char *node)
{
    TEXT_COPY(uplink->node, node);
    uplink->online_topic = topic_of_cabinet(node, TOPIC_ONLINE);
}

static void make_node(struct uplink *uplink)
{
    use_node(uplink, link_random_id(NODE_SIZE - 1).chars);
    if (!path_write_atomically(uplink->node_file.chars, uplink->node, NODE_SIZE - 1, 0600))
        log_message("%s: %m", uplink->node_file.chars);
}

static void load_node(struct uplink *uplink)
{
    char *node = file_read(uplink->node_file.chars, NODE_SIZE, NULL, &(struct error){0});
    if (node && topic_is_node(node))
        use_node(uplink, node);
    else
        make_node(uplink);
    free(node);
}

static void publish_all_soon(struct uplink *uplink)
{
    uplink->online_due = uplink->status_due = uplink->scores_due = true;
}

// The event says how old it is, so a copy that the broker kept is of no use. The hub publishes it
// again for each cabinet that asks.
static void on_connected(void *context)
{
    struct uplink *uplink = context;
    uplink->hub_online = false;
    mqtt_subscribe(uplink->mqtt, TOPIC_TABLES "+", true);
    mqtt_subscribe(uplink->mqtt, "hub/+", false);
    mqtt_subscribe(uplink->mqtt, uplink->online_topic.chars, false);
    publish_all_soon(uplink);
}

static void read_event(struct uplink *uplink, const json_t *message)
{
    int64_t age;
    struct text run;
    if (!message_read_number(&age, message, "age", INT32_MAX) ||
        !MESSAGE_READ_TEXT(run.chars, message, "run") ||
        !message_read_event(&uplink->event, message))
        return;
    // A hub that has just connected may have missed anything.
    if (!text_equal(run.chars, uplink->hub_run.chars))
        publish_all_soon(uplink);
    uplink->hub_run = run;
    uplink->hub_heard = uplink->hub_online = true;
    uplink->event_began = uplink->now - age * SECOND;
    MESSAGE_READ_TEXT(uplink->page.chars, message, "page");
    message_read_board_ids(&uplink->boards, json_object_get(message, "tables"));
}

// Someone else has spoken for this node: the will of an earlier connection, or a machine whose card
// is a copy of ours. Of two copies, the one with the greater run takes a new node.
static void read_own_topic(struct uplink *uplink, const json_t *message)
{
    const char *run = json_string_value(json_object_get(message, "run"));
    uplink->node_is_taken |= run && strcmp(uplink->run.chars, run) > 0;
    publish_all_soon(uplink);
}

static void on_received(void *context, const struct mqtt_message *received)
{
    struct uplink *uplink = context;
    json_t *message = json_loadb(received->payload, received->size, 0, NULL);
    if (text_equal(received->topic, TOPIC_EVENT))
        read_event(uplink, message);
    else if (text_equal(received->topic, TOPIC_HUB_ONLINE))
        uplink->hub_online &= json_is_true(json_object_get(message, "online"));
    else if (text_equal(received->topic, uplink->online_topic.chars))
        read_own_topic(uplink, message);
    else
        message_read_board(&uplink->boards, message);
    json_decref(message);
    uplink->version++;
}

void uplink_init(struct uplink *uplink, const struct link_config *config, const char *folder)
{
    *uplink = (struct uplink){
        .config = config,
        .node_file = path_format("%s/node", folder),
        .run = link_random_id(RUN_DIGITS),
        .secret = link_secret(config->key, "cabinet"),
    };
    load_node(uplink);
    uplink->mqtt = mqtt_create(&(struct mqtt_options){config, "cabinet", uplink->secret.chars,
                                                      uplink->online_topic.chars, PACKET_BYTES_MAX,
                                                      uplink, on_connected, on_received});
}

void uplink_finish(struct uplink *uplink)
{
    mqtt_destroy(uplink->mqtt);
    shared_boards_finish(&uplink->boards);
    free(uplink->status);
    free(uplink->scores);
}

static void publish_online(struct uplink *uplink)
{
    json_t *message = json_pack("{sb ss sb}", "online", uplink->online, "run", uplink->run.chars,
                                "wants_event", !uplink->hub_online);
    if (!uplink->online && uplink->left)
        json_object_set_new(message, "away", json_integer((uplink->now - uplink->left) / SECOND));
    mqtt_publish(uplink->mqtt, uplink->online_topic.chars, message);
}

static void publish_due(struct uplink *uplink)
{
    if (uplink->status_due && uplink->status)
        mqtt_publish_text(uplink->mqtt, topic_of_cabinet(uplink->node, TOPIC_STATUS).chars,
                          uplink->status);
    if (uplink->scores_due && uplink->scores)
        mqtt_publish_text(uplink->mqtt, topic_of_cabinet(uplink->node, TOPIC_SCORES).chars,
                          uplink->scores);
    if (uplink->online_due) {
        publish_online(uplink);
        uplink->repeat_due = uplink->now + REPEAT_EVERY;
    }
    uplink->online_due = uplink->status_due = uplink->scores_due = false;
}

void uplink_tick(struct uplink *uplink, nanos now)
{
    uplink->now = now;
    if (uplink->node_is_taken) {
        // The other machine must publish again, as ours may have been the last word.
        publish_online(uplink);
        make_node(uplink);
        log_message("another machine is a copy of this one, which is now node %s", uplink->node);
        mqtt_reconnect(uplink->mqtt);
        uplink->node_is_taken = false;
    }
    mqtt_tick(uplink->mqtt, now);
    if (now >= uplink->repeat_due)
        publish_all_soon(uplink);
    if (mqtt_can_publish(uplink->mqtt))
        publish_due(uplink);
}

// Takes the message, and returns whether it differs from the text that was kept.
static bool keep(char **kept, json_t *message)
{
    char *text = json_dumps(message, JSON_COMPACT);
    const bool differs = !*kept || !text || !text_equal(*kept, text);
    json_decref(message);
    free(*kept);
    *kept = text;
    return differs;
}

bool uplink_set_status(struct uplink *uplink, const json_t *message)
{
    struct cabinet_status status;
    if (!message_read_status(&status, message))
        return false;
    uplink->status_due |= keep(&uplink->status, message_of_status(&status));
    return true;
}

bool uplink_set_scores(struct uplink *uplink, const json_t *message)
{
    struct scores_snapshot snapshot;
    if (!message_read_scores(&snapshot, message))
        return false;
    uplink->scores_due |= keep(&uplink->scores, message_of_scores(&snapshot));
    shared_boards_finish(&snapshot.boards);
    return true;
}

void uplink_set_online(struct uplink *uplink, bool online)
{
    if (online == uplink->online)
        return;
    uplink->online = online;
    uplink->left = uplink->now;
    uplink->online_due = true;
}

struct mqtt_status uplink_status(const struct uplink *uplink)
{
    struct mqtt_status status = *mqtt_status(uplink->mqtt);
    if (status.state == LINK_UP && !uplink->hub_online)
        status.state = LINK_NO_HUB;
    return status;
}
