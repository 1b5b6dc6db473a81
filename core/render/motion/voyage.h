/* The camera on a planet. Each shot's world space stands on the datum right under the camera. */
#pragma once
#include "render/motion/circuit.h"
#include "render/motion/skyline.h"
#include "render/studio.h"

typedef struct {
    const Planet *planet;
    Frame frame;
    Basis home; /* the first frame's place, for which the scene gives the sun, moon and stars */
    double home_latitude_deg;
    Skyline skyline; /* for a camera that stays over that place */
    Circuit circuit; /* if the path is the orbit */
} Voyage;

/* The planet must outlast it. */
Voyage voyage_plan(const Planet *planet, const Scene *opening, Frame frame);

/* The orbit that it would fly. */
Circuit voyage_circuit(const Body *body, const Scene *opening);

/* Completes a shot that has its scene and its time, at a share of the way along the scene's path,
 * or on an orbit at `time_s`.
 * `orientation` is that of the keyframes, or NULL. */
void voyage_place(const Voyage *voyage, float share, double time_s, const Quat *orientation,
                  Shot *shot);

/* The height of the ground under a basis, or of the water on it, smoothed over that width. */
double surface_under_m(const Planet *planet, Basis basis, double blur_m);
