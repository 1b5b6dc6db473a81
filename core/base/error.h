/* How core reports a failure: it returns false and fills one Error, which cmd prints. */
#pragma once
#include <stdbool.h>

/* The values are the program's exit statuses. */
typedef enum { ERROR_NONE = 0, ERROR_RUNNING = 1, ERROR_INPUT = 2 } ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[1024]; /* one line: where, what, and how to mend it */
} Error;

#define PRINTF_LIKE(text, rest) __attribute__((format(printf, text, rest)))

void error_set(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);

/* Puts a place before the message: "alps.json:12" gives "alps.json:12: message". */
void error_locate(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Each is false, so that a failing function ends with `return FAIL_INPUT(error, ...)`. */
#define FAIL_INPUT(error, ...) (error_set(error, ERROR_INPUT, __VA_ARGS__), false)
#define FAIL_RUNNING(error, ...) (error_set(error, ERROR_RUNNING, __VA_ARGS__), false)

/* Something the user should hear of that does not stop the work. Core hands it to the listener. */
void notice(const char *format, ...) PRINTF_LIKE(1, 2);
void notice_listen(void (*listener)(const char *message));

/* Drops this thread's notices, while it repeats work. Returns the setting to restore. */
bool notice_mute(bool muted);
