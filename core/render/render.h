/* Pictures of a terrain, a planet or a volume: one, or the frames of a sequence. */
#pragma once
#include "render/motion/morph.h"
#include "render/motion/sequence.h"
#include "render/orb/orb.h"
#include "render/repertoire.h"

/* All that lasts from frame to frame. It points into itself, so it stays where it is begun. */
typedef struct {
    const Colors *colors;
    Landmass landmass;
    Orb orb;   /* in place of those two */
    Lens lens; /* likewise */
    Subject subject;
    bool morphs;
    Morph morph;
    Sequence *sequence;
    Repertoire repertoire;
    Studio *studios; /* one for each of its styles */
    float *biases;   /* likewise */
    int current;     /* the place of the last shot's */
} Production;

/* Allocates it. `uneroded` is NULL unless the scene's path is the morph. */
void production_begin(Production *production, Device *device, const Terrain *terrain,
                      const Terrain *uneroded, const Colors *colors, const Scene *scene,
                      Frame frame);
/* The same for a planet. */
void production_begin_on_planet(Production *production, const Planet *planet, const Scene *scene,
                                Frame frame);
/* And for a volume, whose story is at time 0 and has volume_lookout_new's lookout. */
void production_begin_in_volume(Production *production, Story *story, const Scene *scene,
                                Frame frame);
void production_end(Production *production);

/* Allocates the negative of any frame. */
Negative production_shoot(Production *production, int frame);

/* The one to print the last negative, or before any the one for the first frame. */
Studio *production_studio(const Production *production);

/* Settles what the scene leaves open about the camera and the sun, at its first frame. */
Shot render_shot(Device *device, const Landmass *landmass, const Scene *scene, Frame frame);

/* Allocates the first frame on the device and returns it: 8-bit sRGB triples, top row first. */
const uint8_t *render_terrain(Device *device, const Terrain *terrain, const Colors *colors,
                              const Scene *scene, Frame frame);
