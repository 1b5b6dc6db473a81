/* What bench.c times. */
#pragma once
#include "job/bench.h"
#include "render/studio.h"

typedef struct {
    double began_ms;
    int starts;       /* in this trial: a part may start it again after its set-up */
    int timed_starts; /* in the trial before, so that a profiler can wait for the last */
} Stopwatch;

typedef struct {
    Device *device;
    const World *world; /* NULL for a part that makes its own bodies */
    Terrain terrain; /* the world's, fresh for each repeat; unset for a planet or a whole preset */
    Stopwatch *stopwatch;
    int size;
    void **kept; /* what is put there is freed once the clock has stopped */
} Trial;

/* A trial may call this again, to leave its set-up out of its time. */
void trial_start_clock(const Trial *trial);

/* A frame as far as its levels, which is what the parts time of one. */
void trial_shoot(Studio *studio, const Subject *subject, const Shot *shot, float bias);
/* Returns how many of its unit it did. */
typedef double TrialRun(const Trial *trial);

typedef struct {
    BenchPart part;
    TrialRun *run;
    const char *preset; /* or NULL for uneroded noise, which is full of pits; or "" for none */
} BenchCase;

/* In bench_planet.c. */
TrialRun tiles_run, stance_run, stride_run;

/* Each in a file of its name, as bench_tree.c. */
TrialRun tree_run, psi_run, bent_run, cubes_run;

extern const Frame BENCH_FRAME;

/* Ends with a NULL name. */
extern const BenchCase BENCH_CASES[];

/* All layers and all data maps. */
extern const BenchCase BENCH_PRESET;
