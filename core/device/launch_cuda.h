/* What a kernel's CUDA launcher hands to cuda/launch.cu, which keeps every launch short. */
#pragma once
extern "C" {
#include "device/kernel.h"
#include "device/slices.h"
}

/* `kernel` takes its arguments, a width, a height and a Slice. */
void cuda_launch_blocks(const void *kernel, const void *args, int width, int height, int columns,
                        int rows);

enum { TEAM_BLOCK = 1024, TEAM_MOST_KEPT = 4 };

/* One launch of a team, which may end at a rest and be taken up by the next. */
typedef struct {
    int64_t most_ns; /* below 0: it never rests */
    bool resumes;
} Shift;

/* Where a team has rested. It lies at the start of the scratch. */
typedef struct {
    int32_t number;  /* of that rest within its shift, from 1; 0 if the team went on to the end */
    int32_t tallies; /* handed out by then */
    int32_t kept[TEAM_MOST_KEPT];
} Rest;

/* `kernel` takes its arguments, a count, the scratch and a Shift. */
void cuda_launch_team(const void *kernel, const Launch *launch);
