/* height = mix(the parent's patch, the cubic surface + its sculpture, the pane's weight).
 * Lakes are level in it, and streams lie in beds. */
#include "render/ground/tiers_kernel.h"

#include "device/dialect.h"
#include "render/ground/sculpt.h"

enum { SOUNDING_STEPS = 256 };

#define NEAR_MISS_IN_FRAMES 8.0f /* a ray that misses by 1/8 of the frame counts twice as deep */
#define BLUR_IN_CELLS 1.1f
#define SINK_SLOPE 0.1f
#define HEADROOM_SLOPE 0.7f

RAGGED_KERNEL(tiers_sound, 5000) {
    const Camera *camera = &a->camera;
    const Ray ray = camera_ray(camera, (float)(c.x * camera->width) / (SOUNDING_COLUMNS - 1),
                               (float)(c.y * camera->height) / (SOUNDING_ROWS - 1));
    const float frame = minf(camera->pixel * (float)maxi(camera->width, camera->height), 1);
    const float growth = math_pow(a->farthest_m / a->nearest_m, 1.0f / SOUNDING_STEPS);
    float depth_m = a->farthest_m;
    float distance_m = a->nearest_m;
    float before_m = 0;
    for (int n = 0; n < SOUNDING_STEPS && distance_m < growth * depth_m; n++) {
        const Vec3 at_m = march_map_ray(&a->field, ray, distance_m).origin_m;
        const float ground_m =
            heightfield_height(&a->field, heightfield_spot(&a->field, at_m.x, at_m.y));
        const float gap_m = at_m.z - maxf(ground_m, grid_sea_m(a->field.grid));
        const float crossed = gap_m < 0 && before_m > 0 ? gap_m / (gap_m - before_m) : 0;
        depth_m = minf(depth_m, mix(distance_m, distance_m / growth, crossed) +
                                    maxf(gap_m, 0) * NEAR_MISS_IN_FRAMES / frame);
        before_m = gap_m;
        distance_m *= growth;
    }
    a->depths_m[c.i] = depth_m;
}

KERNEL_FUNCTION float fine_height_m(const Ground *ground, Vec3 at_m, Spot spot, float blur_m,
                                    int is_plain) {
    const Heightfield *field = &ground->field;
    const float cell_m = ground->palette.cell_m;
    const Lie lie = heightfield_lie(field, spot);
    const Lake lake = lake_at(&ground->waters, field->grid, spot);
    at_m.z = lie.height_m;
    float height_m = lie.height_m - lake.sag_m;
    if (is_plain) {
        return height_m;
    }
    const Stream stream = stream_at(&ground->waters, field->grid, spot);
    const float dry = waters_dry(lake, stream, cell_m);
    if (stream.ashore_m < STREAM_FAR_M && lake.depth_m < 0) {
        const Spot middle =
            heightfield_spot(field, at_m.x + stream.east_m, at_m.y + stream.north_m);
        const float level_m = heightfield_lie(field, middle).height_m -
                              0.3f * minf(stream.half_width_m, ground->unit_m);
        height_m = mix(height_m, level_m,
                       smoothstep(stream_bank_m(stream, cell_m), 0, stream.ashore_m) *
                           saturate(-0.5f * lake.depth_m));
    }
    if (dry > 0) {
        const GroundPoint point = ground_point(ground, at_m, spot, lie, blur_m);
        const Pin pin = pin_new(at_m, vec3_all(0), ground->unit_m);
        const float steep = minf(length2(0.8f * length2(lie.rise_east, lie.rise_north), 1), 4);
        Sculpt sculpt;
        sculpt_at(&sculpt, ground, &point, pin, makeup_at(&ground->palette, &point, dry),
                  steep * blur_m);
        height_m += sculpt.height_m;
    }
    return height_m;
}

SCATTER_KERNEL(tiers_stand, 300) {
    const Ground *ground = &a->ground;
    const Spot spot = heightfield_spot(&ground->field, ground->viewer_m.x, ground->viewer_m.y);
    a->heights_m[i] = heightfield_height(&ground->field, spot);
    a->heights_m[i + 1] =
        fine_height_m(ground, ground->viewer_m, spot, 0.5f * ground->unit_m, a->is_plain);
}

RAGGED_KERNEL(tiers_fill, 150) {
    const Ground *ground = &a->ground;
    const Vec3 corner_m = grid_place(ground->field.grid, 0, 0, 0);
    const Vec3 at_m = vec3(fmaf((float)(a->first_x + c.x), a->cell_x_m, corner_m.x),
                           fmaf((float)(a->first_y + c.y), -a->cell_y_m, corner_m.y), 0);
    const float weight = pane_weight(&a->pane, at_m.x, at_m.y);
    const float coarse_m =
        heightfield_height(&a->parent, heightfield_spot(&a->parent, at_m.x, at_m.y));
    if (weight <= 0) {
        a->heights[c.i] = coarse_m;
        return;
    }
    const Spot spot = heightfield_spot(&ground->field, at_m.x, at_m.y);
    const float fine_m = fine_height_m(ground, at_m, spot,
                                       BLUR_IN_CELLS * maxf(a->cell_x_m, a->cell_y_m), a->is_plain);

    /* The viewer stands in a shallow dip if it must. No corner of its patch passes the headroom. */
    const float away_m = length2(at_m.x - ground->viewer_m.x, at_m.y - ground->viewer_m.y);
    const float dip_m = a->sink_m * smoothstep(a->sink_m / SINK_SLOPE + ground->unit_m, 0, away_m);
    const float ceiling_m = heightfield_height(&ground->field, spot) + a->headroom_m +
                            HEADROOM_SLOPE * maxf(away_m - length2(a->cell_x_m, a->cell_y_m), 0);
    a->heights[c.i] = mix(coarse_m, minf(fine_m - dip_m, ceiling_m), weight);
}
