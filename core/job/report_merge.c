/* Shards are blocks of one row, so their outputs in the order of the shards are in that of the
 * unsharded run. */
#include "job/report_merge.h"

#include "base/array.h"
#include "base/path.h"
#include "job/report.h"
#include "job/report_file.h"

#include <string.h>

typedef struct {
    ReportFile *files;
    size_t count;
} Reports;

/* 0 if there is none. */
static double amount_of(const cJSON *object, const char *key) {
    const cJSON *value = json_member(object, key);
    return value ? value->valuedouble : 0;
}

static bool target_drop(List *list, const char *target, Error *error) {
    ReportFile *files = list->items;
    for (size_t i = list->count; i-- > 0;) {
        const bool is_target = !path_is_standard(target) && path_same(files[i].path, target);
        const bool is_merged = json_member(files[i].root, "shards");
        if (is_target != is_merged) {
            return FAIL_INPUT(error, "%s: %s", files[i].path,
                              is_merged ? "is merged already; give the reports that it came from"
                                        : "would replace an input");
        }
        if (is_target) {
            free(files[i].path);
            cJSON_Delete(files[i].root);
            files[i] = files[--list->count];
        }
    }
    return true;
}

static int file_compare(const void *first, const void *second) {
    const ReportFile *a = first;
    const ReportFile *b = second;
    return a->shard.index != b->shard.index ? a->shard.index - b->shard.index
                                            : (a->place > b->place) - (a->place < b->place);
}

static bool neighbours_check(const ReportFile *a, const ReportFile *b, Error *error) {
    static const char *const shared[][2] = {{"version", "releases"}, {"command", "commands"}};
    for (int i = 0; i < COUNT_OF(shared); i++) {
        const char *of_a = json_text(a->root, shared[i][0]);
        const char *of_b = json_text(b->root, shared[i][0]);
        if (strcmp(of_a, of_b) != 0) {
            return FAIL_INPUT(error, "%s and %s are from different %s, %.40s and %.40s", a->path,
                              b->path, shared[i][1], of_a, of_b);
        }
    }
    if (a->shard.count != b->shard.count) {
        return a->shard.count && b->shard.count
                   ? FAIL_INPUT(error, "%s and %s are from different runs, of %d and %d shards",
                                a->path, b->path, a->shard.count, b->shard.count)
                   : FAIL_INPUT(error, "only one of %s and %s is a shard's", a->path, b->path);
    }
    return !a->shard.count || a->shard.index != b->shard.index ||
           FAIL_INPUT(error, "%s and %s are both of shard %d/%d; leave one out", a->path, b->path,
                      a->shard.index, a->shard.count);
}

typedef struct {
    const char *output;
    const ReportFile *file;
} Mention;

static int mention_compare(const void *first, const void *second) {
    const Mention *a = first;
    const Mention *b = second;
    const int order = strcmp(a->output, b->output);
    return order ? order : file_compare(a->file, b->file);
}

/* Two runs that wrote one file cannot both be right about it. */
static bool outputs_check(Reports reports, Error *error) {
    List list = {0};
    for (const ReportFile *file = reports.files; file < reports.files + reports.count; file++) {
        for (const cJSON *row = json_member(file->root, "outputs")->child; row; row = row->next) {
            LIST_ADD(&list, Mention) = (Mention){json_text(row, "path"), file};
        }
    }
    Mention *mentions = list.items;
    if (mentions) {
        qsort(mentions, list.count, sizeof *mentions, mention_compare);
    }
    bool fine = true;
    for (size_t i = 1; i < list.count && fine; i++) {
        const Mention *a = &mentions[i - 1];
        const Mention *b = &mentions[i];
        fine = a->file == b->file || strcmp(a->output, b->output) != 0 ||
               path_is_standard(a->output) ||
               FAIL_INPUT(error, "%s and %s both list %s; leave one out", a->file->path,
                          b->file->path, a->output);
    }
    free(mentions);
    return fine;
}

static bool reports_check(Reports reports, Error *error) {
    for (size_t i = 1; i < reports.count; i++) {
        if (!neighbours_check(&reports.files[i - 1], &reports.files[i], error)) {
            return false;
        }
    }
    return outputs_check(reports, error);
}

/* A shard that had nothing to compute has no say, unless none had. */
static void device_add(cJSON *root, Reports reports, const char *key) {
    const char *common = NULL;
    for (const ReportFile *file = reports.files; file < reports.files + reports.count; file++) {
        const char *own = json_text(file->root, key);
        if (own && json_member(file->root, "steps")->child) {
            common = !common || strcmp(common, own) == 0 ? own : "mixed";
        }
    }
    common = common ? common : json_text(reports.files->root, key);
    cJSON_AddStringToObject(root, key, common ? common : "");
}

static double sum_of(Reports reports, const char *key) {
    double sum = 0;
    for (size_t i = 0; i < reports.count; i++) {
        sum += amount_of(reports.files[i].root, key);
    }
    return sum;
}

