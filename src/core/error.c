#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

void gs_error_set(gs_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments); /* may truncate */
    va_end(arguments);
}
