#include "store/report.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "store/disk/backups.h"
#include "store/disk/database.h"
#include "store/disk/owner.h"
#include "store/disk/replays.h"
#include "store/disk/volume.h"
#include "store/model/audit.h"

struct books *report_read(const char *folder, struct error *error)
{
    struct books *books;
    struct disk disk;
    if (!volume_check_mounted(folder, &disk)) {
        error_set(error, "%s", disk.detail.chars);
        return NULL;
    }
    const struct identity before = owner_become(folder);
    const enum database_result result = database_read(database_path(folder).chars, &books, &disk);
    owner_switch(before);

    if (result == DATABASE_MISSING && !backups_exist(folder))
        return books_create();
    if (result == DATABASE_FAILED)
        error_set(error, "%s", disk.detail.chars);
    else if (result != DATABASE_OK)
        error_set(error, "%s; the cabinet restores a backup when it starts", disk.detail.chars);
    return books;
}

// A spreadsheet would take "=A1" for a formula and "007" for a number, but not after an apostrophe.
static void print_csv_text(FILE *out, const char *text)
{
    const unsigned char first = text[0];
    const bool plain = !first || !isascii(first) || isalpha(first) || text_equal(text, UNNAMED);
    const char *quote = strpbrk(text, "\",;\t\r\n") ? "\"" : "";
    fprintf(out, "%s%s", quote, plain ? "" : "'");
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', out);
        fputc(*text, out);
    }
    fputs(quote, out);
}

static bool was_played_last(const struct scores *scores, const struct table_key *key)
{
    const struct score *last = NULL;
    for (const struct score *s = scores->items; s < scores->items + scores->count; s++)
        if (text_equal(s->key.game, key->game) && (!last || s->play > last->play))
            last = s;
    return last && table_key_equal(&last->key, key);
}

static struct text title_of(const struct table_key *key)
{
    return key->rules[0] ? text_format("%s (%s)", key->game, key->rules)
                         : text_format("%s", key->game);
}

static void print_table_csv(FILE *out, const struct table *table, const char *game)
{
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->rows[i];
        print_csv_text(out, game);
        fprintf(out, ",%d,", i + 1);
        print_csv_text(out, score->name);
        fprintf(out, ",%" PRId64 ",%s\n", score->points, calendar_text(score->date).chars);
    }
}

static void print_table(FILE *out, const struct table *table, const char *folder)
{
    fprintf(out, "%s\nrank  name      score  date              replay\n",
            title_of(&table->rows[0].key).chars);
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->rows[i];
        const struct path replay = replays_path(folder, score->replay);
        fprintf(out, "%4d  %-4s %10" PRId64 "  %-16s  %s\n", i + 1, score->name, score->points,
                score->date ? calendar_text(score->date).chars : "clock not set",
                path_exists(replay.chars) ? replay.chars : "none");
    }
}

void report_scores(FILE *out, const struct books *books, const struct score_report *report)
{
    if (report->csv)
        fputs("game,rank,name,score,date\n", out);
    int printed = 0;
    for (struct table_key key = {0}; scores_next_key(&books->scores, &key);) {
        const struct table table = scores_table(&books->scores, &key, report->day);
        if (table.count == 0 || (report->game && !text_equal(report->game, key.game)))
            continue;
        if (report->csv) {
            // A game's plain name picks out one ranking; those under earlier rules name them.
            const struct text title = title_of(&key);
            print_table_csv(out, &table,
                            was_played_last(&books->scores, &key) ? key.game : title.chars);
        } else {
            fputs(printed++ ? "\n" : "", out);
            print_table(out, &table, report->folder);
        }
    }
    if (!report->csv && !printed)
        fputs("No scores yet.\n", out);
}

static void print_audit_notes(FILE *out, const struct books *books)
{
    fprintf(out, "\nThe books %s.\n", money_balances(&books->money) ? "balance" : "DO NOT balance");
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
        fprintf(out, csv ? "%s,%" PRId64 ",%" PRId64 "\n" : "%-24s %10" PRId64 " %10" PRId64 "\n",
                row->name, row->amount.lifetime, row->amount.period);
    if (!csv)
        print_audit_notes(out, books);
}
