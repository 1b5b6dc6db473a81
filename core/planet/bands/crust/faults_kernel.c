/* What breaks a single plate: thrusts as it cools and shrinks, and a rift where it is stretched. */
#include "planet/bands/airless/cheap_noise.h"
#include "planet/bands/crust/belts_kernel.h"
#include "planet/bands/points.h"

#define SCARP_SPACING 0.22 /* radii */
#define WALL_RUN 2.7       /* a wall's width over its height */
#define THICKEST_BEDS 8.0  /* in the height of a wall */

enum { WALL_OCTAVES = 11, BED_OCTAVES = 4 };

/* A lobate scarp has a steep front and a long back. They follow stretches of a noise's zero line.
 */
PACK_KERNEL(belts_thrust, 80) {
    const Sites *sites = &a->sites;
    Points points;
    double stretch[PACK];
    double line[PACK];
    points_of_sites(sites, first, &points);
    points_noise(&points, a->seed, 0.8 / SCARP_SPACING, stretch);
    EACH_IN_PACK (k) {
        stretch[k] = smoothstepd(0.05, 0.45, stretch[k]) *
                     site_keeps(sites, first + k, 0.15 * SCARP_SPACING * a->radius_m);
    }
    if (!pack_any(stretch)) {
        return;
    }
    points_octaves(sites, first, &points,
                   octaves_from(a->seed + 1, a->radius_m, SCARP_SPACING, 6, 0.38), line);
    EACH_IN_PACK (k) {
        const double front =
            0.012 + 1.5 * (double)sites->blur_m[first + k] / (SCARP_SPACING * a->radius_m);
        sites->shape[SHAPE_HEIGHT][first + k] +=
            a->height_m * stretch[k] * eased(0.5 + line[k] / front) * eased(1 - 4.5 * line[k]);
    }
}

/* How far inside the nearest trough a place lies. */
INLINE double troughs_inside(const Trough *troughs, double along, double across) {
    double inside = -1;
    UNROLL
    for (int n = 0; n < RIFT_TROUGHS; n++) {
        const Trough *trough = &troughs[n];
        const double from_middle = along - trough->along;
        const double share = from_middle * (1 / trough->half_length);
        const double aside = across - trough->across - trough->slant * from_middle;
        inside = smooth_maxd(
            inside, trough->half_width * (1 - share * share) - rounded_abs(aside, 0.001), 0.004);
    }
    return inside;
}

typedef struct {
    double along[PACK], across[PACK], inside[PACK]; /* in the rift's half lengths */
    double bays[PACK], spurs[PACK];                 /* in the widths of a wall */
    double down[PACK];                              /* across it, from 0 at the rim to 1 */
    double sunk[PACK], ledges[PACK];                /* in its height */
    double stain[PACK];
} Walls;

/* Landslides bite bays out of the rim, and between gullies sharp spurs run down to the floor. */
KERNEL_INLINE void walls_carve(const belts_rift_args *a, int first, double wall, Walls *walls) {
    double kept[PACK];
    double size = 7;
    for (int n = 0; n < WALL_OCTAVES && pack_keeps(&a->sites, first, size * wall * a->half_m, kept);
         n++) {
        const double pace = 1 / (size * wall);
        const double fine = size / (size + 0.018); /* scree smooths the smallest forms */
        const double bay = size * (n < 3 ? 0.3 : (n < 6 ? 0.13 : 0.24) * fine);
        const double spur = n < 3 ? 0 : 0.7 * size * fine;
        const double turn = n & 1 ? 0.35 : -0.3;
        EACH_IN_PACK (k) {
            const double x = pace * fmad(turn, walls->across[k], walls->along[k]);
            const double y = pace * fmad(-turn, walls->along[k], walls->across[k]);
            const double swell = flat_noise(hash1(a->seed, n), x, y);
            const double crest = flat_noise(hash1(~a->seed, n), fmad(0.45, swell, x), 0.45 * y);
            walls->bays[k] = fmad(bay * kept[k], swell, walls->bays[k]);
            walls->spurs[k] =
                fmad(spur * kept[k], rounded_abs(crest, 0.01) - 0.24, walls->spurs[k]);
        }
        size *= 1 / 2.1;
    }
}

/* Side canyons follow a noise's zero line into the plateau, and taper as they go. */
KERNEL_INLINE void branches_carve(const belts_rift_args *a, int first, double wall, Walls *walls) {
    const double pace = 0.26 / wall;
    EACH_IN_PACK (k) {
        const double x =
            fmad(0.2, walls->spurs[k], pace * fmad(0.3, walls->across[k], walls->along[k]));
        const double y = pace * fmad(-0.15, walls->along[k], 0.5 * walls->across[k]);
        const double line =
            flat_noise(a->seed + 1, x, y) + 0.3 * flat_noise(a->seed + 2, 2.7 * y, 2.7 * x);
        const double outside = walls->inside[k] / wall + walls->bays[k];
        const double branch = fmad(0.2, mind(outside, 1), 0.5) - 2.7 * rounded_abs(line, 0.01);
        walls->bays[k] += site_keeps(&a->sites, first + k, 0.5 * wall * a->half_m) *
                          (smooth_maxd(outside, branch, 0.1) - outside);
    }
}

