#include "link/messages.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

// The largest whole number that every JSON reader keeps exactly, and the start of the year 3000.
#define NUMBER_MAX ((INT64_C(1) << 53) - 1)
#define DATE_MAX INT64_C(32503680000)

enum { MINUTES_MAX = 24 * 60, REPLACEMENT_CHARACTER = 0xfffd };

static const char *const SPAN_FIELDS[SPANS] = {"best", "today"};

static bool is_printable(uint32_t character)
{
    const bool surrogate = character >= 0xd800 && character <= 0xdfff;
    return character > ' ' && (character < 0x7f || character > 0x9f) && !surrogate &&
           character != REPLACEMENT_CHARACTER;
}

// Copies up to that many letters, with a space for each that could upset a terminal.
static void copy_printable(char *out, size_t size, const char *text, int letters)
{
    for (; *text && letters > 0; letters--) {
        const char *start = text;
        const bool printable = is_printable(text_next_character(&text));
        const size_t length = printable ? (size_t)(text - start) : 1;
        if (length >= size)
            break;
        out = mempcpy(out, printable ? start : " ", length);
        size -= length;
    }
    memset(out, 0, size);
}

json_t *message_text(const char *text)
{
    struct text clean;
    copy_printable(clean.chars, sizeof clean.chars, text, INT_MAX);
    json_t *string = json_string(clean.chars);
    return string ? string : json_string("?");
}

bool message_read_text(char *text, size_t size, const json_t *string)
{
    copy_printable(text, size, json_is_string(string) ? json_string_value(string) : "", INT_MAX);
    return json_is_string(string);
}

static bool read_name(char name[SCORE_NAME_SIZE], const json_t *string)
{
    if (json_is_string(string))
        copy_printable(name, SCORE_NAME_SIZE, json_string_value(string), NAME_LETTERS_MAX);
    return json_is_string(string);
}

bool message_read_number(int64_t *number, const json_t *object, const char *field, int64_t most)
{
    const json_t *value = json_object_get(object, field);
    *number = json_integer_value(value);
    return json_is_integer(value) && *number >= 0 && *number <= most;
}

static bool read_int(int *number, const json_t *object, const char *field, int most)
{
    int64_t read;
    const bool good = message_read_number(&read, object, field, most);
    *number = good ? (int)read : 0;
    return good;
}

bool message_is_id(const char *text)
{
    return !text[strspn(text, "0123456789abcdef")];
}

#define READ_ID(array, object, field) \
    (MESSAGE_READ_TEXT(array, object, field) && message_is_id(array))

// Returns a field that is an array of at most that many, or else NULL.
static const json_t *array_of(const json_t *object, const char *field, size_t most)
{
    const json_t *array = json_object_get(object, field);
    return json_is_array(array) && json_array_size(array) <= most ? array : NULL;
}

static json_t *of_amount(struct amount amount)
{
    return json_pack("{sIsI}", "period", (json_int_t)amount.period, "lifetime",
                     (json_int_t)amount.lifetime);
}

static bool read_amount(struct amount *amount, const json_t *object, const char *field)
{
    const json_t *pair = json_object_get(object, field);
    return message_read_number(&amount->period, pair, "period", NUMBER_MAX) &&
           message_read_number(&amount->lifetime, pair, "lifetime", NUMBER_MAX);
}

bool message_save(const char *path, json_t *message)
{
    char *text = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    const bool saved = text && path_write_atomically(path, text, strlen(text), 0600);
    free(text);
    return saved;
}

json_t *message_of_status(const struct cabinet_status *status)
{
    json_t *faults = json_array();
    for (int i = 0; i < MIN(status->fault_count, STATUS_FAULTS_MAX); i++)
        json_array_append_new(faults, message_text(status->faults[i].chars));
    return json_pack("{ss so ss ss si so ss so so so sI}", "id", status->id, "name",
                     message_text(status->name), "version", status->version, "activity",
                     activity_name(status->activity), "fault_count", status->fault_count, "faults",
                     faults, "currency", status->currency, "takings", of_amount(status->takings),
                     "coins", of_amount(status->coins), "plays", of_amount(status->plays),
                     "tickets_owed", (json_int_t)status->tickets_owed);
}

