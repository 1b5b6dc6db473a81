/* Holds the text between a file and its tree. */
#include "base/json_file.h"

#include <stdlib.h>
#include <string.h>

cJSON *json_file_read(Json *json, const char *path, Error *error) {
    Bytes bytes;
    if (!file_read(path, JSON_MAX_BYTES, &bytes, error)) {
        return NULL;
    }
    cJSON *root = json_parse(json, file_input_name(path), bytes.data, bytes.size, error);
    bytes_free(&bytes);
    return root;
}

bool json_file_write(FileBatch *batch, const char *path, const cJSON *root, Error *error) {
    char *text = json_print(root);
    const bool written = file_batch_write(batch, path, text, strlen(text), error);
    free(text);
    return written;
}
