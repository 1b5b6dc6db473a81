/* A terrain as a subject for the renderer. */
#pragma once
#include "render/ground/framing.h"
#include "render/ground/tiers.h"
#include "render/subject.h"
#include "terrain/maps/colors.h"

/* A caller may give the ground another cover, with a field that has room for its trees. */
typedef struct {
    Ground ground;
    const CoverCell *first_cover;

    Tiers tiers; /* of the shot in hand */
    bool is_island;
    Grid ambient_grid;
    ShadeMap shade;
    Vec3 shaded_from;       /* the light that the shade map holds; zero at first */
    const Lighting *lit_by; /* what the ambient map holds */
    int lit_version;        /* 0 if it holds nothing */
} Landmass;

/* Allocates what lasts from shot to shot, and needs nothing of the terrain afterwards. */
Landmass landmass_new(Device *device, const Terrain *terrain, const Colors *colors);

/* It points to the landmass. Its `prepare` allocates the tiers, which the caller releases once the
 * shot is traced. */
Subject landmass_subject(Landmass *landmass);

/* Chooses whatever the scene leaves open about the camera and the sun, for a picture of that size.
 */
Framing landmass_frame(Device *device, const Landmass *landmass, const Scene *scene, int width,
                       int height);
