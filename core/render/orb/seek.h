/* Follows a ray through a planet's quadtree. Valid as C and as CUDA.
 *
 * Seen from the planet's centre a straight ray is a straight line on each face: with s the distance
 * along it, u and v are linear in q = s / (1 + bend × s). Whole nodes are passed in doubles, and
 * the cells of one tile in floats that count from where the ray came in. A ray has met the ground
 * as soon as it is under it, so there is no seam to slip through. */
#pragma once
#include "render/orb/quadtree.h"

enum { SEEK_MOST_BOXES = 20000, SEEK_TOP_SHIFT = 4 };

#define SEEK_NUDGE 4e-14 /* of a face's width: takes a ray out of the box that it leaves */
#define SEEK_SKIN_M 1e-6
#define SEEK_LONGEST_IN_RADII 0.2 /* of one box's crossing, which keeps q finite */

/* A ray with a `fan` is the lowest of a sheaf. It tilts up over whatever it meets, and is stopped
 * only when it has tilted by the whole fan. Both are in metres of height for each of its length. */
typedef struct {
    Vec3d origin_m, direction; /* in the planet's axes */
    float fan, tilt;
    double distance_m; /* how far it has come */
    bool is_stopped;
    Footing footing; /* where it is stopped; until then, `node` is one that it has been over */
} Seeker;

/* Its way over one tile, from where it comes in. */
typedef struct {
    float x, y, pace_x, pace_y; /* in cells, and for each unit of q */
    float bend, end_q;
    float height_m, radius_m, rise; /* the height is over the tile's anchor */
    float before_m;                 /* the distance that it has come */
} Crossing;

INLINE float crossing_height_m(const Crossing *way, float tilt, float s) {
    const float excess = s * fmaf(2 * way->radius_m, way->rise, s);
    return fmaf(tilt, way->before_m + s, way->height_m) +
           excess / (sqrtf(fmaf(way->radius_m, way->radius_m, excess)) + way->radius_m);
}

/* How far the ray is over a cell's bilinear patch. */
INLINE float crossing_gap_m(const Crossing *way, const float *corner, int column, int row, float q,
                            float height_m) {
    return height_m - bilinear(corner, TILE_SAMPLES,
                               saturate(fmaf(way->pace_x, q, way->x - (float)column)),
                               saturate(fmaf(way->pace_y, q, way->y - (float)row)));
}

/* One end of the ray's stretch over a block or a cell. */
typedef struct {
    float q, s, height_m;
} Station;

/* The gap is a parabola through its values at both ends and in the middle. */
INLINE void seeker_try_cell(Seeker *seeker, const Crossing *way, const float *corner, int column,
                            int row, Station from, Station to) {
    const float middle_s = 0.5f * (from.s + to.s);
    const float first = crossing_gap_m(way, corner, column, row, from.q, from.height_m);
    const float middle =
        crossing_gap_m(way, corner, column, row, middle_s / fmaf(way->bend, middle_s, 1),
                       crossing_height_m(way, seeker->tilt, middle_s));
    const float last = crossing_gap_m(way, corner, column, row, to.q, to.height_m);
    const float curve = 2 * ((first - middle) + (last - middle));
    const float pace = last - first - curve;
    const float lowest_at = curve > 0 ? saturate(-0.5f * pace / maxf(curve, 1e-30f)) : 1;
    const float lowest = minf(fmaf(fmaf(curve, lowest_at, pace), lowest_at, first), last);
    if (minf(lowest, first) > 0) {
        return;
    }
    const float lowest_m = way->before_m + mix(from.s, to.s, lowest_at);
    seeker->tilt += seeker->fan > 0 ? maxf(-lowest, 0) / maxf(lowest_m, 1e-6f) : 0;
    if (seeker->tilt >= seeker->fan) {
        const float root = sqrtf(maxf(fmaf(pace, pace, -4 * curve * first), 0));
        const float s = mix(from.s, to.s, saturate(2 * first / maxf(root - pace, 1e-30f)));
        const float q = s / fmaf(way->bend, s, 1);
        seeker->is_stopped = true;
        seeker->distance_m += (double)s;
        seeker->footing.x = clampf(fmaf(way->pace_x, q, way->x), 0, TILE_CELLS);
        seeker->footing.y = clampf(fmaf(way->pace_y, q, way->y), 0, TILE_CELLS);
    }
}

