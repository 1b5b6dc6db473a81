/* Turns the quotes, and parses. */
#include "volume/quoted_fixture.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool test_quoted_parse(Preset *preset, const char *name, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *json = text_new_from(format, arguments);
    va_end(arguments);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    const bool is_parsed = draft_parse(&preset->draft, name, json, error);
    free(json);
    return is_parsed;
}
