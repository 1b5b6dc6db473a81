/* Chooses a figurine's level of detail. */
#include "render/raster/detail.h"

static const double STRAY_PIXELS = 0.4;
static const double THINNEST_PIXELS = 0.8;
/* Under this, triangles might all fall between samples, so a pixel is drawn at their middle too. */
static const double SURE_PIXELS = 4;
static const double LONGEST_CORD = 1e18;

Detail detail_of(const StockModel *model, const Figurine *figurine, const Viewport *viewport,
                 int most_triangles) {
    Detail detail = {.level = -1};
    if (!model->level_count) {
        return detail;
    }
    const Vec3d half = model->half;
    const Vec3d middle = figurine_place(figurine, model->middle);
    const double reach = figurine->scale * vec3d_length(half);
    /* In the model's own units. */
    const double pixel =
        viewport_pixel(viewport, maxd(vec3d_length(middle) - reach, 0)) / figurine->scale;
    const double longest = maxd(maxd(half.x, half.y), half.z);
    const double thickness = maxd(mind(half.x, half.y), mind(maxd(half.x, half.y), half.z));
    int level = 0;
    while (level < model->level_count &&
           (model->levels[level].triangle_count > most_triangles ||
            (level + 1 < model->level_count &&
             (double)model->levels[level + 1].error <= STRAY_PIXELS * pixel))) {
        level++;
    }
    const bool is_cord = level == model->level_count || 2 * thickness < THINNEST_PIXELS * pixel;
    detail.level = is_cord ? -1 : level;
    if (is_cord || 2 * longest < SURE_PIXELS * pixel) {
        const Vec3d axis = half.x == longest   ? figurine->axes.x
                           : half.y == longest ? figurine->axes.y
                                               : figurine->axes.z;
        const double length =
            is_cord ? mind((longest - thickness) * figurine->scale, LONGEST_CORD) : 0;
        const double radius = is_cord ? mind(thickness * figurine->scale, LONGEST_CORD) : 0;
        detail.stand_in = (Cord){.from = vec3d_narrowed(vec3d_step(middle, axis, -length)),
                                 .to = vec3d_narrowed(vec3d_step(middle, axis, length)),
                                 .color = vec3_mul(model->color, figurine->tint),
                                 .radius = maxf((float)radius, 1e-30f),
                                 .object = figurine->object};
    }
    return detail;
}
