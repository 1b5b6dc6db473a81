/* Gathers the lines of a NRRD's header, and cuts their values into items. */
#include "io/nrrd_fields.h"

#include "base/memory.h"
#include "io/nrrd_header.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINE_BYTES = 64 << 20 };

static const char *const FIELD_NAMES[NRRD_FIELDS] = {
    "type",      "dimension",        "sizes",        "encoding",     "endian",
    "kinds",     "space directions", "spacings",     "space origin", "space units",
    "units",     "content",          "sample units", "data file",    "line skip",
    "byte skip", NRRD_RECIPE_KEY};

bool nrrd_refuse(const NrrdFields *header, NrrdField field, const char *wanted) {
    return FAIL_INPUT(header->error, "%s:%d: %s is \"%.60s\", but must be %s", header->name,
                      header->lines[field], FIELD_NAMES[field], header->values[field], wanted);
}

bool nrrd_is_among(const char *text, const char *names) {
    for (const char *at = text;; at++, names++) {
        at += strspn(at, " \t");
        names += strspn(names, " ");
        if (!*at && (!*names || *names == '|')) {
            return true;
        }
        if (tolower((unsigned char)*at) != (unsigned char)*names || *names == '|') {
            names = strchr(names, '|');
            return names && nrrd_is_among(text, names + 1);
        }
    }
}

static void unescape(char *text) {
    char *to = text;
    for (const char *at = text; *at; at++) {
        const bool is_escape = at[0] == '\\' && (at[1] == 'n' || at[1] == '\\');
        at += is_escape;
        *to++ = (char)(is_escape && *at == 'n' ? '\n' : *at);
    }
    *to = '\0';
}

static bool line_take(NrrdFields *header, char *line, int number) {
    char *colon = strchr(line, ':');
    if (!colon) {
        return FAIL_INPUT(header->error,
                          "%s:%d: is no field, which has a name and a colon; a blank line must "
                          "end the header",
                          header->name, number);
    }
    const bool is_pair = colon[1] == '=' || (colon[1] != ' ' && strstr(colon, ":="));
    *colon = '\0';
    NrrdField field = 0;
    while (field < NRRD_FIELDS &&
           (is_pair != (field == RECIPE) || !nrrd_is_among(line, FIELD_NAMES[field]))) {
        field++;
    }
    if (field == NRRD_FIELDS) {
        return true;
    }
    if (header->values[field]) {
        return FAIL_INPUT(header->error, "%s:%d: gives %s a second time", header->name, number,
                          FIELD_NAMES[field]);
    }
    char *value = colon + 1 + is_pair;
    header->values[field] = text_new("%s", value + strspn(value, " \t"));
    header->lines[field] = number;
    if (is_pair) {
        unescape(header->values[field]);
    }
    return true;
}

static bool lines_take(NrrdFields *header, const Bytes *bytes, size_t *header_bytes) {
    const char *start = (const char *)bytes->data;
    const char *end = start + bytes->size;
    const char *at = start;
    bool fine = true;
    bool has_ended = false;
    for (int number = 1; at < end && fine && !has_ended; number++) {
        const char *stop = memchr(at, '\n', (size_t)(end - at));
        size_t length = (size_t)((stop ? stop : end) - at);
        while (length > 0 && isspace((unsigned char)at[length - 1])) {
            length--;
        }
        has_ended = length == 0;
        if (length > MOST_LINE_BYTES || number == INT32_MAX) {
            fine = FAIL_INPUT(header->error, "%s:%d: the header is too long", header->name, number);
        } else if (!has_ended && number > 1 && *at != '#') {
            char *line = text_new("%.*s", (int)length, at);
            fine = line_take(header, line, number);
            free(line);
        }
        at = stop ? stop + 1 : end;
    }
    *header_bytes = (size_t)(at - start);
    return fine && (has_ended || header->values[DATA_FILE] ||
                    FAIL_INPUT(header->error, "%s: is cut off within its header", header->name));
}

NrrdItems nrrd_items(const char *text) {
    NrrdItems list = {.count = 0};
    for (const char *at = text; at && *(at += strspn(at, " \t")); list.count++) {
        const bool is_enclosed = *at == '(' || *at == '"';
        const size_t length = strcspn(at + is_enclosed, *at == '('   ? ")"
                                                        : *at == '"' ? "\""
                                                                     : " \t");
        if (list.count == MOST_AXES || length >= sizeof list.items[0]) {
            return (NrrdItems){.count = 0};
        }
        at += is_enclosed;
        memcpy(list.items[list.count], at, length);
        at += length + (at[length] != '\0');
    }
    return list;
}

static bool needed_check(const NrrdFields *header) {
    for (NrrdField field = 0; field <= ENCODING; field++) {
        if (!header->values[field]) {
            return FAIL_INPUT(header->error, "%s: its header has no %s field", header->name,
                              FIELD_NAMES[field]);
        }
    }
    return true;
}

bool nrrd_fields_gather(NrrdFields *header, const Bytes *bytes, size_t *header_bytes) {
    return nrrd_recognises("", bytes)
               ? lines_take(header, bytes, header_bytes) && needed_check(header)
               : FAIL_INPUT(header->error,
                            "%s: is cut off or damaged (it does not begin as NRRD files do)",
                            header->name);
}
