/* Each line goes out in one write, so those of threads, and of shards that share a log, stay whole.
 */
#include "events.h"

#include "base/clock.h"
#include "base/encoding.h"
#include "base/memory.h"
#include "base/version.h"
#include "job/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROGRESS_EVERY_MS = 1000 };

static bool is_on;
static double began_ms;
static Shard shard;

bool events_are_on(void) {
    return is_on;
}

static cJSON *event_new(const char *name) {
    cJSON *event = cJSON_CreateObject();
    cJSON_AddStringToObject(event, "event", name);
    cJSON_AddNumberToObject(event, "elapsed_s", report_round((clock_ms() - began_ms) / 1000));
    report_add_shard(event, shard);
    return event;
}

static void event_send(cJSON *event) {
    char *text = is_on ? cJSON_PrintUnformatted(event) : NULL;
    if (text) {
        size_t length;
        char *line = text_decode(text, strlen(text), &length); /* a file's name may be no UTF-8 */
        line[length] = '\n';
        fwrite(line, 1, length + 1, stderr);
        free(line);
    }
    cJSON_free(text);
    cJSON_Delete(event);
}

void events_begin(const JobOptions *options) {
    is_on = true;
    began_ms = options->began_ms;
    shard = options->shard;
    cJSON *event = event_new("start");
    cJSON_AddStringToObject(event, "version", TELLUS_VERSION);
    cJSON_AddStringToObject(event, "command", options->command);
    event_send(event);
}

void event_device(DeviceRecord device) {
    cJSON *event = event_new("device");
    cJSON_AddStringToObject(event, "device", device.kind);
    cJSON_AddStringToObject(event, "device_name", device.name);
    cJSON_AddNumberToObject(event, "threads", device.threads);
    event_send(event);
}

void event_progress(const char *step, double fraction) {
    static double first_ms, next_ms;
    const double now_ms = clock_ms();
    if (now_ms < next_ms) {
        return;
    }
    const double part = fraction < 1 ? fraction : 1;
    cJSON *event = event_new("progress");
    cJSON_AddStringToObject(event, "step", step);
    cJSON_AddNumberToObject(event, "fraction", report_round(part));
    cJSON_AddNumberToObject(
        event, "left_s",
        first_ms > 0 ? report_round((now_ms - first_ms) / 1000 * (1 - part) / part) : (double)NAN);
    event_send(event);
    first_ms = first_ms > 0 ? first_ms : now_ms;
    next_ms = now_ms + PROGRESS_EVERY_MS;
}

void event_output(const cJSON *entry) {
    cJSON *event = event_new("output");
    for (const cJSON *member = entry->child; member; member = member->next) {
        cJSON_AddItemToObject(event, member->string, cJSON_Duplicate(member, true));
    }
    event_send(event);
}

void event_message(const char *event_name, const char *message) {
    cJSON *event = event_new(event_name);
    cJSON_AddStringToObject(event, "message", message);
    event_send(event);
}

void event_done(int status) {
    cJSON *event = event_new("done");
    cJSON_AddNumberToObject(event, "status", status);
    event_send(event);
}

void events_end_starved(const char *message, int status) {
    char common[128] = "";
    text_append(common, sizeof common, "\"elapsed_s\":%.3f", (clock_ms() - began_ms) / 1000);
    if (shard.count) {
        text_append(common, sizeof common, ",\"shard\":{\"index\":%d,\"count\":%d}", shard.index,
                    shard.count);
    }
    if (is_on) {
        fprintf(stderr,
                "{\"event\":\"error\",%s,\"message\":\"%s\"}\n"
                "{\"event\":\"done\",%s,\"status\":%d}\n",
                common, message, common, status);
    }
}
