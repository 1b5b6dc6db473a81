/* Builds a cJSON tree while counting lines. cJSON reads each string and number; its own parser
 * would lose their places, accept duplicate keys and refuse comments. */
#include "base/encoding.h"
#include "base/json.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Duplicates are found by search, so this bounds the time that a damaged file can take. */
enum { MAX_MEMBERS = 1024 };

typedef struct {
    const char *at, *end;
    const char *name;
    int source, line;
    Error *error;
} Parser;

static cJSON *parse_value(Parser *parser, int depth);

static cJSON *refuse(const Parser *parser, const char *what) {
    error_set(parser->error, ERROR_INPUT, "%s:%d: %s", parser->name, parser->line, what);
    return NULL;
}

static cJSON *expected(const Parser *parser, const char *what) {
    char message[200] = "";
    const int shown = (int)strcspn(parser->at, "\r\n");
    if (parser->at == parser->end) {
        text_append(message, sizeof message, "the text ends where %s should be; is it cut off?",
                    what);
    } else {
        text_append(message, sizeof message, "expected %s, not '%.*s'", what,
                    shown < 24 ? shown : 24, parser->at);
    }
    return refuse(parser, message);
}

static void advance(Parser *parser, size_t count) {
    for (; count > 0; count--, parser->at++) {
        parser->line += parser->at[0] == '\n' || (parser->at[0] == '\r' && parser->at[1] != '\n');
    }
}

static size_t blank_length(const char *at) {
    if (strncmp(at, "//", 2) == 0) {
        return strcspn(at, "\r\n");
    }
    if (strncmp(at, "/*", 2) == 0) {
        const char *close = strstr(at + 2, "*/");
        return close ? (size_t)(close + 2 - at) : 0;
    }
    return strncmp(at, "\xc2\xa0", 2) == 0 ? 2 : strspn(at, " \t\r\n"); /* no-break space */
}

static void skip_blanks(Parser *parser) {
    for (size_t length; (length = blank_length(parser->at)) > 0;) {
        advance(parser, length);
    }
}

static bool take(Parser *parser, char symbol) {
    skip_blanks(parser);
    const bool found = *parser->at == symbol;
    parser->at += found;
    return found;
}

static bool has_line_end(const char *text, size_t length) {
    return memchr(text, '\n', length) || memchr(text, '\r', length);
}

static cJSON *parse_plain(Parser *parser) {
    const char *after = NULL;
    cJSON *node = NULL;
    if (*parser->at && strchr("\"-0123456789tfn", *parser->at)) {
        node = cJSON_ParseWithLengthOpts(parser->at, (size_t)(parser->end - parser->at), &after, 0);
    }
    if (*parser->at == '"' && (!node || has_line_end(parser->at, (size_t)(after - parser->at)))) {
        cJSON_Delete(node);
        return refuse(parser,
                      "this string is not closed, or has a backslash that should be doubled");
    }
    if (!node) {
        return expected(parser, "a value");
    }
    if (cJSON_IsNumber(node) && !isfinite(node->valuedouble)) {
        cJSON_Delete(node);
        return refuse(parser, "this number is too large");
    }
    parser->at = after;
    return node;
}

static cJSON *parse_key(Parser *parser, const cJSON *object) {
    cJSON *key =
        *parser->at == '"' ? parse_plain(parser) : expected(parser, "a key in double quotes");
    if (!key) {
        return NULL;
    }
    if (json_member(object, key->valuestring)) {
        char message[200] = "";
        text_append(message, sizeof message, "key \"%.80s\" is given twice", key->valuestring);
        refuse(parser, message);
    } else if (cJSON_GetArraySize(object) == MAX_MEMBERS) {
        refuse(parser, "this object has too many keys");
    } else if (!take(parser, ':')) {
        expected(parser, "':'");
    } else {
        return key;
    }
    cJSON_Delete(key);
    return NULL;
}

static bool parse_item(Parser *parser, cJSON *parent, int depth) {
    if (cJSON_IsArray(parent)) {
        return cJSON_AddItemToArray(parent, parse_value(parser, depth + 1));
    }
    cJSON *key = parse_key(parser, parent);
    const bool added =
        key && cJSON_AddItemToObject(parent, key->valuestring, parse_value(parser, depth + 1));
    cJSON_Delete(key);
    return added;
}

static cJSON *parse_items(Parser *parser, cJSON *parent, char close, int depth) {
    bool fine = depth < JSON_MAX_DEPTH || refuse(parser, "this is nested more than 64 deep");
    for (bool more = true; fine && !take(parser, close);) {
        fine = more ? parse_item(parser, parent, depth)
                    : expected(parser, close == '}' ? "',' or '}'" : "',' or ']'") != NULL;
        more = take(parser, ',');
    }
    if (!fine) {
        cJSON_Delete(parent);
        return NULL;
    }
    return parent;
}

static cJSON *parse_value(Parser *parser, int depth) {
    skip_blanks(parser);
    const int place =
        parser->source << JSON_LINE_BITS | (parser->line & ((1 << JSON_LINE_BITS) - 1));
    cJSON *node = take(parser, '{')   ? parse_items(parser, cJSON_CreateObject(), '}', depth)
                  : take(parser, '[') ? parse_items(parser, cJSON_CreateArray(), ']', depth)
                                      : parse_plain(parser);
    if (node) {
        node->valueint = place;
    }
    return node;
}

/* Counted from 1; 0 if the table is full. */
static int source_number(Json *json, const char *source) {
    for (int i = 0; i < json->source_count; i++) {
        if (strcmp(json->sources[i], source) == 0) {
            return i + 1;
        }
    }
    if (json->source_count == JSON_MAX_SOURCES) {
        return 0;
    }
    json->sources[json->source_count++] = text_new("%s", source);
    return json->source_count;
}

cJSON *json_parse(Json *json, const char *source, const void *text, size_t size, Error *error) {
    if (size > JSON_MAX_BYTES) {
        error_set(error, ERROR_INPUT, "%s: %zu bytes is more than the 16 MiB that JSON may have",
                  source, size);
        return NULL;
    }
    size_t length;
    char *decoded = text_decode(text, size, &length);
    Parser parser = {.at = decoded,
                     .end = decoded + length,
                     .name = source,
                     .source = source_number(json, source),
                     .line = 1,
                     .error = error};
    cJSON *root = parse_value(&parser, 0);
    skip_blanks(&parser);
    if (root && parser.at != parser.end) {
        cJSON_Delete(root);
        root = expected(&parser, "the end of the text");
    }
    free(decoded);
    return root;
}
