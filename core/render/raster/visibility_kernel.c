/* A visibility buffer (Burns and Hunt 2013): each sample keeps the least of depth << 32 |
 * primitive, which no order of drawing can change. A small primitive is drawn by the item that sets
 * it up. A large one is cut into tiles, which a running sum numbers, so that no list has to be
 * grown. */
#include "render/raster/visibility_kernel.h"

#include "device/dialect.h"
#include "render/raster/rod.h"
#include "render/raster/silhouette.h"

enum { TILE_COLUMNS = 64, TILE_ROWS = 8, SMALL_MOST_PIXELS = 128, EVERY_TILE = -1 };

/* No sample lies further than this outside its pixel. */
#define SAMPLE_STRAY 0.125

/* The right and the bottom are one past the last. */
typedef struct {
    int left, top, right, bottom;
} PixelBox;

typedef struct {
    const Ensemble *ensemble;
    const Viewport *viewport;
    const Slate *slate;
    int primitive;
    int tile; /* or EVERY_TILE, to draw it only if it is small */
} Errand;

/* What an errand is to draw: in each row of the box, one of so many equal parts. */
typedef struct {
    PixelBox box;
    int part, parts;
    uint32_t tiles_left; /* for other errands */
} Stint;

typedef struct {
    int first, end;
} ColumnRun;

KERNEL_INLINE int pixel_within(double at, int low, int high) {
    return (int)floor(clampd(at, low, high));
}

/* `breadth` is about the mean length of its rows, so that a slanting sliver has few tiles. */
KERNEL_INLINE Stint errand_stint(const Errand *errand, ScreenBox whole, double breadth) {
    const int first_row = errand->slate->first_row;
    const int end_row = first_row + errand->slate->rows;
    Stint stint = {{pixel_within(whole.left - SAMPLE_STRAY, 0, errand->viewport->width),
                    pixel_within(whole.top - SAMPLE_STRAY, first_row, end_row),
                    pixel_within(whole.right + SAMPLE_STRAY + 1, 0, errand->viewport->width),
                    pixel_within(whole.bottom + SAMPLE_STRAY + 1, first_row, end_row)},
                   0,
                   1,
                   0};
    const int width = stint.box.right - stint.box.left;
    const int height = width > 0 ? stint.box.bottom - stint.box.top : 0;
    const int parts = 1 + pixel_within(breadth, 0, width) / TILE_COLUMNS;
    if (errand->tile != EVERY_TILE) {
        stint.part = errand->tile % parts;
        stint.parts = parts;
        stint.box.top += errand->tile / parts * TILE_ROWS;
        stint.box.bottom = mini(stint.box.bottom, stint.box.top + TILE_ROWS);
    } else if (height == 0 || width * height > SMALL_MOST_PIXELS) {
        stint.box.bottom = stint.box.top;
        stint.tiles_left = (uint32_t)(parts * ((height + TILE_ROWS - 1) / TILE_ROWS));
    }
    return stint;
}

/* Its part of a row's pixels. */
KERNEL_INLINE ColumnRun stint_columns(const Stint *stint, int first, int end) {
    first = maxi(first, stint->box.left);
    const int count = maxi(mini(end, stint->box.right) - first, 0);
    const ColumnRun columns = {first + count * stint->part / stint->parts,
                               first + count * (stint->part + 1) / stint->parts};
    return columns;
}

KERNEL_INLINE double silhouette_area(const Silhouette *silhouette) {
    const Subpixel *corners = silhouette->corners;
    int64_t twice = 0;
    for (int k = 2; k < silhouette->count; k++) {
        twice += (int64_t)(corners[k - 1].x - corners[0].x) * (corners[k].y - corners[0].y) -
                 (int64_t)(corners[k - 1].y - corners[0].y) * (corners[k].x - corners[0].x);
    }
    return fabs((double)twice) * (0.5 / SUBPIXELS / SUBPIXELS);
}

KERNEL_INLINE ScreenBox silhouette_box(const Silhouette *silhouette) {
    Subpixel low = silhouette->corners[0];
    Subpixel high = low;
    for (int k = 1; k < silhouette->count; k++) {
        low.x = mini(low.x, silhouette->corners[k].x);
        low.y = mini(low.y, silhouette->corners[k].y);
        high.x = maxi(high.x, silhouette->corners[k].x);
        high.y = maxi(high.y, silhouette->corners[k].y);
    }
    const ScreenBox box = {subpixel_place(0, low.x), subpixel_place(0, low.y),
                           subpixel_place(0, high.x), subpixel_place(0, high.y)};
    return box;
}

/* nearness = middle + across × x + down × y, from the middle of the screen. Snapping may reach a
 * sample that the plane passes steeply, so it is held within its corners' range. */
typedef struct {
    double middle, across, down;
    double least, most;
} NearnessPlane;

