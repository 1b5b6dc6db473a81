/* The names of a system's bodies and ships beside them, and its clock. */
#pragma once
#include "draw/text.h"
#include "render/orrery/credits.h"

/* A name that wants a place beside a disc. All is in pixels. */
typedef struct {
    Dot at;
    float radius;
    float width;    /* of its text */
    float presence; /* from 0 to 1 */
    /* What captions_arrange gives it: */
    Rect rect;
    float opacity;
} NameTag;

/* The earlier ones have their way. A tag moves round its disc or fades as others come near, and
 * never jumps while it shows; so each frame is arranged on its own. */
void captions_arrange(NameTag *tags, int count, float size, Rect within);

/* At the system's time. The clock has room for `last_time`. */
void captions_draw(Device *device, System *system, const LabelKeys *keys,
                   const Viewpoint *viewpoint, const Overlay *overlay, double last_time);
