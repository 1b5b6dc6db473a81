/* The march against brute force, and its shadows against geometry. */
#include "render/ground/march.h"

#include "base/array.h"
#include "base/test.h"
#include "math/hash.h"
#include "render/ground/march_gang.h"
#include "render/scene_fixture.h"

enum { RAYS = 600, REACH_M = 400 };

static float spikes(float east_m, float north_m) {
    const float chance = hash_unit(hash2(5, (int)(east_m * 16), (int)(north_m * 16)));
    return 60 * chance * chance * chance * chance - 20;
}

/* A sample of the endless surface. */
static double sample(const Heightfield *field, int x, int y) {
    const int sizes[] = {field->grid.width, field->grid.height};
    int at[] = {x, y};
    for (int k = 0; k < 2; k++) {
        const int period = field->grid.edges == EDGES_WRAP ? sizes[k] : maxi(2 * sizes[k] - 2, 1);
        at[k] = (at[k] % period + period) % period;
        at[k] = at[k] < sizes[k] ? at[k] : period - at[k];
    }
    return (double)field->heights[at[1] * sizes[0] + at[0]];
}

typedef struct {
    double from[3], along[3]; /* in cells, cells and metres */
} GridRay;

static double gap_at(const Heightfield *field, const GridRay *ray, int x, int y, double t) {
    const double u = ray->from[0] + t * ray->along[0] - x;
    const double v = ray->from[1] + t * ray->along[1] - y;
    return ray->from[2] + t * ray->along[2] -
           (1 - v) * ((1 - u) * sample(field, x, y) + u * sample(field, x + 1, y)) -
           v * ((1 - u) * sample(field, x, y + 1) + u * sample(field, x + 1, y + 1));
}

/* Finds the gap's lowest point over the patch from three values, and bisects up to it. */
static double patch_hit(const Heightfield *field, const GridRay *ray, int x, int y) {
    double enter = 0;
    double leave = REACH_M;
    for (int k = 0; k < 2; k++) {
        const double pace = ray->along[k] == 0 ? 1e-30 : ray->along[k];
        const double offset = (k ? y : x) - ray->from[k];
        enter = fmax(enter, fmin(offset / pace, (offset + 1) / pace));
        leave = fmin(leave, fmax(offset / pace, (offset + 1) / pace));
    }
    if (enter >= leave) {
        return (double)MARCH_MISS;
    }
    const double first = gap_at(field, ray, x, y, enter);
    const double last = gap_at(field, ray, x, y, leave);
    const double bow = first + last - 2 * gap_at(field, ray, x, y, (enter + leave) / 2);
    const double lowest = bow > 1e-9 ? fmin(fmax(0.5 + (first - last) / (4 * bow), 0), 1) : 1;
    leave = enter + lowest * (leave - enter);
    if (first <= 0 || gap_at(field, ray, x, y, leave) > 0) {
        return first <= 0 ? enter : (double)MARCH_MISS;
    }
    for (int n = 0; n < 40; n++) {
        const double middle = (enter + leave) / 2;
        *(gap_at(field, ray, x, y, middle) > 0 ? &enter : &leave) = middle;
    }
    return enter;
}

static double brute_hit(const Heightfield *field, Ray ray) {
    const Grid grid = field->grid;
    const GridRay on_grid = {{0.5 * (grid.width - 1) + (double)(ray.origin_m.x / grid.cell_x_m),
                              0.5 * (grid.height - 1) - (double)(ray.origin_m.y / grid.cell_y_m),
                              (double)ray.origin_m.z},
                             {(double)(ray.direction.x / grid.cell_x_m),
                              (double)(-ray.direction.y / grid.cell_y_m), (double)ray.direction.z}};
    int first[2];
    int last[2];
    for (int k = 0; k < 2; k++) {
        first[k] = (int)floor(on_grid.from[k] + fmin(REACH_M * on_grid.along[k], 0)) - 1;
        last[k] = (int)floor(on_grid.from[k] + fmax(REACH_M * on_grid.along[k], 0)) + 1;
    }
    double nearest = (double)MARCH_MISS;
    for (int y = first[1]; y <= last[1]; y++) {
        for (int x = first[0]; x <= last[0]; x++) {
            nearest = fmin(nearest, patch_hit(field, &on_grid, x, y));
        }
    }
    return nearest;
}

/* From over the map and beyond it. Some run along an axis, some of those along a line of samples.
 */
static Ray seeded_ray(int n) {
    float draw[6];
    for (int k = 0; k < 6; k++) {
        draw[k] = 2 * hash_unit(hash2(9, n, k)) - 1;
    }
    const Vec3 origin_m = {n % 16 == 1 ? 0 : 500 * draw[0], n % 16 == 2 ? 0 : 500 * draw[1],
                           25 + 40 * draw[2]};
    const Vec3 direction = {n % 8 == 1 || n % 8 == 3 ? 0 : draw[3],
                            n % 8 == 2 || n % 8 == 3 ? 0 : draw[4],
                            n % 8 == 4 ? 0 : 0.2f * draw[5] - 0.08f};
    return (Ray){origin_m, vec3_unit(direction)};
}

