/* Checks a saved run, and pairs its rows with those of another. */
#include "job/bench_saved.h"

#include "base/array.h"
#include "base/file.h"
#include "base/json_file.h"
#include "base/memory.h"
#include "base/sort.h"
#include "base/version.h"
#include "math/precise.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Times are saved to a microsecond, so one of 0 was under that. A year is no benchmark. */
static const double LEAST_MS = 0.001, MOST_MS = 3e10;
static const double MOST_WHOLE = 1 << 30;

static const char PORTABLE_NAME[] = "portable C";

cJSON *bench_record_new(void) {
    cJSON *run = cJSON_CreateObject();
    cJSON_AddNumberToObject(run, "format", BENCH_FORMAT);
    cJSON_AddStringToObject(run, "version", TELLUS_VERSION);
    cJSON_AddArrayToObject(run, "rows");
    return run;
}

double bench_number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(json_member(object, key));
}

static bool is_whole(double value) {
    return value >= 0 && value <= MOST_WHOLE && value == floor(value);
}

/* The first key that is wrong, or NULL. `wanted` says what it should be. */
static const char *row_fault(const cJSON *row, const char **wanted) {
    const double ms = bench_number(row, "median_ms");
    const struct {
        const char *key, *wanted;
        bool is_right, is_needed;
    } checks[] = {
        {"name", "text", json_text(row, "name"), true},
        {"size", "a whole number, 0 or more", is_whole(bench_number(row, "size")), true},
        {"device", "text", json_text(row, "device"), true},
        {"median_ms", "a number of milliseconds from 0 to 3e10", ms >= 0 && ms <= MOST_MS, true},
        {"device_name", "text", json_text(row, "device_name"), false},
        {"threads", "a whole number, 0 or more", is_whole(bench_number(row, "threads")), false}};
    for (int i = 0; i < COUNT_OF(checks); i++) {
        if (!checks[i].is_right && (checks[i].is_needed || json_member(row, checks[i].key))) {
            *wanted = checks[i].wanted;
            return checks[i].key;
        }
    }
    return NULL;
}

static bool row_settle(const Json *json, cJSON *row, int index, Error *error) {
    const char *wanted;
    const char *key = row_fault(row, &wanted);
    if (key) {
        char path[32];
        snprintf(path, sizeof path, "rows[%d]", index);
        const cJSON *member = json_member(row, key);
        return FAIL_AT(json, member ? member : row, path, error,
                       "\"%s\" %s %s; save the run again with tellus bench --save", key,
                       member ? "must be" : "is missing, and must be", wanted);
    }
    if (!json_member(row, "device_name")) {
        cJSON_AddStringToObject(row, "device_name", json_text(row, "device"));
    }
    cJSON_DeleteItemFromObjectCaseSensitive(row, "saved");
    cJSON_DeleteItemFromObjectCaseSensitive(row, "ratio");
    cJSON_DeleteItemFromObjectCaseSensitive(row, "too_slow");
    return true;
}

static bool record_settle(const Json *json, cJSON *run, Error *error) {
    const cJSON *rows = json_member(run, "rows");
    const double format = bench_number(run, "format");
    if (format > BENCH_FORMAT) {
        return FAIL_AT(json, json_member(run, "format"), "", error,
                       "has format %g, and this Tellus reads only %d; use a newer one", format,
                       BENCH_FORMAT);
    }
    if (format != BENCH_FORMAT || !cJSON_IsArray(rows)) {
        return FAIL_AT(json, run, "", error,
                       "is no saved run, which has \"format\": 1 and a list of \"rows\"; tellus "
                       "bench --save writes one");
    }
    const int count = cJSON_GetArraySize(rows);
    if (count == 0 || count > BENCH_MOST_SAVED_ROWS) {
        return FAIL_AT(json, rows, "", error, "has %d rows, but a saved run has from 1 to %d",
                       count, BENCH_MOST_SAVED_ROWS);
    }
    int index = 0;
    for (cJSON *row = rows->child; row; row = row->next) {
        if (!row_settle(json, row, index++, error)) {
            return false;
        }
    }
    cJSON_DeleteItemFromObjectCaseSensitive(run, "comparison");
    return true;
}

cJSON *bench_record_read(const char *path, Error *error) {
    Json json = {0};
    cJSON *run = json_file_read(&json, path, error);
    if (run && !record_settle(&json, run, error)) {
        cJSON_Delete(run);
        run = NULL;
    }
    json_free(&json);
    return run;
}

static bool texts_agree(const cJSON *a, const cJSON *b, const char *key) {
    return strcmp(json_text(a, key), json_text(b, key)) == 0;
}

static bool is_portable(const cJSON *row) {
    return strcmp(json_text(row, "device_name"), PORTABLE_NAME) == 0;
}

