/* output.h: where a streamed result goes. Bytes are written as they come, with no copy. */
#ifndef GS_CLI_OUTPUT_H
#define GS_CLI_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

#include "cli/message.h"
#include "cli/partial.h"

typedef struct {
    int file;
    const char *name; /* for messages */
    bool is_standard; /* standard output, under whatever name */
    bool is_partial;  /* a file of our own, which takes its name when complete */
    cli_partial partial;
} cli_output;

/* NULL and "-" are standard output. After a success, call cli_output_close(). */
cli_exit cli_output_open(const char *path, cli_output *output);

cli_exit cli_output_write(const cli_output *output, const void *bytes, size_t size);

/* Go back to the first byte, to fill in a header. Only if `is_partial`. */
cli_exit cli_output_rewind(const cli_output *output);

/* Keep a partial file if `outcome` is CLI_OK, or else remove it. Returns the final outcome. */
cli_exit cli_output_close(cli_output *output, cli_exit outcome);

#endif
