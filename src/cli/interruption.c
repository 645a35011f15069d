#include "cli/interruption.h"

#include <inttypes.h>

/* A tuplet that starts before `next` and reaches it is in neither part, unless they overlap. */
static uint64_t start_of_rest(const gpusieve_query *query, uint64_t next)
{
    uint64_t members[GPUSIEVE_MOST_MEMBERS] = {0};
    size_t count = gpusieve_query_members(query, 0, members);
    uint64_t span = count > 0 ? members[count - 1] : 0;
    return next - query->start > span ? next - span : query->start;
}

bool cli_interruption_tell(const cli_request *request, uint64_t next, uint64_t start,
                           const char *result)
{
    const gpusieve_query *query = &request->query;
    if (request->checkpoint != NULL)
        return false;
    if (next <= query->start) {
        cli_say("interrupted before any part of the range was finished");
        return false;
    }
    cli_say("interrupted; finished %" PRIu64 " to %" PRIu64 "; go on from START %" PRIu64 "; %s",
            query->start, next - 1, start != 0 ? start : start_of_rest(query, next), result);
    return true;
}

void cli_interruption_tell_loss(const cli_request *request, uint64_t next)
{
    if (request->checkpoint == NULL)
        cli_say("interrupted at %" PRIu64 ", with no result; --checkpoint FILE would keep the work",
                next);
}
