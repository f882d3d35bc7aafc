#include "linkd/fleet.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/log.h"
#include "linkd/topics.h"

#define SILENCE_LIMIT (5 * REPEAT_EVERY / 2)
#define RECONNECT_LIMIT (10 * SECOND)

enum { SEEN_SAVED_EVERY_SECONDS = 600, ONLINE_BYTES_MAX = 1024, ROW_SEEN = SNAPSHOT_KINDS };

// Returns NULL if it is new and there is no room.
static struct member *find_or_add(struct fleet *fleet, const char *node)
{
    int low = 0, high = fleet->count;
    while (low < high) {
        const int middle = (low + high) / 2;
        const int order = strcmp(fleet->members[middle]->cabinet.node, node);
        if (order == 0)
            return fleet->members[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (fleet->count == LINKED_CABINETS_MAX)
        return NULL;
    struct member *member = allocate(1, sizeof *member);
    TEXT_COPY(member->cabinet.node, node);
    for (int i = fleet->count++; i > low; i--)
        fleet->members[i] = fleet->members[i - 1];
    return fleet->members[low] = member;
}

static void destroy_member(struct member *member)
{
    for (int kind = 0; kind < SNAPSHOT_KINDS; kind++)
        free(member->snapshots[kind].payload);
    shared_boards_finish(&member->scores.boards);
    free(member);
}

// A broker that crashed can bring back an older snapshot than ours. A cabinet that really has fewer
// plays than before, as after a restore, says so itself when it is connected.
static bool take_scores(struct fleet *fleet, struct member *member, const json_t *message,
                        bool retained)
{
    struct scores_snapshot scores;
    if (!message_read_scores(&scores, message))
        return false;
    if (retained && scores.last_play < member->scores.last_play) {
        shared_boards_finish(&scores.boards);
        return false;
    }
    shared_boards_finish(&member->scores.boards);
    member->scores = scores;
    fleet->scores_changed = true;
    return true;
}

static bool take_status(struct fleet *fleet, struct member *member, const json_t *message)
{
    struct cabinet_status status;
    if (!message_read_status(&status, message))
        return false;
    member->cabinet.status = status;
    fleet->version++;
    return true;
}

// Returns whether it was new and right.
static bool take(struct fleet *fleet, struct member *member, enum snapshot_kind kind,
                 const char *payload)
{
    const uint64_t hash = hash_text(0, payload);
    if (hash == member->snapshots[kind].hash)
        return false;
    json_t *message = json_loads(payload, 0, NULL);
    const bool taken = kind == SNAPSHOT_STATUS
                           ? take_status(fleet, member, message)
                           : take_scores(fleet, member, message, member->snapshots[kind].retained);
    json_decref(message);
    if (taken && kind == SNAPSHOT_STATUS)
        member->status_hash = hash;
    if (taken)
        member->snapshots[kind].hash = hash;
    return taken;
}

// Makes each snapshot count as new, and so be saved, when it is next repeated.
static void mark_unsaved(struct fleet *fleet)
{
    for (int i = 0; i < fleet->count * SNAPSHOT_KINDS; i++)
        fleet->members[i / SNAPSHOT_KINDS]->snapshots[i % SNAPSHOT_KINDS].hash = 0;
}

static void load(struct fleet *fleet)
{
    sqlite3_stmt *row = SQL_QUERY(&fleet->sql, "SELECT node, kind, value FROM cabinets");
    while (sql_next(&fleet->sql, row)) {
        struct text node;
        SQL_COPY(node.chars, row, 0);
        const int kind = sqlite3_column_int(row, 1);
        struct member *member = topic_is_node(node.chars) ? find_or_add(fleet, node.chars) : NULL;
        if (member && kind == ROW_SEEN)
            member->cabinet.seen = member->seen_saved = sqlite3_column_int64(row, 2);
        else if (member && kind >= 0 && kind < SNAPSHOT_KINDS && sqlite3_column_text(row, 2))
            take(fleet, member, kind, (const char *)sqlite3_column_text(row, 2));
    }
}

// Commits are not synced, so that none holds up the tables. What a power cut takes from the last
// few seconds comes again from the cabinets.
static void open_database(struct fleet *fleet, const char *path, bool afresh)
{
    if (afresh) {
        unlink(path);
        unlink(path_format("%s-wal", path).chars);
    }
    sql_check(&fleet->sql, sqlite3_open(path, &fleet->sql.handle));
    sql_script(&fleet->sql, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;"
                            "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -256;"
                            "CREATE TABLE IF NOT EXISTS cabinets(node TEXT, kind INT, value,"
                            "  PRIMARY KEY(node, kind))");
    load(fleet);
}

void fleet_init(struct fleet *fleet, const char *folder, bool afresh)
{
    const struct path path = path_format("%s/cabinets.db", folder);
    *fleet = (struct fleet){
        .members = (struct member **)allocate(LINKED_CABINETS_MAX, sizeof(struct member *))};
    open_database(fleet, path.chars, afresh);
    const int error = fleet->sql.error & 0xff;
    if (error == SQLITE_CORRUPT || error == SQLITE_NOTADB) {
        log_message("%s is damaged; each cabinet is listed again when it connects", path.chars);
        sql_close(&fleet->sql);
        fleet->sql = (struct sql){0};
        open_database(fleet, path.chars, true);
        mark_unsaved(fleet);
    }
}

void fleet_finish(struct fleet *fleet)
{
    for (int i = 0; i < fleet->count; i++)
        destroy_member(fleet->members[i]);
    free((void *)fleet->members);
    sql_close(&fleet->sql);
}

static void set_online(struct fleet *fleet, struct member *member, bool online)
{
    if (member->cabinet.online == online)
        return;
    member->cabinet.online = online;
    member->seen_saved = 0;
    fleet->version++;
    fleet->scores_changed = true;
}

static bool receive_online(struct fleet *fleet, struct member *member, const json_t *message,
                           int64_t calendar)
{
    const bool online = json_is_true(json_object_get(message, "online"));
    int64_t away;
    if (online || member->cabinet.online)
        member->cabinet.seen = calendar;
    else if (message_read_number(&away, message, "away", calendar))
        member->cabinet.seen = calendar - away;
    set_online(fleet, member, online);
    return json_is_true(json_object_get(message, "wants_event"));
}

bool fleet_receive(struct fleet *fleet, const struct mqtt_message *message, nanos now,
                   int64_t calendar)
{
    struct text topic = text_format("%s", message->topic);
    char *last = topic.chars;
    strsep(&last, "/");
    const char *node = strsep(&last, "/");
    const bool is_online = last && text_equal(last, TOPIC_ONLINE);
    const bool is_status = last && text_equal(last, TOPIC_STATUS);
    const bool known = is_online || is_status || (last && text_equal(last, TOPIC_SCORES));
    struct member *member = known && topic_is_node(node) ? find_or_add(fleet, node) : NULL;
    if (!member)
        return false;
    if (is_online) {
        json_t *json = message->size <= ONLINE_BYTES_MAX
                           ? json_loadb(message->payload, message->size, 0, NULL)
                           : NULL;
        member->expected_by = now + SILENCE_LIMIT;
        const bool wants_event = json && receive_online(fleet, member, json, calendar);
        json_decref(json);
        return wants_event;
    }
    const enum snapshot_kind kind = is_status ? SNAPSHOT_STATUS : SNAPSHOT_SCORES;
    free(member->snapshots[kind].payload);
    member->snapshots[kind].payload = allocate_text("%.*s", (int)message->size, message->payload);
    member->snapshots[kind].retained = message->retained;
    return false;
}

static void save(struct fleet *fleet, const struct member *member, int kind, struct sql_value value)
{
    if (!fleet->sql.error && sqlite3_get_autocommit(fleet->sql.handle))
        SQL_RUN(&fleet->sql, "BEGIN");
    SQL_RUN(&fleet->sql, "REPLACE INTO cabinets VALUES(?, ?, ?)", sql_text(member->cabinet.node),
            sql_int(kind), value);
}

static void update_member(struct fleet *fleet, struct member *member, nanos now, int64_t calendar)
{
    for (int kind = 0; kind < SNAPSHOT_KINDS; kind++) {
        char *payload = member->snapshots[kind].payload;
        if (payload && take(fleet, member, kind, payload))
            save(fleet, member, kind, sql_text(payload));
        free(payload);
        member->snapshots[kind].payload = NULL;
    }
    if (now > member->expected_by)
        set_online(fleet, member, false);
    if (member->cabinet.online)
        member->cabinet.seen = calendar;
    if (llabs(member->cabinet.seen - member->seen_saved) >= SEEN_SAVED_EVERY_SECONDS) {
        member->seen_saved = member->cabinet.seen;
        save(fleet, member, ROW_SEEN, sql_int(member->cabinet.seen));
    }
}

static void commit(struct fleet *fleet)
{
    struct sql *sql = &fleet->sql;
    if (!sql->error && !sqlite3_get_autocommit(sql->handle)) {
        SQL_RUN(sql, "COMMIT");
        fleet->unsaved = fleet->unsaved && sql->error;
    }
    if (!sql->error)
        return;
    if (!fleet->unsaved)
        log_message("the cabinets' scores cannot be saved: %s", sqlite3_errstr(sql->error));
    fleet->unsaved = true;
    sqlite3_exec(sql->handle, "ROLLBACK", NULL, NULL, NULL);
    sql->error = SQLITE_OK;
    mark_unsaved(fleet);
}

void fleet_update(struct fleet *fleet, nanos now, int64_t calendar)
{
    for (int i = 0; i < fleet->count; i++)
        update_member(fleet, fleet->members[i], now, calendar);
    commit(fleet);
}

void fleet_expect_all(struct fleet *fleet, nanos now)
{
    for (int i = 0; i < fleet->count; i++)
        fleet->members[i]->expected_by = MIN(fleet->members[i]->expected_by, now + RECONNECT_LIMIT);
}

void fleet_shift_dates(struct fleet *fleet, int64_t seconds)
{
    for (int i = 0; i < fleet->count; i++)
        if (fleet->members[i]->expected_by)
            fleet->members[i]->cabinet.seen = MAX(fleet->members[i]->cabinet.seen + seconds, 0);
}

// A cabinet says itself which scores are today's, so its clock need not agree with the hub's. Once
// it is away, they last until the hub's day turns.
static bool is_of_today(const struct member *member, int64_t calendar)
{
    const int day_starts = member->scores.day_starts;
    return member->cabinet.online ||
           calendar_day(member->cabinet.seen, day_starts) == calendar_day(calendar, day_starts);
}

// Those that are online go first: if a cabinet is listed twice, theirs are the newer names.
static void merge_span(struct shared_boards *boards, const struct fleet *fleet, const char *event,
                       int64_t calendar, enum table_span span)
{
    for (int online = 1; online >= 0; online--) {
        for (int i = 0; i < fleet->count; i++) {
            const struct member *member = fleet->members[i];
            if (member->cabinet.online == online && text_equal(member->scores.event, event) &&
                (span == SPAN_ALL_TIME || is_of_today(member, calendar)))
                shared_boards_merge(boards, &member->scores.boards, span);
        }
    }
}

// Today's go first, so that old tables never take the room of one that is being played.
struct shared_boards fleet_merge(const struct fleet *fleet, const char *event, int64_t calendar)
{
    struct shared_boards boards = {0};
    merge_span(&boards, fleet, event, calendar, SPAN_TODAY);
    merge_span(&boards, fleet, event, calendar, SPAN_ALL_TIME);
    return boards;
}

void fleet_forget(struct fleet *fleet, int index)
{
    SQL_RUN(&fleet->sql, "DELETE FROM cabinets WHERE node = ?",
            sql_text(fleet->members[index]->cabinet.node));
    destroy_member(fleet->members[index]);
    for (fleet->count--; index < fleet->count; index++)
        fleet->members[index] = fleet->members[index + 1];
    fleet->version++;
    fleet->scores_changed = true;
}
