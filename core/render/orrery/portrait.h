/* A body of a system that its own tracer draws, in its own world space, as one layer of the
 * picture.
 */
#pragma once
#include "orbit/bodies/roster.h"
#include "render/lens/lens.h"
#include "render/orb/orb.h"
#include "render/orrery/portrait_kernel.h"

/* It points into itself, so it stays where it is begun. */
typedef struct {
    Device *device;
    const Cohort *cohort;
    Scene scene; /* its guise's own, for its air, clouds and sea */
    Orb orb;
    Lens lens; /* in place of that, with the next two */
    Story story;
    Script script;
    Subject subject;
    Kit kit;
    /* Its world space stands on this ball, which is in its preset's axes. */
    Vec3d center_m;
    double radius_m;
    double reach_m; /* from its centre of mass, within which all of it is seen */
    Vec3 color;     /* its mean albedo, with its air and its clouds */
    bool has_told_of_burial;

    /* These serve one exposure. */
    Shot shot;
    Camera camera;
    Sitting sitting;
    Vignette vignette; /* in the film */
    Posing posing;
    Vec3 grade; /* multiplies its light in a photograph */
} Portrait;

static inline bool portrait_is_planet(const Portrait *portrait) {
    return portrait->cohort->guise->kind == GUISE_PLANET;
}

/* Reads the scene of a guise's own preset, and adds the defaults that suit it. */
bool portrait_scene_read(const Guise *guise, Scene *scene, Error *error);

typedef struct {
    const Cohort *cohort;
    Embodiment *embodiment;
    Frame frame;
    bool has_photos;
    float lowest_m; /* there is room for the full detail of a view from this height */
} PortraitOrder;

/* Allocates what lasts from shot to shot. Its guise has passed portrait_scene_read. */
void portrait_begin(Portrait *portrait, Device *device, const PortraitOrder *order);
void portrait_end(Portrait *portrait);

/* The shadow that it casts from there. */
Occulter portrait_occulter(const Portrait *portrait, Vec3d at);

/* One exposure of a system's film. */
typedef struct {
    const Sitting *sitting; /* which its style has lit, unless that is metered */
    const Camera *camera;
    const Starlight *light;
    double time;
    int most_rows; /* of a batch */
} Seating;

/* Allocates what the exposure needs of a body that stands there. False if none of it can be seen;
 * none of the rest is then to be called. While planning, it is always seen. */
bool portrait_pose(Portrait *portrait, const Seating *seating, Vec3d at);

/* Puts its surfaces among a batch's. */
void portrait_trace(Portrait *portrait, const Seating *seating, const Scaffold *scaffold);

/* Whether the camera is so near that a ball will not do for its shadow. */
bool portrait_is_close(const Portrait *portrait);

/* If so, lays its true shadow on that batch's props.  */
void portrait_shade(const Portrait *portrait);

/* For a photograph, once the batch has all its surfaces, and the washes of all that is farther. */
void portrait_expose(const Portrait *portrait, const Seating *seating);
