/* Reads reports back. */
#pragma once
#include "base/json.h"
#include "base/list.h"
#include "job/shard.h"

/* Its tree has the fields that every report has, each of the right type. */
typedef struct {
    char *path;
    cJSON *root;
    Shard shard;  /* with a count of 0 if it is no shard's */
    size_t place; /* in the list, as it was read */
} ReportFile;

/* Adds a file, or a folder's .json files by name, to a list of ReportFile. */
bool report_files_add(List *files, const char *path, Error *error);
void report_files_free(List *files);
