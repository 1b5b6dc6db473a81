/* A system's ships, tethers, swarms and plain balls, as things for the rasteriser to draw. */
#pragma once
#include "render/film/film_kernel.h"
#include "render/orrery/starlight.h"
#include "render/orrery/viewpoint.h"
#include "render/raster/raster.h"

typedef struct Props Props;

/* Allocates the models of its ships, which last from frame to frame. */
Props *props_begin(Device *device, System *system);
void props_end(Props *props);

/* How a frame shows them. The system has been sought to the viewpoint's time. */
typedef struct {
    Viewpoint viewpoint;
    /* Of the film's size. Its axes are the viewpoint's in world space, which may be turned in any
     * way from the system's frame; its position is not read. */
    Camera camera;
    double unit_m; /* a Surface's distance for one of the system's units of length */
    const Starlight *light;
    Vec3 white;
    float fill; /* both as in a Limelight */
    /* For each cohort, whether its body is drawn elsewhere; or NULL for none. The others are smooth
     * balls, or dust. */
    const bool *are_taken;
    uint32_t first_object;     /* the props take the numbers from this one on */
    bool is_sharp, is_metered; /* as in the style */
} PropsView;

/* Allocates a frame's rasteriser, for rasteriser_shade and rasteriser_merge on each batch. End it
 * with rasteriser_end. The light's occulters eclipse the props, and light their dark sides. */
Rasteriser *props_rasteriser(Props *props, const PropsView *view);

/* Lays what is not solid over the finished film, behind whatever its depths say is nearer: the dust
 * of swarms, and flames. `white` is what one sample of white adds to that film. It does not
 * need the rasteriser, and leaves nothing allocated. */
void props_veil(Props *props, const PropsView *view, const Film *film);
