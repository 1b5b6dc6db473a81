/* The timing report of one command. */
#pragma once
#include "job/shard.h"
#include "stack/preset.h"

enum { REPORT_FORMAT = 1 };

/* The step that holds downloading, encoding and writing. The space keeps it apart from most ids. */
#define REPORT_WRITE_STEP "write files"

/* The one in which a planet's prepared layers are evaluated. */
#define SAMPLING_STEP "sample planet"

typedef struct {
    const char *command;
    DeviceRecord device;
    Shard shard;
    double startup_ms, total_ms;
    const cJSON *outputs;
    const cJSON *findings; /* further members, or NULL */
    const Preset *preset;
} Report;

/* What several jobs come to. It starts as zeros. */
typedef struct {
    Timings steps, kernels;
    size_t peak_bytes;
    double startup_ms;
    cJSON *outputs;
    DeviceRecord worker; /* the last device that did anything; its name is the next member */
    char worker_name[128];
} ReportTotals;

/* Adds a job's report, and makes that tell of all the jobs so far. */
void report_totals_add(ReportTotals *totals, Report *report);
void report_totals_free(ReportTotals *totals);

/* As JSON text, which the caller frees. */
char *report_print(const Report *report);

/* To the nearest thousandth. */
double report_round(double number);
/* Adds a time, so rounded. */
void report_add_ms(cJSON *object, const char *key, double ms);

/* Adds "shard", unless the run is none. */
void report_add_shard(cJSON *object, Shard shard);

/* Adds "kernels": each one's name, launches and total time. */
void report_add_kernels(cJSON *object, const Timings *kernels);
