/* gaps.c: the histogram of --gaps, and the list of --min-gap, --min-merit and --records. */
#include "cli/actions/question.h"
#include "core/decimal.h"

static void write_gap(cli_json *json, const char *key, const gpusieve_wide_gap *gap)
{
    cli_json_open(json, key, '{');
    cli_json_integer(json, "gap", gap->size);
    cli_json_integer(json, "start", gap->start);
    cli_json_integer(json, "end", gap->start + gap->size);
    cli_json_precise(json, "merit", gap->merit);
    cli_json_close(json, '}');
}

static void print_gap(const gpusieve_wide_gap *gap, FILE *stream)
{
    cli_put_integer(gap->size, ',', stream);
    cli_put_integer(gap->start, ',', stream);
    cli_put_integer(gap->start + gap->size, ',', stream);
    cli_put_merit(gap->merit, '\n', stream);
}

/* Version 0.1.0 did not follow the last prime, and a file that it finished must stay as it is. */
static bool is_left_out(cli_question *question, const gpusieve_wide_gap *gap)
{
    const cli_kept *kept = question->table.output.kept;
    if (gap->start + gap->size <= question->job.stop || kept == NULL || !kept->is_finished ||
        !cli_table_flush(&question->table) || kept->length != kept->whole_length)
        return false;
    cli_say(
        "'%s' comes from an earlier version, and lacks the gap of %s at %s, which ends past STOP",
        question->request->output, GS_DECIMAL(gap->size), GS_DECIMAL(gap->start));
    return true;
}

static int take_large_gaps(void *user, const gpusieve_wide_gap *gaps, size_t count)
{
    cli_question *question = user;
    verify_audit *audit = question->watch.audit;
    cli_table *table = &question->table;
    for (const gpusieve_wide_gap *gap = gaps; gap < gaps + count && !is_left_out(question, gap);
         gap++) {
        if (audit != NULL && !verify_gap(audit, gap->start, gap->size))
            return 1;
        if (question->rows_are_json)
            write_gap(&(cli_json){.stream = table->stream}, NULL, gap);
        else
            print_gap(gap, table->stream);
        if (!cli_table_end_row(table))
            return 1;
    }
    return !cli_table_flush(table);
}

static void attach(cli_question *question)
{
    if (question->request->gap_option != NULL)
        question->job.on_gaps = take_large_gaps;
}

static cli_exit begin(cli_question *question)
{
    if (question->job.on_gaps != NULL && !question->rows_are_json && !question->table.has_header)
        fputs("gap,start,end,merit\n", question->table.stream);
    return CLI_OK;
}

/* The next tuplet or term may never come, so whoever joins two ranges needs their ends. */
static cli_exit end(cli_question *question)
{
    const gpusieve_job *job = &question->job;
    const gpusieve_answer *answer = &question->answer.values;
    if (job->on_gaps == NULL || (job->tuplet == 0 && job->modulus <= 1))
        return CLI_OK;
    const char *thing = job->tuplet != 0 ? "tuplet" : "prime of the class";
    if (answer->first == 0)
        cli_say("the range holds no %s", thing);
    else
        cli_say("the first %s is at %s and the last at %s; no gap beyond them is listed", thing,
                GS_DECIMAL(answer->first), GS_DECIMAL(answer->last));
    return CLI_OK;
}

typedef struct {
    const char *label, *key;
    const gpusieve_wide_gap *gap;
} highlight;

enum {
    MOST_HIGHLIGHTS = 3
};

/* Returns how many there are. */
static size_t find_highlights(const gpusieve_answer *answer, highlight *found)
{
    const gpusieve_gap_row *rows = answer->gap_rows, *best = rows;
    if (answer->gap_row_count == 0)
        return 0;
    for (size_t i = 1; i < answer->gap_row_count; i++)
        if (rows[i].first.merit > best->first.merit)
            best = &rows[i];
    found[0] = (highlight){"smallest gap", "smallest", &rows->first};
    found[1] = (highlight){"largest gap", "largest", &rows[answer->gap_row_count - 1].first};
    found[2] = (highlight){"highest merit", "highest_merit", &best->first};
    return MOST_HIGHLIGHTS;
}

static gpusieve_u128 gap_count(const gpusieve_answer *answer)
{
    return answer->count - (answer->count > 0);
}

static void print_histogram(const cli_question *question, FILE *stream)
{
    const gpusieve_answer *answer = &question->answer.values;
    if (answer->count > 0)
        fprintf(stream, "# first prime: %s\n# last prime: %s\n", GS_DECIMAL(answer->first),
                GS_DECIMAL(answer->last));
    fprintf(stream, "# gaps: %s\n", GS_DECIMAL(gap_count(answer)));
    highlight best[MOST_HIGHLIGHTS];
    for (size_t i = 0, count = find_highlights(answer, best); i < count; i++) {
        const gpusieve_wide_gap *gap = best[i].gap;
        fprintf(stream, "# %s: %s from %s to %s (merit %.4f)\n", best[i].label,
                GS_DECIMAL(gap->size), GS_DECIMAL(gap->start), GS_DECIMAL(gap->start + gap->size),
                gap->merit);
    }
    fputs("gap,count,first_start,merit,record\n", stream);
    for (size_t i = 0; i < answer->gap_row_count; i++) {
        const gpusieve_gap_row *row = &answer->gap_rows[i];
        cli_put_integer(row->first.size, ',', stream);
        cli_put_integer(row->count, ',', stream);
        cli_put_integer(row->first.start, ',', stream);
        cli_put_merit(row->first.merit, ',', stream);
        cli_put_integer(row->is_record != 0, '\n', stream);
    }
}

static void write_ends(const cli_question *question, cli_json *json)
{
    const gpusieve_answer *answer = &question->answer.values;
    if (answer->first != 0) {
        cli_json_integer(json, "first", answer->first);
        cli_json_integer(json, "last", answer->last);
    }
}

static void write_histogram(const cli_question *question, cli_json *json)
{
    const gpusieve_answer *answer = &question->answer.values;
    write_ends(question, json);
    cli_json_integer(json, "gaps", gap_count(answer));
    highlight best[MOST_HIGHLIGHTS];
    for (size_t i = 0, count = find_highlights(answer, best); i < count; i++)
        write_gap(json, best[i].key, best[i].gap);
    cli_json_open(json, "histogram", '[');
    for (size_t i = 0; i < answer->gap_row_count; i++) {
        const gpusieve_gap_row *row = &answer->gap_rows[i];
        cli_json_open(json, NULL, '{');
        cli_json_integer(json, "gap", row->first.size);
        cli_json_integer(json, "count", row->count);
        cli_json_integer(json, "first_start", row->first.start);
        cli_json_precise(json, "merit", row->first.merit);
        cli_json_truth(json, "record", row->is_record);
        cli_json_close(json, '}');
    }
    cli_json_close(json, ']');
}

const cli_form cli_gaps_form = {.name = "gaps",
                                .attach = attach,
                                .begin = begin,
                                .end = end,
                                .print = print_histogram,
                                .write = write_histogram};
const cli_form cli_gap_search_form = {
    .name = "gap_search", .attach = attach, .begin = begin, .end = end, .write = write_ends};