/* Steps over blocks of 16 and of 4 cells, and tries the cells of those that it does not clear. */
INLINE void seeker_cross_tile(Seeker *seeker, const Quadtree *tree, const Crossing *way) {
    const float *sheet_m = node_sheet(tree, seeker->footing.node);
    const float *peaks_m = tree->peaks_m + seeker->footing.node * NODE_PEAKS;
    const bool rightward = way->pace_x >= 0;
    const bool downward = way->pace_y >= 0;
    const float per_x = 1 / maxf(fabsf(way->pace_x), 1e-20f);
    const float per_y = 1 / maxf(fabsf(way->pace_y), 1e-20f);
    int column = clampi((int)way->x, 0, TILE_CELLS - 1);
    int row = clampi((int)way->y, 0, TILE_CELLS - 1);
    int shift = SEEK_TOP_SHIFT;
    Station from = {0, 0, crossing_height_m(way, seeker->tilt, 0)};
    bool is_within = true;
    while (is_within && !seeker->is_stopped) {
        const int size = 1 << shift;
        const int left = column & -size;
        const int top = row & -size;
        const int side_x = rightward ? left + size : left;
        const int side_y = downward ? top + size : top;
        const float out_x = fabsf((float)side_x - way->x) * per_x;
        const float out_y = fabsf((float)side_y - way->y) * per_y;
        Station to;
        to.q = maxf(minf(minf(out_x, out_y), way->end_q), from.q);
        to.s = to.q / fmaf(-way->bend, to.q, 1);
        to.height_m = crossing_height_m(way, seeker->tilt, to.s);
        const float sag_m = (to.s - from.s) * (to.s - from.s) * (0.17f / way->radius_m);
        const float *corner = sheet_m + (row * TILE_SAMPLES + column);
        const float peak_m = shift == 0   ? maxf(maxf(corner[0], corner[1]),
                                                 maxf(corner[TILE_SAMPLES], corner[TILE_SAMPLES + 1]))
                             : shift == 2 ? peaks_m[(row >> 2) * 16 + (column >> 2)]
                                          : peaks_m[FINE_PEAKS + (row >> 4) * 4 + (column >> 4)];
        const bool clears = minf(from.height_m, to.height_m) - sag_m > peak_m;
        if (!clears && shift > 0) {
            shift -= 2;
        } else {
            if (!clears) {
                seeker_try_cell(seeker, way, corner, column, row, from, to);
                to.height_m = crossing_height_m(way, seeker->tilt, to.s);
            }
            const bool leaves_by_x = out_x <= out_y;
            column = leaves_by_x
                         ? side_x - !rightward
                         : clampi((int)fmaf(way->pace_x, to.q, way->x), rightward ? column : left,
                                  rightward ? left + size - 1 : column);
            row = leaves_by_x ? clampi((int)fmaf(way->pace_y, to.q, way->y), downward ? row : top,
                                       downward ? top + size - 1 : row)
                              : side_y - !downward;
            const int side = leaves_by_x ? side_x : side_y;
            shift += shift < SEEK_TOP_SHIFT && (side & (4 * size - 1)) == 0 ? 2 : 0;
            from = to;
            is_within = to.q < way->end_q && ((column | row) & -TILE_CELLS) == 0;
        }
    }
}

/* How far a ray from `at_m` goes until it is down to a radius, or `never` if it stays above. */
INLINE double descent_m(Vec3d at_m, Vec3d direction, double from_m, double to_m, double never) {
    const double outward = vec3d_dot(at_m, direction);
    const double excess = (from_m - to_m) * (from_m + to_m);
    const double square = outward * outward - excess;
    return outward < 0 && square > 0 ? excess / (sqrt(square) - outward) : never;
}

/* The q at which a coordinate leaves the span of `size` that holds the deepest tile `index`. */
INLINE double box_exit_q(double at, double pace, int index, int size) {
    const double tile = 1.0 / (1 << QUADTREE_DEEPEST);
    const double first = (double)(index & -size) * tile;
    const double room = pace >= 0 ? fmad(size, tile, first) - at : at - first;
    return (room + SEEK_NUDGE) / maxd(fabs(pace), 1e-100);
}

