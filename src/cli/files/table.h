/* table.h: a buffered output for rows. Flush it after each batch, so that a trickle is prompt. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "cli/files/output.h"
#include "gpusieve.h"

/* It must not move while open. */
typedef struct {
    FILE *stream; /* write here; the functions below tell whether that worked */
    cli_output output;
    bool failed;
    bool has_header; /* from an earlier run */
    uint64_t rows;
} cli_table;

/* As cli_output_open(). After a success, call cli_table_close(). */
cli_exit cli_table_open(const char *path, cli_kept *kept, cli_table *table);

/* A field and the byte after it, as printf() would write them, in half the time. */
void cli_put_integer(gpusieve_u128 value, char after, FILE *stream);
void cli_put_merit(double merit, char after, FILE *stream); /* %.4f */

/* Each is false once a write has failed, which has then been reported. */
bool cli_table_end_row(cli_table *table);
bool cli_table_flush(cli_table *table);

/* As cli_output_close(). */
cli_exit cli_table_close(cli_table *table, cli_exit outcome);
