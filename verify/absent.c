/* absent.c: stands in for all of verify/ in a build without GMP. */
#include "verify/audit.h"
#include "verify/list.h"
#include "verify/single.h"

verify_result verify_count(const verify_request *request)
{
    (void)request;
    return (verify_result){.status = VERIFY_NO_GMP};
}

verify_result verify_nth(const verify_request *request, uint64_t n, uint64_t prime)
{
    (void)n, (void)prime;
    return verify_count(request);
}

verify_status verify_audit_begin(const verify_request *request, const verify_question *question,
                                 verify_audit **audit)
{
    (void)request, (void)question, (void)audit;
    return VERIFY_NO_GMP;
}

bool verify_audit_step(verify_audit *audit, uint64_t x, const verify_summary *so_far)
{
    (void)audit, (void)x, (void)so_far;
    return false;
}

bool verify_audit_gap(verify_audit *audit, uint64_t start, uint64_t size)
{
    (void)audit, (void)start, (void)size;
    return false;
}

bool verify_audit_piece(verify_audit *audit, uint64_t first, uint64_t last)
{
    (void)audit, (void)first, (void)last;
    return false;
}

verify_result verify_audit_end(verify_audit *audit, const verify_summary *claimed)
{
    (void)audit, (void)claimed;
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