KERNEL_INLINE NearnessPlane nearness_plane(const Viewport *viewport, const Vec3d seen[3]) {
    const Vec3d normal = corners_normal(seen);
    const double offset = vec3d_dot(normal, seen[0]);
    const double divisor = viewport->is_flat ? normal.z : offset;
    const double share = fabs(divisor) > 1e-200 ? 1 / divisor : 0;
    const double farthest = maxd(maxd(seen[0].z, seen[1].z), seen[2].z);
    const double nearest = mind(mind(seen[0].z, seen[1].z), seen[2].z);
    const NearnessPlane plane = {
        (viewport->is_flat ? -offset : normal.z) * share, normal.x * share / viewport->scale,
        normal.y * share / viewport->scale, viewport_nearness(viewport, farthest),
        viewport_nearness(viewport, nearest)};
    return plane;
}

/* A pixel's samples ask for more and more opacity, so that their mean has the texture's. */
KERNEL_FUNCTION bool trigon_is_opaque(const Trigon *trigon, const StockView *stock,
                                      const Viewport *viewport, double x, double y, int sample) {
    const Texel texel = texture_filtered(stock, &stock->coatings[trigon->triangle->coating],
                                         trigon_footprint(trigon, stock, viewport, x, y));
    return texel.opacity * (float)viewport->samples >= (float)sample + 0.5f;
}

KERNEL_INLINE uint32_t trigon_draw(const Errand *errand) {
    const Viewport *viewport = errand->viewport;
    const Slate *slate = errand->slate;
    const StockView *stock = &errand->ensemble->stock;
    const Trigon trigon = ensemble_trigon(errand->ensemble, errand->primitive);
    const Vec3d seen[3] = {viewport_into(viewport, trigon.corners[0]),
                           viewport_into(viewport, trigon.corners[1]),
                           viewport_into(viewport, trigon.corners[2])};
    const Silhouette silhouette = silhouette_of(viewport, seen);
    if (silhouette.count < 3) {
        return 0;
    }
    const ScreenBox whole = silhouette_box(&silhouette);
    const Stint stint =
        errand_stint(errand, whole, silhouette_area(&silhouette) / (whole.bottom - whole.top + 1));
    if (stint.box.top >= stint.box.bottom) {
        return stint.tiles_left;
    }
    const NearnessPlane plane = nearness_plane(viewport, seen);
    const bool is_cut = stock->coatings[trigon.triangle->coating].is_cut;
    for (int sample = slate->first_sample; sample < slate->first_sample + slate->samples;
         sample++) {
        const Subpixel offset = viewport_sample(viewport, sample);
        for (int row = stint.box.top; row < stint.box.bottom; row++) {
            int crossings[SILHOUETTE_MOST];
            const int count = silhouette_cross(&silhouette, row, offset, crossings);
            const double y = subpixel_place(row, offset.y);
            const double level = plane.middle + plane.down * (y - 0.5 * viewport->height);
            uint64_t *glimpses = slate_row(slate, viewport->width, sample, row);
            for (int k = 0; k + 1 < count; k += 2) {
                const ColumnRun columns = stint_columns(&stint, crossings[k], crossings[k + 1]);
                for (int column = columns.first; column < columns.end; column++) {
                    const double x = subpixel_place(column, offset.x);
                    const double nearness =
                        clampd(level + plane.across * (x - 0.5 * viewport->width), plane.least,
                               plane.most);
                    if (!is_cut || trigon_is_opaque(&trigon, stock, viewport, x, y, sample)) {
                        atomic_min_64(&glimpses[column], glimpse_of(nearness, errand->primitive));
                    }
                }
            }
        }
    }
    return 0;
}

/* Each sample's lattice has just one point within half a pixel of it, both ways. */
KERNEL_INLINE void speck_draw(const Errand *errand, const Rod *rod) {
    const Viewport *viewport = errand->viewport;
    const Slate *slate = errand->slate;
    const Vec3d seen = viewport_into(viewport, vec3d_scale(vec3d_add(rod->from, rod->to), 0.5));
    if (!viewport->is_flat && seen.z < VIEWPORT_NEAR) {
        return;
    }
    const double pixels = 1 / viewport_pixel(viewport, seen.z);
    const int32_t x = subpixel_snapped(seen.x * pixels, viewport->width) + SUBPIXELS / 2;
    const int32_t y = subpixel_snapped(seen.y * pixels, viewport->height) + SUBPIXELS / 2;
    const uint64_t glimpse = glimpse_of(viewport_nearness(viewport, seen.z), errand->primitive);
    for (int sample = slate->first_sample; sample < slate->first_sample + slate->samples;
         sample++) {
        const Subpixel offset = viewport_sample(viewport, sample);
        const int column = (x - offset.x) >> SUBPIXEL_BITS;
        const int row = (y - offset.y) >> SUBPIXEL_BITS;
        if (column >= 0 && column < viewport->width && row >= slate->first_row &&
            row < slate->first_row + slate->rows) {
            atomic_min_64(slate_row(slate, viewport->width, sample, row) + column, glimpse);
        }
    }
}

