/* cmocka, after the headers that it expects. */
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

/* For calls that return false and fill `error`: a failure shows the message. */
#define assert_ok(call, error)                                                                     \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s: %s", #call, (error).message);                                            \
        }                                                                                          \
    } while (0)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part)) {                                                                 \
            fail_msg("\"%s\" lacks \"%s\"", text, part);                                           \
        }                                                                                          \
    } while (0)

/* Fails on NaN too. */
#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        const double seen_ = (double)(value);                                                      \
        if (!(seen_ >= (double)(low) && seen_ <= (double)(high))) {                                \
            fail_msg("%s is %.9g, outside %.9g to %.9g", #value, seen_, (double)(low),             \
                     (double)(high));                                                              \
        }                                                                                          \
    } while (0)
