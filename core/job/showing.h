/* A world's volume with its story, as the jobs of every command begin it. */
#pragma once
#include "job/job.h"
#include "orbit/story.h"

/* The last thing that a job needs. It gets more if the story does, up to the time that is asked
 * for, or for NEEDS_ALL_EDITS up to its end. */
typedef enum { NEEDS_SHAPES, NEEDS_ALL_EDITS, NEEDS_DENSITY, NEEDS_FIELD } VolumeNeeds;

/* It points into itself, so it stays where it is begun. */
typedef struct Showing {
    Volume volume;
    Story story;
    int story_mark; /* of the device, before the story */
} Showing;

/* Allocates it, at time 0. */
void showing_begin(Showing *showing, Device *device, const World *world, VolumeNeeds needs);

/* Begins its story again, for a world that differs only in its scene. Releases all that was
 * allocated since it began. */
void showing_retell(Showing *showing, const World *world);

/* Refuses a time that its movers would take too long to reach. */
bool showing_reaches(const Showing *showing, double time_s, Error *error);

/* Leaves the field's history in the job's report; the job may be NULL. */
void showing_end(Showing *showing, Job *job);