/* The columns of a row that the hull of two boxes reaches. */
KERNEL_INLINE ColumnRun hull_row(const ScreenBox ends[2], const Stint *stint, int row) {
    const double above = row - SAMPLE_STRAY;
    const double below = row + 1 + SAMPLE_STRAY;
    double low = 0;
    double high = 1;
    range_narrow(below - ends[0].top, below - ends[1].top, &low, &high);
    range_narrow(ends[0].bottom - above, ends[1].bottom - above, &low, &high);
    const double left =
        mind(mixd(ends[0].left, ends[1].left, low), mixd(ends[0].left, ends[1].left, high));
    const double right =
        maxd(mixd(ends[0].right, ends[1].right, low), mixd(ends[0].right, ends[1].right, high));
    const int end = low <= high ? pixel_within(right + SAMPLE_STRAY + 1, 0, stint->box.right) : 0;
    return stint_columns(stint, pixel_within(left - SAMPLE_STRAY, 0, stint->box.right), end);
}

KERNEL_INLINE uint32_t rod_draw(const Errand *errand) {
    const Viewport *viewport = errand->viewport;
    const Slate *slate = errand->slate;
    const Rod rod = ensemble_rod(errand->ensemble, viewport, errand->primitive);
    if (rod.is_drawn && rod.is_speck) {
        speck_draw(errand, &rod);
        return 0;
    }
    ScreenBox ends[2] = {{0, 0, 0, 0}, {0, 0, 0, 0}};
    if (!rod.is_drawn || !rod_boxes(&rod, viewport, ends)) {
        return 0;
    }
    const ScreenBox whole = {mind(ends[0].left, ends[1].left), mind(ends[0].top, ends[1].top),
                             maxd(ends[0].right, ends[1].right),
                             maxd(ends[0].bottom, ends[1].bottom)};
    const double thickness = maxd(ends[0].bottom - ends[0].top, ends[1].bottom - ends[1].top) + 2;
    const Stint stint = errand_stint(
        errand, whole, (whole.right - whole.left) * thickness / (whole.bottom - whole.top + 2));
    for (int row = stint.box.top; row < stint.box.bottom; row++) {
        const ColumnRun reached = hull_row(ends, &stint, row);
        for (int n = 0; n < slate->samples && reached.first < reached.end; n++) {
            const Subpixel offset = viewport_sample(viewport, slate->first_sample + n);
            uint64_t *glimpses = slate_row(slate, viewport->width, slate->first_sample + n, row);
            for (int column = reached.first; column < reached.end; column++) {
                const RodHit hit =
                    rod_hit(&rod, viewport,
                            viewport_sightline(viewport, subpixel_place(column, offset.x),
                                               subpixel_place(row, offset.y)));
                if (hit.is_met) {
                    atomic_min_64(
                        &glimpses[column],
                        glimpse_of(viewport_nearness(viewport, hit.depth), errand->primitive));
                }
            }
        }
    }
    return stint.tiles_left;
}

KERNEL_FUNCTION uint32_t errand_run(const Errand *errand) {
    return errand->primitive < errand->ensemble->first_cord ? trigon_draw(errand)
                                                            : rod_draw(errand);
}

SCATTER_KERNEL(visibility_small, 100) {
    const Errand errand = {&a->ensemble, &a->viewport, &a->slate, i, EVERY_TILE};
    a->tally.tiles[i] = errand_run(&errand);
}

SCATTER_KERNEL(visibility_sum, 100) {
    uint32_t sum = 0;
    for (int k = i * TALLY_BLOCK; k < mini((i + 1) * TALLY_BLOCK, a->tally.count); k++) {
        sum += a->tally.tiles[k];
        a->tally.tiles[k] = sum;
    }
    a->tally.blocks[i] = sum;
}

SCATTER_KERNEL(visibility_total, 1000) {
    uint64_t sum = 0;
    for (int k = i; k * TALLY_BLOCK < a->tally.count; k++) {
        sum += a->tally.blocks[k];
        a->tally.blocks[k] = sum;
    }
}

/* The tiles of all the primitives before this one. */
KERNEL_INLINE uint64_t tiles_before(const TileTally *tally, int primitive) {
    const int block = primitive / TALLY_BLOCK;
    return (block ? tally->blocks[block - 1] : 0) +
           (primitive % TALLY_BLOCK ? tally->tiles[primitive - 1] : 0);
}

RAGGED_KERNEL(visibility_large, 200) {
    const uint64_t total = tiles_before(&a->tally, a->tally.count);
    for (uint64_t tile = (uint64_t)c.i; tile < total; tile += (uint64_t)a->items) {
        int low = 0;
        int high = a->tally.count;
        while (high - low > 1) {
            const int middle = (low + high) / 2;
            const bool is_later = tiles_before(&a->tally, middle) <= tile;
            low = is_later ? middle : low;
            high = is_later ? high : middle;
        }
        const Errand errand = {&a->ensemble, &a->viewport, &a->slate, low,
                               (int)(tile - tiles_before(&a->tally, low))};
        errand_run(&errand);
    }
}
