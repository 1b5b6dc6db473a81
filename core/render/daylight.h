/* Sets up the sky of a scene, and the exposure that suits it. */
#pragma once
#include "render/scene.h"
#include "render/sky.h"

/* What the defaults of a scene depend on. */
typedef struct {
    float floor_m, top_m; /* the lowest and highest ground */
    float extent_m;

} Subject;

Sky daylight_sky(const Scene *scene, Subject subject, Vec3 toward_sun);

/* The gain for the film. It depends on the light alone, not on what is in view. */
float daylight_gain(const Scene *scene, const Sky *sky);
