// Simulates many cabinets, each with the link's own MQTT client and encoders, and each a board too.
//
//     crowd LINK.CONF CABINETS SECONDS
//
// Each finishes a play every 30 s. Every play is a new record, which is the most work for the hub.
// It prints "ready" when all have the tables. At the end it prints a line for each play: its
// points, when it was published, how many boards it reached, and when it reached the last.

#include <inttypes.h>
#include <mosquitto.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/hash.h"
#include "base/log.h"
#include "link/secrets.h"
#include "linkd/mqtt.h"
#include "linkd/topics.h"
#include "platform/system/clock.h"

#define PLAY_EVERY (30 * SECOND)
#define TICK (20 * MILLISECOND)
#define JOINING_LIMIT (120 * SECOND)
#define SETTLING (3 * SECOND)

// Before the timed plays, every cabinet has full tables of fewer points than any of those.
enum { TABLES = 4, FIRST_POINTS = 1000, JOINS_PER_TICK = 4, PARSED_KEPT = 64 };

struct play {
    nanos published, last_arrival;
    int boards;
};

// A table is parsed once, since all the boards share one processor here.
struct parsed {
    uint64_t hash;
    struct shared_table table;
};

struct simulated {
    struct crowd *crowd;
    struct mqtt *mqtt;
    struct text node, online_topic;
    struct cabinet_status status;
    struct scores_snapshot scores;
    bool *has_play;
    int tables_received;
};

struct crowd {
    struct link_config config;
    struct text secret;
    int count, joined, play_count, plays_made;
    struct simulated *cabinets;
    struct pollfd *watched;
    struct play *plays;
    struct parsed parsed[PARSED_KEPT];
    nanos tick_due, repeat_due;
    int next_repeat;
};

static void publish_state(struct simulated *cabinet)
{
    mqtt_publish(cabinet->mqtt, topic_of_cabinet(cabinet->node.chars, TOPIC_STATUS).chars,
                 message_of_status(&cabinet->status));
    mqtt_publish(cabinet->mqtt, topic_of_cabinet(cabinet->node.chars, TOPIC_SCORES).chars,
                 message_of_scores(&cabinet->scores));
}

static void publish_all(struct simulated *cabinet, bool wants_event)
{
    publish_state(cabinet);
    mqtt_publish(cabinet->mqtt, cabinet->online_topic.chars,
                 json_pack("{sb sb}", "online", true, "wants_event", wants_event));
}

static void on_connected(void *context)
{
    struct simulated *cabinet = context;
    mqtt_subscribe(cabinet->mqtt, TOPIC_TABLES "+", true);
    mqtt_subscribe(cabinet->mqtt, "hub/+", false);
    mqtt_subscribe(cabinet->mqtt, cabinet->online_topic.chars, false);
    publish_all(cabinet, true);
}

static const struct shared_table *parse(struct crowd *crowd, const struct mqtt_message *message)
{
    const uint64_t hash = hash_bytes(0, message->payload, message->size);
    struct parsed *parsed = &crowd->parsed[hash % PARSED_KEPT];
    if (parsed->hash != hash) {
        struct shared_boards boards = {0};
        json_t *json = json_loadb(message->payload, message->size, 0, NULL);
        *parsed = (struct parsed){.hash = hash};
        if (message_read_board(&boards, json))
            parsed->table = boards.items[0].tables[SPAN_ALL_TIME];
        json_decref(json);
        shared_boards_finish(&boards);
    }
    return &parsed->table;
}

static void on_received(void *context, const struct mqtt_message *message)
{
    struct simulated *cabinet = context;
    struct crowd *crowd = cabinet->crowd;
    const struct shared_table *table = parse(crowd, message);
    cabinet->tables_received += table->count > 0;
    for (int row = 0; row < table->count; row++) {
        const int64_t play = table->rows[row].points - FIRST_POINTS;
        if (play >= 0 && play < crowd->plays_made && !cabinet->has_play[play]) {
            cabinet->has_play[play] = true;
            crowd->plays[play].boards++;
            crowd->plays[play].last_arrival = clock_now();
        }
    }
}

static void add_score(struct simulated *cabinet, int table, int points)
{
    struct table_key key = {.rules = "normal", .fingerprint = 1};
    TEXT_COPY(key.game, text_format("game%d", table).chars);
    const struct shared_score score = {.name = "ABC",
                                       .points = points,
                                       .play = ++cabinet->scores.last_play,
                                       .date = clock_calendar()};
    struct shared_board *board = shared_boards_find_or_add(&cabinet->scores.boards, &key);
    for (int span = 0; span < SPANS; span++)
        shared_table_insert(&board->tables[span], &score);
    cabinet->status.plays.period = cabinet->status.plays.lifetime = cabinet->scores.last_play;
}

