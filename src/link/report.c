#include "link/report.h"

#include <inttypes.h>

#include "store/csv.h"

enum { CABINET_COLUMN = 20 };

const char *link_report_state(enum link_state state)
{
    static const char *const words[LINK_STATES] = {
        [LINK_OFF] = "off",
        [LINK_STARTING] = "waiting for flapcade-link",
        [LINK_SEARCHING] = "looking for the hub",
        [LINK_UNREACHABLE] = "no answer",
        [LINK_REFUSED] = "refused",
        [LINK_NO_HUB] = "the broker answers, but the hub is down",
        [LINK_UP] = "linked",
    };
    return words[state];
}

// Pads by characters, where printf would by bytes.
static void print_padded(FILE *out, const char *text, int width)
{
    fputs(text, out);
    for (; *text; width--)
        text_next_character(&text);
    fprintf(out, "%*s", MAX(width, 0), "");
}

static const char *state_of(const struct linked_cabinet *cabinet)
{
    return cabinet->online ? activity_name(cabinet->status.activity) : "down";
}

static struct text takings_text(const struct cabinet_status *status, int64_t minor)
{
    return status->currency[0] ? currency_format(status->currency, minor) : (struct text){0};
}

static void print_cabinet(FILE *out, const struct linked_cabinet *cabinet)
{
    const struct cabinet_status *status = &cabinet->status;
    const struct text takings =
        status->currency[0]
            ? text_format("%s %s", takings_text(status, status->takings.period).chars,
                          status->currency)
            : text_format("%" PRId64 " pulses", status->coins.period);
    print_padded(out, status->name, CABINET_COLUMN);
    fprintf(out, " %-8s %7" PRId64 " %14s %12" PRId64 " %6d\n", state_of(cabinet),
            status->plays.period, takings.chars, status->tickets_owed, status->fault_count);
    if (!cabinet->online && calendar_text(cabinet->seen).chars[0])
        fprintf(out, "  last seen %s\n", calendar_text(cabinet->seen).chars);
    for (int i = 0; i < MIN(status->fault_count, STATUS_FAULTS_MAX); i++)
        fprintf(out, "  fault: %s\n", status->faults[i].chars);
}

static void print_line(FILE *out, const char *label, const char *value)
{
    if (*value)
        fprintf(out, "%-8s %s\n", label, value);
}

void link_report_status(FILE *out, const struct link_view *view)
{
    if (view->config.role != LINK_ROLE_OFF)
        print_line(out, "role", link_role_name(view->config.role));
    fprintf(out, "%-8s %s%s%s\n", "state", link_report_state(view->state),
            view->detail.chars[0] ? ": " : "", view->detail.chars);
    print_line(out, "address", view->address.chars);
    print_line(out, "page", view->page.chars);
    print_line(out, "course",
               view->event.course ? text_format("%d", view->event.course).chars : "");
    for (int i = 0; i < view->event.hidden_count; i++)
        print_line(out, "hidden", view->event.hidden[i]);
    if (!view->cabinet_count)
        return;
    fprintf(out, "\n%-*s %-8s %7s %14s %12s %6s\n", CABINET_COLUMN, "cabinet", "state", "plays",
            "takings", "tickets owed", "faults");
    for (int i = 0; i < view->cabinet_count; i++)
        print_cabinet(out, &view->cabinets[i]);
    fputs("\nPlays and takings are since each cabinet's last collection.\n", out);
}

void link_report_cabinets_csv(FILE *out, const struct link_view *view)
{
    fputs("cabinet,state,seen,plays,plays_lifetime,coins,coins_lifetime,currency,takings,"
          "takings_lifetime,tickets_owed,faults,first_fault\n",
          out);
    for (int i = 0; i < view->cabinet_count; i++) {
        const struct linked_cabinet *cabinet = &view->cabinets[i];
        const struct cabinet_status *status = &cabinet->status;
        csv_print_text(out, status->name);
        fprintf(out,
                ",%s,%s,%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%s,%s,%s,%" PRId64 ",%d,",
                state_of(cabinet), calendar_text(cabinet->seen).chars, status->plays.period,
                status->plays.lifetime, status->coins.period, status->coins.lifetime,
                status->currency, takings_text(status, status->takings.period).chars,
                takings_text(status, status->takings.lifetime).chars, status->tickets_owed,
                status->fault_count);
        csv_print_text(out, status->faults[0].chars);
        fputc('\n', out);
    }
}

// Tables that differ only in the game's code or maps are told apart by their fingerprints.
static struct text rules_of(const struct shared_boards *boards, const struct table_key *key)
{
    for (int i = 0; i < boards->count; i++) {
        struct table_key other = boards->items[i].key;
        const bool differs = other.fingerprint != key->fingerprint;
        other.fingerprint = key->fingerprint;
        if (differs && table_key_equal(&other, key))
            return text_format("%s,revision=%08" PRIx32, key->rules, (uint32_t)key->fingerprint);
    }
    return text_format("%s", key->rules);
}

static void print_row_csv(FILE *out, const struct table_key *key, const char *rules, int rank,
                          const struct shared_score *row)
{
    csv_print_text(out, key->game);
    fprintf(out, ",%d,", rank);
    csv_print_text(out, row->name);
    fprintf(out, ",%" PRId64 ",%s,", row->points, calendar_text(row->date).chars);
    csv_print_level(out, key->level);
    fputc(',', out);
    csv_print_text(out, text_format("%s%s", rules, row->continued ? ",continued" : "").chars);
    fputc(',', out);
    csv_print_text(out, row->cabinet);
    fputc('\n', out);
}

static void print_row(FILE *out, int rank, const struct shared_score *row)
{
    fprintf(out, "%3d  ", rank);
    print_padded(out, row->name, NAME_LETTERS_MAX);
    fprintf(out, " %8" PRId64 "  %-16s  %s%s\n", row->points, calendar_text(row->date).chars,
            row->cabinet, row->continued ? "  (continued)" : "");
}

void link_report_scores(FILE *out, const struct link_view *view, enum table_span span, bool csv)
{
    int printed = 0;
    if (csv)
        fputs("game,rank,name,score,date,level,rules,cabinet\n", out);
    for (int i = 0; i < view->boards.count; i++) {
        const struct table_key *key = &view->boards.items[i].key;
        const struct shared_table *table = &view->boards.items[i].tables[span];
        const struct text rules = rules_of(&view->boards, key);
        if (!csv && table->count)
            fprintf(out, "%s%s (%s%s%s)\n", printed++ ? "\n" : "", key->game, rules.chars,
                    key->level[0] ? "," : "", key->level);
        for (int row = 0; row < table->count; row++) {
            if (csv)
                print_row_csv(out, key, rules.chars, row + 1, &table->rows[row]);
            else
                print_row(out, row + 1, &table->rows[row]);
        }
    }
    if (!csv && !printed)
        fputs("No scores yet.\n", out);
}
