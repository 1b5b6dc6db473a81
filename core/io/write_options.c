/* Checks what is asked of a format's writer. */
#include "base/suggest.h"
#include "io/codec.h"

#include <strings.h>

int compression_chosen(const WriteOptions *options) {
    const char *const *names = options->format->compressions;
    for (int i = 0; options->compression && names && names[i]; i++) {
        if (strcasecmp(names[i], options->compression) == 0) {
            return i;
        }
    }
    return options->compression ? -1 : 0;
}

static bool compression_check(const WriteOptions *options, Error *error) {
    const Format *format = options->format;
    if (compression_chosen(options) >= 0) {
        return true;
    }
    if (!format->compressions) {
        return FAIL_INPUT(error, "--compression is for exr and tif, not for %s",
                          format_name(format));
    }
    Suggestion suggestion = {.wrong = options->compression};
    for (const char *const *name = format->compressions; *name; name++) {
        suggestion_offer(&suggestion, *name);
    }
    return FAIL_INPUT(error, "%s has no compression \"%.40s\"; %s", format_name(format),
                      options->compression, suggestion_advice(&suggestion));
}

bool write_options_check(const WriteOptions *options, Error *error) {
    const Format *format = options->format;
    if (options->bits && options->bits != 8 && options->bits != 16) {
        return FAIL_INPUT(error, "--bits is %d, but must be 8 or 16", options->bits);
    }
    if (options->bits && format != &PNG_FORMAT) {
        return FAIL_INPUT(error, "--bits is for png, not for %s", format_name(format));
    }
    if (options->as_rgb && format != &EXR_FORMAT) {
        return FAIL_INPUT(error, "--rgb is for exr, not for %s", format_name(format));
    }
    return compression_check(options, error);
}