static void join(struct crowd *crowd)
{
    const int number = crowd->joined++;
    struct simulated *cabinet = &crowd->cabinets[number];
    cabinet->crowd = crowd;
    cabinet->node = text_format("%012x", number);
    cabinet->online_topic = topic_of_cabinet(cabinet->node.chars, TOPIC_ONLINE);
    cabinet->has_play = allocate(crowd->play_count, sizeof(bool));
    TEXT_COPY(cabinet->status.id, link_random_id(CABINET_ID_SIZE - 1).chars);
    TEXT_COPY(cabinet->status.name, text_format("cabinet-%d", number).chars);
    TEXT_COPY(cabinet->scores.id, cabinet->status.id);
    TEXT_COPY(cabinet->scores.name, cabinet->status.name);
    for (int i = 0; i < TABLES * TABLE_ROWS; i++)
        add_score(cabinet, i % TABLES, 1 + (int)(hash_add(number, i) % (FIRST_POINTS - 1)));
    cabinet->mqtt = mqtt_create(&(struct mqtt_options){
        &crowd->config, "cabinet", crowd->secret.chars, cabinet->online_topic.chars, 32 << 10,
        cabinet, on_connected, on_received});
}

static void serve(struct crowd *crowd, nanos until)
{
    const nanos now = clock_now();
    if (now >= crowd->tick_due) {
        crowd->tick_due = now + TICK;
        for (int i = 0; i < JOINS_PER_TICK && crowd->joined < crowd->count; i++)
            join(crowd);
        for (int i = 0; i < crowd->joined; i++)
            mqtt_tick(crowd->cabinets[i].mqtt, now);
    }
    if (crowd->joined == crowd->count && now >= crowd->repeat_due) {
        crowd->repeat_due = now + REPEAT_EVERY / crowd->count;
        publish_all(&crowd->cabinets[crowd->next_repeat++ % crowd->count], false);
    }
    for (int i = 0; i < crowd->joined; i++)
        crowd->watched[i] = mqtt_pollfd(crowd->cabinets[i].mqtt);
    if (clock_wait(crowd->watched, crowd->joined, MIN(until, crowd->tick_due)))
        for (int i = 0; i < crowd->joined; i++)
            mqtt_serve(crowd->cabinets[i].mqtt, crowd->watched[i].revents);
}

static void serve_until(struct crowd *crowd, nanos until)
{
    while (clock_now() < until)
        serve(crowd, until);
}

static bool join_all(struct crowd *crowd)
{
    const nanos limit = clock_now() + JOINING_LIMIT;
    int ready = 0;
    while (ready < crowd->count && clock_now() < limit) {
        serve(crowd, limit);
        while (ready < crowd->joined && crowd->cabinets[ready].tables_received >= TABLES)
            ready++;
    }
    serve_until(crowd, clock_now() + SETTLING);
    return ready == crowd->count;
}

// A play counts from when it was due, so a simulator that falls behind cannot flatter the hub.
static void play_all(struct crowd *crowd)
{
    const nanos start = clock_now();
    for (int play = 0; play < crowd->play_count; play++) {
        struct simulated *cabinet = &crowd->cabinets[play % crowd->count];
        crowd->plays[play].published = start + play * PLAY_EVERY / crowd->count;
        serve_until(crowd, crowd->plays[play].published);
        crowd->plays_made++;
        add_score(cabinet, play % TABLES, FIRST_POINTS + play);
        publish_state(cabinet);
    }
    serve_until(crowd, clock_now() + SETTLING);
}

int main(int argc, char **argv)
{
    static struct crowd crowd;
    struct error error = {"usage: crowd LINK.CONF CABINETS SECONDS"};
    if (argc != 4 || !link_config_load(&crowd.config, argv[1], &error)) {
        log_message("%s", error.message);
        return EXIT_FAILURE;
    }
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    mosquitto_lib_init();
    crowd.secret = link_secret(crowd.config.key, "cabinet");
    crowd.count = (int)strtol(argv[2], NULL, 10);
    crowd.play_count = (int)(strtol(argv[3], NULL, 10) * SECOND * crowd.count / PLAY_EVERY);
    crowd.cabinets = allocate(crowd.count, sizeof *crowd.cabinets);
    crowd.watched = allocate(crowd.count, sizeof *crowd.watched);
    crowd.plays = allocate(crowd.play_count, sizeof *crowd.plays);
    if (!join_all(&crowd)) {
        log_message("not every cabinet could join");
        return EXIT_FAILURE;
    }
    puts("ready");
    fflush(stdout);
    play_all(&crowd);
    for (int i = 0; i < crowd.play_count; i++)
        printf("%d %" PRId64 " %d %" PRId64 "\n", FIRST_POINTS + i, crowd.plays[i].published,
               crowd.plays[i].boards, crowd.plays[i].last_arrival);
    return EXIT_SUCCESS;
}
