#include "link/client.h"

#include "link/messages.h"

enum { OPEN_MS = 3000, STEP_MS = 20 };

void link_client_connect(struct link_client *client, const char *state)
{
    const bool on = client->view.config.role != LINK_ROLE_OFF;
    channel_close(&client->channel);
    if (on)
        client->channel = channel_connect(link_socket_path(state).chars);
    client->view.state = on ? LINK_STARTING : LINK_OFF;
    client->commands_sent = client->commands_done = 0;
}

void link_client_finish(struct link_client *client)
{
    channel_close(&client->channel);
    link_view_finish(&client->view);
}

static void read_link(struct link_client *client, const json_t *message)
{
    struct link_view *view = &client->view;
    struct text state;
    MESSAGE_READ_TEXT(state.chars, message, "state");
    for (int i = LINK_STARTING; i < LINK_STATES; i++)
        if (text_equal(state.chars, link_state_name(i)))
            view->state = i;
    MESSAGE_READ_TEXT(view->detail.chars, message, "detail");
    MESSAGE_READ_TEXT(view->address.chars, message, "address");

    const json_t *hub = json_object_get(message, "hub");
    if (message_read_number(&client->event_age, hub, "age", INT32_MAX) &&
        message_read_event(&view->event, hub)) {
        view->has_tables = true;
        MESSAGE_READ_TEXT(view->page.chars, hub, "page");
        message_read_board_ids(&view->boards, json_object_get(hub, "tables"));
    }
}

static void read_cabinet_count(struct link_view *view, const json_t *message)
{
    int64_t count;
    if (!message_read_number(&count, message, "count", LINKED_CABINETS_MAX))
        return;
    view->cabinets = reallocate(view->cabinets, count + 1, sizeof *view->cabinets);
    while (view->cabinet_count < count)
        view->cabinets[view->cabinet_count++] = (struct linked_cabinet){0};
    view->cabinet_count = (int)count;
}

static void read_cabinet(struct link_view *view, const json_t *message)
{
    int64_t index;
    struct linked_cabinet cabinet;
    if (message_read_number(&index, message, "index", view->cabinet_count - 1) &&
        message_read_cabinet(&cabinet, message))
        view->cabinets[index] = cabinet;
}

static void receive(void *context, const char *topic, json_t *message)
{
    struct link_client *client = context;
    client->mid_batch = !text_equal(topic, "ready");
    if (text_equal(topic, "link")) {
        client->outdated = json_integer_value(json_object_get(message, "config")) !=
                           link_config_hash(&client->view.config);
    }
    if (client->outdated)
        return;
    if (text_equal(topic, "link")) {
        read_link(client, message);
    } else if (text_equal(topic, "table")) {
        message_read_board(&client->view.boards, message);
    } else if (text_equal(topic, "cabinets")) {
        read_cabinet_count(&client->view, message);
    } else if (text_equal(topic, "cabinet")) {
        read_cabinet(&client->view, message);
    } else if (text_equal(topic, "ready")) {
        client->commands_done = json_integer_value(json_object_get(message, "commands"));
        MESSAGE_READ_TEXT(client->refusal.chars, message, "refusal");
        client->changed = true;
    }
}

void link_client_exchange(struct link_client *client)
{
    if (!client->channel.open)
        return;
    channel_exchange(&client->channel, receive, client);
    if (client->outdated)
        channel_close(&client->channel);
    if (!client->channel.open) {
        client->view.state = LINK_STARTING;
        client->view.detail = (struct text){0};
        client->mid_batch = client->outdated = false;
        client->changed = true;
    }
}

void link_client_command(struct link_client *client, const struct hub_command *command)
{
    channel_send(&client->channel, "command",
                 json_pack("{si so si}", "kind", command->kind, "name",
                           message_text(command->name.chars), "course", command->course));
    client->commands_sent++;
}

bool link_client_await(struct link_client *client, int milliseconds)
{
    client->changed = false;
    for (int waited = 0; client->channel.open && waited < milliseconds;) {
        struct pollfd watched = channel_pollfd(&client->channel);
        waited += poll(&watched, 1, STEP_MS) > 0 ? 1 : STEP_MS;
        link_client_exchange(client);
        if (client->changed && client->channel.open && !client->mid_batch &&
            client->commands_done == client->commands_sent)
            return true;
    }
    return false;
}

bool link_client_open(struct link_client *client, const char *state, struct error *error)
{
    *client = (struct link_client){0};
    if (!link_config_load(&client->view.config, link_config_path(state).chars, error))
        return false;
    link_client_connect(client, state);
    link_client_await(client, OPEN_MS);
    return true;
}
