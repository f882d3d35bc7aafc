#include "app/link_session.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/log.h"

#define CHECK_EVERY (500 * MILLISECOND)
#define READ_AT_MOST_EVERY (100 * MILLISECOND)
#define RETRY_READ_AFTER (10 * SECOND)
#define FINAL_FLUSH_LIMIT (500 * MILLISECOND)

enum { STEP_MS = 50, IDLE_MS = 500 };

// Not platform's clock, which tests of the frame loop replace with one that only they may read.
static nanos now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

void link_session_init(struct link_session *session, const char *state, bool installed)
{
    *session = (struct link_session){.state = path_format("%s", state),
                                     .client.view.installed = installed};
}

static void forget_sent(struct link_session *session)
{
    json_decref(session->status_sent);
    json_decref(session->scores_sent);
    session->status_sent = session->scores_sent = NULL;
    session->scores_due = session->look_due = true;
}

static void adopt_config(struct link_session *session, const struct link_config *config)
{
    struct link_view *view = &session->client.view;
    const struct link_view fresh = {.config = *config,
                                    .installed = view->installed,
                                    .has_wifi = view->has_wifi,
                                    .wifi = view->wifi};
    link_client_finish(&session->client);
    session->client = (struct link_client){.view = fresh};
    shared_boards_finish(&session->own.snapshot.boards);
    session->own = (struct own_scores){0};
    session->has_scores = false;
    session->read_due = session->update_due = true;
}

// The file is read only when it has changed, so that a wrong one is logged once.
static void follow_config(struct link_session *session)
{
    const struct path path = link_config_path(session->state.chars);
    const struct stat before = session->config_file;
    struct stat *file = &session->config_file;
    if (stat(path.chars, file) != 0)
        *file = (struct stat){0};
    if (file->st_ino == before.st_ino && file->st_ctim.tv_sec == before.st_ctim.tv_sec &&
        file->st_ctim.tv_nsec == before.st_ctim.tv_nsec)
        return;
    struct link_config config;
    struct error error;
    const bool loaded = link_config_load(&config, path.chars, &error);
    session->refusal = text_format("%s", loaded ? "" : error.message);
    session->update_due = true;
    if (link_config_hash(&config) != link_config_hash(&session->client.view.config))
        adopt_config(session, &config);
}

static void check(struct link_session *session)
{
    struct link_view *view = &session->client.view;
    follow_config(session);
    const bool has_wifi = view->installed && wifi_is_available();
    session->update_due |= has_wifi != view->has_wifi;
    view->has_wifi = has_wifi;
    if (view->config.role != LINK_ROLE_OFF && !session->client.channel.open) {
        link_client_connect(&session->client, session->state.chars);
        forget_sent(session);
    }
}

static void save_config(struct link_session *session, struct link_config config)
{
    struct error error;
    if (config.role == LINK_ROLE_HUB && !config.key[0])
        link_key_make(config.key);
    if (!link_config_save(&config, session->state.chars, &error)) {
        log_message("%s", error.message);
        session->refusal = text_format("%s", error.message);
    }
    session->check_due = 0;
}

void link_session_request(struct link_session *session, const struct link_request *request)
{
    session->refusal = session->client.refusal = (struct text){0};
    session->update_due = true;
    if (request->kind == REQUEST_CONFIG) {
        save_config(session, request->config);
    } else if (request->kind == REQUEST_HUB) {
        link_client_command(&session->client, &request->command);
    } else if (!session->wifi.open) {
        session->wifi = wifi_ask(&request->wifi, &session->client.view.wifi);
    }
}

void link_session_report(struct link_session *session, const struct link_report *report)
{
    session->read_due |= !session->has_report || report->saved != session->report.saved;
    session->report = *report;
    session->has_report = true;
}

void link_session_set_look(struct link_session *session, json_t *look)
{
    json_decref(session->look);
    session->look = look;
    session->look_due = true;
}

static void receive_from_link(struct link_session *session)
{
    struct link_client *client = &session->client;
    link_client_exchange(client);
    if (!client->changed)
        return;
    client->changed = false;
    session->update_due = true;
    session->read_due |=
        client->view.has_tables && !link_event_equal(&client->view.event, &session->own.event);
    session->heard_at = now();
}

static void read_scores(struct link_session *session)
{
    const struct link_client *client = &session->client;
    const int64_t calendar = session->report.calendar;
    const struct heard_event heard = {
        .event = client->view.has_tables ? &client->view.event : NULL,
        .began = calendar - client->event_age - (now() - session->heard_at) / SECOND,
        .now = calendar,
    };
    const bool read =
        own_scores_read(&session->own, session->state.chars, session->report.status.name, heard);
    session->read_allowed = now() + (read ? READ_AT_MOST_EVERY : RETRY_READ_AFTER);
    session->read_due = !read;
    session->has_scores |= read;
    session->scores_due |= read;
    session->update_due |= read;
}

