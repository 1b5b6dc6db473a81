/* Finds, reads and writes sidecars. */
#include "io/sidecar.h"

#include "base/json.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Twice the limit of a preset, which it holds. */
enum { SIDECAR_MAX_BYTES = 32 << 20, NAME_SIZE = PATH_MAX + sizeof SIDECAR_ENDING };

/* One that an editor has saved may be in UTF-16, or have comments. */
static bool text_parse(const Bytes *bytes, Description *description, Error *error) {
    if (description_parse((const char *)bytes->data, bytes->size, description, error)) {
        return true;
    }
    Json json = {0};
    Error ignored;
    cJSON *root = json_parse(&json, "", bytes->data, bytes->size, &ignored);
    char *plain = root ? json_print(root) : NULL;
    const bool parsed = plain && description_parse(plain, strlen(plain), description, error);
    free(plain);
    cJSON_Delete(root);
    json_free(&json);
    return parsed;
}

bool sidecar_read(const char *path, Description *description, bool *found, Error *error) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s" SIDECAR_ENDING, path);
    *description = (Description){0};
    *found = !file_is_stream(path) && file_exists(name);
    if (!*found) {
        return true;
    }
    Bytes bytes;
    if (!file_read(name, SIDECAR_MAX_BYTES, &bytes, error)) {
        return false;
    }
    Error reason;
    const bool parsed = text_parse(&bytes, description, &reason);
    free(bytes.data);
    if (!parsed) {
        error_set(error, reason.kind, "%s: %s; mend or remove this sidecar", name, reason.message);
    }
    return parsed;
}

bool sidecar_write(FileBatch *batch, const char *path, const Raster *raster, const Storage *storage,
                   Error *error) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s" SIDECAR_ENDING, path);
    char *text = description_print(raster, storage, error);
    if (!text) {
        return false;
    }
    const size_t length = strlen(text);
    text[length] = '\n'; /* in place of the NUL */
    const bool written = file_batch_write(batch, name, text, length + 1, error);
    free(text);
    return written;
}
