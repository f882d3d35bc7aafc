// The work of the cabinet's link thread: follows link.conf, keeps flapcade-link told of the
// cabinet's status and scores, and makes the view that the cabinet shows. Any call may wait for the
// disk, but only `link_session_wait` waits for flapcade-link.
#pragma once

#include <sys/stat.h>

#include "base/time.h"
#include "cabinet/link_exchange.h"
#include "link/client.h"
#include "link/own_scores.h"

struct link_update {
    struct link_view view;
    char event_record[KV_VALUE_SIZE];
};

struct link_session {
    struct path state;
    struct link_client client;
    struct text refusal; // of the last change to link.conf
    struct channel wifi;
    struct stat config_file; // as last read
    nanos check_due, read_allowed;

    bool has_report, has_scores;
    struct link_report report;
    struct own_scores own;
    nanos heard_at; // when the event's age was last given
    json_t *look;
    json_t *status_sent, *scores_sent;
    bool read_due, scores_due, look_due, update_due;
};

void link_session_init(struct link_session *session, const char *state, bool installed);

// Sends the last scores first.
void link_session_finish(struct link_session *session);

void link_session_request(struct link_session *session, const struct link_request *request);
void link_session_report(struct link_session *session, const struct link_report *report);

// Takes the reference.
void link_session_set_look(struct link_session *session, json_t *look);

// Does what is due. Returns a new view for the caller to free, or NULL if nothing has changed.
struct link_update *link_session_step(struct link_session *session);

// Waits until there is something to do, or `wake` can be read.
void link_session_wait(struct link_session *session, int wake);
