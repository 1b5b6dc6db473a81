/* The shots of a volume. Where up is outward, each shot's world space stands on the low ground
 * right under the camera, as on a planet. Otherwise it has the volume's axes. */
#pragma once
#include "render/lens/lens.h"
#include "render/motion/itinerary.h"
#include "render/studio.h"

typedef struct {
    Story *story;
    Lens *lens;
    const Itinerary *itinerary;
    Frame frame;
    Basis first;             /* world space at the start */
    Basis home;              /* in which the scene gives the sun, the moon and the stars */
    float home_latitude_deg; /* NaN unless that is a place */
    Vec3 usual_sun;          /* in the volume's axes */
} Visit;

/* The story is at time 0 and solved, and its lookout is volume_lookout_new's. It and the lens must
 * outlast the visit. */
Visit visit_plan(Story *story, Lens *lens, const Scene *opening, Frame frame);

Bounds visit_bounds(const Visit *visit);

/* Completes a shot that has its scene, and brings the story and the lens to it. */
void visit_place(const Visit *visit, int frame, Shot *shot);
