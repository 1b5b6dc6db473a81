/* A user's text is never a format for printf. */
#include "job/frame_name.h"

#include "base/memory.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WIDTH_DIGITS = 3 }; /* its leading zero included */

typedef struct {
    const char *start, *end; /* NULL if there is none */
    int width;
} NumberField;

/* As for ffmpeg, %4d is padded with zeros too. */
static NumberField field_find(const char *text) {
    for (const char *at = strchr(text, '%'); at; at = strchr(at + 1, '%')) {
        const size_t digits = strspn(at + 1, "0123456789");
        if (at[1 + digits] == 'd' && digits + (at[1] != '0') <= MOST_WIDTH_DIGITS) {
            return (NumberField){at, at + digits + 2, digits ? (int)strtol(at + 1, NULL, 10) : 0};
        }
    }
    return (NumberField){0};
}

int frame_name_count_patterns(const char *pattern) {
    int count = 0;
    for (NumberField field = field_find(pattern); field.start; field = field_find(field.end)) {
        count++;
    }
    return count;
}

char *frame_name_new(const char *pattern, int frame) {
    const NumberField field = field_find(pattern);
    return field.start ? text_new("%.*s%0*d%s", (int)(field.start - pattern), pattern, field.width,
                                  frame, field.end)
                       : text_new("%s", pattern);
}

/* Any run of digits in it may be a frame's number. */
bool frame_name_covers(const char *pattern, int first, int last, const char *path) {
    bool covers = false;
    for (const char *start = path; *start && !covers; start++) {
        int frame = 0;
        for (const char *digit = start;
             *digit >= '0' && *digit <= '9' && frame <= last / 10 && !covers; digit++) {
            frame = 10 * frame + (*digit - '0');
            char *name = frame_name_new(pattern, frame);
            covers = frame >= first && frame <= last && path_same(name, path);
            free(name);
        }
    }
    return covers;
}