static double most_of(Reports reports, const char *key) {
    double most = 0;
    for (size_t i = 0; i < reports.count; i++) {
        most = maxd(most, amount_of(reports.files[i].root, key));
    }
    return most;
}

/* Adds a step or a kernel to the one of its name. */
static void row_join(cJSON *rows, const cJSON *row) {
    cJSON *sum = rows->child;
    while (sum && strcmp(json_text(sum, "name"), json_text(row, "name")) != 0) {
        sum = sum->next;
    }
    if (!sum) {
        cJSON_AddItemToArray(rows, cJSON_Duplicate(row, true));
        return;
    }
    json_put(sum, "ms", json_new_number(report_round(amount_of(sum, "ms") + amount_of(row, "ms"))));
    if (json_member(row, "launches")) {
        json_put(sum, "launches",
                 json_new_number(amount_of(sum, "launches") + amount_of(row, "launches")));
    }
    if (amount_of(row, "longest_ms") > amount_of(sum, "longest_ms")) {
        json_put(sum, "longest_ms", json_new_number(amount_of(row, "longest_ms")));
    }
    if (cJSON_IsFalse(json_member(row, "cached"))) {
        json_put(sum, "cached", cJSON_CreateFalse());
    }
}

static void rows_add(cJSON *root, Reports reports, const char *key) {
    cJSON *rows = cJSON_AddArrayToObject(root, key);
    for (size_t i = 0; i < reports.count; i++) {
        const cJSON *own = json_member(reports.files[i].root, key);
        const cJSON *row;
        cJSON_ArrayForEach (row, own) {
            row_join(rows, row);
        }
    }
}

static void missing_add(cJSON *root, Reports reports) {
    cJSON *missing = cJSON_AddArrayToObject(root, "missing_shards");
    size_t next = 0;
    for (int index = 0; index < reports.files->shard.count; index++) {
        if (next < reports.count && reports.files[next].shard.index == index) {
            next++;
        } else {
            cJSON_AddItemToArray(missing, json_new_number(index));
        }
    }
}

/* Moves its outputs to the list, and returns what else is its own. */
static cJSON *summary_take(ReportFile *file, cJSON *outputs) {
    static const char *const merged[] = {"format", "version", "command", "kernels", "outputs"};
    cJSON *summary = file->root;
    file->root = NULL;
    cJSON *own = json_member(summary, "outputs");
    int count = 0;
    int skipped = 0;
    for (; own->child; count++) {
        skipped += cJSON_IsTrue(json_member(own->child, "skipped"));
        cJSON_AddItemToArray(outputs, cJSON_DetachItemViaPointer(own, own->child));
    }
    for (int i = 0; i < COUNT_OF(merged); i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(summary, merged[i]);
    }
    json_put(summary, "output_count", json_new_number(count));
    json_put(summary, "skipped_count", json_new_number(skipped));
    return summary;
}

static cJSON *merged_new(Reports reports) {
    static const char *const times[] = {"total_ms", "startup_ms", "compute_ms", "write_ms"};
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", REPORT_FORMAT);
    cJSON_AddStringToObject(root, "version", json_text(reports.files->root, "version"));
    cJSON_AddStringToObject(root, "command", json_text(reports.files->root, "command"));
    device_add(root, reports, "device");
    device_add(root, reports, "device_name");
    cJSON_AddNumberToObject(root, "threads", most_of(reports, "threads"));
    for (int i = 0; i < COUNT_OF(times); i++) {
        report_add_ms(root, times[i], sum_of(reports, times[i]));
    }
    report_add_ms(root, "longest_ms", most_of(reports, "total_ms"));
    cJSON_AddNumberToObject(root, "peak_bytes", most_of(reports, "peak_bytes"));
    missing_add(root, reports);
    rows_add(root, reports, "steps");
    rows_add(root, reports, "kernels");
    cJSON *summaries = cJSON_AddArrayToObject(root, "shards");
    cJSON *outputs = cJSON_AddArrayToObject(root, "outputs");
    for (size_t i = 0; i < reports.count; i++) {
        cJSON_AddItemToArray(summaries, summary_take(&reports.files[i], outputs));
    }
    return root;
}

cJSON *reports_merge(const char *const *paths, int count, const char *target, Error *error) {
    List list = {0};
    bool fine = true;
    for (int i = 0; i < count && fine; i++) {
        fine = report_files_add(&list, paths[i], error);
    }
    fine = fine && target_drop(&list, target, error) &&
           (list.count > 0 || FAIL_INPUT(error, "%s: has no report to merge", paths[0]));
    const Reports reports = {list.items, list.count};
    if (fine) {
        qsort(reports.files, reports.count, sizeof *reports.files, file_compare);
    }
    cJSON *root = fine && reports_check(reports, error) ? merged_new(reports) : NULL;
    report_files_free(&list);
    return root;
}
