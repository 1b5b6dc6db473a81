/* Pictures of planets: their light, and that they move smoothly. */
#include "base/test.h"
#include "render/orb/foliage.h"
#include "render/orb/orb_fixture.h"

#define EARTH_SIZED "'kind': 'planet', 'radius_m': 6371000, "
#define HILLS                                                                                      \
    "'layers': [{ 'type': 'noise', 'feature_m': 20000, 'height_m': 1200, 'gain': 0.49, "           \
    "'finest_m': 0.05 }], "
#define OCEAN                                                                                      \
    "'pressure_pa': 101325, 'layers': [{ 'type': 'noise', 'finest_m': 1e6, 'offset_m': -6000 }, "  \
    "{ 'type': 'sea', 'level_m': 0 }], "

static const Frame SMALL = {.width = 64, .height = 36, .samples = 1};
static const Frame SQUARE = {.width = 96, .height = 96, .samples = 1};

/* A float would hold this camera to half a metre. */
static void moving_by_a_millimetre_moves_the_picture_smoothly(void **state) {
    (void)state;
    enum { STEPS = 4 };
    const double latitude_deg = 51.3;
    const double millimetre_deg = 1e-3 / 6371e3 / PRECISE_DEGREE;
    TestFilm *film = test_film_new(
        SMALL,
        "{" EARTH_SIZED HILLS "'scene': { 'camera': { 'longitude_deg': 171, 'height_m': 2, "
        "'heading_deg': 90, 'pitch_deg': -30 }, 'film': { 'ev100': 13 }, 'keyframes': ["
        "{ 'frame': 0, 'ease': 'linear', 'camera': { 'latitude_deg': %.15f } },"
        "{ 'frame': %d, 'camera': { 'latitude_deg': %.15f } }] } }",
        latitude_deg, STEPS, latitude_deg + STEPS * millimetre_deg);
    const TestView first = test_film_shoot(film, 0);
    double one = 0;
    for (int step = 1; step <= STEPS; step++) {
        const TestView view = test_film_shoot(film, step);
        const double apart = test_views_apart(first, view);
        one = step == 1 ? apart : one;
        assert_between(apart / step, 0.9 * one, 1.1 * one);
        test_view_free(view);
    }
    assert_between(one, 1e-5, 2e-3);
    test_view_free(first);
    test_film_free(film);
}

static int levels_at(TestFilm *film, int frame) {
    Orb *orb = &film->production.orb;
    const Shot shot = sequence_shot(film->production.sequence, frame);
    focus_choose(&(Focus){&shot.stance, &shot.camera, orb->tree.radius_m, orb->bounds.floor_m,
                          orb->bounds.top_m, orb->cell_in_pixels},
                 &orb->list);
    return orb->list.level_count;
}

/* A frame of that stretch after which a finer level comes in. */
static int level_comes_after(TestFilm *film, int first, int last) {
    const int levels = levels_at(film, first);
    assert_true(levels_at(film, last) > levels);
    while (last - first > 1) {
        const int middle = (first + last) / 2;
        *(levels_at(film, middle) > levels ? &last : &first) = middle;
    }
    return first;
}

/* The frames are so many that the camera's own motion is slight. A tile that came in whole would
 * change the picture far more than that. */
static void a_descent_has_no_pop(void **state) {
    (void)state;
    enum { LENGTH = 40000, STRETCHES = 7 };
    TestFilm *film = test_film_new(
        SMALL,
        "{" EARTH_SIZED "'layers': [{ 'type': 'noise', 'feature_m': 6e5, 'height_m': 6e4, "
        "'finest_m': 0.05 }], 'scene': { 'path': 'descent', 'length': %d, 'film': { 'ev100': 13 }, "
        "'camera': { 'latitude_deg': 35, 'pitch_deg': -90 } } }",
        LENGTH);
    const Stance first = sequence_shot(film->production.sequence, 0).stance;
    const Stance last = sequence_shot(film->production.sequence, LENGTH - 1).stance;
    assert_between(first.eye_m - first.ground_m, 29.9e6, 30.1e6);
    assert_between(last.eye_m - last.ground_m, 1.999, 2.001);
    for (int n = 0; n < STRETCHES; n++) {
        const int frame =
            level_comes_after(film, n * LENGTH / STRETCHES + 1, (n + 1) * LENGTH / STRETCHES - 1);
        TestView views[3];
        for (int k = 0; k < 3; k++) {
            views[k] = test_film_shoot(film, frame - 1 + k);
        }
        assert_true(views[2].tiles > views[1].tiles);
        assert_between(test_views_apart(views[1], views[2]), 0,
                       1.5 * test_views_apart(views[0], views[1]));
        for (int k = 0; k < 3; k++) {
            test_view_free(views[k]);
        }
    }
    test_film_free(film);
}

