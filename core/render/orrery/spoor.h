/* Where the things with trails have been. It is sampled at whole multiples of one interval, so what
 * it holds at a time does not depend on the way there. */
#pragma once
#include "render/orrery/credits.h"
#include "render/orrery/gathering.h"

/* In a trail's own frame. */
typedef struct {
    Vec3d at, velocity;
    bool is_gone;
} SpoorSample;

typedef struct {
    Actor actor;
    Actor around; /* or none, for the centre */
    double length;
    bool is_bound;    /* at time 0 */
    Carousel frame;   /* now */
    SpoorSample head; /* likewise */
} SpoorLine;

typedef struct {
    System *system;
    const Outlook *outlook;
    const Gathering *gathering;
    SpoorLine *lines;
    int count;
    double interval, longest;
    int capacity;        /* the samples that each line keeps */
    int64_t first, next; /* it has those from the one to before the other */
    SpoorSample *samples;
    SpoorSample *past; /* those numbered from -1 down */
    int past_count;
    double time; /* that was last sought */
    Logbook logbook;
} Spoor;

/* The system is at time 0. `span` is the time of the whole run. */
Spoor spoor_new(System *system, const Outlook *outlook, const Gathering *gathering, double span);
void spoor_free(Spoor *spoor);

/* Adds the samples from before time 0 that the trails of a still at that time lack, as far as a
 * prologue can give them. The system is at time 0. */
void spoor_recall(Spoor *spoor, double time);

/* Brings the system to that time, by way of the samples that it lacks. */
bool spoor_seek(Spoor *spoor, double time, Error *error);

/* The lowest number that it has. */
int64_t spoor_earliest(const Spoor *spoor);
SpoorSample spoor_sample(const Spoor *spoor, int line, int64_t number);

/* After a seek. It leaves nothing allocated. */
void spoor_draw(Device *device, const Spoor *spoor, const Viewpoint *viewpoint,
                const Overlay *overlay);
