/* Digests through xxHash. */
#include "base/digest.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

uint64_t digest_bytes(uint64_t digest, const void *data, size_t size) {
    return XXH3_64bits_withSeed(data, size, digest);
}

uint64_t digest_text(uint64_t digest, const char *text) {
    return digest_bytes(digest, text, strlen(text));
}

uint64_t digest_join(uint64_t digest, uint64_t other) {
    const uint64_t both[] = {digest, other};
    return XXH3_64bits(both, sizeof both);
}

static bool is_listed(const char *key, const char *const *list) {
    return list && *list && (strcmp(key, *list) == 0 || is_listed(key, list + 1));
}

uint64_t digest_json(uint64_t digest, const cJSON *node, const char *const *ignored) {
    digest = digest_join(digest, (unsigned char)node->type);
    if (cJSON_IsString(node)) {
        return digest_text(digest, node->valuestring);
    }
    if (cJSON_IsNumber(node)) {
        return digest_bytes(digest, &node->valuedouble, sizeof node->valuedouble);
    }
    uint64_t members = 0;
    for (const cJSON *child = node->child; child; child = child->next) {
        if (cJSON_IsArray(node)) {
            digest = digest_json(digest, child, NULL);
        } else if (!is_listed(child->string, ignored)) {
            members += digest_json(digest_text(0, child->string), child, NULL);
        }
    }
    return digest_join(digest, members);
}

const char *digest_print(char text[DIGEST_TEXT_SIZE], uint64_t digest) {
    snprintf(text, DIGEST_TEXT_SIZE, "%016" PRIx64, digest);
    return text;
}
