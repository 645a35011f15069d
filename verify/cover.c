#include "verify/cover.h"

static int flawed(verify_cover *cover, verify_status status, uint64_t first, uint64_t last)
{
    cover->status = status;
    cover->flaw = (verify_range){first, last};
    return 1;
}

verify_cover verify_cover_begin(verify_range range)
{
    return (verify_cover){.rest = range, .status = VERIFY_PASSED};
}

int verify_cover_note(void *user, uint64_t first, uint64_t last)
{
    verify_cover *cover = user;
    verify_range rest = cover->rest;
    if (cover->status != VERIFY_PASSED)
        return 1;
    if (cover->finished || first > last || last < rest.first || first > rest.last)
        return flawed(cover, VERIFY_SURPLUS, first, last);
    if (first < rest.first)
        return flawed(cover, VERIFY_SURPLUS, first, rest.first - 1);
    if (first > rest.first)
        return flawed(cover, VERIFY_MISSED, rest.first, first - 1);
    if (last > rest.last)
        return flawed(cover, VERIFY_SURPLUS, rest.last + 1, last);
    cover->finished = last == rest.last;
    cover->rest.first = last + 1;
    return 0;
}

void verify_cover_end(verify_cover *cover)
{
    if (cover->status == VERIFY_PASSED && !cover->finished)
        flawed(cover, VERIFY_MISSED, cover->rest.first, cover->rest.last);
}
