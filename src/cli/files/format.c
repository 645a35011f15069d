#include "cli/files/format.h"

#include <string.h>

#include "cli/options/options.h"

bool cli_has_extension(const char *path, const char *extension)
{
    const char *point = path != NULL ? strrchr(path, '.') : NULL;
    return point != NULL && strcasecmp(point + 1, extension) == 0;
}

cli_format cli_format_by_extension(const char *path)
{
    for (const cli_choice *format = cli_formats; format->word != NULL; format++)
        if (cli_has_extension(path, format->word))
            return (cli_format)format->value;
    return CLI_FORMAT_TEXT;
}