bool message_read_status(struct cabinet_status *status, const json_t *message)
{
    *status = (struct cabinet_status){0};
    struct text activity;
    MESSAGE_READ_TEXT(activity.chars, message, "activity");
    for (int i = 0; i < ACTIVITIES; i++)
        if (text_equal(activity.chars, activity_name(i)))
            status->activity = i;
    const json_t *faults = json_object_get(message, "faults");
    for (int i = 0; i < STATUS_FAULTS_MAX; i++)
        message_read_text(status->faults[i].chars, sizeof(struct text), json_array_get(faults, i));
    return READ_ID(status->id, message, "id") && MESSAGE_READ_TEXT(status->name, message, "name") &&
           MESSAGE_READ_TEXT(status->version, message, "version") &&
           MESSAGE_READ_TEXT(status->currency, message, "currency") &&
           (!status->currency[0] || currency_find(status->currency)) &&
           read_int(&status->fault_count, message, "fault_count", UINT16_MAX) &&
           read_amount(&status->takings, message, "takings") &&
           read_amount(&status->coins, message, "coins") &&
           read_amount(&status->plays, message, "plays") &&
           message_read_number(&status->tickets_owed, message, "tickets_owed", NUMBER_MAX);
}

// A snapshot names its cabinet once; a merged table does so in each row.
static json_t *of_row(const struct shared_score *row, bool merged)
{
    json_t *message = json_pack("{so sI sI sI sI}", "name", message_text(row->name), "score",
                                (json_int_t)row->points, "play", (json_int_t)row->play, "player",
                                (json_int_t)row->player + 1, "date", (json_int_t)row->date);
    if (row->continued)
        json_object_set_new(message, "continued", json_true());
    if (merged) {
        json_object_set_new(message, "cabinet", message_text(row->cabinet));
        json_object_set_new(message, "id", json_string(row->cabinet_id));
    }
    return message;
}

static bool read_row(struct shared_score *row, const json_t *message,
                     const struct scores_snapshot *from)
{
    *row = (struct shared_score){.continued = json_is_true(json_object_get(message, "continued"))};
    if (from) {
        TEXT_COPY(row->cabinet, from->name);
        TEXT_COPY(row->cabinet_id, from->id);
    } else if (!MESSAGE_READ_TEXT(row->cabinet, message, "cabinet") ||
               !READ_ID(row->cabinet_id, message, "id")) {
        return false;
    }
    return read_name(row->name, json_object_get(message, "name")) &&
           message_read_number(&row->points, message, "score", INT32_MAX) &&
           message_read_number(&row->play, message, "play", NUMBER_MAX) &&
           message_read_number(&row->date, message, "date", DATE_MAX) &&
           message_read_number(&row->player, message, "player", UINT8_MAX) && row->player-- > 0;
}

static json_t *of_board(const struct shared_board *board, bool merged)
{
    const struct table_key *key = &board->key;
    json_t *message = json_pack("{so so so ss}", "game", message_text(key->game), "rules",
                                message_text(key->rules), "level", message_text(key->level),
                                "fingerprint", text_format("%016" PRIx64, key->fingerprint).chars);
    for (int span = 0; span < SPANS; span++) {
        json_t *rows = json_array();
        for (int i = 0; i < board->tables[span].count; i++)
            json_array_append_new(rows, of_row(&board->tables[span].rows[i], merged));
        json_object_set_new(message, SPAN_FIELDS[span], rows);
    }
    return message;
}

static bool read_board(struct shared_boards *boards, const json_t *message,
                       const struct scores_snapshot *from)
{
    struct shared_board board = {0};
    char fingerprint[17];
    if (!MESSAGE_READ_TEXT(board.key.game, message, "game") ||
        !MESSAGE_READ_TEXT(board.key.rules, message, "rules") ||
        !MESSAGE_READ_TEXT(board.key.level, message, "level") ||
        !READ_ID(fingerprint, message, "fingerprint"))
        return false;
    board.key.fingerprint = (int64_t)strtoull(fingerprint, NULL, 16);
    for (int span = 0; span < SPANS; span++) {
        const json_t *rows = array_of(message, SPAN_FIELDS[span], TABLE_ROWS);
        if (!rows)
            return false;
        for (size_t i = 0; i < json_array_size(rows); i++) {
            struct shared_score row;
            if (!read_row(&row, json_array_get(rows, i), from))
                return false;
            shared_table_insert(&board.tables[span], &row);
        }
    }
    struct shared_board *place = shared_boards_find_or_add(boards, &board.key);
    if (place)
        *place = board;
    return place;
}

