/* top = the greatest, over a lattice on the square, of max(sea, ground + wooded × tree height). */
#include "render/motion/sounding_kernel.h"

#include "device/dialect.h"

enum { SOUNDING_REACH = 2 }; /* in steps of the lattice */

#define TALLEST_TREE 1.4f /* in heights of a tall one */
/* The levels of forest at which grain may first place a tree, and from which one is assumed. */
#define FOREST_NONE 0.05f
#define FOREST_SOME 0.2f

SCATTER_KERNEL(sounding_take, 600) {
    const Ground *ground = &a->ground;
    const Heightfield *field = &ground->field;
    const float step_m = a->reach_m / SOUNDING_REACH;
    Sounding sounding = a->soundings[i];
    sounding.top_m = ground->palette.sea_m;
    for (int y = -SOUNDING_REACH; y <= SOUNDING_REACH; y++) {
        for (int x = -SOUNDING_REACH; x <= SOUNDING_REACH; x++) {
            const Spot spot = heightfield_spot(field, sounding.east_m + (float)x * step_m,
                                               sounding.north_m + (float)y * step_m);
            const float wooded =
                smoothstep(FOREST_NONE, FOREST_SOME, ground_level(ground, spot, COVER_FOREST));
            sounding.top_m =
                maxf(sounding.top_m, heightfield_height(field, spot) +
                                         wooded * TALLEST_TREE * ground->palette.tree_height_m);
        }
    }
    const Vec3 corner_m = grid_place(field->grid, 0, 0, 0);
    const Spot spot = heightfield_spot(field, sounding.east_m, sounding.north_m);
    const bool on_map =
        fabsf(sounding.east_m) <= -corner_m.x && fabsf(sounding.north_m) <= corner_m.y;
    sounding.real = on_map ? ground_level(ground, spot, COVER_KNOWN) : 0;
    a->soundings[i] = sounding;
}
