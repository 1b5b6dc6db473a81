/* top = the greatest, over a lattice on the square, of max(sea, ground + wooded × tree height).
 * Beside a diorama there is only its floor. */
#include "render/motion/sounding_kernel.h"

#include "device/dialect.h"
#include "render/ground/diorama.h"

enum { SOUNDING_REACH = 2 }; /* in steps of the lattice */

#define TALLEST_TREE 1.4f /* in heights of a tall one */
/* The levels of forest at which grain may first place a tree, and from which one is assumed. */
#define FOREST_NONE 0.05f
#define FOREST_SOME 0.2f

KERNEL_INLINE float top_at(const Ground *ground, float east_m, float north_m) {
    const Heightfield *field = &ground->field;
    if (ground->is_diorama && !is_on_map(field->grid, east_m, north_m)) {
        return diorama_floor_m(field);
    }
    const Spot spot = heightfield_spot(field, east_m, north_m);
    const float wooded =
        smoothstep(FOREST_NONE, FOREST_SOME, ground_level(ground, spot, COVER_FOREST));
    return maxf(ground->palette.sea_m, heightfield_height(field, spot) +
                                           wooded * TALLEST_TREE * ground->palette.tree_height_m);
}

SCATTER_KERNEL(sounding_take, 600) {
    const Ground *ground = &a->ground;
    const float step_m = a->reach_m / SOUNDING_REACH;
    Sounding sounding = a->soundings[i];
    sounding.top_m = -3e38f;
    for (int y = -SOUNDING_REACH; y <= SOUNDING_REACH; y++) {
        for (int x = -SOUNDING_REACH; x <= SOUNDING_REACH; x++) {
            sounding.top_m =
                maxf(sounding.top_m, top_at(ground, sounding.east_m + (float)x * step_m,
                                            sounding.north_m + (float)y * step_m));
        }
    }
    const Spot spot = heightfield_spot(&ground->field, sounding.east_m, sounding.north_m);
    sounding.real = is_on_map(ground->field.grid, sounding.east_m, sounding.north_m)
                        ? ground_level(ground, spot, COVER_KNOWN)
                        : 0;
    a->soundings[i] = sounding;
}
