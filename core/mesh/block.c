/* Greedy insertion (Garland and Heckbert 1995): the sample furthest from the mesh becomes a vertex,
 * until none is too far. It departs from theirs twice.
 *
 * The outline is settled first, each side from its own samples alone, so that blocks agree.
 *
 * The samples on both sides of a void's shore are vertices from the start. A circle that holds
 * both valid samples and voids then holds a vertex, so a Delaunay triangle with valid corners lies
 * over valid samples only, and any other can be dropped. */
#include "mesh/block.h"

#include "mesh/queue.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = DELAUNAY_MAX_CELLS + 1 };

/* A side that kept as few vertices as it might would be lined with slivers. */
static const double SIDE_ERROR_SHARE = 0.7;

enum { MARK_NONE, MARK_WANTED, MARK_VERTEX };

struct Refiner {
    const Heights *heights;
    const TinRequest *request;
    Window block;
    uint8_t marks[MAX_SIDE][MAX_SIDE];
    Delaunay delaunay;
    Queue queue;
    size_t count;
    Triangle triangles[DELAUNAY_MAX_TRIANGLES];
};

/* The samples along one side of the block, eastwards or southwards. */
typedef struct {
    int x, y, step_x, step_y;
} BlockSide;

Refiner *refiner_new(void) {
    return calloc(1, sizeof(Refiner));
}

static int sample_at(const Refiner *refiner, int x, int y) {
    return (refiner->block.y + y) * refiner->heights->grid.width + refiner->block.x + x;
}

static double height_at(const Refiner *refiner, int x, int y) {
    return (double)refiner->heights->height_m[sample_at(refiner, x, y)];
}

static Site site_at(const Refiner *refiner, int x, int y) {
    const bool *voids = refiner->heights->voids;
    return (Site){(int16_t)x, (int16_t)y, voids && voids[sample_at(refiner, x, y)]};
}

static bool has_void(const Site corners[3]) {
    return corners[0].is_void || corners[1].is_void || corners[2].is_void;
}

/* Rows run south, so the order is reversed to be counter-clockwise from above. */
static void triangle_keep(Refiner *refiner, const Site corners[3]) {
    const Window window = refiner->request->window;
    if (has_void(corners)) {
        return;
    }
    Triangle *triangle = &refiner->triangles[refiner->count++];
    for (int i = 0; i < 3; i++) {
        const int x = refiner->block.x + corners[i].x - window.x;
        const int y = refiner->block.y + corners[i].y - window.y;
        triangle->corners[2 - i] = (uint32_t)(y * window.width + x);
    }
}

static void cells_halve(Refiner *refiner) {
    for (int y = 0; y + 1 < refiner->block.height; y++) {
        for (int x = 0; x + 1 < refiner->block.width; x++) {
            const Site ring[] = {site_at(refiner, x, y), site_at(refiner, x + 1, y),
                                 site_at(refiner, x + 1, y + 1), site_at(refiner, x, y + 1)};
            const int first = ring[0].is_void || ring[2].is_void;
            triangle_keep(refiner, ring + first);
            triangle_keep(refiner, (Site[]){ring[first + 2], ring[(first + 3) % 4], ring[first]});
        }
    }
}

static bool is_on_shore(const Heights *heights, int x, int y) {
    const Grid grid = heights->grid;
    bool differs = false;
    for (int row = maxi(y - 1, 0); row <= mini(y + 1, grid.height - 1); row++) {
        for (int column = maxi(x - 1, 0); column <= mini(x + 1, grid.width - 1); column++) {
            differs |=
                heights->voids[row * grid.width + column] != heights->voids[y * grid.width + x];
        }
    }
    return differs;
}

static void shores_mark(Refiner *refiner) {
    const Window block = refiner->block;
    for (int y = 0; y < block.height; y++) {
        memset(refiner->marks[y], MARK_NONE, (size_t)block.width);
        for (int x = 0; x < block.width && refiner->heights->voids; x++) {
            if (is_on_shore(refiner->heights, block.x + x, block.y + y)) {
                refiner->marks[y][x] = MARK_WANTED;
            }
        }
    }
}

