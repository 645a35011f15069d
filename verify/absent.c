/* absent.c: stands in for all of verify/ in a build without GMP. */
#include "verify/verify.h"

verify_result verify_count(const verify_request *request)
{
    (void)request;
    return (verify_result){.status = VERIFY_NO_GMP};
}

const char *verify_gmp_version(void)
{
    return NULL;
}
