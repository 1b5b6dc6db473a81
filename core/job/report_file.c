/* A report of many tiles is larger than a preset may be, so cJSON reads it, bounded by memory. */
#include "job/report_file.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "device/device.h"
#include "job/report.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <string.h>

/* The text, its tree, and the merged text as it grows. */
enum { COPIES_OF_A_REPORT = 16 };

/* Far past any time or size, and small enough that sums stay finite. */
static const double MOST_AMOUNT = 1e18;

typedef struct ReportField {
    const char *key; /* NULL ends a table */
    int types;       /* cJSON's */
    bool is_optional;
    const struct ReportField *rows; /* of a list */
} ReportField;

static const ReportField STEP_FIELDS[] = {{.key = "name", .types = cJSON_String},
                                          {.key = "ms", .types = cJSON_Number},
                                          {.key = "cached", .types = cJSON_True | cJSON_False},
                                          {0}};
static const ReportField KERNEL_FIELDS[] = {{.key = "name", .types = cJSON_String},
                                            {.key = "ms", .types = cJSON_Number},
                                            {.key = "launches", .types = cJSON_Number},
                                            {0}};
static const ReportField OUTPUT_FIELDS[] = {
    {.key = "path", .types = cJSON_String}, {.key = "hash", .types = cJSON_String}, {0}};
static const ReportField REPORT_FIELDS[] = {
    {.key = "version", .types = cJSON_String},
    {.key = "command", .types = cJSON_String},
    {.key = "device", .types = cJSON_String},
    {.key = "device_name", .types = cJSON_String, .is_optional = true},
    {.key = "threads", .types = cJSON_Number},
    {.key = "total_ms", .types = cJSON_Number},
    {.key = "startup_ms", .types = cJSON_Number, .is_optional = true},
    {.key = "compute_ms", .types = cJSON_Number},
    {.key = "write_ms", .types = cJSON_Number},
    {.key = "peak_bytes", .types = cJSON_Number},
    {.key = "steps", .types = cJSON_Array, .rows = STEP_FIELDS},
    {.key = "kernels", .types = cJSON_Array, .is_optional = true, .rows = KERNEL_FIELDS},
    {.key = "outputs", .types = cJSON_Array, .rows = OUTPUT_FIELDS},
    {0}};

/* The key of the first field that is missing or wrong, or NULL. */
static const char *fields_fault(const cJSON *object, const ReportField *fields) {
    for (const ReportField *field = fields; field->key; field++) {
        const cJSON *value = json_member(object, field->key);
        if (!value && field->is_optional) {
            continue;
        }
        if (!value || !(value->type & field->types) || fabs(value->valuedouble) > MOST_AMOUNT) {
            return field->key;
        }
        for (const cJSON *row = value->child; row; row = row->next) {
            if (fields_fault(row, field->rows)) {
                return field->key;
            }
        }
    }
    return NULL;
}

/* -1 unless it is a whole number that a shard may have. */
static int shard_number(const cJSON *shard, const char *key) {
    const double value = cJSON_GetNumberValue(json_member(shard, key));
    return value >= 0 && value <= SHARDS_MOST && value == floor(value) ? (int)value : -1;
}

static bool report_check(ReportFile *file, Error *error) {
    const double format = cJSON_GetNumberValue(json_member(file->root, "format"));
    if (format > REPORT_FORMAT) {
        return FAIL_INPUT(error, "%s: format %g needs a newer Tellus", file->path, format);
    }
    const char *fault =
        format == REPORT_FORMAT ? fields_fault(file->root, REPORT_FIELDS) : "format";
    const cJSON *shard = json_member(file->root, "shard");
    if (!fault && shard) {
        file->shard =
            (Shard){.index = shard_number(shard, "index"), .count = shard_number(shard, "count")};
        fault = file->shard.index < 0 || file->shard.index >= file->shard.count ? "shard" : NULL;
    }
    return !fault ||
           FAIL_INPUT(error, "%s: \"%s\" is missing or wrong; give files that --report wrote",
                      file->path, fault);
}

static bool report_add(List *files, const char *path, Error *error) {
    Bytes bytes;
    if (!file_read(path, host_available_bytes() / COPIES_OF_A_REPORT, &bytes, error)) {
        return false;
    }
    ReportFile file = {.path = text_new("%s", file_input_name(path)),
                       .root = cJSON_ParseWithOpts((const char *)bytes.data, NULL, true),
                       .place = files->count};
    bytes_free(&bytes);
    const bool fine =
        file.root
            ? report_check(&file, error)
            : FAIL_INPUT(error, "%s: is not JSON, or is cut off; give files that --report wrote",
                         file.path);
    LIST_ADD(files, ReportFile) = file;
    return fine;
}

static int is_json(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(path_extension(entry->d_name), ".json") == 0;
}

bool report_files_add(List *files, const char *path, Error *error) {
    if (!file_is_folder(path)) {
        return report_add(files, path, error);
    }
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_json, versionsort);
    bool fine = count >= 0 || FAIL_INPUT(error, "%s: %s", path, strerror(errno));
    for (int i = 0; i < count; i++) {
        char *inside =
            text_new("%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", entries[i]->d_name);
        fine = fine && report_add(files, inside, error);
        free(inside);
        free(entries[i]);
    }
    free(entries);
    return fine;
}

void report_files_free(List *files) {
    ReportFile *items = files->items;
    for (size_t i = 0; i < files->count; i++) {
        free(items[i].path);
        cJSON_Delete(items[i].root);
    }
    free(items);
}
