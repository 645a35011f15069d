#include "cli/files/table.h"

#include <math.h>

#include "core/decimal.h"

static ssize_t write_out(void *cookie, const char *bytes, size_t size)
{
    cli_table *table = cookie;
    table->failed = table->failed || cli_output_write(&table->output, bytes, size) != CLI_OK;
    return table->failed ? 0 : (ssize_t)size;
}

cli_exit cli_table_open(const char *path, cli_kept *kept, cli_table *table)
{
    *table = (cli_table){0};
    CLI_TRY(cli_output_open(path, kept, &table->output));
    table->has_header = kept != NULL && kept->earlier_lines > 0;
    table->rows = table->has_header ? kept->earlier_lines - 1 : 0;
    table->stream = fopencookie(table, "w", (cookie_io_functions_t){.write = write_out});
    if (table->stream == NULL)
        return cli_output_close(&table->output, CLI_FAIL(CLI_FAILED, "out of memory"));
    return CLI_OK;
}

void cli_put_integer(gpusieve_u128 value, char after, FILE *stream)
{
    char text[GPUSIEVE_DECIMAL_BYTES], *end = gs_put_decimal(value, text);
    *end++ = after;
    (void)fwrite_unlocked(text, 1, (size_t)(end - text), stream); /* the table checks its stream */
}

void cli_put_merit(double merit, char after, FILE *stream)
{
    /* A long double holds the product exactly, so it is rounded only once. */
    const double whole = floor(merit);
    const uint32_t decimals = (uint32_t)lrintl((merit - whole) * 1e4L);
    cli_put_integer((gpusieve_u128)whole + decimals / 10000, '.', stream);
    char text[5] = {[4] = after};
    gs_write_digits(decimals, 4, text);
    (void)fwrite_unlocked(text, 1, sizeof text, stream);
}

bool cli_table_flush(cli_table *table)
{
    return fflush(table->stream) == 0 && !table->failed;
}

bool cli_table_end_row(cli_table *table)
{
    table->rows++;
    return !table->failed;
}

cli_exit cli_table_close(cli_table *table, cli_exit outcome)
{
    if ((fclose(table->stream) != 0 || table->failed) && outcome == CLI_OK)
        outcome = CLI_FAILED;
    return cli_output_close(&table->output, outcome);
}
