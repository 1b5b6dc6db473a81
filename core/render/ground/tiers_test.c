/* Laws of the finer ground near a camera. */
#include "render/ground/tiers_build.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "render/ground/landmass.h"
#include "render/ground/legs.h"
#include "render/scene_fixture.h"

enum { PICTURE_SIDE = 96 };

static const Grid GRID = {65, 57, 16, 20, .edges = EDGES_OPEN};
static const float PLANET_M = 2e5f;

static float crags(float east_m, float north_m) {
    return 0.25f * test_mountains(9 * east_m, 9 * north_m);
}

typedef struct {
    float east_m, north_m, above_m;
    float heading, pitch, fov;
} Outlook;

static const Outlook USUAL = {31, -47, 2, 0.6f, -0.2f, 0.9f};

typedef struct {
    Tiers tiers; /* on the host */
    Camera camera;
    float eye_m;
} Sight;

static Sight sight_from(Outlook outlook) {
    Device *device = test_device_open(2 << 20);
    const Terrain terrain = test_landform(device, GRID, crags);
    const Colors colors = test_colors("{'natural': false}");
    Ground ground = landmass_new(device, &terrain, &colors).ground;
    ground.field.radius_m = PLANET_M;
    Heightfield whole = test_heightfield_copy(device, ground.field);
    const float ground_m =
        heightfield_height(&whole, heightfield_spot(&whole, outlook.east_m, outlook.north_m));
    test_heightfield_free(&whole);
    ground.viewer_m = vec3(outlook.east_m, outlook.north_m, ground_m + outlook.above_m);
    Sight sight = {.camera = camera_new(globe_place(PLANET_M, ground.viewer_m), outlook.heading,
                                        outlook.pitch, outlook.fov, PICTURE_SIDE, PICTURE_SIDE / 2),
                   .eye_m = ground.viewer_m.z};
    sight.tiers = tiers_build(device, &ground, &sight.camera, false);
    for (int tier = 0; tier <= sight.tiers.finest; tier++) {
        sight.tiers.fields[tier] = test_heightfield_copy(device, sight.tiers.fields[tier]);
    }
    test_device_close(device);
    return sight;
}

static void sight_free(Sight *sight) {
    for (int tier = 0; tier <= sight->tiers.finest; tier++) {
        test_heightfield_free(&sight->tiers.fields[tier]);
    }
}

static float height_in(const Heightfield *field, float east_m, float north_m) {
    return heightfield_height(field, heightfield_spot(field, east_m, north_m));
}

static float height_at(const void *tiers, float east_m, float north_m) {
    return height_in(tiers_field(tiers, east_m, north_m), east_m, north_m);
}

static float draw(int n, int k) {
    return 2 * hash_unit(hash2(3, n, k)) - 1;
}

static void hits_through_the_tiers_equal_brute_force(void **state) {
    (void)state;
    Sight sight = sight_from(USUAL);
    assert_between(sight.tiers.finest, 5, TIERS_MOST);
    int hits = 0;
    for (int n = 0; n < 300; n++) {
        /* Half start at the camera, and half outside, looking in. */
        Ray ray = {sight.camera.position_m, vec3_bearing(4 * draw(n, 0), 0.5f * draw(n, 1) - 0.1f)};
        ray.origin_m = ray_at(ray, n % 2 ? 0 : -150);
        hits += test_hit_is_first(height_at, &sight.tiers, PLANET_M, ray,
                                  tiers_hit(&sight.tiers, ray, 0, 500), 500, 0.01f);
    }
    assert_between(hits, 100, 290);
    sight_free(&sight);
}

static void shadows_fall_where_the_tiers_block_a_ray(void **state) {
    (void)state;
    Sight sight = sight_from(USUAL);
    int lit = 0;
    int only_by_tiers = 0;
    for (int n = 0; n < 3000; n++) {
        Vec3 at_m = vec3(USUAL.east_m + 30 * draw(n, 0), USUAL.north_m + 30 * draw(n, 1), 0);
        at_m.z = height_at(&sight.tiers, at_m.x, at_m.y) + 0.02f;
        const Ray ray = {globe_place(PLANET_M, at_m), vec3_bearing((float)n, 0.5f)};
        const bool escapes = tiers_hit(&sight.tiers, ray, 0, 1e4f) >= MARCH_MISS;
        const float light =
            tiers_sunlight(&sight.tiers, cone_new(ray.origin_m, ray.direction, 0.005f, 0.01f));
        assert_between(light, escapes ? 0.4 : 0, escapes ? 1 : 0.6);
        lit += escapes;
        only_by_tiers += !escapes && march_hit(sight.tiers.fields, ray, 0, 1e4f, 0) >= MARCH_MISS;
    }
    assert_between(lit, 500, 2500);
    assert_between(only_by_tiers, 20, 3000);
    sight_free(&sight);
}

