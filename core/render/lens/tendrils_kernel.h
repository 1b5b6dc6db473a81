/* The kernels that add swaying vines to a batch. The first runs before lens_find, the second after
 * lens_dress and the third after lens_shadow. One item is one beam. */
#pragma once
#include "render/lens/lens_kernel.h"
#include "render/lens/tendril_tree.h"

typedef struct {
    Arrival *meetings; /* whose `part` is a tendril, or LANDED_NOWHERE */
    TendrilTree tree;
    lens_find_args lens;
} tendrils_find_args;

typedef tendrils_find_args tendrils_dress_args, tendrils_shadow_args;

extern const Kernel tendrils_find, tendrils_dress, tendrils_shadow;
