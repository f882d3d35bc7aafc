// The link's values as JSON, for MQTT and for the socket between the cabinet and flapcade-link.
// docs/link.md shows each. What is read is untrusted: a reader fails on a wrong type or a number
// out of range, cuts texts to their limits, and ignores fields that it does not know.
#pragma once

#include <jansson.h>

#include "link/view.h"

// A cabinet's scores in one event. It replaces all that the cabinet sent before.
struct scores_snapshot {
    char id[CABINET_ID_SIZE], name[CABINET_NAME_SIZE];
    char event[EVENT_ID_SIZE];
    int64_t last_play;
    int day_starts;
    struct shared_boards boards;
};

// Returns a string that JSON can hold, whatever bytes the text has.
json_t *message_text(const char *text);

// Copies a field into an array, with spaces for control characters. Fails if it is no string.
#define MESSAGE_READ_TEXT(array, object, field) \
    message_read_text(array, sizeof(array), json_object_get(object, field))
bool message_read_text(char *text, size_t size, const json_t *string);

// Fails unless the field is a whole number from 0 to `most`.
bool message_read_number(int64_t *number, const json_t *object, const char *field, int64_t most);

// Whether it is all hex digits, as ids are. It may be empty.
bool message_is_id(const char *text);

// Writes a file that only its owner can read, as `path_write_atomically` does. Takes the reference.
bool message_save(const char *path, json_t *message);

json_t *message_of_status(const struct cabinet_status *status);
bool message_read_status(struct cabinet_status *status, const json_t *message);

// Finish the boards of a snapshot that was read.
json_t *message_of_scores(const struct scores_snapshot *snapshot);
bool message_read_scores(struct scores_snapshot *snapshot, const json_t *message);

// A merged table. Reading puts it in the list, in place of any with its key.
json_t *message_of_board(const struct shared_board *board);
bool message_read_board(struct shared_boards *boards, const json_t *message);

// Returns the last word of a merged table's topic.
struct text message_board_id(const struct table_key *key);

// The ids of the tables that there are. Reading removes all others from the list.
json_t *message_of_board_ids(const struct shared_boards *boards);
void message_read_board_ids(struct shared_boards *boards, const json_t *ids);

json_t *message_of_event(const struct link_event *event);
bool message_read_event(struct link_event *event, const json_t *message);

json_t *message_of_cabinet(const struct linked_cabinet *cabinet);
bool message_read_cabinet(struct linked_cabinet *cabinet, const json_t *message);
