/* verification.h: --verify. Hands the sieve to verify/ and words what comes back. */
#ifndef GS_CLI_VERIFICATION_H
#define GS_CLI_VERIFICATION_H

#include "cli/json.h"
#include "cli/request.h"
#include "verify/verify.h"

/* Count the request's range under verification, and say how that went. *result is set when this
 * returns CLI_OK or CLI_MISMATCH. */
cli_exit cli_verified_count(const cli_request *request, gpusieve_context *context,
                            verify_result *result);

/* As a member of the open object. */
void cli_verification_write(cli_json *json, const verify_result *result);

#endif
