#include "core/radix.h"
#include "tests/support/engine.h"

enum {
    MOST_RECORDS = 600,
    WORDS = 2
};

/* A record's second word is its first place, so equal keys have to keep that order. */
Test(radix, sorts_whole_records_over_any_span)
{
    static uint64_t keys[MOST_RECORDS], records[MOST_RECORDS * WORDS], spare[MOST_RECORDS * WORDS];
    for (unsigned round = 0; round < effort(300); round++) {
        const size_t count = random_below(round % 2 ? MOST_RECORDS : 2 * GS_FEW_TO_SORT);
        const uint64_t span = random_of_any_size(64), least = random_below(UINT64_MAX - span);
        for (size_t i = 0; i < count; i++) {
            records[2 * i] = keys[i] = least + random_below(span + 1);
            records[2 * i + 1] = i;
        }
        gs_sort_spread(records, count, WORDS, least, span, spare);
        for (const uint64_t *at = records; at < records + 2 * count; at += 2) {
            const bool ascends =
                at == records || at[-2] < at[0] || (at[-2] == at[0] && at[-1] < at[1]);
            if (!ascends || at[1] >= count || keys[at[1]] != at[0])
                cr_assert_fail("round %u (seed %" PRIu64 ")", round, test_seed());
        }
    }
}