static void a_tier_meets_its_parent_at_its_border_and_differs_within(void **state) {
    (void)state;
    Sight sight = sight_from(USUAL);
    for (int tier = 1; tier <= sight.tiers.finest; tier++) {
        const Heightfield *field = &sight.tiers.fields[tier];
        const Vec3 corner_m = grid_place(field->grid, 0, 0, 0);
        float within_m = 0;
        for (int n = 0; n < 400; n++) {
            const float edge = n & 1 ? 1 : -1;
            const float x_m = corner_m.x * (n & 2 ? edge : draw(n, 0));
            const float y_m = corner_m.y * (n & 2 ? draw(n, 0) : edge);
            for (int inside = 0; inside < 2; inside++) {
                const float east_m = field->east_m + (inside ? 0.5f : 1) * x_m;
                const float north_m = field->north_m + (inside ? 0.5f : 1) * y_m;
                const float step_m = fabsf(height_in(field, east_m, north_m) -
                                           height_in(field - 1, east_m, north_m));
                assert_between(step_m, 0, inside ? 40 : 1e-3);
                within_m = maxf(within_m, step_m);
            }
        }
        assert_between(within_m, tier < sight.tiers.finest ? 0.01f * field->grid.cell_x_m : 0, 40);
    }
    sight_free(&sight);
}

/* Over this flight the finer tiers snap to new samples, and one of them goes. No step stands
 * out from those before and after it by a tenth of a pixel. */
static void the_ground_changes_smoothly_as_the_camera_flies(void **state) {
    (void)state;
    enum { POINTS = 500, FRAMES = 160 };
    static float heights[FRAMES][POINTS]; /* in pixels */
    int finest[2] = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        Outlook outlook = USUAL;
        outlook.east_m += 0.04f * (float)frame;
        outlook.above_m = 12 + 0.125f * (float)frame;
        Sight sight = sight_from(outlook);
        finest[frame > 0] = sight.tiers.finest;
        for (int n = 0; n < POINTS; n++) {
            const Vec3 aside_m = vec3(80 * draw(n, 0), 80 * draw(n, 1), 0);
            const float pixel_m = sight.camera.pixel * length2(vec3_length(aside_m), 12);
            heights[frame][n] =
                height_at(&sight.tiers, USUAL.east_m + aside_m.x, USUAL.north_m + aside_m.y) /
                pixel_m;
        }
        sight_free(&sight);
    }
    for (int frame = 3; frame < FRAMES; frame++) {
        for (int n = 0; n < POINTS; n++) {
            const float before = fabsf(heights[frame - 2][n] - heights[frame - 3][n]);
            const float after = fabsf(heights[frame][n] - heights[frame - 1][n]);
            assert_between(fabsf(heights[frame - 1][n] - heights[frame - 2][n]), 0,
                           maxf(before, after) + 0.1f);
        }
    }
    assert_true(finest[1] < finest[0]);
}

static void the_camera_stays_above_the_ground(void **state) {
    (void)state;
    int hemmed_in = 0;
    for (int n = 0; n < 24; n++) {
        const Outlook outlook = {400 * draw(n, 0), 400 * draw(n, 1), 2, (float)n, -0.3f, 0.9f};
        Sight sight = sight_from(outlook);
        const float room_m = sight.eye_m - height_at(&sight.tiers, outlook.east_m, outlook.north_m);
        assert_between(room_m, 0.79, 40);
        hemmed_in += room_m < 1.9f;
        sight_free(&sight);
    }
    assert_between(hemmed_in, 3, 24);
}

static void a_far_view_has_no_tiers_unless_it_is_narrow(void **state) {
    (void)state;
    Sight wide = sight_from((Outlook){0, -3000, 3000, 0, -MATH_PI / 4, 0.9f});
    Sight narrow = sight_from((Outlook){0, -3000, 3000, 0, -MATH_PI / 4, 0.01f});
    assert_int_equal(wide.tiers.finest, 0);
    const Ray ray = {narrow.camera.position_m, narrow.camera.forward};
    const float distance_m = tiers_hit(&narrow.tiers, ray, 0, 1e4f);
    const Vec3 at_m = ray_at(ray, distance_m);
    const float cell_m = tiers_field(&narrow.tiers, at_m.x, at_m.y)->grid.cell_x_m;
    assert_between(cell_m / (narrow.camera.pixel * distance_m), 1, 10);
    sight_free(&wide);
    sight_free(&narrow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_through_the_tiers_equal_brute_force),
        cmocka_unit_test(shadows_fall_where_the_tiers_block_a_ray),
        cmocka_unit_test(a_tier_meets_its_parent_at_its_border_and_differs_within),
        cmocka_unit_test(the_ground_changes_smoothly_as_the_camera_flies),
        cmocka_unit_test(the_camera_stays_above_the_ground),
        cmocka_unit_test(a_far_view_has_no_tiers_unless_it_is_narrow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