static uint8_t *side_mark(Refiner *refiner, BlockSide side, int at) {
    return &refiner->marks[side.y + at * side.step_y][side.x + at * side.step_x];
}

static double side_height(const Refiner *refiner, BlockSide side, int at) {
    return height_at(refiner, side.x + at * side.step_x, side.y + at * side.step_y);
}

/* Douglas and Peucker's splitting, by vertical distance. */
static void stretch_split(Refiner *refiner, BlockSide side, int from, int to, double most_m) {
    const double from_m = side_height(refiner, side, from);
    const double rise_m = (side_height(refiner, side, to) - from_m) / (to - from);
    double worst_m = most_m;
    int worst = 0;
    for (int at = from + 1; at < to; at++) {
        const double error_m = fabs(side_height(refiner, side, at) - from_m - rise_m * (at - from));
        if (error_m > worst_m) {
            worst_m = error_m;
            worst = at;
        }
    }
    if (worst) {
        *side_mark(refiner, side, worst) = MARK_WANTED;
        stretch_split(refiner, side, from, worst, most_m);
        stretch_split(refiner, side, worst, to, most_m);
    }
}

static bool is_seam(int at, int first, int count, int grid_count) {
    return (at == first || at == first + count - 1) && at > 0 && at < grid_count - 1;
}

static void side_settle(Refiner *refiner, BlockSide side) {
    const Window block = refiner->block;
    const Window window = refiner->request->window;
    const Grid grid = refiner->heights->grid;
    const bool seam = side.step_x ? is_seam(block.y + side.y, window.y, window.height, grid.height)
                                  : is_seam(block.x + side.x, window.x, window.width, grid.width);
    const double most_m = seam ? refiner->request->seam_error_m : refiner->request->max_error_m;
    const int length = side.step_x ? block.width : block.height;
    for (int from = 0, to = 1; to < length; to++) {
        uint8_t *mark = side_mark(refiner, side, to);
        if (*mark == MARK_NONE && most_m == 0) {
            *mark = MARK_WANTED;
        }
        if (*mark != MARK_NONE) {
            stretch_split(refiner, side, from, to, SIDE_ERROR_SHARE * most_m);
            from = to;
        }
    }
}

static void vertex_add(Refiner *refiner, Site site, int near) {
    refiner->marks[site.y][site.x] = MARK_VERTEX;
    delaunay_insert(&refiner->delaunay, site, near);
}

/* Marked samples go in from coarse to fine, which keeps the flips few. */
static void outline_begin(Refiner *refiner) {
    const int right = refiner->block.width - 1;
    const int bottom = refiner->block.height - 1;
    const Site corners[] = {site_at(refiner, 0, 0), site_at(refiner, right, 0),
                            site_at(refiner, right, bottom), site_at(refiner, 0, bottom)};
    const BlockSide sides[] = {{0, 0, 1, 0}, {0, bottom, 1, 0}, {0, 0, 0, 1}, {right, 0, 0, 1}};
    Delaunay *delaunay = &refiner->delaunay;
    delaunay_begin(delaunay, corners, refiner->heights->grid.cell_x_m,
                   refiner->heights->grid.cell_y_m);
    for (int i = 0; i < 4; i++) {
        refiner->marks[corners[i].y][corners[i].x] = MARK_VERTEX;
    }
    for (int i = 0; i < 4; i++) {
        side_settle(refiner, sides[i]);
    }
    for (int step = DELAUNAY_MAX_CELLS; step > 0; step /= 2) {
        for (int y = 0; y <= bottom; y += step) {
            for (int x = 0; x <= right; x += step) {
                if (refiner->marks[y][x] == MARK_WANTED) {
                    vertex_add(refiner, site_at(refiner, x, y), delaunay->triangle_count - 1);
                }
            }
        }
    }
}

