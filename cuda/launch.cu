/* Launches a grid in slices, and a team in shifts. A failure is left for the backend's status. */
#include "device/launch_cuda.h"
#include "hooks.h"

/* A launch that starts early has its blocks placed wherever the last one leaves room, and so
 * unevenly. That costs more than it saves, unless its items are as cheap as this. */
enum { OVERLAPPED_MOST_NS = 8 };

/* Of the launch under way. */
static Pacer *pacer;
static bool is_cheap;

void cuda_launch(const Kernel *kernel, const Launch *launch, Pacer *launch_pacer) {
    pacer = launch_pacer;
    is_cheap = kernel->cost_ns <= OVERLAPPED_MOST_NS;
    kernel->launchers[TARGET_CUDA](launch);
}

static cudaEvent_t began, ended;

static void watch_start(void) {
    if (!began) {
        cudaEventCreate(&began);
        cudaEventCreate(&ended);
    }
    cudaEventRecord(began);
}

/* Below 0 if anything has failed. */
static double watch_read_ms(void) {
    float ms = 0;
    cudaEventRecord(ended);
    cudaEventSynchronize(ended);
    cudaEventElapsedTime(&ms, began, ended);
    return cudaPeekAtLastError() == cudaSuccess ? ms : -1;
}

typedef struct {
    const void *kernel, *args;
    Extent extent;
    dim3 block;
} BlockLaunch;

static __global__ void probe(void) {
}

/* Whether launch_follow is more than nothing: a new card may be running an old card's code. */
static bool launches_overlap(void) {
    static int ptx_version;
    cudaFuncAttributes attributes;
    if (!ptx_version && cudaFuncGetAttributes(&attributes, probe) == cudaSuccess) {
        ptx_version = attributes.ptxVersion;
    }
    return ptx_version >= 90;
}

static double slice_launch(const void *context, const Slice *slice, bool is_timed) {
    const BlockLaunch *blocks = (const BlockLaunch *)context;
    const void *arguments[] = {blocks->args, &blocks->extent, slice};
    if (is_timed) {
        watch_start();
    }
    cudaLaunchAttribute overlap = {cudaLaunchAttributeProgrammaticStreamSerialization};
    overlap.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config = {
        dim3(slice->count[0], slice->count[1]), blocks->block, 0, NULL, &overlap,
        is_cheap && launches_overlap()};
    const cudaError_t result = cudaLaunchKernelExC(&config, blocks->kernel, (void **)arguments);
    return result != cudaSuccess ? -1 : is_timed ? watch_read_ms() : 0;
}

void cuda_launch_blocks(const void *kernel, const void *args, Extent extent, dim3 blocks,
                        dim3 threads) {
    const BlockLaunch context = {kernel, args, extent, threads};
    const Sliceable launch = {
        {blocks.x, blocks.y}, (int)(threads.x * threads.y), slice_launch, &context};
    slices_run(pacer, &launch);
}

/* All of a team's blocks must be resident at once. */
static int team_blocks(const void *kernel, int count) {
    int card = 0;
    int processors = 0;
    int each = 0;
    cudaGetDevice(&card);
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, card);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, TEAM_BLOCK, 0);
    return min(processors * each, count / TEAM_BLOCK + 1);
}

void cuda_launch_team(const void *kernel, const Launch *launch) {
    const int count = launch->width * launch->height;
    const int blocks = team_blocks(kernel, count);
    Shift shift = {(int64_t)(1e6 * pacer_shift_ms(pacer, count)), false};
    const void *arguments[] = {launch->args, &count, &launch->scratch, &shift};
    if (shift.most_ns < 0) {
        cudaLaunchCooperativeKernel(kernel, blocks, TEAM_BLOCK, (void **)arguments);
        return;
    }
    int32_t *rest_number = &((Rest *)launch->scratch)->number;
    for (int32_t has_rested = true; has_rested; shift.resumes = true) {
        cudaMemsetAsync(rest_number, 0, sizeof *rest_number);
        watch_start();
        cudaLaunchCooperativeKernel(kernel, blocks, TEAM_BLOCK, (void **)arguments);
        const double ms = watch_read_ms();
        pacer->longest_ms = fmax(pacer->longest_ms, ms);
        if (ms < 0 || cudaMemcpy(&has_rested, rest_number, sizeof has_rested,
                                 cudaMemcpyDeviceToHost) != cudaSuccess) {
            return;
        }
    }
}