/* The camera looks level, so that the ground under it is coarse. */
static void a_camera_among_trees_is_never_inside_one(void **state) {
    (void)state;
    enum { LENGTH = 5 };
    TestFilm *film = test_film_new(
        SMALL,
        "{" EARTH_SIZED
        "'pressure_pa': 101325, 'layers': [{ 'type': 'noise', 'height_m': 0, 'finest_m': 1e6, "
        "'offset_m': 100 }, { 'type': 'biomes', 'canopy_m': 30, 'patchiness': 0 }], 'scene': { "
        "'length': %d, "
        "'clouds': { 'cover': 0 }, 'camera': { 'latitude_deg': 35.26439, 'longitude_deg': 45, "
        "'pitch_deg': 0 }, "
        "'keyframes': [{ 'camera': { 'height_m': 26 } }, { 'camera': { 'height_m': 2 } }] } }",
        LENGTH);
    for (int frame = 0; frame < LENGTH; frame++) {
        const TestView view = test_film_shoot(film, frame);
        int trees_over_the_horizon = 0;
        for (int i = 0; i < view.count; i++) {
            assert_true(view.objects[i] == OBJECT_SKY ||
                        (i >= SMALL.width && view.depths_m[i] > 2));
            trees_over_the_horizon += 2 * i < view.count && view.objects[i] == OBJECT_GROUND;
        }
        assert_true(frame < LENGTH - 1 || trees_over_the_horizon > SMALL.width);
        test_view_free(view);
    }
    test_film_free(film);
}

/* Clay shows the trees' hulls. */
static TestView wood_view(const char *style, double fov_deg) {
    Frame frame = SMALL;
    Error error;
    assert_ok(style_parse(style, &frame.style, &error), error);
    TestFilm *film = test_film_new(
        frame,
        "{" EARTH_SIZED
        "'pressure_pa': 101325, 'layers': [{ 'type': 'noise', 'height_m': 0, 'finest_m': 1e6, "
        "'offset_m': 100 }, { 'type': 'biomes', 'patchiness': 0 }], 'scene': { "
        "'clouds': { 'cover': 0 }, 'camera': { 'latitude_deg': 45, 'longitude_deg': 45, "
        "'height_m': 300, 'pitch_deg': -35, 'fov_deg': %g } } }",
        fov_deg);
    const TestView view = test_film_shoot(film, 0);
    test_film_free(film);
    return view;
}

static void narrow_beams_pass_between_boughs_and_wide_ones_do_not(void **state) {
    (void)state;
    for (int is_near = 0; is_near < 2; is_near++) {
        const TestView hulls = wood_view("clay", is_near ? 2 : 40);
        const TestView boughs = wood_view("photo", is_near ? 2 : 40);
        int deeper = 0;
        for (int i = 0; i < hulls.count; i++) {
            assert_int_equal(boughs.objects[i], OBJECT_GROUND);
            assert_between(boughs.depths_m[i] - hulls.depths_m[i], 0, 40);
            deeper += boughs.depths_m[i] > hulls.depths_m[i] + 0.5f;
        }
        assert_between((double)deeper / hulls.count, is_near ? 0.3 : 0, is_near ? 0.95 : 0);
        test_view_free(hulls);
        test_view_free(boughs);
    }
}

static void foliage_varies_up_a_tree_and_keeps_its_mean(void **state) {
    (void)state;
    enum { COUNT = 4000 };
    const double radius_m = 6371e3;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < COUNT; i++) {
        const Vec3d at_m = vec3d_scale(vec3d(0.6, 0, 0.8), radius_m + 0.7 * i);
        const double shade = (double)foliage_at(at_m, radius_m, 20, 0.1f).shade;
        sum += shade;
        squares += (shade - 1) * (shade - 1);
        assert_true(foliage_at(at_m, radius_m, 20, 2).shade == 1);
        assert_true(foliage_at(at_m, radius_m, 0.3f, 0.1f).shade == 1);
    }
    assert_between(sum / COUNT, 0.95, 1.05);
    assert_between(sqrt(squares / COUNT), 0.3, 0.9);
}