/* Narrows the columns from `first` to `last` to those that the triangle covers in row y. */
static void row_clip(const Site corners[3], int y, int *first, int *last) {
    for (int i = 0; i < 3; i++) {
        const Site from = corners[i];
        const Site to = corners[i == 2 ? 0 : i + 1];
        const int rows = to.y - from.y;
        const int crossing = (to.x - from.x) * (y - from.y) + rows * from.x; /* times `rows` */
        if (rows > 0) {
            *last = mini(*last, crossing / rows);
        } else if (rows < 0) {
            *first = maxi(*first, (crossing + rows + 1) / rows);
        }
    }
}

/* Among the samples within the outline. Its error is 0 if none is too far. */
static Candidate candidate_find(const Refiner *refiner, int triangle) {
    const Site *corners = &refiner->delaunay.corners[3 * triangle];
    const Site a = corners[0], b = corners[1], c = corners[2];
    const int area = site_turn(a, b, c);
    Candidate worst = {.triangle = triangle};
    /* By Pick's theorem, the smallest triangle covers no sample but its corners. */
    if (area == 1 || has_void(corners)) {
        return worst;
    }
    const double a_m = height_at(refiner, a.x, a.y);
    const double to_b_m = height_at(refiner, b.x, b.y) - a_m;
    const double to_c_m = height_at(refiner, c.x, c.y) - a_m;
    const double rise_x_m = (to_b_m * (c.y - a.y) - to_c_m * (b.y - a.y)) / area;
    const double rise_y_m = (to_c_m * (b.x - a.x) - to_b_m * (c.x - a.x)) / area;
    const int bottom = mini(maxi(a.y, maxi(b.y, c.y)), refiner->block.height - 2);
    double most_m = refiner->request->max_error_m;
    for (int y = maxi(mini(a.y, mini(b.y, c.y)), 1); y <= bottom; y++) {
        const float *row_m = refiner->heights->height_m + sample_at(refiner, 0, y);
        const double under_a_m = a_m + rise_y_m * (y - a.y);
        int first = 1;
        int last = refiner->block.width - 2;
        row_clip(corners, y, &first, &last);
        for (int x = first; x <= last; x++) {
            const double error_m = fabs((double)row_m[x] - under_a_m - rise_x_m * (x - a.x));
            if (error_m > most_m && refiner->marks[y][x] != MARK_VERTEX) {
                worst.error_m = most_m = error_m;
                worst.site = (Site){.x = (int16_t)x, .y = (int16_t)y};
            }
        }
    }
    return worst;
}

static void triangle_judge(Refiner *refiner, int triangle) {
    const Candidate candidate = candidate_find(refiner, triangle);
    if (candidate.error_m > 0) {
        queue_put(&refiner->queue, candidate);
    } else {
        queue_remove(&refiner->queue, triangle);
    }
}

static void inside_refine(Refiner *refiner) {
    const Delaunay *delaunay = &refiner->delaunay;
    for (int triangle = 0; triangle < delaunay->triangle_count; triangle++) {
        triangle_judge(refiner, triangle);
    }
    while (refiner->queue.count > 0) {
        const Candidate worst = refiner->queue.heap[1];
        vertex_add(refiner, worst.site, worst.triangle);
        for (int i = 0; i < delaunay->changed_count; i++) {
            triangle_judge(refiner, delaunay->changed[i]);
        }
    }
}

const Triangle *block_triangulate(Refiner *refiner, const Heights *heights,
                                  const TinRequest *request, Window block, size_t *count) {
    refiner->heights = heights;
    refiner->request = request;
    refiner->block = block;
    refiner->count = 0;
    if (request->max_error_m == 0) {
        cells_halve(refiner);
    } else {
        shores_mark(refiner);
        outline_begin(refiner);
        inside_refine(refiner);
        for (int triangle = 0; triangle < refiner->delaunay.triangle_count; triangle++) {
            triangle_keep(refiner, &refiner->delaunay.corners[3 * triangle]);
        }
    }
    *count = refiner->count;
    return refiner->triangles;
}
