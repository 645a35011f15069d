#include "verify/selection.h"

#include "verify/single.h"

/* Of a length's two densest patterns, one puts a multiple of 3 among the members; n picks. */
static const uint32_t *offsets_at(const verify_selection *selection, uint64_t n)
{
    static const uint32_t from_twins[] = {0, 2, 6, 8, 12}, from_cousins[] = {0, 4, 6, 10, 12, 16};
    uint32_t members = selection->members;
    if (selection->offsets != NULL)
        return selection->offsets;
    return members == 6 || (members % 2 == 1 && n % 3 == 1) ? from_cousins : from_twins;
}

uint64_t verify_selection_width(const verify_selection *selection)
{
    return selection->members > 0 ? offsets_at(selection, 0)[selection->members - 1] : 0;
}

uint64_t verify_selection_lead(const verify_selection *selection, uint64_t n)
{
    uint64_t stride = verify_selection_stride(selection), rest = n % stride;
    return selection->residue - rest + (rest > selection->residue ? stride : 0);
}

bool verify_selection_holds(const verify_selection *selection, uint64_t stop, uint64_t n)
{
    if (n > stop || stop - n < verify_selection_width(selection) ||
        (selection->modulus != 0 && n % selection->modulus != selection->residue))
        return false;
    /* The first member comes last: callers have sieved it, so it is the least likely to fail. */
    for (uint32_t i = 1; i < selection->members; i++)
        if (!verify_is_prime(n + offsets_at(selection, n)[i]))
            return false;
    return verify_is_prime(n);
}

bool verify_selection_is_pattern(const verify_selection *selection, const uint64_t *members)
{
    for (uint32_t i = 1; i < selection->members; i++)
        if (members[i] - members[0] != offsets_at(selection, members[0])[i])
            return false;
    return true;
}
