/* Sets up the air of a scene. */
#pragma once
#include "render/subject.h"

/* The optical depth at which 2% of a contrast is left. */
#define DEPTH_AT_VISIBILITY 3.912f

/* The radius of the planet at height 0. */
float atmosphere_planet_m(const SceneAir *scene, Bounds bounds);

AirModel atmosphere_model(const SceneAir *scene, Bounds bounds);

/* Allocates the tables, for no air as yet. */
Air atmosphere_new(Device *device);

/* Fills the tables, unless they already hold that model. */
void atmosphere_fill(Device *device, Air *air, const AirModel *model);
