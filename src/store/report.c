#include "store/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/time.h"
#include "store/csv.h"
#include "store/disk/owner.h"
#include "store/disk/replays.h"
#include "store/disk/snapshot.h"
#include "store/disk/volume.h"
#include "store/model/tickets.h"
#include "store/sql/book_tables.h"
#include "store/sql/history_read.h"

enum { PLAYS_PER_PART = 8192, COLLECTIONS_PER_PART = 128 };

static bool read_folder(struct snapshot *snapshot, sql_job *job, void *context, struct error *error)
{
    struct disk disk;
    if (!volume_check_mounted(snapshot->folder, &disk))
        return failure(error, "%s", disk.detail.chars);
    const struct identity before = owner_become(snapshot->folder);
    const bool read = snapshot_read(snapshot, job, context, 0, &disk);
    owner_switch(before);
    if (!read)
        return failure(error, "%s", disk.detail.chars);
    return snapshot->recovery.outcome != RECOVERY_PARTIAL ||
           failure(error, "%s is damaged; the cabinet restores a backup when it starts",
                   database_path(snapshot->folder).chars);
}

static void read_books(struct sql *sql, void *context)
{
    struct books **books = context;
    free(*books);
    *books = book_tables_read(sql);
}

struct books *report_read(const char *folder, struct error *error)
{
    struct snapshot snapshot = {.folder = folder};
    struct books *books = NULL;
    if (!read_folder(&snapshot, read_books, (void *)&books, error)) {
        free(books);
        books = NULL;
    }
    snapshot_finish(&snapshot);
    return books;
}

// A report is printed in parts. Each is put together in memory and written out only once it has
// been read whole, so damage never shows, and a slow pipe never holds the database.
struct report_part {
    const struct report *report;
    void (*print)(FILE *out, struct sql *sql, struct report_part *part);
    int64_t after, last; // the play or collection that it follows, and the last that it holds
    int64_t dropped;
    char *text;
    size_t size;
};

static void print_part(struct sql *sql, void *context)
{
    struct report_part *part = context;
    free(part->text);
    FILE *out = open_memstream(&part->text, &part->size);
    if (!out)
        abort();
    part->last = part->after;
    part->print(out, sql, part);
    fclose(out);
}

static bool print_parts(FILE *out, struct report_part *part, struct error *error)
{
    struct snapshot snapshot = {.folder = part->report->folder};
    bool read;
    do {
        part->after = part->last;
        read = read_folder(&snapshot, print_part, part, error);
    } while (read && fwrite(part->text, 1, part->size, out) == part->size &&
             part->last != part->after);
    snapshot_finish(&snapshot);
    free(part->text);
    return read;
}

// Tables whose rules differ only in the game's code or its maps are told apart by their revision.
static struct text rules_of(const struct score *score)
{
    return score->revision > 1
               ? text_format("%s,revision=%" PRId64, score->key.rules, score->revision)
               : text_format("%s", score->key.rules);
}

static void print_csv_level_and_rules(FILE *out, const struct score *score)
{
    csv_print_level(out, score->key.level);
    fputc(',', out);
    csv_print_text(
        out,
        text_format("%s%s", rules_of(score).chars, score->continued ? ",continued" : "").chars);
}

static void print_title(FILE *out, const struct score *score)
{
    fprintf(out, "%s (%s%s%s)", score->key.game, rules_of(score).chars,
            score->key.level[0] ? "," : "", score->key.level);
}

static struct text date_words(int64_t date)
{
    return date ? calendar_text(date) : text_format("clock not set");
}

// Pads by characters, where printf would by bytes.
static void print_name(FILE *out, const char *name, int width)
{
    fputs(name, out);
    for (; *name; width--)
        text_next_character(&name);
    fprintf(out, "%*s", MAX(width, 0), "");
}

