/* What a kind of world brings to the renderer: its size, and its way of finding surfaces. */
#pragma once
#include "device/device.h"
#include "math/axes.h"

#include "render/lighting.h"
#include "render/scene.h"
#include "render/surface.h"

/* Where world space stands on a planet or in a volume. All zero on a terrain. */
typedef struct {
    Basis basis;            /* world space, in the planet's axes */
    double eye_m, ground_m; /* the heights of the camera, and of the surface under it */
    Axes home;              /* the place for which the scene gives the heavens, in world space */
    Basis first;            /* the basis of the first frame */
    Vec3 travelled_m;       /* from there */
    Shell shell;            /* of a volume */
} Stance;

static inline bool stance_is_on_planet(const Stance *stance) {
    return vec3d_dot(stance->basis.z, stance->basis.z) > 0;
}

/* One moment, with nothing left to choose about the camera or the sun's place. */
typedef struct {
    Scene scene;
    Camera camera; /* in map space */
    float time_s;
    Stance stance;
} Shot;

/* What the defaults of a scene depend on. */
typedef struct {
    float floor_m, top_m; /* the lowest and highest surface */
    float extent_m;
    float planet_m;   /* its own radius, if it is a planet, and otherwise 0 */
    bool is_far;      /* it is usually seen whole, from outside, and so through clearer air */
    bool is_adrift;   /* there is no ground but its own, and it bends the beams that pass it */
    bool is_floating; /* and so has sky below it too */
} Bounds;

typedef struct Circulation Circulation;
typedef struct Dye Dye;

typedef struct {
    const Shot *shot;
    Circulation *circulation; /* the subject's */
    Bounds bounds;            /* of the subject, as this shot shows it */
    const Camera *camera;     /* in world space, of the film's size */
    const Lighting *lighting;
    int lighting_version; /* from 1; it changes whenever the lighting at that address may have */
    const Dye *dye;       /* for a planet, or NULL */
    bool is_plain;        /* only the form is wanted: no trees, and no light from the sky's model */
} Setting;

/* The functions are called in this order for each shot. What `prepare` allocates lasts for the
 * shot. */
typedef struct {
    void *body;
    Circulation *circulation; /* of a planet, and otherwise NULL */
    Bounds bounds;
    Bounds diorama_bounds; /* cut out, and standing on a floor */
    /* Where it keeps the key light from the air. */
    ShadeMap (*shade)(Device *device, void *body, float radius_m, Light key);
    void (*prepare)(Device *device, void *body, const Setting *setting);
    /* Fills a surface for each beam. One that is not to be traced meets nothing. */
    void (*trace)(Device *device, void *body, const Setting *setting, Batch batch);
} Subject;
