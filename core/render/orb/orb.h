/* A planet as the renderer's subject. */
#pragma once
#include "render/clouds/circulation.h"
#include "render/orb/tile_cache.h"
#include "render/studio.h"

typedef struct {
    const Planet *planet;
    Bounds bounds;
    float cell_in_pixels;
    Circulation circulation;
    TileCache cache;
    NodeList list;
    Quadtree tree; /* of the shot that it was last prepared for */
} Orb;

/* Allocates a cache that suits the frame and the scene's detail. The planet must outlast it. */
Orb orb_new(const Planet *planet, const Scene *scene, Frame frame);
void orb_free(Orb *orb);

Subject orb_subject(Orb *orb);

/* How its ground reflects: from 0 for Lambert's law to 1 for the regolith's. */
float orb_dustiness(const Planet *planet);
