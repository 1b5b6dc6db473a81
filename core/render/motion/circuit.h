/* The camera's orbit of a planet, which pulls as a point and does not turn. All is in its axes. */
#pragma once
#include "orbit/bodies/conic.h"
#include "planet/planet.h"
#include "render/scene.h"

typedef struct {
    Conic conic;
    double first_deg; /* the mean anomaly at time 0 */
    double period_s;
    bool is_moved; /* it starts at another latitude than the camera's, which it cannot reach */
} Circuit;

/* It starts over the camera's place. `sun` is the way to the sun, which settles what the scene
 * leaves open. */
Circuit circuit_plan(const Body *body, const Scene *scene, Vec3d sun);

Orbiter circuit_at(const Circuit *circuit, double time_s);

/* Fails if it would meet the ground or a sea. It leaves nothing allocated. */
bool circuit_is_clear(const Circuit *circuit, const Planet *planet, Error *error);
