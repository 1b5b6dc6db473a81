/* Makes a planet's weather systems, and places them for each shot. */
#pragma once
#include "planet/planet.h"
#include "render/clouds/systems.h"
#include "render/subject.h"

struct Circulation {
    const Planet *planet;
    uint8_t *samples;
    bool is_drawn;
    uint32_t seed; /* of what is drawn */
};

/* Allocates it on the planet's device. A clear sky never draws it. */
Circulation circulation_new(const Planet *planet);

/* Where the world's origin lies on the systems' map, and where the sequence's first frame's does.
 */
typedef struct {
    Systems systems;
    Vec3d origin_m, home_m;
} Bearings;

Bearings circulation_place(Circulation *circulation, const Shot *shot);
