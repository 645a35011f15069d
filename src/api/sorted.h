/* sorted.h: a caller's values in ascending order, each with the place where it stood. */
#pragma once

#include "core/error.h"

typedef struct {
    uint64_t value, place;
} gs_entry;

/* For at least one value. On success the caller frees *entries with free(). */
gpusieve_status gs_sort(const uint64_t *values, size_t length, gs_entry **entries, gs_error *error);
