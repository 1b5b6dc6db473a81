/* A short table, searched from end to end. */
#include "base/timing.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void timings_join(Timings *timings, const Timing *part) {
    const char *name = part->name;
    int i = 0;
    while (i < timings->count && strcmp(timings->rows[i].name, name) != 0) {
        i++;
    }
    if (i == timings->count) {
        Timing *rows = memory_new((size_t)i + 1, sizeof *rows);
        for (int old = 0; old < i; old++) {
            rows[old] = timings->rows[old];
        }
        rows[i].name = text_new("%s", name);
        free(timings->rows);
        *timings = (Timings){.rows = rows, .count = i + 1};
    }
    Timing *sum = &timings->rows[i];
    sum->ms += part->ms;
    sum->count += part->count;
    sum->longest_ms = part->longest_ms > sum->longest_ms ? part->longest_ms : sum->longest_ms;
}

void timings_add(Timings *timings, const char *name, double ms) {
    timings_join(timings, &(Timing){.name = (char *)name, .ms = ms, .longest_ms = ms, .count = 1});
}

double timings_total_ms(const Timings *timings) {
    double ms = 0;
    for (int i = 0; i < timings->count; i++) {
        ms += timings->rows[i].ms;
    }
    return ms;
}

void timings_free(Timings *timings) {
    for (int i = 0; i < timings->count; i++) {
        free(timings->rows[i].name);
    }
    free(timings->rows);
    *timings = (Timings){0};
}