/* 0 if they are no pair. One card may stand for another, but the portable target for nothing. */
static int likeness(const cJSON *a, const cJSON *b) {
    if (!texts_agree(a, b, "name") || bench_number(a, "size") != bench_number(b, "size") ||
        !texts_agree(a, b, "device") || is_portable(a) != is_portable(b)) {
        return 0;
    }
    return 1 + 2 * texts_agree(a, b, "device_name") +
           (bench_number(a, "threads") == bench_number(b, "threads"));
}

static const cJSON *partner_find(const cJSON *row, const cJSON *saved, int *place) {
    const cJSON *partner = NULL;
    int best = 0;
    int index = 0;
    for (const cJSON *other = json_member(saved, "rows")->child; other; other = other->next) {
        const int score = likeness(row, other);
        if (score > best) {
            best = score;
            partner = other;
            *place = index;
        }
        index++;
    }
    return partner;
}

void bench_row_compare(cJSON *row, const cJSON *saved, double max_ratio) {
    static const char *const KEPT[] = {"device_name", "threads", "median_ms"};
    int place;
    const cJSON *partner = partner_find(row, saved, &place);
    cJSON *then = partner ? cJSON_CreateObject() : cJSON_CreateNull();
    for (int i = 0; i < COUNT_OF(KEPT); i++) {
        if (json_member(partner, KEPT[i])) {
            json_put(then, KEPT[i], cJSON_Duplicate(json_member(partner, KEPT[i]), false));
        }
    }
    /* To nine decimals, so that 110 ms over 100 is not above 1.1. */
    const double ratio = partner ? floor(maxd(bench_number(row, "median_ms"), LEAST_MS) /
                                             maxd(bench_number(then, "median_ms"), LEAST_MS) * 1e9 +
                                         0.5) /
                                       1e9
                                 : 0;
    json_put(row, "saved", then);
    json_put(row, "ratio", partner ? json_new_number(ratio) : cJSON_CreateNull());
    json_put(row, "too_slow", cJSON_CreateBool(max_ratio > 0 && ratio > max_ratio));
}

static cJSON *number_if(bool is_known, double value) {
    return is_known ? json_new_number(value) : cJSON_CreateNull();
}

void bench_record_compare(cJSON *run, const cJSON *saved, double max_ratio) {
    const cJSON *rows = json_member(run, "rows");
    bool is_paired[BENCH_MOST_SAVED_ROWS] = {0};
    double *ratios = memory_new((size_t)cJSON_GetArraySize(rows) + 1, sizeof *ratios);
    size_t pairs = 0;
    int too_slow = 0;
    for (const cJSON *row = rows->child; row; row = row->next) {
        int place;
        if (partner_find(row, saved, &place)) {
            is_paired[place] = true;
            ratios[pairs++] = bench_number(row, "ratio");
            too_slow += cJSON_IsTrue(json_member(row, "too_slow"));
        }
    }
    doubles_sort(ratios, pairs);
    const char *version = json_text(saved, "version");
    cJSON *comparison = cJSON_AddObjectToObject(run, "comparison");
    json_put(comparison, "version", version ? cJSON_CreateString(version) : cJSON_CreateNull());
    json_put(comparison, "pairs", json_new_number((double)pairs));
    json_put(comparison, "median_ratio",
             number_if(pairs, pairs ? (ratios[pairs / 2] + ratios[(pairs - 1) / 2]) / 2 : 0));
    json_put(comparison, "max_ratio", number_if(max_ratio > 0, max_ratio));
    json_put(comparison, "too_slow", json_new_number(too_slow));
    cJSON *left = cJSON_AddArrayToObject(comparison, "only_saved");
    int place = 0;
    for (const cJSON *row = json_member(saved, "rows")->child; row; row = row->next) {
        if (!is_paired[place++]) {
            cJSON_AddItemToArray(left, cJSON_Duplicate(row, true));
        }
    }
    free(ratios);
}

void bench_device_label(const cJSON *row, char label[BENCH_LABEL_SIZE]) {
    const double threads = bench_number(row, "threads");
    snprintf(label, BENCH_LABEL_SIZE, "%.64s", json_text(row, "device_name"));
    if (threads > 0) {
        text_append(label, BENCH_LABEL_SIZE, ", %.0f thread%s", threads, threads == 1 ? "" : "s");
    }
}

void bench_comparison_label(const cJSON *run, char label[BENCH_SUMMARY_SIZE]) {
    const cJSON *comparison = json_member(run, "comparison");
    const int count = cJSON_GetArraySize(json_member(run, "rows"));
    const double pairs = bench_number(comparison, "pairs");
    snprintf(label, BENCH_SUMMARY_SIZE, "%.0f of %d row%s compared", pairs, count,
             count == 1 ? "" : "s");
    if (pairs > 0) {
        text_append(label, BENCH_SUMMARY_SIZE, ": median ratio %.2f",
                    bench_number(comparison, "median_ratio"));
    }
    if (pairs > 0 && bench_number(comparison, "max_ratio") > 0) {
        text_append(label, BENCH_SUMMARY_SIZE, ", and %.0f above %g",
                    bench_number(comparison, "too_slow"), bench_number(comparison, "max_ratio"));
    }
}
