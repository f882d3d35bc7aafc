// The leaderboard, for a machine that shows nothing else. It shows each table in turn, turns at
// once to one that has a new score, and celebrates a new record.
#include <stdlib.h>

#include "cabinet/enabled_games.h"
#include "cabinet/score_news.h"
#include "cabinet/screens/screens.h"
#include "cabinet/shared_scores.h"
#include "cabinet/ui/board_page.h"
#include "cabinet/wall_clock.h"
#include "link/featured.h"

enum {
    POLL_TICKS = TICKS_FROM_MS(100),
    PAGE_TICKS = 9 * TICKS_PER_SECOND,
    PAGE_TICKS_MIN = 3 * TICKS_PER_SECOND, // however fast scores come in
    RECORD_TICKS = 6 * TICKS_PER_SECOND,
    AWAKE_TICKS = 60 * TICKS_PER_SECOND,
    // Tables fill up as the store is read and as cabinets reconnect, and that is no news.
    SETTLE_TICKS = 3 * TICKS_PER_SECOND,
};

// What is handed on from page to page.
struct board_feed {
    struct score_news news;
    struct featured_tables featured;
    int source; // changes with where the tables come from
    int64_t settled_tick;
    struct text address;
    struct qr_code *code; // of that address, or NULL
};

struct board {
    struct board_feed *feed; // NULL in a page that is being wiped away
    struct board_page page;
    int64_t began_tick;
};

static bool is_enabled(const struct enabled_games *enabled, const char *game)
{
    for (int i = 0; i < enabled->count; i++)
        if (text_equal(enabled->games[i]->name, game))
            return true;
    return false;
}

static void poll_feed(const struct cabinet *cabinet, struct board_feed *feed)
{
    const int source = (int)(cabinet->store_state * LINK_STATES + cabinet->link.state) * 2 +
                       shared_scores_are_linked(cabinet);
    if (source != feed->source)
        feed->settled_tick = cabinet->ticks + SETTLE_TICKS;
    feed->source = source;

    const struct enabled_games enabled = enabled_games_list(cabinet);
    struct shared_boards boards = shared_scores_all(cabinet);
    int kept = 0;
    for (int i = 0; i < boards.count; i++)
        if (is_enabled(&enabled, boards.items[i].key.game))
            boards.items[kept++] = boards.items[i];
    boards.count = kept;
    score_news_update(&feed->news, boards, cabinet->ticks, cabinet->ticks < feed->settled_tick);
    featured_tables_choose(&feed->news.boards, &feed->featured);

    if (!text_equal(feed->address.chars, cabinet->link.page.chars)) {
        feed->address = cabinet->link.page;
        qr_code_destroy(feed->code);
        feed->code = qr_code_create(feed->address.chars);
    }
}

// Returns the index of a featured table, or -1.
static int find_featured(const struct board_feed *feed, const struct table_key *key,
                         enum table_span span)
{
    for (int i = 0; i < feed->featured.count; i++)
        if (feed->featured.items[i].span == span &&
            table_key_equal(&feed->featured.items[i].board->key, key))
            return i;
    return -1;
}

static void fill_page(const struct cabinet *cabinet, const struct board_feed *feed,
                      struct board_page *page)
{
    const struct shared_board *board = shared_boards_find(&feed->news.boards, &page->key);
    const int index = find_featured(feed, &page->key, page->span);
    page->table = board ? board->tables[page->span] : (struct shared_table){0};
    page->fresh_rows = score_news_fresh_rows(&feed->news, &page->table, cabinet->ticks);
    page->names_rules = index >= 0 && feed->featured.items[index].has_twin;
}

static struct board_page page_after(const struct cabinet *cabinet, const struct board_feed *feed,
                                    const struct board_page *last)
{
    struct board_page page = {0};
    if (feed->featured.count == 0) {
        TEXT_COPY(page.key.game, enabled_games_list(cabinet).games[0]->name);
        return page;
    }
    const int index = (find_featured(feed, &last->key, last->span) + 1) % feed->featured.count;
    page.key = feed->featured.items[index].board->key;
    page.span = feed->featured.items[index].span;
    return page;
}

// Today's table is not featured while the all-time one says the same.
static struct board_page page_of(const struct board_feed *feed, const struct table_key *key,
                                 enum table_span span)
{
    return (struct board_page){*key,
                               .span = find_featured(feed, key, span) < 0 ? SPAN_ALL_TIME : span};
}

