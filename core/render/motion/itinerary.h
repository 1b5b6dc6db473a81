/* The camera of a volume, in the volume's axes, unless it rides. It depends on no picture's size.
 */
#pragma once
#include "orbit/story.h"
#include "render/motion/figure.h"
#include "render/motion/rig.h"

typedef enum {
    MOUNT_RIDER, /* on the script's mover */
    MOUNT_PLACE, /* over a latitude and a longitude, with angles as they are there */
    MOUNT_POINT  /* at a position, with angles in the volume's axes */
} Mount;

/* It points into itself. */
typedef struct {
    const Volume *volume;
    Scene scene;
    Timeline timeline;
    Mount mount;
    bool is_fitted; /* it chose its own distance, for a picture of ITINERARY_ASPECT */
    bool is_planned;
    /* These come with the plan. */
    Figure figure;
    Rig rig;
    Vec3 pivot_m;   /* what a path goes round or towards */
    float cruise_m; /* from the centre, of a flyover over a place */
} Itinerary;

#define ITINERARY_ASPECT (16.0f / 9)

/* The volume must outlast it. */
Itinerary *itinerary_new(const Scene *scene, const Volume *volume, bool may_ride);
void itinerary_free(Itinerary *itinerary);

/* Surveys the solid and chooses what the scene leaves open, unless it has already. Jobs that never
 * ask for the camera are spared that. */
void itinerary_plan(Itinerary *itinerary);

/* Before any roll. The frame may lie between two, or outside the sequence. */
Eye itinerary_eye(const Itinerary *itinerary, float frame);

/* East, north and up at the place that the scene gives for a frame. */
Basis itinerary_place(const Itinerary *itinerary, float frame);
