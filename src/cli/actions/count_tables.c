/* count_tables.c: --count with one row a class (--mod alone) or one a step (--step). */
#include <ctype.h>
#include <inttypes.h>

#include "cli/actions/question.h"
#include "core/decimal.h"

static void print_classes(const cli_question *question, FILE *stream)
{
    fputs("residue,count\n", stream);
    for (uint32_t i = 0; i < question->job.classes; i++) {
        cli_put_integer(i, ',', stream);
        cli_put_integer(question->answer.values.counts[i], '\n', stream);
    }
}

static void write_counts(cli_json *json, uint32_t classes, const gpusieve_u128 *counts)
{
    if (classes == 0)
        return;
    cli_json_open(json, "counts", '[');
    for (uint32_t i = 0; i < classes; i++)
        cli_json_integer(json, NULL, counts[i]);
    cli_json_close(json, ']');
}

static void write_classes(const cli_question *question, cli_json *json)
{
    write_counts(json, question->job.classes, question->answer.values.counts);
}

const cli_form cli_classes_form = {
    .name = "classes", .print = print_classes, .write = write_classes};

static void print_step(cli_table *table, uint32_t classes, gpusieve_u128 x,
                       const gpusieve_u128 *counts)
{
    if (table->rows == 0) {
        fputs(classes == 0 ? "x,count" : "x", table->stream);
        for (uint32_t i = 0; i < classes; i++)
            fprintf(table->stream, ",residue_%" PRIu32, i);
        fputc('\n', table->stream);
    }
    cli_put_integer(x, ',', table->stream);
    for (uint32_t i = 0; i == 0 || i < classes; i++)
        cli_put_integer(counts[i], i + 1 < classes ? ',' : '\n', table->stream);
}

static int take_step(void *user, gpusieve_u128 x, const gpusieve_u128 *counts)
{
    cli_question *question = user;
    uint32_t classes = question->job.classes;
    gpusieve_u128 total = counts[0];
    for (uint32_t i = 1; i < classes; i++)
        total += counts[i];
    verify_audit *audit = question->watch.audit;
    if (audit != NULL &&
        !verify_step(audit, x, &(verify_summary){.count = (uint64_t)total, .counts = counts}))
        return 1;
    cli_plot_step(question->plot, x, counts);
    question->past_last_step = x + 1;
    if (question->rows_are_json) {
        cli_json json = {.stream = question->table.stream};
        cli_json_open(&json, NULL, '{');
        cli_json_integer(&json, "x", x);
        cli_json_integer(&json, "count", total);
        write_counts(&json, classes, counts);
        cli_json_close(&json, '}');
    } else {
        print_step(&question->table, classes, x, counts);
    }
    return !cli_table_end_row(&question->table); /* the watch flushes each piece's rows */
}

static bool read_field(FILE *rows, gpusieve_u128 *value)
{
    int c = 0;
    for (*value = 0; isdigit(c = getc_unlocked(rows));)
        *value = 10 * *value + (unsigned)(c - '0');
    return c == ',' || c == '\n';
}

static bool plot_rows(FILE *rows, const cli_question *question)
{
    size_t fields = 1 + gs_max(question->job.classes, 1);
    gpusieve_u128 *row = calloc(fields, sizeof *row);
    bool is_read = row != NULL && fscanf(rows, "%*[^\n]") == 0 && getc(rows) == '\n';
    for (uint64_t done = 0; is_read && done < question->table.rows; done++) {
        for (size_t i = 0; is_read && i < fields; i++)
            is_read = read_field(rows, &row[i]);
        cli_plot_step(question->plot, row[0], row + 1);
    }
    free(row);
    return is_read;
}

static void attach_steps(cli_question *question)
{
    question->job.on_row = take_step;
}

static cli_exit begin_steps(cli_question *question)
{
    if (question->plot == NULL || question->table.rows == 0)
        return CLI_OK;
    /* The rows of earlier runs are in the output file, and nowhere else. */
    const char *path = cli_kept_path(question->table.output.kept);
    FILE *rows = fopen(path, "re");
    bool is_read = rows != NULL && plot_rows(rows, question);
    if (rows != NULL)
        (void)fclose(rows);
    return is_read ? CLI_OK : CLI_FAIL(CLI_FAILED, "cannot read the earlier rows in '%s'", path);
}

const cli_form cli_steps_form = {
    .name = "steps", .attach = attach_steps, .begin = begin_steps, .write = write_classes};
