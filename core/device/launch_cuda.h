/* What a kernel's CUDA launcher hands to cuda/launch.cu, which keeps every launch short. */
#pragma once
extern "C" {
#include "device/kernel.h"
#include "device/slices.h"
}

typedef struct {
    int width, height;
    int rim_bands; /* of a stencil: the rows of blocks that its rim takes */
} Extent;

/* `kernel` takes its arguments, an Extent and a Slice, and begins with launch_follow. */
void cuda_launch_blocks(const void *kernel, const void *args, Extent extent, dim3 blocks,
                        dim3 threads);

/* From Hopper on, a launch may start while the one before it ends, which saves the gap between
 * them. This waits for that one's results, and lets the next launch start in its turn. */
static __device__ __forceinline__ void launch_follow(void) {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

static __host__ __device__ __forceinline__ unsigned blocks_for(int items, int each) {
    return ((unsigned)items + each - 1) / each;
}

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