static void begin_page(struct cabinet *cabinet, struct scene *scene, struct board_feed *feed,
                       const struct board_page *page)
{
    struct board *board = scene->state;
    *board = (struct board){feed, *page, cabinet->ticks};
    scene->game = cabinet->handover.game = games_find(page->key.game);
    fill_page(cabinet, feed, &board->page);
    cabinet->lockout = LOCKOUT_CLOSED;
}

static void turn_to(struct cabinet *cabinet, struct scene *scene, struct board_page page)
{
    struct board *board = scene->state;
    struct board_feed *feed = board->feed;
    if (table_key_equal(&page.key, &board->page.key) && page.span == board->page.span &&
        !page.celebrates && !board->page.celebrates) {
        board->began_tick = cabinet->ticks;
        return;
    }
    board->feed = NULL;
    begin_page(cabinet, scene_show(cabinet, &board_screen), feed, &page);
}

static void announce(struct cabinet *cabinet, struct scene *scene, struct headline headline)
{
    const struct board_feed *feed = ((const struct board *)scene->state)->feed;
    if (headline.kind == HEADLINE_ENTRY) {
        turn_to(cabinet, scene, page_of(feed, &headline.key, headline.span));
        return;
    }
    scene_log(cabinet, (struct log_event){LOG_RECORD, games_find(headline.key.game)->name,
                                          .number = (int)headline.score.points});
    if (cabinet->settings.attract.sound != ATTRACT_SOUND_OFF && !board_is_asleep(cabinet))
        scene_sound(cabinet, "cabinet/record");
    turn_to(cabinet, scene,
            (struct board_page){headline.key, .span = headline.span, .celebrates = true});
}

bool board_is_asleep(const struct cabinet *cabinet)
{
    return cabinet->scene->screen == &board_screen &&
           cabinet->ticks - cabinet->press_tick > AWAKE_TICKS &&
           wall_clock_is_within(cabinet, cabinet->settings.event.sleep_hours.chars);
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct board *board = scene->state;
    struct board_feed *feed = board->feed;
    const struct board_page *page = &board->page;
    if (cabinet->settings.cabinet.shows != SHOWS_BOARD)
        return NEXT_ATTRACT;
    if (cabinet->ticks % POLL_TICKS == 0) {
        poll_feed(cabinet, feed);
        fill_page(cabinet, feed, &board->page);
    }

    const int64_t shown = cabinet->ticks - board->began_tick;
    const struct headline headline = feed->news.headline;
    const bool is_urgent = headline.kind > HEADLINE_ENTRY && !page->celebrates;
    const bool pressed = input_frame_any_pad(input).pressed || input_frame_new_finger(input);
    if (headline.kind &&
        (is_urgent || shown >= (page->celebrates ? RECORD_TICKS : PAGE_TICKS_MIN))) {
        feed->news.headline.kind = HEADLINE_NONE;
        announce(cabinet, scene, headline);
    } else if (page->celebrates && (shown >= RECORD_TICKS || !page->table.count)) {
        turn_to(cabinet, scene, page_of(feed, &page->key, page->span));
    } else if (shown >= PAGE_TICKS || pressed || (!page->table.count && feed->featured.count)) {
        turn_to(cabinet, scene, page_after(cabinet, feed, page));
    }
    return NEXT_STAY;
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct board *board = scene->state;
    const struct scene *present = cabinet->scene;
    const struct board_feed *feed = present->screen == &board_screen
                                        ? ((const struct board *)present->state)->feed
                                        : board->feed;
    scene->game->draw_backdrop(stage);
    board_page_draw(cabinet, scene->game, &board->page, feed ? feed->code : NULL, stage);
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    struct board_feed *feed = allocate(1, sizeof *feed);
    feed->source = -1;
    poll_feed(cabinet, feed);
    const struct board_page first = page_after(cabinet, feed, &(struct board_page){0});
    begin_page(cabinet, scene, feed, &first);
    cabinet->roster = (struct roster){0};
}

static void finish(struct scene *scene)
{
    struct board_feed *feed = ((struct board *)scene->state)->feed;
    if (!feed)
        return;
    score_news_finish(&feed->news);
    qr_code_destroy(feed->code);
    free(feed);
}

const struct screen board_screen = {
    .name = "board",
    .state_size = sizeof(struct board),
    .is_attract = true,
    .is_display_only = true,
    .enter = enter,
    .tick = tick,
    .draw = draw,
    .finish = finish,
};
