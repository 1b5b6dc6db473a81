/* The way from any kind's frames to their files. */
#pragma once
#include "job/products.h"
#include "job/reel.h"

typedef struct {
    void *source;
    const char *const *plane_names; /* of an EXR; the first three are the colours */
    int plane_count;
    /* Allocates the frame of the exposure's number. */
    bool (*expose)(void *source, const ReelShape *shape, Exposure *exposure, Error *error);
    int (*next_turn)(const void *source, int frame); /* as timeline_next_turn */
} Footage;

/* The least range, which may be empty, that holds those asked for and still due. Refuses a range or
 * a name that does not suit the sequence. */
bool frames_choose(const Job *job, const PictureRequest *request, FrameRange *range, Error *error);

/* For a JobWork to call in both of its runs. */
bool footage_run(Job *job, const Footage *footage, const PictureRequest *request, FrameRange range,
                 Error *error);

/* Allocates the samples that a reel of pictures takes. */
void exposure_print(Exposure *exposure, const ReelShape *shape, const Studio *studio, Print print);
