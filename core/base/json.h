/* JSON that remembers where each value came from, so that errors can point at it. */
#pragma once
#include "base/error.h"

#include <cjson/cJSON.h>
#include <stddef.h>

enum {
    JSON_MAX_BYTES = 16 << 20,
    JSON_MAX_DEPTH = 64,
    JSON_MAX_SOURCES = 127,
    JSON_LINE_BITS = 24
};

/* The names of the texts that a tree was put together from. Each node keeps its source and line in
 * `valueint`, which is therefore never its value. */
typedef struct {
    char *sources[JSON_MAX_SOURCES];
    int source_count;
} Json;

/* Takes JSON as people save it: with a BOM, in UTF-16, with comments or trailing commas. Refuses
 * duplicate keys, trailing text and numbers out of range. The caller owns the tree. */
cJSON *json_parse(Json *json, const char *source, const void *text, size_t size, Error *error);

void json_free(Json *json);

/* The name of the text that `node` was read from, or "" if it was made otherwise. */
const char *json_source(const Json *json, const cJSON *node);

/* Gives `node`, and all in it, the place of `other`, with no line if `keep_line` is unset. */
void json_place_like(cJSON *node, const cJSON *other, bool keep_line);

/* Puts "alps.json:12: layers[3]: " before the message. `path` may be empty. */
void json_locate(const Json *json, const cJSON *node, const char *path, Error *error);

#define FAIL_AT(json, node, path, error, ...)                                                      \
    (error_set(error, ERROR_INPUT, __VA_ARGS__), json_locate(json, node, path, error), false)

/* NULL if `object` is NULL, is no object, or lacks the key. */
cJSON *json_member(const cJSON *object, const char *key);

/* The same, and NULL too if the member is no string. */
const char *json_text(const cJSON *object, const char *key);

/* These have no place, where cJSON's own would seem to. */
cJSON *json_new_number(double value);
cJSON *json_new_pair(double first, double second);

/* Adds or replaces a member, and takes `value` over. */
void json_put(cJSON *object, const char *key, cJSON *value);

/* Moves the member `key` over, if `from` has one. */
void json_move(cJSON *to, cJSON *from, const char *key);

/* Puts every key under `node` in lower case, and refuses two that then agree. Those directly in
 * a member `named` are the user's own names, and stay. */
bool json_fold_keys(const Json *json, cJSON *node, const char *named, Error *error);

void json_fold_word(char *word);

/* Gives the string or key `word` the case of `spelling`, if they are otherwise the same. */
bool json_respell(char *word, const char *spelling);

/* Text that reads back exactly, which cJSON's own does not always. The caller frees it. */
char *json_print(const cJSON *node);

/* A raw node with the digits that json_print would give, for a tree that cJSON prints. */
cJSON *json_new_exact_number(double value);
