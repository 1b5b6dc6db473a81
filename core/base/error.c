/* Formats errors and notices as single lines. */
#include "base/error.h"

#include "base/encoding.h"

#include <stdarg.h>
#include <stdio.h>

static void (*notice_listener)(const char *message);
static _Thread_local bool is_muted;

/* Messages quote users' text, which must neither break the line nor steer the terminal. */
static void format_line(char *line, size_t size, const char *format, va_list arguments) {
    vsnprintf(line, size, format, arguments);
    text_disarm(line);
}

void error_set(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_line(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = kind;
}

void error_locate(Error *error, const char *format, ...) {
    const Error inner = *error;
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    format_line(place, sizeof place, format, arguments);
    va_end(arguments);
    error_set(error, inner.kind, "%s: %s", place, inner.message);
}

void notice(const char *format, ...) {
    Error line;
    va_list arguments;
    va_start(arguments, format);
    format_line(line.message, sizeof line.message, format, arguments);
    va_end(arguments);
    if (notice_listener && !is_muted) {
        notice_listener(line.message);
    }
}

void notice_listen(void (*listener)(const char *message)) {
    notice_listener = listener;
}

bool notice_mute(bool muted) {
    const bool was_muted = is_muted;
    is_muted = muted;
    return was_muted;
}
