/* The names of a system's bodies and ships beside them, and its clock. */
#pragma once
#include "draw/text.h"
#include "render/orrery/credits.h"

enum { TAG_SIDES = 2 };

/* A name that wants a place beside a disc. All is in pixels. */
typedef struct {
    Dot at;
    float radius;
    float width;    /* of its text */
    float presence; /* from 0 to 1 */
    /* What captions_arrange gives it: */
    Rect rect;
    float opacity;
    Rect sides[TAG_SIDES];   /* where it could stand, */
    float claims[TAG_SIDES]; /* and how far later tags keep away from each */
} NameTag;

/* The earlier ones have their way. A tag changes sides or fades as others come near, and
 * never jumps while it shows; so each frame is arranged on its own. `within` is at the origin. */
void captions_arrange(NameTag *tags, int count, float size, Rect within);

/* At the system's time. The clock has room for `last_time`. */
void captions_draw(Device *device, System *system, const LabelKeys *keys,
                   const Viewpoint *viewpoint, const Overlay *overlay, double last_time);