static void march_equals_brute_force(void **state) {
    (void)state;
    const Grid grids[] = {
        {33, 33, 8, 8, .edges = EDGES_OPEN},  {51, 22, 6, 11, .edges = EDGES_CLOSED},
        {19, 28, 9, 7, .edges = EDGES_WRAP},  {2, 41, 10, 10, .edges = EDGES_OPEN},
        {23, 1, 10, 10, .edges = EDGES_OPEN}, {1, 1, 10, 10, .edges = EDGES_WRAP}};
    for (int g = 0; g < (int)COUNT_OF(grids); g++) {
        Heightfield field = test_heightfield(grids[g], spikes);
        int hits = 0;
        for (int n = 0; n < RAYS; n++) {
            const Ray ray = seeded_ray(n);
            const double expected = brute_hit(&field, ray);
            assert_between(march_hit(&field, ray, 0, REACH_M, n % 7), expected - 0.02,
                           expected + 0.02);
            hits += expected > 0 && expected < REACH_M;
        }
        assert_between(hits, 0.25 * RAYS, 0.9 * RAYS);
        test_heightfield_free(&field);
    }
}

static float height_at(const void *field, float east_m, float north_m) {
    return heightfield_height(field, heightfield_spot(field, east_m, north_m));
}

/* The rays run for 40 km, over which the Earth falls away by 125 m. */
static void march_equals_brute_force_on_a_round_planet(void **state) {
    (void)state;
    const float reach_m = 4e4f;
    Heightfield field =
        test_heightfield((Grid){70, 50, 200, 240, .edges = EDGES_OPEN}, test_mountains);
    const Heightfield flat = field;
    field.radius_m = 6.36e6f;
    int hits = 0;
    int moved = 0;
    for (int n = 0; n < RAYS / 2; n++) {
        const float chance = hash_unit(hash1(4, n));
        const Ray ray = {
            vec3(20 * seeded_ray(n).origin_m.x, 20 * seeded_ray(n).origin_m.y, field.high_m + 100),
            vec3_bearing((float)n, -0.06f * chance)};
        const float hit_m = march_hit(&field, ray, 0, reach_m, n % 7);
        hits += test_hit_is_first(height_at, &field, field.radius_m, ray, hit_m, reach_m, 0.3f);
        moved += fabsf(hit_m - march_hit(&flat, ray, 0, reach_m, 0)) > 20;
    }
    assert_between(hits, 0.2 * RAYS, 0.48 * RAYS);
    assert_between(moved, 0.5 * hits, RAYS);
    test_heightfield_free(&field);
}

enum { WALL_M = 100 };

static float wall(float east_m, float north_m) {
    (void)north_m;
    return fabsf(east_m) < 1 ? WALL_M : 0;
}

/* How far west of the wall the sunlight first reaches a share. */
static float shadow_reach_m(const Heightfield *field, float elevation, float radius, float share) {
    const float blur_m = 0.01f;
    float dark_m = 5;
    float lit_m = 1000;
    for (int n = 0; n < 20; n++) {
        const float middle_m = (dark_m + lit_m) / 2;
        const float light = march_sunlight(field, vec3(-middle_m, 3, blur_m),
                                           vec3_bearing(MATH_PI / 2, elevation), radius, blur_m);
        *(light < share ? &dark_m : &lit_m) = middle_m;
    }
    return dark_m;
}

static void a_wall_casts_the_shadow_that_geometry_gives(void **state) {
    (void)state;
    const float radius = 0.01f;
    Heightfield field = test_heightfield((Grid){1025, 9, 4, 4, .edges = EDGES_OPEN}, wall);
    float last_penumbra_m = 0;
    for (int degrees = 60; degrees >= 10; degrees -= 10) {
        const float elevation = (float)degrees * RADIANS_PER_DEGREE;
        const float umbra_m = shadow_reach_m(&field, elevation, radius, 1e-4f);
        const float middle_m = shadow_reach_m(&field, elevation, radius, 0.5f);
        const float end_m = shadow_reach_m(&field, elevation, radius, 1 - 1e-4f);
        assert_between(middle_m * tanf(elevation) / WALL_M, 0.999, 1.001);
        assert_between(umbra_m * tanf(elevation + radius) / WALL_M, 0.998, 1.002);
        assert_between(end_m * tanf(elevation - radius) / WALL_M, 0.998, 1.002);
        assert_true(end_m - umbra_m > last_penumbra_m);
        last_penumbra_m = end_m - umbra_m;
    }
    test_heightfield_free(&field);
}

