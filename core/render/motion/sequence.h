/* The shots of a world through time. Each depends on the scene and its frame's number
 * alone. A still is a sequence of one. */
#pragma once
#include "planet/planet.h"
#include "render/ground/landmass.h"
#include "render/lens/lens.h"
#include "render/studio.h"

typedef struct Sequence Sequence;

/* Chooses, once, what the scene leaves open. A moving camera stays above `highest_m`, or if that is
 * NULL above the landmass; both must outlast it. It leaves nothing allocated on the device. */
Sequence *sequence_new(Device *device, const Landmass *landmass, const float *highest_m,
                       const Scene *scene, Frame frame);
Sequence *sequence_new_on_planet(const Planet *planet, const Scene *scene, Frame frame);
/* The story is at time 0. Each shot brings it, and the lens, to its own moment. */
Sequence *sequence_new_in_volume(Story *story, Lens *lens, const Scene *scene, Frame frame,
                                 Bounds *bounds);
void sequence_free(Sequence *sequence);

/* The scene at its first frame, with the sun where any date and hour put it. */
Scene sequence_opening(const Scene *scene);

/* From 0 at the first frame to 1 at the last, and 1 if there is no other. */
float sequence_share(const Sequence *sequence, int frame);

Shot sequence_shot(const Sequence *sequence, int frame);

/* One bias for all its frames. */
float sequence_meter(const Sequence *sequence, Studio *studio, const Subject *subject);

/* As timeline_next_turn. */
int sequence_next_turn(const Sequence *sequence, int frame);
