/* A global height file as a pyramid of cube fields. A site reads the two levels whose cells are
 * nearest to its blur, and the first alone if it is no coarser than the file. */
#include "planet/bands/import_kernel.h"

#include "device/dialect.h"
#include "grid/grid.h"
#include "math/elementary.h"
#include "planet/cube_cells.h"

#define MOST_TAPS 16
#define LEVEL_SLACK 0.05f /* keeps a blur of just one cell on the first level */
#define SUNKEN_SHARE 0.2f /* of the relief under the sea, that counts as rugged */
#define RUGGED_EXPONENT 0.6f
#define ABYSS_M 3000.0
#define SHELF_M 200.0

KERNEL_INLINE int folded(int column, int period) {
    return (column % period + period) % period;
}

/* Bicubic. It wraps at the date line, and goes on over a pole down the opposite meridian. */
KERNEL_INLINE float file_sample(const import_project_args *a, double column, double row) {
    const Graticule *file = &a->graticule;
    const int y = (int)floor(row);
    float rows[4];
    for (int j = 0; j < 4; j++) {
        const int wanted = y - 1 + j;
        const bool is_over = wanted < 0 || wanted >= file->height;
        const double pole_deg = (wanted < 0) == (file->row_deg < 0) ? 90 : -90;
        const int mirrored =
            (int)floor(2 * (pole_deg - file->first_latitude_deg) / file->row_deg + 0.5) - wanted;
        const float *line =
            a->samples + clampi(is_over ? mirrored : wanted, 0, file->height - 1) * file->width;
        const double across = is_over ? column + 0.5 * file->period : column;
        const int x = (int)floor(across);
        rows[j] = cubic(line[folded(x - 1, file->period)], line[folded(x, file->period)],
                        line[folded(x + 1, file->period)], line[folded(x + 2, file->period)],
                        (float)(across - x));
    }
    return cubic(rows[0], rows[1], rows[2], rows[3], (float)(row - y));
}

/* Near a pole a cell spans many columns, and takes their mean. */
RAGGED_KERNEL(import_project, 200) {
    const Graticule *file = &a->graticule;
    const Vec3d up = cube_cell_direction(a->side, c.x, c.y);
    const double out = sqrt(fmad(up.x, up.x, up.y * up.y));
    const double column =
        (precise_atan2(up.y, up.x) / PRECISE_DEGREE - file->first_longitude_deg) / file->column_deg;
    const double row =
        (precise_atan2(up.z, out) / PRECISE_DEGREE - file->first_latitude_deg) / file->row_deg;
    const double span = 1 / clampd(out, 1.0 / file->period, 1);
    const int taps = (int)mind(span, MOST_TAPS);
    float sum = 0;
    for (int tap = 0; tap < taps; tap++) {
        sum += file_sample(a, fmad(span, (tap + 0.5) / taps - 0.5, column), row);
    }
    a->cells[c.i] = sum / (float)taps;
}

RAGGED_KERNEL(import_spread, 60) {
    const float value =
        (float)cube_field_at(a->field, cube_cell_direction(a->side, c.x, c.y), false).value;
    a->cells[c.i] = a->known ? fmaf(1 - a->known[c.i], value, a->cells[c.i]) : value;
}

KERNEL_INLINE float emerged_m(float height_m, float sea_m) {
    return mix(maxf(height_m, sea_m), height_m, SUNKEN_SHARE);
}

/* The mean of the second differences along the four lines through a cell, in which an even slope
 * has no part. */
RAGGED_KERNEL(import_roughness, 30) {
    const int side = a->height_m.side;
    const int pitch = side + 2 * CUBE_FIELD_RIM;
    const float *here =
        a->height_m.values +
        ((c.y / side * pitch + c.y % side + CUBE_FIELD_RIM) * pitch + c.x + CUBE_FIELD_RIM);
    float sum_m = 0;
    for (int line = 0; line < 4; line++) {
        const int step = line ? pitch + line - 2 : 1;
        sum_m += fabsf(emerged_m(*here, a->sea_m) -
                       0.5f * (emerged_m(here[-step], a->sea_m) + emerged_m(here[step], a->sea_m)));
    }
    const float shrinking = (float)cube_shrinking(cube_cell_direction(side, c.x, c.y));
    const float rough = 0.25f * sum_m / (a->most_rough_m * shrinking);
    a->cells[c.i] = math_pow(clampf(rough, 1e-6f, 2), RUGGED_EXPONENT);
}

SCATTER_KERNEL(band_import, 120) {
    const Sites *sites = &a->sites;
    const Vec3d up = site_direction(sites, i);
    const float cell_m = (float)(2 * a->radius_m / a->levels[0].side * cube_shrinking(up));
    const float level =
        clampf(math_log2(sites->blur_m[i] / cell_m) - LEVEL_SLACK, 0, (float)(a->level_count - 1));
    const int finer = (int)level;
    double value = cube_field_at(a->levels[finer], up, true).value;
    if (level > (float)finer) {
        value =
            mixd(value, cube_field_at(a->levels[finer + 1], up, true).value, (double)level - finer);
    }
    const double height_m = fmad(value, a->scale, a->offset_m);
    sites->shape[SHAPE_HEIGHT][i] = height_m;
    sites->shape[SHAPE_WATER][i] = a->water_m;
    sites->shape[SHAPE_RUGGED][i] = mind(cube_field_at(a->rugged, up, false).value, 1);
    sites->shape[SHAPE_CRUST][i] = smoothstepd(-ABYSS_M, -SHELF_M, height_m - a->shore_m);
}
