#ifndef GS_CLI_TEXT_LINES_H
#define GS_CLI_TEXT_LINES_H

#include <stdint.h>
#include <string.h>

/* The number of line ends. */
static inline uint64_t cli_text_lines(const char *text, size_t size)
{
    uint64_t lines = 0;
    for (const char *at = text; (at = memchr(at, '\n', size - (size_t)(at - text))) != NULL; at++)
        lines++;
    return lines;
}

#endif
