/* Places a system's single bodies and its light for one frame. */
#pragma once
#include "render/orrery/billing.h"
#include "render/orrery/viewpoint.h"

/* How a frame shows them. */
typedef struct {
    const Viewpoint *viewpoint;
    const Camera *camera;
    const Style *style;
    double unit_m;
    Vec3 white;       /* the luminance of white that faces the star */
    Vec3 distant_sun; /* the way to it, if there is no star */
    float sun_radius;
} Curtain;

/* Places each as the system stands now, and returns the light. */
Starlight players_place(Billing *billing, System *system, const Curtain *curtain);

/* The disc of the sun that stands in for a star. */
Player distant_sun_place(const Curtain *curtain, const Starlight *light);
