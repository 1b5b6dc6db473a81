/* Frames on their way to files or to standard output. Threads encode them while the next ones
 * render, and each is put in place as soon as it is whole. A lone frame goes into the job's batch
 * instead, like any other file. */
#pragma once
#include "job/job.h"

typedef struct Reel Reel;

typedef struct {
    const char *pattern; /* for frame_name_new */
    WriteOptions write;
    int width, height;
    RasterContent content;
    int plane_count; /* 0 for a picture's pixels */
    const char *const *names;
    int frame_count;
} ReelShape;

/* A frame on the device. */
typedef struct {
    int number;
    const uint8_t *pixels;
    float *planes[RASTER_MAX_CHANNELS];
    float ev100;
} Exposure;

/* The most host memory that a reel must have. It takes more only where that is free. */
size_t reel_least_bytes(const ReelShape *shape);

/* For a job that is not being planned. End it even if this fails. */
bool reel_begin(Reel **reel, Job *job, const ReelShape *shape, Error *error);

/* Waits for room, and downloads the frame. False if the device or an earlier frame has failed. */
bool reel_add(Reel *reel, const Exposure *exposure, Error *error);

/* Waits for every frame and frees the reel. `fine` is whether all went well so far; if not, its
 * error stays. */
bool reel_end(Reel *reel, bool fine, Error *error);
