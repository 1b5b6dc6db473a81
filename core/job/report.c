/* man/commands.md describes the fields. */
#include "job/report.h"

#include "base/encoding.h"
#include "base/version.h"
#include "stack/resume.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

double report_round(double number) {
    return floor(number * 1000 + 0.5) / 1000;
}

void report_add_ms(cJSON *object, const char *key, double ms) {
    cJSON_AddNumberToObject(object, key, report_round(ms));
}

void report_add_shard(cJSON *object, Shard shard) {
    if (shard.count) {
        cJSON *part = cJSON_AddObjectToObject(object, "shard");
        cJSON_AddNumberToObject(part, "index", shard.index);
        cJSON_AddNumberToObject(part, "count", shard.count);
    }
}

static cJSON *timing_add(cJSON *list, const Timing *timing) {
    cJSON *row = cJSON_CreateObject();
    text_mend(cJSON_AddStringToObject(row, "name", timing->name)->valuestring);
    report_add_ms(row, "ms", timing->ms);
    cJSON_AddItemToArray(list, row);
    return row;
}

void report_add_kernels(cJSON *object, const Timings *kernels) {
    cJSON *list = cJSON_AddArrayToObject(object, "kernels");
    for (int i = 0; i < kernels->count; i++) {
        cJSON *row = timing_add(list, &kernels->rows[i]);
        cJSON_AddNumberToObject(row, "launches", kernels->rows[i].count);
        report_add_ms(row, "longest_ms", kernels->rows[i].longest_ms);
    }
}

static void timings_join_all(Timings *total, const Timings *part) {
    for (int i = 0; i < part->count; i++) {
        timings_join(total, &part->rows[i]);
    }
}

void report_totals_add(ReportTotals *totals, Report *report) {
    DeviceRecord *device = &report->device;
    if (device->steps.count || !totals->worker.kind) {
        snprintf(totals->worker_name, sizeof totals->worker_name, "%s", device->name);
        totals->worker = *device;
        totals->worker.name = totals->worker_name;
    }
    timings_join_all(&totals->steps, &device->steps);
    timings_join_all(&totals->kernels, &device->kernels);
    if (device->used.peak_bytes > totals->peak_bytes) {
        totals->peak_bytes = device->used.peak_bytes;
    }
    totals->startup_ms += report->startup_ms;
    totals->outputs = totals->outputs ? totals->outputs : cJSON_CreateArray();
    const cJSON *output;
    cJSON_ArrayForEach (output, report->outputs) {
        cJSON_AddItemToArray(totals->outputs, cJSON_Duplicate(output, true));
    }
    *device = totals->worker;
    device->steps = totals->steps;
    device->kernels = totals->kernels;
    device->used.peak_bytes = totals->peak_bytes;
    report->startup_ms = totals->startup_ms;
    report->outputs = totals->outputs;
}

void report_totals_free(ReportTotals *totals) {
    timings_free(&totals->steps);
    timings_free(&totals->kernels);
    cJSON_Delete(totals->outputs);
}

char *report_print(const Report *report) {
    const DeviceRecord *device = &report->device;
    cJSON *steps = cJSON_CreateArray();
    double write_ms = 0;
    for (int i = 0; i < device->steps.count; i++) {
        const Timing *step = &device->steps.rows[i];
        if (strcmp(step->name, REPORT_WRITE_STEP) == 0) {
            write_ms = step->ms;
        } else {
            cJSON_AddBoolToObject(timing_add(steps, step), "cached",
                                  preset_has_cached(report->preset, step->name));
        }
    }
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", REPORT_FORMAT);
    cJSON_AddStringToObject(root, "version", TELLUS_VERSION);
    cJSON_AddStringToObject(root, "command", report->command);
    report_add_shard(root, report->shard);
    cJSON_AddStringToObject(root, "device", device->kind);
    cJSON_AddStringToObject(root, "device_name", device->name);
    if (strcmp(device->kind, "cuda") == 0) {
        cJSON_AddNumberToObject(root, "device_ordinal", device->ordinal);
    }
    cJSON_AddNumberToObject(root, "threads", device->threads);
    report_add_ms(root, "total_ms", report->total_ms);
    report_add_ms(root, "startup_ms", report->startup_ms);
    report_add_ms(root, "compute_ms", timings_total_ms(&device->steps) - write_ms);
    report_add_ms(root, "write_ms", write_ms);
    cJSON_AddNumberToObject(root, "peak_bytes", (double)device->used.peak_bytes);
    cJSON_AddItemToObject(root, "steps", steps);
    const cJSON *finding;
    cJSON_ArrayForEach (finding, report->findings) {
        json_put(root, finding->string, cJSON_Duplicate(finding, true));
    }
    report_add_kernels(root, &device->kernels);
    cJSON_AddItemToObject(root, "outputs", cJSON_Duplicate(report->outputs, true));
    char *text = json_print(root);
    cJSON_Delete(root);
    return text;
}
