/* Physical light: the heavens, the air, the clouds and water, round any subject. */
#pragma once
#include "render/clouds/clouds.h"
#include "render/heavens/heavens.h"
#include "render/photo/photo_kernel.h"

typedef struct {
    Air air;
    Heavens heavens;
    Clouds clouds;
    Lighting lighting; /* of the shot that it was last lit for */
    int lighting_version;
    Vec3 card;    /* the luminance of a grey one in that light */
    Vec3 card_up; /* the vertical where it lies */
    /* These serve one exposure. */
    VeilGrid veils;
    Scenery seen, mirrored;
    Sheen *sheens;
} Photo;

/* Allocates what lasts from shot to shot. The scene is any of those shots'. */
Photo photo_new(Device *device, const Scene *scene);

/* Lights a shot, and gives the setting its lighting. */
void photo_light(Device *device, Photo *photo, const Subject *subject, Setting *setting);

/* The luminance of a grey card in that light, in cd/m², as the exposure is to take it. */
float photo_incident(Device *device, Photo *photo, const Setting *setting);

/* Allocates what one exposure needs, in batches of up to so many beams. */
void photo_begin(Device *device, Photo *photo, const Setting *setting, int beams);

/* Finds the reflections, clouds and sky of a traced batch: all that gathering its light needs. */
photo_gather_args photo_trace(Device *device, const Photo *photo, const Subject *subject,
                              const Setting *setting, Batch batch, const Film *film);

/* Does that, and adds the batch to the film. */
void photo_expose(Device *device, const Photo *photo, const Subject *subject,
                  const Setting *setting, Batch batch, const Film *film);
