/* estimate.h: about where --nth will end, for showing progress. */
#ifndef GS_CLI_ESTIMATE_H
#define GS_CLI_ESTIMATE_H

#include "api/gpusieve.h"

uint64_t cli_estimate_nth(const gpusieve_query *query, uint64_t n);

#endif