/* Takes it through one node that it passes over, or one tile or quarter that it may meet. */
INLINE void seeker_cross_box(Seeker *seeker, const Quadtree *tree, Vec3d at_m) {
    const int face = cube_face_of(at_m);
    const Vec3d p = cube_into(face, at_m);
    const Vec3d d = cube_into(face, seeker->direction);
    const double per_out = 1 / p.z;
    const double bend = d.z * per_out;
    const double u = fmad(0.5 * p.x, per_out, 0.5);
    const double v = fmad(0.5 * p.y, per_out, 0.5);
    const double pace_u = 0.5 * (d.x - p.x * bend) * per_out;
    const double pace_v = 0.5 * (d.y - p.y * bend) * per_out;
    const int last = (1 << QUADTREE_DEEPEST) - 1;
    const int x = clampi((int)(u * (last + 1)), 0, last);
    const int y = clampi((int)(v * (last + 1)), 0, last);
    const double radius_m = vec3d_length(at_m);
    const double height_m = radius_m - tree->radius_m;

    int node = tree->nodes[seeker->footing.node].tile.face == face ? seeker->footing.node : face;
    int below = QUADTREE_DEEPEST - tree->nodes[node].tile.level;
    while (x >> below != tree->nodes[node].tile.x || y >> below != tree->nodes[node].tile.y) {
        node = tree->nodes[node].parent;
        below++;
    }
    bool is_over = false;
    for (int child = node; child != NO_NODE && !is_over;) {
        below -= child != node;
        node = child;
        is_over = height_m > tree->tops_m[node] + SEEK_SKIN_M;
        const int half = maxi(below - 1, 0);
        child = tree->nodes[node].children[(y >> half & 1) * 2 + (x >> half & 1)];
    }
    const int32_t *children = tree->nodes[node].children;
    const bool is_whole = is_over || (children[0] & children[1] & children[2] & children[3]) < 0;
    const int size = is_whole ? 1 << below : 1 << (below - 1);
    const double longest_m = SEEK_LONGEST_IN_RADII * tree->radius_m;
    const double end_q = mind(mind(box_exit_q(u, pace_u, x, size), box_exit_q(v, pace_v, y, size)),
                              longest_m / fmad(bend, longest_m, 1));
    double step_m = end_q / fmad(-bend, end_q, 1);
    seeker->footing.node = node;
    if (is_over) {
        step_m = mind(step_m, descent_m(at_m, seeker->direction, radius_m,
                                        tree->radius_m + tree->tops_m[node], step_m));
    } else {
        const Tile tile = tree->nodes[node].tile;
        const double cells = level_cells(tile.level);
        const Crossing way = {(float)fmad(u, cells, -(double)TILE_CELLS * tile.x),
                              (float)fmad(v, cells, -(double)TILE_CELLS * tile.y),
                              (float)(pace_u * cells),
                              (float)(pace_v * cells),
                              (float)bend,
                              (float)end_q,
                              (float)(height_m - node_anchor_m(tree, node)),
                              (float)radius_m,
                              (float)(vec3d_dot(at_m, seeker->direction) / radius_m),
                              (float)seeker->distance_m};
        seeker_cross_tile(seeker, tree, &way);
    }
    seeker->distance_m += seeker->is_stopped ? 0 : maxd(step_m, SEEK_SKIN_M);
}

/* Until it is stopped, or has left the planet. */
INLINE void seeker_run(Seeker *seeker, const Quadtree *tree) {
    double top_m = tree->tops_m[0];
    for (int face = 1; face < CUBE_FACES; face++) {
        top_m = maxd(top_m, tree->tops_m[face]);
    }
    const double shell_m = tree->radius_m + top_m + 1;
    const double start_m = vec3d_length(seeker->origin_m);
    /* Counting from the shell keeps a far camera's distance out of the roundings. */
    const double entry_m =
        start_m > shell_m ? descent_m(seeker->origin_m, seeker->direction, start_m, shell_m, -1)
                          : 0;
    const Vec3d entry = vec3d_step(seeker->origin_m, seeker->direction, entry_m);
    const double outward = vec3d_dot(entry, seeker->direction);
    const double exit_m =
        sqrt(maxd(outward * outward + shell_m * shell_m - vec3d_dot(entry, entry), 0)) - outward;
    for (int n = 0;
         n < SEEK_MOST_BOXES && entry_m >= 0 && seeker->distance_m < exit_m && !seeker->is_stopped;
         n++) {
        seeker_cross_box(seeker, tree, vec3d_step(entry, seeker->direction, seeker->distance_m));
    }
    seeker->distance_m += entry_m;
}
