#include "cli/json.h"

#include <inttypes.h>

static void write_string(FILE *stream, const char *text)
{
    fputc('"', stream);
    for (; *text != '\0'; text++) {
        unsigned char c = (unsigned char)*text;
        if (c == '"' || c == '\\')
            fprintf(stream, "\\%c", c);
        else if (c < ' ')
            fprintf(stream, "\\u%04x", c);
        else
            fputc(c, stream);
    }
    fputc('"', stream);
}

static void begin_value(cli_json *json, const char *key)
{
    if (json->needs_comma)
        fputs(", ", json->stream);
    json->needs_comma = true;
    if (key != NULL) {
        write_string(json->stream, key);
        fputs(": ", json->stream);
    }
}

void cli_json_open(cli_json *json, const char *key, char bracket)
{
    begin_value(json, key);
    fputc(bracket, json->stream);
    json->depth++;
    json->needs_comma = false;
}

void cli_json_close(cli_json *json, char bracket)
{
    fputc(bracket, json->stream);
    json->needs_comma = true;
    if (--json->depth == 0)
        fputc('\n', json->stream);
}

void cli_json_text(cli_json *json, const char *key, const char *text)
{
    begin_value(json, key);
    write_string(json->stream, text);
}

void cli_json_integer(cli_json *json, const char *key, uint64_t value)
{
    begin_value(json, key);
    fprintf(json->stream, "%" PRIu64, value);
}

void cli_json_real(cli_json *json, const char *key, double value)
{
    begin_value(json, key);
    fprintf(json->stream, "%.6g", value);
}

void cli_json_truth(cli_json *json, const char *key, bool value)
{
    begin_value(json, key);
    fputs(value ? "true" : "false", json->stream);
}
