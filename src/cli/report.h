/* report.h: what ran and how long it took, for --time and --json. */
#ifndef GS_CLI_REPORT_H
#define GS_CLI_REPORT_H

#include "api/gpusieve.h"
#include "cli/json.h"

/* On standard error. */
void cli_report_print(const gpusieve_report *report);

/* As members of the open object. */
void cli_report_write(cli_json *json, const gpusieve_report *report);

#endif