// Takes the message.
static void send_if_new(struct channel *channel, const char *topic, json_t **sent, json_t *message)
{
    if (!json_equal(*sent, message))
        channel_send(channel, topic, json_incref(message));
    json_decref(*sent);
    *sent = message;
}

static void send_to_link(struct link_session *session)
{
    struct channel *channel = &session->client.channel;
    if (!channel->open || channel_is_busy(channel) || !session->has_report)
        return;
    send_if_new(channel, "status", &session->status_sent,
                message_of_status(&session->report.status));
    if (session->scores_due && session->has_scores)
        send_if_new(channel, "scores", &session->scores_sent,
                    message_of_scores(&session->own.snapshot));
    if (session->look_due && session->look)
        channel_send(channel, "look", json_incref(session->look));
    session->scores_due = session->look_due = false;
}

static bool is_own(const struct shared_score *row, const struct scores_snapshot *own)
{
    return text_equal(row->cabinet_id, own->id) && text_equal(row->cabinet, own->name);
}

// Our own scores go in first, since ours are the newer names. While the hub is away, its copies of
// them are left out, or one that the operator has deleted would stay.
static struct shared_boards merge_with_own(const struct link_session *session)
{
    const struct link_view *view = &session->client.view;
    const struct scores_snapshot *own = &session->own.snapshot;
    struct shared_boards hubs = shared_boards_copy(&view->boards), merged = {0};
    for (int i = 0; view->state != LINK_UP && i < hubs.count * SPANS; i++) {
        struct shared_table *table = &hubs.items[i / SPANS].tables[i % SPANS];
        int kept = 0;
        for (int row = 0; row < table->count; row++)
            if (!is_own(&table->rows[row], own) && kept++ != row)
                table->rows[kept - 1] = table->rows[row];
        table->count = kept;
    }
    // As on the hub, today's tables have the first claim to room.
    for (int span = SPAN_TODAY; span >= SPAN_ALL_TIME; span--) {
        if (text_equal(own->event, view->event.id))
            shared_boards_merge(&merged, &own->boards, span);
        shared_boards_merge(&merged, &hubs, span);
    }
    shared_boards_finish(&hubs);
    link_event_mask(&view->event, &merged);
    return merged;
}

static int by_name(const void *a, const void *b)
{
    const struct linked_cabinet *first = a, *second = b;
    return strverscmp(first->status.name, second->status.name);
}

static struct link_update *make_update(const struct link_session *session)
{
    const struct link_client *client = &session->client;
    struct link_update *update = allocate(1, sizeof *update);
    struct link_view *view = &update->view;
    *view = link_view_copy(&client->view);
    view->refusal = session->refusal.chars[0] ? session->refusal : client->refusal;
    qsort(view->cabinets, view->cabinet_count, sizeof *view->cabinets, by_name);
    if (view->has_tables) {
        shared_boards_finish(&view->boards);
        view->boards = merge_with_own(session);
    } else {
        view->event = session->own.event;
    }
    TEXT_COPY(update->event_record, session->own.record);
    return update;
}

struct link_update *link_session_step(struct link_session *session)
{
    struct link_client *client = &session->client;
    if (now() >= session->check_due) {
        session->check_due = now() + CHECK_EVERY;
        check(session);
    }
    if (session->wifi.open) {
        wifi_exchange(&session->wifi, &client->view.wifi);
        session->update_due |= !session->wifi.open;
    }
    receive_from_link(session);
    const bool on = client->view.config.role != LINK_ROLE_OFF;
    if (on && session->read_due && session->has_report && now() >= session->read_allowed)
        read_scores(session);
    send_to_link(session);
    if (!session->update_due || client->mid_batch)
        return NULL;
    session->update_due = false;
    return make_update(session);
}

void link_session_wait(struct link_session *session, int wake)
{
    struct pollfd watched[] = {{.fd = wake, .events = POLLIN},
                               channel_pollfd(&session->client.channel),
                               channel_pollfd(&session->wifi)};
    const bool on = session->client.view.config.role != LINK_ROLE_OFF;
    poll(watched, COUNT_OF(watched), on && session->read_due ? STEP_MS : IDLE_MS);
}

static void flush(struct link_session *session, nanos deadline)
{
    while (channel_is_busy(&session->client.channel) && now() < deadline) {
        struct pollfd watched = channel_pollfd(&session->client.channel);
        poll(&watched, 1, STEP_MS);
        link_client_exchange(&session->client);
    }
}

void link_session_finish(struct link_session *session)
{
    if (session->client.channel.open && session->has_report) {
        const nanos deadline = now() + FINAL_FLUSH_LIMIT;
        flush(session, deadline);
        read_scores(session);
        send_to_link(session);
        flush(session, deadline);
    }
    link_client_finish(&session->client);
    channel_close(&session->wifi);
    shared_boards_finish(&session->own.snapshot.boards);
    forget_sent(session);
    json_decref(session->look);
}
