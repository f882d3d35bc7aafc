#include "linkd/local.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/log.h"
#include "link/address.h"

#define CABINETS_EVERY SECOND

static void drop(struct local_client *client)
{
    channel_close(&client->channel);
    shared_boards_finish(&client->boards);
    free(client->cabinet_hashes);
    *client = (struct local_client){0};
}

void local_finish(struct local *local)
{
    for (int i = 0; i < LOCAL_CLIENTS_MAX; i++)
        drop(&local->clients[i]);
    close(local->listener);
}

void local_pollfds(const struct local *local, struct pollfd watched[LOCAL_POLLFDS])
{
    for (int i = 0; i < LOCAL_CLIENTS_MAX; i++)
        watched[i] = channel_pollfd(&local->clients[i].channel);
    watched[LOCAL_CLIENTS_MAX] = (struct pollfd){.fd = local->listener, .events = POLLIN};
}

static bool obey(struct hub *hub, const json_t *message, struct error *error)
{
    struct hub_command command;
    int64_t kind, course;
    if (!hub)
        return failure(error, "only the hub can do that");
    if (!message_read_number(&kind, message, "kind", HUB_FORGET) ||
        !message_read_number(&course, message, "course", EVENT_COURSE_MAX) ||
        !MESSAGE_READ_TEXT(command.name.chars, message, "name"))
        return failure(error, "that is no command");
    command.kind = (enum hub_command_kind)kind;
    command.course = (int)course;
    return hub->calls->obey(hub, &command, error);
}

static void receive(void *context, const char *topic, json_t *message)
{
    struct local_client *client = context;
    const struct local *local = client->local;
    const bool is_status = text_equal(topic, "status");
    if (is_status || text_equal(topic, "scores")) {
        client->is_cabinet = true;
        if (!(is_status ? uplink_set_status : uplink_set_scores)(local->uplink, message))
            log_message("the cabinet's %s could not be read", topic);
    } else if (text_equal(topic, "look") && local->hub) {
        local->hub->calls->set_look(local->hub, message);
    } else if (text_equal(topic, "command")) {
        struct error error;
        client->refusal = text_format("%s", obey(local->hub, message, &error) ? "" : error.message);
        client->commands++;
        client->cabinets_due = 0;
    }
}

static void admit(struct local *local)
{
    const int socket = accept4(local->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0)
        return;
    for (int i = 0; i < LOCAL_CLIENTS_MAX; i++) {
        if (!local->clients[i].channel.open) {
            local->clients[i] =
                (struct local_client){.local = local, .channel = channel_of(socket)};
            return;
        }
    }
    close(socket);
}

void local_serve(struct local *local, const struct pollfd watched[LOCAL_POLLFDS])
{
    bool has_cabinet = false;
    for (int i = 0; i < LOCAL_CLIENTS_MAX; i++) {
        struct local_client *client = &local->clients[i];
        if (watched[i].revents) {
            channel_exchange(&client->channel, receive, client);
            if (client->is_cabinet)
                uplink_set_online(local->uplink, true);
            if (!client->channel.open)
                drop(client);
        }
        has_cabinet |= client->is_cabinet;
    }
    uplink_set_online(local->uplink, has_cabinet);
    if (watched[LOCAL_CLIENTS_MAX].revents)
        admit(local);
}

static struct mqtt_status describe(const struct local *local)
{
    const struct link_config *config = local->uplink->config;
    struct mqtt_status status = uplink_status(local->uplink);
    const struct text trouble =
        local->hub ? local->hub->calls->trouble(local->hub) : (struct text){0};
    if (local->hub && trouble.chars[0] && (status.state == LINK_UP || local->hub->broker.failing))
        status.detail = trouble;
    if (config->address.chars[0])
        status.host = link_address_shown(config->address.chars);
    else if (local->hub && link_config_port(config) != LINK_PORT && local->hub->address.chars[0])
        status.host = text_format("%s:%d", local->hub->address.chars, config->port);
    else if (local->hub)
        status.host = local->hub->address;
    return status;
}