static void the_least_body_is_whole_and_in_the_middle(void **state) {
    (void)state;
    TestFilm *film = test_film_new(SMALL, "{ 'kind': 'planet', 'radius_m': 10000, 'layers': [] }");
    const TestView view = test_film_shoot(film, 0);
    int halves[2] = {0, 0};
    for (int i = 0; i < view.count; i++) {
        halves[2 * i / view.count] += view.objects[i] == OBJECT_GROUND;
    }
    assert_between(halves[0], 370, 420);
    assert_between(halves[1] - halves[0], -20, 20);
    test_view_free(view);
    test_film_free(film);
}

/* Frees the film. */
static double first_two_frames_apart(TestFilm *film) {
    const TestView first = test_film_shoot(film, 0);
    const TestView second = test_film_shoot(film, 1);
    const double apart = test_views_apart(first, second);
    test_view_free(first);
    test_view_free(second);
    test_film_free(film);
    return apart;
}

/* The air is worked out in two ways, for a low camera and a high one. */
static void the_air_does_not_jump_with_height(void **state) {
    (void)state;
    TestFilm *film = test_film_new(
        SMALL, "{" EARTH_SIZED OCEAN "'scene': { 'clouds': { 'cover': 0 }, "
               "'water': { 'wind_m_s': 0 }, 'camera': { 'pitch_deg': -20 }, 'keyframes': ["
               "{ 'frame': 0, 'camera': { 'height_m': 11999 } },"
               "{ 'frame': 1, 'camera': { 'height_m': 12001 } }] } }");
    assert_between(first_two_frames_apart(film), 0, 0.003);
}

static void a_late_frame_alone_is_that_of_the_whole_run(void **state) {
    (void)state;
    enum { LENGTH = 5 };
    TestFilm *films[2];
    for (int i = 0; i < 2; i++) {
        films[i] = test_film_new(
            SMALL,
            "{" EARTH_SIZED
            "'layers': [{ 'type': 'noise', 'feature_m': 300, 'height_m': 30, 'finest_m': 30 }],"
            "'scene': { 'length': %d, 'camera': { 'height_m': 20 }, 'film': { 'ev100': 13 }, "
            "'keyframes': [{ 'camera': { 'longitude_deg': 0 } }, "
            "{ 'camera': { 'longitude_deg': 70 } }] } }",
            LENGTH);
    }
    for (int frame = 0; frame < LENGTH; frame++) {
        test_view_free(test_film_shoot(films[0], frame));
    }
    const TileCache *cache = &films[0]->production.orb.cache;
    assert_true(cache->made > cache->capacity);
    const TestView after = test_film_shoot(films[0], LENGTH - 2);
    const int64_t made = cache->made;
    const TestView again = test_film_shoot(films[0], LENGTH - 2);
    const TestView alone = test_film_shoot(films[1], LENGTH - 2);
    assert_int_equal(cache->made, made);
    assert_memory_equal(after.light, alone.light, sizeof(Vec3) * (size_t)alone.count);
    assert_memory_equal(again.light, alone.light, sizeof(Vec3) * (size_t)alone.count);
    test_view_free(after);
    test_view_free(again);
    test_view_free(alone);
    test_film_free(films[0]);
    test_film_free(films[1]);
}

static float luminance_at(TestView view, int x, int y) {
    return luminance_of(view.light[y * SQUARE.width + x]);
}

static double light_in_all(TestView view) {
    double sum = 0;
    for (int i = 0; i < view.count; i++) {
        sum += (double)luminance_of(view.light[i]);
    }
    return sum;
}

/* Lambert's law would give a limb half as bright, and a half moon 0.32 of the light. */
static void a_full_moon_is_flat_and_far_brighter_than_a_half(void **state) {
    (void)state;
    TestFilm *film = test_film_new(
        SQUARE,
        "{ 'kind': 'planet', 'layers': [], 'scene': { 'camera': { 'fov_deg': 2 }, 'film': { "
        "'ev100': 13 }, 'keyframes': [{ 'frame': 0, 'sun': { 'elevation_deg': 90 } }, { "
        "'frame': 1, 'sun': { 'elevation_deg': 0 } }] } }");
    const TestView full = test_film_shoot(film, 0);
    const TestView half = test_film_shoot(film, 1);
    assert_between(luminance_at(full, 48 + 37, 48) / luminance_at(full, 48, 48), 0.85, 1.05);
    assert_between(light_in_all(half) / light_in_all(full), 0.075, 0.105);
    test_view_free(full);
    test_view_free(half);
    test_film_free(film);
}

