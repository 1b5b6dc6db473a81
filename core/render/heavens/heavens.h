/* The sun, the moon and the stars. */
#pragma once
#include "render/subject.h"

/* What lights a shot. A moon that is absent has no lux. */
typedef struct {
    Light sun, moon;
    Vec3 glow; /* cd/m² from all round */
} Luminaries;

typedef struct {
    Luminaries luminaries; /* of the shot that they were last prepared for */
} Heavens;

/* Gives the sun an azimuth and an elevation, if the scene sets it by place and time. */
void heavens_settle(Scene *scene);

/* Allocates what lasts from shot to shot. The scene is any of those shots'. */
Heavens heavens_new(Device *device, const Scene *scene);

void heavens_prepare(Device *device, Heavens *heavens, const Shot *shot);

/* For each beam of a traced batch that met nothing, the luminance that it would see above the air,
 * the glow included. Mirrored beams leave out the discs, whose glint is added apart. */
void heavens_trace(Device *device, const Heavens *heavens, Batch batch, Vec3 *backdrops);