static void print_table_csv(FILE *out, const struct table *table)
{
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->rows[i];
        csv_print_text(out, score->key.game);
        fprintf(out, ",%d,", i + 1);
        csv_print_text(out, score->name);
        fprintf(out, ",%" PRId64 ",%s,", score->points, calendar_text(score->date).chars);
        print_csv_level_and_rules(out, score);
        fputc('\n', out);
    }
}

static void print_table(FILE *out, const struct table *table, const char *folder)
{
    int width = (int)strlen("name");
    for (int i = 0; i < table->count; i++)
        width = MAX(width, (int)strlen(table->rows[i].name));
    print_title(out, table->rows);
    fprintf(out, "\nrank  %-*s      score  date              replay\n", width, "name");
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->rows[i];
        const struct path replay = replays_path(folder, score->replay);
        fprintf(out, "%4d  ", i + 1);
        print_name(out, score->name, width);
        fprintf(out, " %10" PRId64 "  %-16s  %s%s\n", score->points, date_words(score->date).chars,
                path_exists(replay.chars) ? replay.chars : "none",
                score->continued ? "  continued" : "");
    }
}

static bool is_wanted(const struct report *report, const struct table_key *key)
{
    return !report->game || text_equal(report->game, key->game);
}

static void print_scores(FILE *out, struct sql *sql, struct report_part *part)
{
    const struct report *report = part->report;
    if (report->csv)
        fputs("game,rank,name,score,date,level,rules\n", out);
    int printed = 0;
    for (sqlite3_stmt *row = history_select_keys(sql); sql_next(sql, row);) {
        const struct table_key key = history_key_of(row);
        const struct table table = history_read_table(sql, &key, report->day);
        if (table.count == 0 || !is_wanted(report, &key))
            continue;
        if (report->csv) {
            print_table_csv(out, &table);
        } else {
            fputs(printed++ ? "\n" : "", out);
            print_table(out, &table, report->folder);
        }
    }
    if (!report->csv && !printed && report->day > 0)
        fprintf(out, "No scores on %s.\n", calendar_day_text(report->day).chars);
    else if (!report->csv && !printed)
        fputs("No scores yet.\n", out);
}

bool report_scores(FILE *out, const struct report *report, struct error *error)
{
    return print_parts(out, &(struct report_part){report, .print = print_scores}, error);
}

static struct text if_recorded(int64_t stored, int64_t shown)
{
    return stored == NOT_RECORDED ? (struct text){""} : text_format("%" PRId64, shown);
}

