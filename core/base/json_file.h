/* JSON to and from whole files. */
#pragma once
#include "base/file.h"
#include "base/json.h"

/* As json_parse, with the file's name as the source. */
cJSON *json_file_read(Json *json, const char *path, Error *error);
/* As json_print gives it. */
bool json_file_write(FileBatch *batch, const char *path, const cJSON *root, Error *error);
