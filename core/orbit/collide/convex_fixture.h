/* Seeded shapes and places, for the tests of collisions. */
#pragma once
#include "orbit/collide/convex.h"

/* Each moves the seed on. */
double convex_draw(uint32_t *seed, double low, double high);
Vec3d convex_draw_vector(uint32_t *seed, double reach);
Basis convex_draw_axes(uint32_t *seed);

/* The world's axes, turned about y. */
Basis convex_tilted_axes(double angle);

/* How far the point lies outside the shape; below 0 within. */
double convex_gap(const PlacedConvex *convex, Vec3d at);
