/* Milliseconds added up by name, in the order that the names first came. */
#pragma once

typedef struct {
    char *name;
    double ms;
    double longest_ms; /* of any one */
    int count;
} Timing;

typedef struct {
    Timing *rows;
    int count;
} Timings;

void timings_add(Timings *timings, const char *name, double ms);

/* Adds several at once. */
void timings_join(Timings *timings, const Timing *part);

double timings_total_ms(const Timings *timings);
void timings_free(Timings *timings);
