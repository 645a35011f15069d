/* absent.c: stands in for all of verify/ in a build without GMP. */
#include "verify/list.h"
#include "verify/single.h"

verify_result verify_count(const verify_request *request)
{
    (void)request;
    return (verify_result){.status = VERIFY_NO_GMP};
}

verify_status verify_list_begin(const verify_request *request, verify_list **list)
{
    (void)request, (void)list;
    return VERIFY_NO_GMP;
}

bool verify_list_values(verify_list *list, const uint64_t *values, size_t count)
{
    (void)list, (void)values, (void)count;
    return false;
}

bool verify_list_text(verify_list *list, const char *text, size_t size)
{
    (void)list, (void)text, (void)size;
    return false;
}

int verify_list_note_piece(void *user, uint64_t first, uint64_t last)
{
    (void)user, (void)first, (void)last;
    return 1;
}

verify_result verify_list_end(verify_list *list, bool finished)
{
    (void)list, (void)finished;
    return (verify_result){.status = VERIFY_NO_GMP};
}

bool verify_is_prime(uint64_t n)
{
    (void)n;
    return false;
}

uint64_t verify_next_prime(uint64_t n)
{
    (void)n;
    return 0;
}

uint64_t verify_previous_prime(uint64_t n)
{
    (void)n;
    return 0;
}

const char *verify_gmp_version(void)
{
    return NULL;
}