/* Beds of lava, of every thickness, crop out in the upper wall and pinch out along it. The hard
 * ones stand as ledges, and the dark ones stain it. */
KERNEL_INLINE void beds_carve(const belts_rift_args *a, int first, double wall, Walls *walls) {
    double kept[PACK];
    double beds = THICKEST_BEDS;
    for (int n = 0;
         n < BED_OCTAVES && pack_keeps(&a->sites, first, WALL_RUN * a->depth_m / beds, kept); n++) {
        const double pace = 0.06 * beds / wall;
        EACH_IN_PACK (k) {
            const double sunk = walls->sunk[k];
            const double bare = kept[k] * eased(40 * sunk) * eased(1.9 - 2.2 * sunk);
            const double along = pace * (walls->along[k] + walls->across[k]);
            const double hard = flat_noise(hash1(a->seed + 3, n), beds * sunk, along);
            walls->ledges[k] = fmad(bare * (0.21 / beds), hard, walls->ledges[k]);
            walls->stain[k] = fmad(bare, hard, walls->stain[k]);
        }
        beds *= 2.4;
    }
}

/* Troughs lie side by side in a swell of young lava plains, and dark sand gathers on their floors.
 */
PACK_KERNEL(belts_rift, 30) {
    const Sites *sites = &a->sites;
    const double per_half = a->radius_m / a->half_m;
    const double wall = mind(WALL_RUN * a->depth_m / a->half_m, 0.03);
    Walls walls;
    double swell[PACK];
    double near[PACK];
    EACH_IN_PACK (k) {
        const Vec3d place = basis_into(&a->axes, site_direction(sites, first + k));
        const double pace = 2 * per_half / maxd(1 + place.z, 0.01);
        walls.along[k] = clampd(pace * place.x, -2, 2);
        walls.across[k] = clampd(pace * place.y, -2, 2);
        swell[k] = hump(walls.along[k] * (1 / 1.5)) * hump(walls.across[k] * (1 / 0.55)) *
                   eased(4 * place.z + 3);
    }
    if (!pack_any(swell)) {
        return;
    }
    EACH_IN_PACK (k) {
        walls.inside[k] = troughs_inside(a->troughs, walls.along[k], walls.across[k]);
        near[k] = eased(fmad(walls.inside[k], 0.5 / wall, 2.5)) * eased(8 * swell[k]);
        walls.bays[k] = walls.spurs[k] = walls.ledges[k] = walls.stain[k] = 0;
    }
    if (pack_any(near)) {
        walls_carve(a, first, wall, &walls);
        branches_carve(a, first, wall, &walls);
    }
    EACH_IN_PACK (k) {
        const double soft = (double)sites->blur_m[first + k] / (wall * a->half_m);
        const double plain = walls.inside[k] / wall + walls.bays[k];
        walls.down[k] =
            saturated((plain + walls.spurs[k] * fmad(0.7, hump(plain - 0.5), 0.3) + 0.5 * soft) /
                      (1.25 + soft));
        walls.sunk[k] = smooth_maxd(walls.down[k] * (2 - walls.down[k]) - 0.02, 0, 0.02);
    }
    if (pack_any(near)) {
        beds_carve(a, first, wall, &walls);
    }
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double soft = (double)sites->blur_m[i] / (wall * a->half_m);
        const double plain = walls.inside[k] / wall + walls.bays[k];
        const double down = walls.down[k];
        const double rubble =
            0.22 * walls.spurs[k] * eased(1.6 - 0.35 * plain) + 0.02 * walls.bays[k];
        const double mesa =
            0.16 * eased((walls.spurs[k] - 1.4 * walls.bays[k] - 0.25) / (0.45 + soft));
        const double slope = walls.sunk[k];
        const double sunk = near[k] * (slope + walls.ledges[k] - slope * slope * (mesa + rubble));
        const double stained = near[k] * eased(fmad(1.3, walls.stain[k], 0.1));
        const double depth_m = a->depth_m * fmad(0.55, swell[k], 0.45);
        const double bottom = near[k] * smoothstepd(0.6, 1, down);
        const double flooded = smoothstepd(0.05, 0.45, swell[k]);
        sites->shape[SHAPE_HEIGHT][i] += 0.3 * a->depth_m * swell[k] - depth_m * sunk;
        sites->shape[SHAPE_AGE][i] *=
            mixd(1, 0.15, flooded) * mixd(1, 0.1, near[k] * eased(6 * down));
        sites->shape[SHAPE_RUGGED][i] = mixd(sites->shape[SHAPE_RUGGED][i] * mixd(1, 0.5, flooded),
                                             fmad(0.45, eased(walls.bays[k] + 0.5), 0.3), sunk);
        sites->cover[SITE_MARE][i] =
            mix(sites->cover[SITE_MARE][i], 1,
                (float)maxd(stained,
                            bottom * eased(0.85 - 4 * mesa + 0.5 * walls.bays[k] - 8 * rubble)));
    }
}
