/* A ring of slots, each with a thread and a raster of its own that it keeps, so memory is bounded
 * and the thread that drives the device only downloads into pages that are already mapped. */
#include "job/reel.h"

#include "base/memory.h"
#include "base/path.h"
#include "job/frame_name.h"
#include "job/report.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A CPU renders a frame many times slower than it encodes one. */
enum { CPU_THREADS_A_SLOT = 4, MOST_SLOTS = 64 };

/* A slot holds its samples, and the file in a buffer that may be twice as large. */
enum { COPIES_A_SLOT = 3 };
static const size_t MOST_BYTES = (size_t)2 << 30;

/* The encoders keep rows on their stacks, and OpenMP's threads get the usual size. */
static const size_t STACK_BYTES = (size_t)8 << 20;

typedef enum { SLOT_STARTING, SLOT_IDLE, SLOT_FULL, SLOT_DONE } SlotState;

typedef struct {
    Reel *reel;
    pthread_t thread;
    bool has_thread;
    SlotState state;
    Raster raster;
    int number;
    int turn; /* how many frames came before its own */
    char *path;
    float ev100;
    bool is_written;
    Error error;
} Slot;

struct Reel {
    Job *job;
    ReelShape shape;
    int team; /* the threads that encode one frame */
    bool overlaps;
    pthread_mutex_t lock; /* for the slots' states, and the three that follow */
    pthread_cond_t changed;
    int sent; /* to standard output */
    bool is_broken, is_ending;
    int added;
    int slot_count;
    Slot slots[MOST_SLOTS];
};

static size_t plane_size(const ReelShape *shape) {
    return (size_t)shape->width * (size_t)shape->height * (shape->plane_count ? sizeof(float) : 3);
}

static size_t samples_size(const ReelShape *shape) {
    return plane_size(shape) * (size_t)maxi(shape->plane_count, 1);
}

size_t reel_least_bytes(const ReelShape *shape) {
    return samples_size(shape) * (shape->frame_count > 1 ? COPIES_A_SLOT : 2);
}

static void *slot_plane(const Slot *slot, int which) {
    return slot->raster.pixels ? (void *)slot->raster.pixels : slot->raster.channels[which].samples;
}

static bool slot_encode(Slot *slot, FileBatch *batch, cJSON *outputs) {
    const Reel *reel = slot->reel;
    char hash[HASH_TEXT_SIZE];
    bool encoded = false;
#pragma omp parallel num_threads(reel->team)
#pragma omp single
    encoded =
        raster_write(batch, slot->path, &slot->raster, &reel->shape.write, hash, &slot->error);
    if (encoded) {
        cJSON_AddNumberToObject(outputs_add(outputs, slot->path, hash), "ev100",
                                (double)slot->ev100);
    }
    return encoded;
}

static void slot_announce(Slot *slot, SlotState state) {
    Reel *reel = slot->reel;
    pthread_mutex_lock(&reel->lock);
    slot->state = state;
    if (state == SLOT_DONE) {
        reel->sent++;
        reel->is_broken |= !slot->is_written;
    }
    pthread_cond_broadcast(&reel->changed);
    pthread_mutex_unlock(&reel->lock);
}

/* False if an earlier frame has failed, so that the stream would have a gap. */
static bool turn_await(const Slot *slot) {
    Reel *reel = slot->reel;
    pthread_mutex_lock(&reel->lock);
    while (reel->sent < slot->turn && !reel->is_broken) {
        pthread_cond_wait(&reel->changed, &reel->lock);
    }
    const bool has_turn = !reel->is_broken;
    pthread_mutex_unlock(&reel->lock);
    return has_turn;
}

static void slot_write(Slot *slot) {
    Docket *docket = slot->reel->job->docket;
    Lot *lot = lot_new(slot->number);
    file_batch_keep_in_memory(lot->batch);
    const bool is_encoded = slot_encode(slot, lot->batch, lot->outputs);
    /* A failure waits for its turn too, so that the frames before it still go out. */
    const bool has_turn = !path_is_standard(slot->path) || turn_await(slot);
    slot->is_written = is_encoded && has_turn && file_batch_settle(lot->batch, &slot->error) &&
                       docket_seal(docket, lot, &slot->error) &&
                       docket_commit(docket, lot, &slot->error);
    lots_free(lot);
}

/* False once there will be none. */
static bool frame_await(const Slot *slot) {
    Reel *reel = slot->reel;
    pthread_mutex_lock(&reel->lock);
    while (slot->state != SLOT_FULL && !reel->is_ending) {
        pthread_cond_wait(&reel->changed, &reel->lock);
    }
    const bool is_full = slot->state == SLOT_FULL;
    pthread_mutex_unlock(&reel->lock);
    return is_full;
}

static void *slot_serve(void *argument) {
    Slot *slot = argument;
    const ReelShape *shape = &slot->reel->shape;
    for (int p = 0; p < maxi(shape->plane_count, 1); p++) {
        memset(slot_plane(slot, p), 0, plane_size(shape));
    }
    slot_announce(slot, SLOT_IDLE);
    while (frame_await(slot)) {
        slot_write(slot);
        slot_announce(slot, SLOT_DONE);
    }
    return NULL;
}