/* The sun is 60 degrees to the left of the camera. */
static void an_ocean_world_has_a_glint_a_blue_limb_and_a_night_side(void **state) {
    (void)state;
    TestFilm *film = test_film_new(
        SQUARE, "{" EARTH_SIZED OCEAN "'scene': { 'clouds': { 'cover': 0 }, 'camera': "
                "{ 'fov_deg': 5 }, 'sun': { 'azimuth_deg': 270, 'elevation_deg': 30 } } }");
    const TestView view = test_film_shoot(film, 0);
    const float glint = luminance_at(view, 48 - 21, 48);
    assert_between(glint / luminance_at(view, 48 - 21, 48 - 21), 3, 100);
    assert_between(luminance_at(view, 48 + 34, 48) / glint, 0, 1e-4);
    int halo = 0;
    for (int i = 0; i < view.count; i++) {
        if (view.objects[i] == OBJECT_SKY && luminance_of(view.light[i]) > 0.02f * glint) {
            assert_true(i % SQUARE.width < 60);
            halo += view.light[i].z > 1.5f * view.light[i].x;
        }
    }
    assert_between(halo, 15, 300);
    test_view_free(view);
    test_film_free(film);
}

/* From straight above, a step to the east shifts the clouds by whole pixels. */
static void clouds_stay_over_their_ground(void **state) {
    (void)state;
    enum { SHIFT = 8 };
    const double height_m = 1e6;
    const double step_deg =
        SHIFT * (height_m - 3000) * 2 * tan(PRECISE_DEGREE) / SMALL.width / 6374e3 / PRECISE_DEGREE;
    TestFilm *film = test_film_new(
        SMALL,
        "{" EARTH_SIZED OCEAN "'scene': { 'clouds': { 'cover': 0.5, 'wind_m_s': 0 }, 'camera': { "
        "'fov_deg': 2, 'height_m': %f, 'pitch_deg': -90 }, 'keyframes': [{ 'frame': 0, 'camera': { "
        "'longitude_deg': 0 } }, { 'frame': 1, 'camera': { 'longitude_deg': %.12f } }] } }",
        height_m, step_deg);
    const TestView west = test_film_shoot(film, 0);
    const TestView east = test_film_shoot(film, 1);
    double apart[2] = {0, 0};
    for (int i = 0; i < west.count; i++) {
        for (int k = 0; k < 2 && i % SMALL.width < SMALL.width - SHIFT; k++) {
            apart[k] += fabs(
                (double)(luminance_of(east.light[i]) - luminance_of(west.light[i + k * SHIFT])));
        }
    }
    assert_between(apart[0] / light_in_all(west), 0.1, 10);
    assert_between(apart[1] / apart[0], 0, 0.2);
    test_view_free(west);
    test_view_free(east);
    test_film_free(film);
}

/* The lenses make the planet the same size, and the two heights leave it little parallax. */
static void clouds_are_the_same_from_any_distance(void **state) {
    (void)state;
    TestFilm *film = test_film_new(
        SMALL, "{" EARTH_SIZED OCEAN "'scene': { 'clouds': { 'cover': 0.5, 'wind_m_s': 0 }, "
               "'film': { 'ev100': 14 }, 'keyframes': ["
               "{ 'frame': 0, 'camera': { 'height_m': 9.5e8, 'fov_deg': 1.052279 } }, "
               "{ 'frame': 1, 'camera': { 'height_m': 1e9, 'fov_deg': 1 } }] } }");
    assert_between(first_two_frames_apart(film), 0, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_by_a_millimetre_moves_the_picture_smoothly),
        cmocka_unit_test(a_descent_has_no_pop),
        cmocka_unit_test(a_camera_among_trees_is_never_inside_one),
        cmocka_unit_test(narrow_beams_pass_between_boughs_and_wide_ones_do_not),
        cmocka_unit_test(foliage_varies_up_a_tree_and_keeps_its_mean),
        cmocka_unit_test(the_least_body_is_whole_and_in_the_middle),
        cmocka_unit_test(clouds_are_the_same_from_any_distance),
        cmocka_unit_test(the_air_does_not_jump_with_height),
        cmocka_unit_test(a_late_frame_alone_is_that_of_the_whole_run),
        cmocka_unit_test(a_full_moon_is_flat_and_far_brighter_than_a_half),
        cmocka_unit_test(an_ocean_world_has_a_glint_a_blue_limb_and_a_night_side),
        cmocka_unit_test(clouds_stay_over_their_ground)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
