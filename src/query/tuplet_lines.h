/* tuplet_lines.h: tuplets as lines like "(5, 7, 11)". */
#pragma once

#include "query/selector.h"

/* No line of a tuplet up to this first member is longer. */
size_t gs_tuplet_line_bytes(const gs_selector *selector, gs_u128 first);

/* Whether a line of the piece may be shorter than one before it. */
bool gs_tuplet_lines_may_shrink(const gs_selector *selector, gs_range piece);

/* As gs_write_lines() of core/lines.h, with the same slack. */
size_t gs_write_tuplet_lines(const gs_selector *selector, uint64_t high, const uint64_t *lows,
                             size_t count, char *text);
