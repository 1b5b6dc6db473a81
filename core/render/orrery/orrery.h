/* Pictures of a system: one moment, or the frames of a film. A frame depends on the scene and its
 * number alone. */
#pragma once
#include "render/orrery/outlook.h"
#include "render/studio.h"

typedef struct Orrery Orrery;

/* Allocates it. The system may be at any time; it and the rest outlast the orrery. The scene has
 * passed system_scene_check. */
Orrery *orrery_begin(Device *device, System *system, const Scene *scene, const Outlook *outlook,
                     Frame frame);
void orrery_end(Orrery *orrery);

/* Brings the system to a frame's time, and allocates its negative. Fails as system_seek does. */
bool orrery_shoot(Orrery *orrery, int frame, Negative *negative, Error *error);

/* These are for the last negative. */
const Studio *orrery_studio(const Orrery *orrery);

/* Allocates it, with its trails and labels. */
Print orrery_print(const Orrery *orrery, const Negative *negative);

/* A film's planes, with depths in the system's units and normals in its axes; and then the object:
 * 0 for the sky, and from 1 on the bodies, the ships and the ropes. */
enum { ORRERY_PLANES = FILM_PLANES + 1 };
extern const char *const ORRERY_PLANE_NAMES[ORRERY_PLANES];

void orrery_planes(const Orrery *orrery, const Negative *negative, float *planes[ORRERY_PLANES]);

/* As timeline_next_turn. */
int orrery_next_turn(const Orrery *orrery, int frame);