static void print_play(FILE *out, const struct score *score, const struct report *report)
{
    const struct text seconds =
        if_recorded(score->ticks, (score->ticks + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND);
    const struct text credits = if_recorded(score->credits, score->credits);
    if (report->csv) {
        csv_print_text(out, report->cabinet);
        fprintf(out, ",%s,", calendar_text(score->date).chars);
        csv_print_text(out, score->key.game);
        fputc(',', out);
        print_csv_level_and_rules(out, score);
        fprintf(out, ",%" PRId64 ",", score->player + 1);
        csv_print_text(out, score->name);
        fprintf(out, ",%" PRId64 ",%s,%s,%" PRId64 ",%s\n", score->points, seconds.chars,
                credits.chars, score->tickets, score->code);
        return;
    }
    fprintf(out, "%-16s  %6" PRId64 "  ", date_words(score->date).chars, score->player + 1);
    print_name(out, score->name, NAME_LETTERS_MAX);
    fprintf(out, " %9" PRId64 "  %7s  %7s  %-9s  ", score->points, seconds.chars, credits.chars,
            score->code);
    print_title(out, score);
    fputs(score->continued ? " continued" : "", out);
    fputs(score->hidden ? " deleted\n" : "\n", out);
}

static void print_plays(FILE *out, struct sql *sql, struct report_part *part)
{
    const struct report *report = part->report;
    if (part->after == 0)
        fputs(report->csv
                  ? "cabinet,date,game,level,rules,player,name,score,seconds,credits,tickets,code\n"
                  : "date              player  name             score  seconds  credits  code      "
                    " game\n",
              out);
    for (sqlite3_stmt *row = history_select_plays(sql, part->after, PLAYS_PER_PART);
         sql_next(sql, row);) {
        const struct score score = history_score_of(row);
        if (is_wanted(report, &score.key))
            print_play(out, &score, report);
        part->last = score.play;
    }
    part->dropped = history_count_dropped(sql);
}

bool report_plays(FILE *out, const struct report *report, struct error *error)
{
    struct report_part part = {report, .print = print_plays};
    if (!print_parts(out, &part, error))
        return false;
    if (part.dropped > 0)
        log_message("%" PRId64 " older scores that were in no table have been dropped",
                    part.dropped);
    return true;
}

static void print_collection(FILE *out, const struct history_page *page, bool csv)
{
    const struct collection *collection = page->collections;
    if (!csv)
        fprintf(out, "Collection %" PRId64 " of %s, from %s to %s\n", collection->number,
                collection->cabinet, date_words(collection->from).chars,
                date_words(collection->to).chars);
    for (int i = 0; i < page->counters.count; i++) {
        const struct counter *counter = &page->counters.rows[i];
        const struct text figure = takings_figure(counter->name, counter->amount.period);
        if (csv) {
            csv_print_text(out, collection->cabinet);
            fprintf(out, ",%" PRId64 ",%s,%s,%s,%s\n", collection->number,
                    calendar_text(collection->from).chars, calendar_text(collection->to).chars,
                    counter->name, figure.chars);
        } else if (counter->amount.period != 0 || text_equal(counter->name, "value")) {
            fprintf(out, "  %-24s %10s\n", counter->name, figure.chars);
        }
    }
}

static void print_collections(FILE *out, struct sql *sql, struct report_part *part)
{
    const bool csv = part->report->csv;
    if (csv && part->after == 0)
        fputs("cabinet,number,from,to,counter,value\n", out);
    struct history_page *page = allocate(1, sizeof *page);
    sqlite3_stmt *row =
        SQL_QUERY(sql, "SELECT number FROM collections WHERE number > ? ORDER BY 1 LIMIT ?",
                  sql_int(part->after), sql_int(COLLECTIONS_PER_PART));
    while (sql_next(sql, row)) {
        fputs(!csv && part->last ? "\n" : "", out);
        part->last = sqlite3_column_int64(row, 0);
        page->query = (struct history_query){HISTORY_COLLECTION, .number = part->last};
        history_read_page(sql, page);
        print_collection(out, page, csv);
    }
    free(page);
    if (!csv && part->last == 0)
        fputs("No collections yet.\n", out);
}

bool report_collections(FILE *out, const struct report *report, struct error *error)
{
    return print_parts(out, &(struct report_part){report, .print = print_collections}, error);
}

static void print_audit_notes(FILE *out, const struct books *books)
{
    const bool balanced = money_balances(&books->money) && tickets_balance(&books->money);
    fprintf(out, "\nThe books %s.\n", balanced ? "balance" : "DO NOT balance");
    if (books->collected)
        fprintf(out, "Last collection: %s\n", calendar_text(books->collected).chars);
    if (books->fault_count > 0)
        fputs("\nlast seen         times  fault\n", out);
    for (const struct fault *f = books->faults; f < books->faults + books->fault_count; f++)
        fprintf(out, "%-16s %6" PRId64 "  %s\n", calendar_text(f->date).chars, f->times,
                f->message.chars);
}

void report_audit(FILE *out, const struct books *books, bool csv)
{
    struct audit audit;
    audit_list(&books->money, &audit);
    fprintf(out, csv ? "%s,%s,%s\n" : "%-24s %10s %10s\n", "counter", "lifetime", "period");
    for (const struct counter *row = audit.rows; row < audit.rows + audit.count; row++)
        fprintf(out, csv ? "%s,%s,%s\n" : "%-24s %10s %10s\n", row->name,
                takings_figure(row->name, row->amount.lifetime).chars,
                takings_figure(row->name, row->amount.period).chars);
    if (!csv)
        print_audit_notes(out, books);
}