json_t *message_of_board(const struct shared_board *board)
{
    return of_board(board, true);
}

bool message_read_board(struct shared_boards *boards, const json_t *message)
{
    return read_board(boards, message, NULL);
}

json_t *message_of_scores(const struct scores_snapshot *snapshot)
{
    json_t *tables = json_array();
    for (int i = 0; i < snapshot->boards.count; i++)
        json_array_append_new(tables, of_board(&snapshot->boards.items[i], false));
    return json_pack("{ss so ss sI si so}", "id", snapshot->id, "name",
                     message_text(snapshot->name), "event", snapshot->event, "last_play",
                     (json_int_t)snapshot->last_play, "day_starts", snapshot->day_starts, "tables",
                     tables);
}

bool message_read_scores(struct scores_snapshot *snapshot, const json_t *message)
{
    *snapshot = (struct scores_snapshot){0};
    const json_t *tables = array_of(message, "tables", SHARED_BOARDS_MAX);
    bool good = tables && READ_ID(snapshot->id, message, "id") &&
                MESSAGE_READ_TEXT(snapshot->name, message, "name") &&
                READ_ID(snapshot->event, message, "event") &&
                message_read_number(&snapshot->last_play, message, "last_play", NUMBER_MAX) &&
                read_int(&snapshot->day_starts, message, "day_starts", MINUTES_MAX);
    for (size_t i = 0; good && i < json_array_size(tables); i++)
        good = read_board(&snapshot->boards, json_array_get(tables, i), snapshot);
    if (!good)
        shared_boards_finish(&snapshot->boards);
    return good;
}

struct text message_board_id(const struct table_key *key)
{
    const uint64_t hash = hash_text(
        hash_text(hash_text((uint64_t)key->fingerprint, key->game), key->rules), key->level);
    return text_format("%016" PRIx64, hash);
}

json_t *message_of_board_ids(const struct shared_boards *boards)
{
    json_t *ids = json_array();
    for (int i = 0; i < boards->count; i++)
        json_array_append_new(ids, json_string(message_board_id(&boards->items[i].key).chars));
    return ids;
}

static bool is_listed(const json_t *ids, const char *id)
{
    for (size_t i = 0; i < MIN(json_array_size(ids), SHARED_BOARDS_MAX); i++) {
        const char *listed = json_string_value(json_array_get(ids, i));
        if (listed && text_equal(listed, id))
            return true;
    }
    return false;
}

void message_read_board_ids(struct shared_boards *boards, const json_t *ids)
{
    int kept = 0;
    for (int i = 0; i < boards->count; i++)
        if (is_listed(ids, message_board_id(&boards->items[i].key).chars) && kept++ != i)
            boards->items[kept - 1] = boards->items[i];
    boards->count = kept;
}

json_t *message_of_event(const struct link_event *event)
{
    json_t *hidden = json_array();
    for (int i = 0; i < event->hidden_count; i++)
        json_array_append_new(hidden, message_text(event->hidden[i]));
    return json_pack("{ss si so}", "event", event->id, "course", event->course, "hidden", hidden);
}

bool message_read_event(struct link_event *event, const json_t *message)
{
    struct link_event read = {0};
    const json_t *hidden = array_of(message, "hidden", HIDDEN_NAMES_MAX);
    bool good = hidden && READ_ID(read.id, message, "event") &&
                read_int(&read.course, message, "course", EVENT_COURSE_MAX);
    for (size_t i = 0; good && i < json_array_size(hidden); i++)
        good = read_name(read.hidden[read.hidden_count++], json_array_get(hidden, i));
    if (good)
        *event = read;
    return good;
}

json_t *message_of_cabinet(const struct linked_cabinet *cabinet)
{
    return json_pack("{ss sb sI so}", "node", cabinet->node, "online", cabinet->online, "seen",
                     (json_int_t)cabinet->seen, "status", message_of_status(&cabinet->status));
}

bool message_read_cabinet(struct linked_cabinet *cabinet, const json_t *message)
{
    cabinet->online = json_is_true(json_object_get(message, "online"));
    return READ_ID(cabinet->node, message, "node") &&
           message_read_number(&cabinet->seen, message, "seen", DATE_MAX) &&
           message_read_status(&cabinet->status, json_object_get(message, "status"));
}