static bool slot_begin(Reel *reel, Slot *slot, Error *error) {
    const ReelShape *shape = &reel->shape;
    *slot = (Slot){
        .reel = reel,
        .state = reel->overlaps ? SLOT_STARTING : SLOT_IDLE,
        .raster = {.width = shape->width, .height = shape->height, .content = shape->content}};
    bool fine = shape->plane_count || raster_add_pixels(&slot->raster, error);
    for (int p = 0; p < shape->plane_count && fine; p++) {
        fine = raster_add_channel(&slot->raster, shape->names[p], error);
    }
    if (!fine || !reel->overlaps) {
        return fine;
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const int failure = pthread_create(&slot->thread, &attributes, slot_serve, slot);
    pthread_attr_destroy(&attributes);
    slot->has_thread = !failure;
    return !failure ||
           FAIL_RUNNING(error, "cannot start a thread: %s; try fewer --threads", strerror(failure));
}

static int slots_wanted(const DeviceRecord *device, bool is_cpu, const ReelShape *shape) {
    const int busy = is_cpu ? 1 + device->threads / CPU_THREADS_A_SLOT : device->threads;
    const size_t unclaimed = host_available_bytes() / 2;
    const size_t claimed = is_cpu ? device->used.peak_bytes : 0;
    const size_t spare = unclaimed > claimed ? unclaimed - claimed : 0;
    const size_t room = (spare < MOST_BYTES ? spare : MOST_BYTES) / reel_least_bytes(shape);
    return clampi(mini(mini(busy, shape->frame_count), (int)room), 1, MOST_SLOTS);
}

bool reel_begin(Reel **made, Job *job, const ReelShape *shape, Error *error) {
    Reel *reel = *made = memory_new(1, sizeof *reel);
    const DeviceRecord device = device_record(job->device);
    const bool is_cpu = job_is_on_cpu(job);
    const int wanted = slots_wanted(&device, is_cpu, shape);
    reel->job = job;
    reel->shape = *shape;
    reel->overlaps = shape->frame_count > 1 && !(is_cpu && device.threads == 1);
    reel->team = is_cpu && reel->overlaps ? 1 : device.threads / wanted;
    pthread_mutex_init(&reel->lock, NULL);
    pthread_cond_init(&reel->changed, NULL);
    bool fine = true;
    while (fine && reel->slot_count < wanted) {
        fine = slot_begin(reel, &reel->slots[reel->slot_count++], error);
    }
    return fine;
}

/* Waits until it is idle, and hands on the failure of the frame that it held. */
static bool slot_empty(Slot *slot, Error *error) {
    Reel *reel = slot->reel;
    pthread_mutex_lock(&reel->lock);
    while (slot->has_thread && (slot->state == SLOT_STARTING || slot->state == SLOT_FULL)) {
        pthread_cond_wait(&reel->changed, &reel->lock);
    }
    const bool held_one = slot->state == SLOT_DONE;
    slot->state = SLOT_IDLE;
    pthread_mutex_unlock(&reel->lock);
    free(slot->path);
    slot->path = NULL;
    if (held_one && slot->error.kind != ERROR_NONE) {
        *error = slot->error;
        return false;
    }
    return true;
}

bool reel_add(Reel *reel, const Exposure *exposure, Error *error) {
    Device *device = reel->job->device;
    const ReelShape *shape = &reel->shape;
    Slot *slot = &reel->slots[reel->added % reel->slot_count];
    device_step(device, REPORT_WRITE_STEP);
    if (!slot_empty(slot, error)) {
        return false;
    }
    for (int p = 0; p < maxi(shape->plane_count, 1); p++) {
        device_download(device, slot_plane(slot, p),
                        shape->plane_count ? (const void *)exposure->planes[p] : exposure->pixels,
                        plane_size(shape));
    }
    if (!device_is_live(device)) {
        return device_finish(device, error);
    }
    slot->number = exposure->number;
    slot->turn = reel->added++;
    slot->path = frame_name_new(shape->pattern, exposure->number);
    slot->ev100 = exposure->ev100;
    if (shape->frame_count == 1) {
        slot->is_written = slot_encode(slot, reel->job->batch, reel->job->outputs);
    } else if (!reel->overlaps) {
        slot_write(slot);
    }
    slot_announce(slot, reel->overlaps ? SLOT_FULL : SLOT_DONE);
    return true;
}

bool reel_end(Reel *reel, bool fine, Error *error) {
    for (int i = 0; i < reel->slot_count; i++) {
        Error later;
        fine &=
            slot_empty(&reel->slots[(reel->added + i) % reel->slot_count], fine ? error : &later);
    }
    pthread_mutex_lock(&reel->lock);
    reel->is_ending = true;
    pthread_cond_broadcast(&reel->changed);
    pthread_mutex_unlock(&reel->lock);
    for (Slot *slot = reel->slots; slot < reel->slots + reel->slot_count; slot++) {
        if (slot->has_thread) {
            pthread_join(slot->thread, NULL);
        }
        raster_free(&slot->raster);
    }
    pthread_cond_destroy(&reel->changed);
    pthread_mutex_destroy(&reel->lock);
    free(reel);
    return fine;
}
