/* What the paths over a planet and over a volume share. */
#pragma once
#include "math/axes.h"
#include "render/scene.h"

/* East, north and up under a camera that has gone so far east. */
Basis camera_place(const SceneCamera *camera, double turned_deg);

/* Carried along a great circle, so that its "north" keeps its angle to the way. */
Basis basis_flown(Basis basis, float heading, double angle);

/* The share of a descent that is left, which comes to rest. */
float descent_left(float share);
