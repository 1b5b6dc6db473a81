/* The frame that turns with two bodies. Its origin is their centre of mass, x runs from the first
 * to the second, and z is the pole of their orbit. */
#pragma once
#include "orbit/bodies/roster.h"

typedef struct {
    bool is_given;
    int first, second; /* in the roster */
} Rotating;

/* From the preset's scene.rotating, which may be missing. */
bool rotating_read(Rotating *rotating, const Preset *preset, const Roster *roster, Error *error);

/* A frame at one time, as the system's own frame sees it. */
typedef struct {
    Vec3d at, velocity;
    Basis axes;
    Vec3d spin; /* its angular velocity */
} Carousel;

/* If they have no orbit, its z is as near to the system's as may be. */
Carousel carousel_of(const Orbiter *first, const Orbiter *second);

Vec3d carousel_place(const Carousel *carousel, Vec3d at);
Vec3d carousel_velocity(const Carousel *carousel, Vec3d at, Vec3d velocity);