// The hub's own machine takes the event and the tables straight from the hub, so that its operator
// sees a change at once, and has them even if the broker is down.
static json_t *describe_hub(const struct local *local, const struct shared_boards *boards,
                            nanos now)
{
    const struct uplink *uplink = local->uplink;
    const struct hub *hub = local->hub;
    if (hub)
        return hub->calls->describe(hub, boards);
    if (!uplink->hub_heard)
        return json_null();
    json_t *message = message_of_event(&uplink->event);
    json_object_update_new(
        message, json_pack("{sI ss so}", "age", (json_int_t)((now - uplink->event_began) / SECOND),
                           "page", uplink->page.chars, "tables", message_of_board_ids(boards)));
    return message;
}

static void send_link(struct local_client *client, const struct mqtt_status *status, nanos now)
{
    const struct local *local = client->local;
    const struct shared_boards *boards = local->hub ? &local->hub->boards : &local->uplink->boards;
    channel_send(
        &client->channel, "link",
        json_pack("{sI ss so so so}", "config", (json_int_t)link_config_hash(local->uplink->config),
                  "state", link_state_name(status->state), "detail",
                  message_text(status->detail.chars), "address", message_text(status->host.chars),
                  "hub", describe_hub(local, boards, now)));
    if (!local->hub && !local->uplink->hub_heard)
        return;
    for (int i = 0; i < boards->count; i++)
        if (!shared_boards_hold(&client->boards, &boards->items[i]))
            channel_send(&client->channel, "table", message_of_board(&boards->items[i]));
    shared_boards_finish(&client->boards);
    client->boards = shared_boards_copy(boards);
}

static void send_cabinets(struct local_client *client, const struct fleet *fleet)
{
    if (!client->cabinet_hashes)
        client->cabinet_hashes = allocate(LINKED_CABINETS_MAX, sizeof(uint64_t));
    // A machine whose cabinet has never run has nothing to list.
    int count = 0;
    for (int i = 0; i < fleet->count; i++)
        count += fleet->members[i]->cabinet.status.id[0] != '\0';
    channel_send(&client->channel, "cabinets", json_pack("{si}", "count", count));
    memset(client->cabinet_hashes + count, 0, (LINKED_CABINETS_MAX - count) * sizeof(uint64_t));

    for (int i = 0, index = 0; i < fleet->count; i++) {
        const struct member *member = fleet->members[i];
        const struct linked_cabinet *cabinet = &member->cabinet;
        if (!cabinet->status.id[0])
            continue;
        const uint64_t hash = hash_add(hash_text(member->status_hash, cabinet->node),
                                       cabinet->online ? UINT64_MAX : (uint64_t)cabinet->seen);
        if (client->cabinet_hashes[index] != hash) {
            json_t *message = message_of_cabinet(cabinet);
            json_object_set_new(message, "index", json_integer(index));
            channel_send(&client->channel, "cabinet", message);
        }
        client->cabinet_hashes[index++] = hash;
    }
}

static void update(struct local_client *client, const struct mqtt_status *status, nanos now)
{
    const struct hub *hub = client->local->hub;
    const struct text state =
        text_format("%d %s %s", status->state, status->host.chars, status->detail.chars);
    const int64_t version = hub ? hub->version : client->local->uplink->version;
    const bool link_due = version != client->version ||
                          client->commands != client->commands_answered ||
                          !text_equal(state.chars, client->state.chars);
    const bool cabinets_due =
        hub && hub->fleet.version != client->fleet_version && now >= client->cabinets_due;
    if (!link_due && !cabinets_due)
        return;
    send_link(client, status, now);
    if (cabinets_due) {
        send_cabinets(client, &hub->fleet);
        client->fleet_version = hub->fleet.version;
        client->cabinets_due = now + CABINETS_EVERY;
    }
    channel_send(&client->channel, "ready",
                 json_pack("{sI so}", "commands", (json_int_t)client->commands, "refusal",
                           message_text(client->refusal.chars)));
    client->state = state;
    client->version = version;
    client->commands_answered = client->commands;
}

void local_tick(struct local *local, nanos now)
{
    const struct mqtt_status status = describe(local);
    for (int i = 0; i < LOCAL_CLIENTS_MAX; i++)
        if (local->clients[i].channel.open && !channel_is_busy(&local->clients[i].channel))
            update(&local->clients[i], &status, now);
}
