/* The vines of one overgrowth layer that sway, as they grew. They are in the solid like the rest of
 * the layer, and the sculptor also keeps a bare solid without them. */
#pragma once
#include "volume/sculptor.h"
#include "volume/shapes/overgrowth/growth.h"
#include "volume/shapes/overgrowth/habitat.h"

/* A vine's leaves are evenly spaced from its first knot to its last. */
enum { VINE_KNOTS = 16, VINE_LEAVES_A_LINK = 2 };
enum { VINE_LEAVES = VINE_LEAVES_A_LINK * (VINE_KNOTS - 1) + 1 };

/* The layer's keys that say how they move. */
typedef struct {
    float sway, gravity_m_s2;
    float shed, fall_s, shed_color[3];
} VineHabit;

struct Hanging {
    const char *layer;
    int piece;     /* the layer's */
    int bare_data; /* where the words of that piece begin in the bare solid */
    int most;      /* the vines that it asked for; while planning none has grown */
    VineHabit habit;
    float scale_m, leaf_m;
    uint32_t seed;
    Habitat habitat; /* only which way is up */
    Growth vines;    /* each one's trims follow those of the one before */
    Hanging *next;
};

/* The vines of a growth, with their leaves, or all but them. For the caller to free. */
Growth growth_sifted(const Growth *growth, bool keeps_vines);

/* Appends a copy to the sculptor's list, once its piece is added. The sculptor owns its vines. */
void hanging_add(Sculptor *sculptor, Hanging hanging);
void hangings_free(Hanging *first);