/* Outside the penumbra, the sun is seen exactly where a camera's ray towards it escapes. */
static void shadows_fall_where_the_camera_is_blocked(void **state) {
    (void)state;
    Heightfield field =
        test_heightfield((Grid){90, 70, 80, 100, .edges = EDGES_OPEN}, test_mountains);
    int counts[2] = {0};
    for (int n = 0; n < 4000; n++) {
        Ray ray = {vec3_scale(seeded_ray(n).origin_m, 9), vec3_bearing((float)n, 0.3f)};
        const Spot spot = heightfield_spot(&field, ray.origin_m.x, ray.origin_m.y);
        ray.origin_m.z = heightfield_height(&field, spot) + 0.1f;
        const float light = march_sunlight(&field, ray.origin_m, ray.direction, 0.005f, 0.1f);
        const bool escapes = march_hit(&field, ray, 0, 1e5f, 0) >= MARCH_MISS;
        assert_between(light, escapes ? 0.45 : 0, escapes ? 1 : 0.55);
        counts[escapes]++;
    }
    assert_between(counts[0], 800, 3200);
    test_heightfield_free(&field);
}

static float dome(float east_m, float north_m) {
    return -(east_m * east_m + north_m * north_m) / 400;
}

/* Patches that lean away from the sun must not darken where the smooth surface faces it. */
static void a_coarse_dome_has_no_facets_at_its_terminator(void **state) {
    (void)state;
    Heightfield field = test_heightfield((Grid){21, 21, 20, 20, .edges = EDGES_OPEN}, dome);
    const Vec3 sun = vec3_bearing(1, 0.4f);
    for (int n = 0; n < 4000; n++) {
        Vec3 at_m = vec3_scale(seeded_ray(n).origin_m, 0.25f);
        const Spot spot = heightfield_spot(&field, at_m.x, at_m.y);
        const Lie lie = heightfield_lie(&field, spot);
        assert_between(lie.rise_east + at_m.x / 200, -1e-4, 1e-4);
        assert_between(lie.rise_north + at_m.y / 200, -1e-4, 1e-4);
        const float blur_m = march_blur_m(&field, lie);
        at_m.z = heightfield_height(&field, spot) + blur_m;
        if (vec3_dot(vec3(-lie.rise_east, -lie.rise_north, 1), sun) > 0.05f) {
            assert_between(march_sunlight(&field, at_m, sun, 0.005f, blur_m), 0.9, 1);
        }
    }
    test_heightfield_free(&field);
}

/* Returns how many steps the gang took for its rays. */
static int gang_compare(const Heightfield *field, int first, int count) {
    March seeking[GANG];
    March skimming[GANG];
    Skimming skimmings[GANG];
    float hits_m[GANG];
    float horizons[GANG];
    for (int k = 0; k < count; k++) {
        const Ray ray = seeded_ray(first + k);
        const Cone cone = cone_new(ray.origin_m, ray.direction, 0.05f, 2);
        seeking[k] = march_towards(field, ray, (Stretch){0, REACH_M}, 0, k % 8);
        skimming[k] = march_begin(field, ray, 0, REACH_M, k % 3);
        skimmings[k] = skimming_begin(&cone, &skimming[k]);
        hits_m[k] = march_to_hit(field, seeking[k]);
        horizons[k] = skimming_finish(skimmings[k], field, skimming[k]);
    }
    marches_approach(field, seeking, count);
    marches_skim(field, skimming, skimmings, count);
    int steps = 0;
    for (int k = 0; k < count; k++) {
        assert_int_equal(float_bits(march_to_hit(field, seeking[k])), float_bits(hits_m[k]));
        assert_int_equal(float_bits(skimming_finish(skimmings[k], field, skimming[k])),
                         float_bits(horizons[k]));
        steps += seeking[k].steps + skimming[k].steps;
    }
    return steps;
}

static void rays_in_a_gang_end_as_they_would_alone(void **state) {
    (void)state;
    const Grid grids[] = {{51, 22, 6, 11, .edges = EDGES_OPEN},
                          {19, 28, 9, 7, .edges = EDGES_WRAP},
                          {23, 1, 10, 10, .edges = EDGES_OPEN}};
    const int counts[] = {GANG, GANG - 1, 33, 16, 5, 2, 1, 0};
    for (int g = 0; g < COUNT_OF(grids); g++) {
        Heightfield field = test_heightfield(grids[g], spikes);
        int steps = 0;
        for (int n = 0; n < COUNT_OF(counts); n++) {
            steps += gang_compare(&field, n * GANG, counts[n]);
        }
        assert_true(steps > 10 * GANG);
        test_heightfield_free(&field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(march_equals_brute_force),
        cmocka_unit_test(march_equals_brute_force_on_a_round_planet),
        cmocka_unit_test(rays_in_a_gang_end_as_they_would_alone),
        cmocka_unit_test(a_wall_casts_the_shadow_that_geometry_gives),
        cmocka_unit_test(shadows_fall_where_the_camera_is_blocked),
        cmocka_unit_test(a_coarse_dome_has_no_facets_at_its_terminator)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
