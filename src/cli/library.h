/* library.h: gives the library a request's settings, and words its failures. */
#ifndef GS_CLI_LIBRARY_H
#define GS_CLI_LIBRARY_H

#include "cli/request.h"

cli_exit cli_library_configure(const cli_request *request, gpusieve_context *context);

/* The exit code for a call's status. A failure is also put into words, except a stop, which
 * is for the owner of the callback to explain. */
cli_exit cli_library_check(const cli_request *request, const gpusieve_context *context,
                           gpusieve_status status);

#endif
