/* Finds places on a surface by casting lines at it, and sorts things into bins by counting. */
#include "volume/shapes/strewing.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 200, HALVINGS = 12, MOST_BINS_A_SIDE = 56 };

Cuboid touchdown_region(const Sculptor *sculptor) {
    return sculptor->design->is_bubble
               ? cuboid_join(voxels_bounds(sculptor->design->voxels), sculptor->bounds)
               : sculptor_region(sculptor);
}

static float luck_signed(uint32_t luck, int which) {
    return 2 * hash_unit(hash1(luck, which)) - 1;
}

bool touchdown_find(const Sculptor *sculptor, uint32_t luck, float across_m, Touchdown *touchdown) {
    const Sculpture sculpture = sculptor_on_host(sculptor);
    const Cuboid region = touchdown_region(sculptor);
    const Vec3 half = vec3_scale(vec3_sub(region.high, region.low), 0.5f);
    const float radius_m = vec3_length(half);
    Vec3 along = vec3(0, 0, -1);
    Vec3 from = vec3_mul(half, vec3(luck_signed(luck, 0), luck_signed(luck, 1), 1));
    if (!sculptor->design->is_bubble) {
        along = vec3_bearing(MATH_PI * luck_signed(luck, 0), math_asin(luck_signed(luck, 1)));
        const Axes axes = axes_facing(along, vec3(0, 0, 1));
        const Vec3 aside = vec3_scale(vec3_bearing(MATH_PI * luck_signed(luck, 2), 0),
                                      sqrtf(hash_unit(hash1(luck, 3))));
        from = vec3_scale(axes_out_of(&axes, vec3(aside.x, aside.y, -1)), radius_m);
    }
    from = vec3_add(from, vec3_add(region.low, half));
    float outside_m = 0;
    float gone_m = 0;
    float distance_m = sculpture_distance_m(&sculpture, from);
    for (int step = 0; step < MOST_STEPS && distance_m > 0 && gone_m < 2 * radius_m; step++) {
        outside_m = gone_m;
        gone_m += minf(distance_m, radius_m) + 0.003f * radius_m;
        distance_m = sculpture_distance_m(&sculpture, vec3_step(from, along, gone_m));
    }
    if (distance_m > 0 || gone_m == 0) {
        return false;
    }
    for (int k = 0; k < HALVINGS; k++) {
        const float middle_m = 0.5f * (outside_m + gone_m);
        *(sculpture_distance_m(&sculpture, vec3_step(from, along, middle_m)) > 0 ? &outside_m
                                                                                 : &gone_m) =
            middle_m;
    }
    touchdown->at_m = vec3_step(from, along, gone_m);
    touchdown->normal = sculpture_normal(&sculpture, touchdown->at_m, across_m);
    touchdown->matter = sculpture_matter(&sculpture, touchdown->at_m);
    return vec3_dot(touchdown->normal, touchdown->normal) > 0.5f;
}

float size_by_rank(int rank, int count, float smallest, float largest, float exponent) {
    const float rarest = math_pow(smallest / largest, exponent);
    const float share = mix(rarest, 1, (float)rank / (float)maxi(count - 1, 1));
    return rank ? clampf(smallest * math_pow(share, -1 / exponent), smallest, largest) : largest;
}

static int bin_of(float at_m, float low_m, float bins_per_m, int bins) {
    return (int)clampf((at_m - low_m) * bins_per_m, 0, (float)(bins - 1));
}

/* Moves on the cursor of each bin that it comes near, and with `lists` enters it there. */
static void thing_enter(const Strewing *grid, const Strewn *thing, int number, int *cursors,
                        int *lists) {
    const float reach_m = thing->reach_m + grid->margin_m;
    const Cuboid box = cuboid_around(thing->at_m, vec3_all(reach_m));
    const float per_m = grid->bins_per_m;
    const Vec3 low = grid->low_m;
    for (int z = bin_of(box.low.z, low.z, per_m, grid->nz);
         z <= bin_of(box.high.z, low.z, per_m, grid->nz); z++) {
        for (int y = bin_of(box.low.y, low.y, per_m, grid->ny);
             y <= bin_of(box.high.y, low.y, per_m, grid->ny); y++) {
            for (int x = bin_of(box.low.x, low.x, per_m, grid->nx);
                 x <= bin_of(box.high.x, low.x, per_m, grid->nx); x++) {
                const Vec3 corner = vec3_step(low, vec3((float)x, (float)y, (float)z), 1 / per_m);
                if (cuboid_gap_m((Cuboid){corner, vec3_add(corner, vec3_all(1 / per_m))},
                                 thing->at_m) > reach_m) {
                    continue;
                }
                const int place = cursors[(z * grid->ny + y) * grid->nx + x]++;
                if (lists) {
                    lists[place] = number;
                }
            }
        }
    }
}

int strewing_store(Sculptor *sculptor, const Strewn *things, int count, float margin_m,
                   float top_m) {
    float reach_m = 0;
    for (int i = 0; i < count; i++) {
        reach_m += (things[i].reach_m + margin_m) / (float)count;
    }
    const Cuboid region = touchdown_region(sculptor);
    const Vec3 sides = vec3_sub(region.high, region.low);
    const float bin_m = maxf(0.6f * reach_m, (largest_part(sides) + 2 * top_m) / MOST_BINS_A_SIDE);
    /* The outermost bins serve all that lies beyond them, since all things lie within. */
    Strewing grid = {.low_m = vec3_sub(region.low, vec3_all(top_m)),
                     .bins_per_m = 1 / bin_m,
                     .nx = (int)((sides.x + 2 * top_m) / bin_m) + 1,
                     .ny = (int)((sides.y + 2 * top_m) / bin_m) + 1,
                     .nz = (int)((sides.z + 2 * top_m) / bin_m) + 1,
                     .count = count,
                     .margin_m = margin_m,
                     .top_m = top_m};
    grid.high_m =
        vec3_step(grid.low_m, vec3((float)grid.nx, (float)grid.ny, (float)grid.nz), bin_m);
    const int bins = grid.nx * grid.ny * grid.nz;
    int room = 0;
    for (int i = 0; i < count; i++) {
        const int across = (int)minf(2.001f * (things[i].reach_m + margin_m) / bin_m, 1e6f) + 2;
        room += mini(across, grid.nx) * mini(across, grid.ny) * mini(across, grid.nz);
    }
    sculptor_align(sculptor);
    const int place = sculptor_store(sculptor, &grid, sizeof grid);
    sculptor_store(sculptor, things, (size_t)count * sizeof *things);
    const int lists = sculptor_reserve(sculptor, bins + 1 + room);
    int *starts = (int *)(void *)(sculptor->pool + lists);
    int *cursors = memory_new((size_t)bins, sizeof *cursors);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < count; i++) {
            if (vec3_dot(things[i].up, things[i].up) > 0) {
                thing_enter(&grid, &things[i], i, cursors, pass ? starts : NULL);
            }
        }
        starts[0] = bins + 1;
        for (int bin = 0; bin < bins && !pass; bin++) {
            starts[bin + 1] = starts[bin] + cursors[bin];
            cursors[bin] = starts[bin];
        }
    }
    free(cursors);
    return place;
}
