/* The physics of whole exposures, and faults that other renderers are known for. */
#include "render/render.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/scene_fixture.h"

#include <stdlib.h>

/* Tall, so that a column crosses the horizon finely. */
enum { WIDTH = 16, HEIGHT = 160, PIXELS = WIDTH * HEIGHT };

static const Grid GRID = {41, 41, 250, 250, .edges = EDGES_OPEN};

#define WHITE "{'natural': false, 'materials': [{'color': [1, 1, 1], 'roughness': 0}]}"

#define DARK "{'natural': false, 'materials': [{'color': [0.03, 0.03, 0.03], 'roughness': 0}]}"

typedef struct {
    Vec3 light[PIXELS]; /* cd/m² */
    float depths_m[PIXELS];
    uint8_t levels[PIXELS][3];
} Exposure;

/* `members` has ' for ". The caller frees it. */
static Exposure *expose(const char *colors, Grid grid, Landform *landform, const char *members) {
    char *text = text_new("%s", members);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    const Scene scene = test_scene(text);
    const Frame frame = {.width = WIDTH, .height = HEIGHT, .samples = 1};
    TestLook look;
    test_look_read(&look, colors);
    Device *device = test_device_open(128 << 20);
    const Terrain terrain = test_landform(device, grid, landform);
    Landmass landmass = landmass_new(device, &terrain, &look.colors);
    const Subject subject = landmass_subject(&landmass);
    const Shot shot = render_shot(device, &landmass, &scene, frame);
    Studio studio = studio_new(device, &shot.scene, frame);
    const Negative negative = studio_shoot(&studio, &subject, &shot, 0);
    Exposure *seen = memory_new(1, sizeof *seen);
    device_download(device, seen->light, negative.film.light, sizeof seen->light);
    device_download(device, seen->depths_m, negative.film.depths_m, sizeof seen->depths_m);
    device_download(device, seen->levels, studio_levels(&studio, studio_print(&studio, &negative)),
                    sizeof seen->levels);
    test_device_close(device);
    test_look_free(&look);
    free(text);
    return seen;
}

static bool is_sky(const Exposure *seen, int i) {
    return seen->depths_m[i] >= SURFACE_NONE;
}

static float brightest(const Exposure *seen, bool of_sky) {
    float most = -1;
    for (int i = 0; i < PIXELS; i++) {
        most = is_sky(seen, i) == of_sky ? maxf(most, luminance_of(seen->light[i])) : most;
    }
    assert_true(most >= 0);
    return most;
}

/* In the green of one row. */
static float row_light(const Exposure *seen, int y) {
    float sum = 0;
    for (int x = 0; x < WIDTH; x++) {
        sum += seen->light[y * WIDTH + x].y;
    }
    return sum / WIDTH;
}

static float plain(float east_m, float north_m) {
    return 0 * east_m * north_m;
}

static float sunken(float east_m, float north_m) {
    return plain(east_m, north_m) - 4000;
}

static float ridge(float east_m, float north_m) {
    (void)east_m;
    return maxf(1500 - 0.7f * fabsf(north_m), 0);
}

static Grid flooded(void) {
    Grid grid = GRID;
    grid.sea = (Sea){true, 0};
    return grid;
}

/* White ground under an even sky cannot be told from it. Weathering mottles it by a few percent. */
static void white_mountains_vanish_in_a_white_furnace(void **state) {
    (void)state;
    Exposure *seen = expose(
        WHITE, GRID, test_mountains,
        "'camera': {'position_m': [0, -4000, 4200], 'target_m': [0, 2000, 2500]},"
        "'air': {'kind': 'none'}, 'sun': {'elevation_deg': -90}, 'stars': {'glow_cd_m2': 100}");
    float sum = 0;
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_between(seen->light[i].y, is_sky(seen, i) ? 99.9 : 88,
                       is_sky(seen, i) ? 100.1 : 112);
        sum += is_sky(seen, i) ? 0 : seen->light[i].y;
        count += !is_sky(seen, i);
    }
    assert_between(count, PIXELS / 3.0, PIXELS - WIDTH);
    assert_between(sum / (float)count, 98.5, 101.5);
    free(seen);
}

static void white_ground_in_a_vacuum_has_the_luminance_that_lambert_gives(void **state) {
    (void)state;
    Exposure *seen = expose(WHITE, GRID, plain,
                            "'camera': {'position_m': [0, 0, 9000], 'target_m': [0, 10, 0]},"
                            "'air': {'kind': 'none'}, 'sun': {'elevation_deg': 30}");
    float sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += luminance_of(seen->light[i]);
    }
    assert_between(sum / PIXELS / (128000 * 0.5f / MATH_PI), 0.98, 1.02);
    free(seen);
}

static void black_water_mirrors_by_fresnels_law(void **state) {
    (void)state;
    /* The rows run from straight down to 5° under the horizon. */
    Exposure *seen =
        expose("{'sea': [0, 0, 0], 'shallows': [0, 0, 0]}", flooded(), sunken,
               "'camera': {'position_m': [0, 0, 100], 'target_m': [0, 91.6, 0], 'fov_deg': 85},"
               "'air': {'kind': 'none'}, 'sun': {'elevation_deg': -90}, 'water': {'wind_m_s': 0},"
               "'stars': {'glow_cd_m2': 100}");
    assert_between(row_light(seen, HEIGHT - 1), 2.0, 2.1);
    assert_between(row_light(seen, HEIGHT / 2), 2.5, 2.7);
    assert_between(row_light(seen, 0), 56, 59);
    free(seen);
}

static void the_glint_lies_where_the_sun_is_mirrored_and_spreads_with_the_wind(void **state) {
    (void)state;
    float peaks[2];
    for (int n = 0; n < 2; n++) {
        char *members = text_new(
            "'camera': {'position_m': [0, 0, 50000], 'target_m': [0, 50000, 0], 'fov_deg': 60},"
            "'air': {'kind': 'none', 'planet_radius_m': 1e9}, 'water': {'wind_m_s': %d},"
            "'sun': {'azimuth_deg': 0, 'elevation_deg': 45}",
            n ? 20 : 3);
        Exposure *seen = expose("{}", flooded(), sunken, members);
        peaks[n] = row_light(seen, HEIGHT / 2);
        assert_between(peaks[n] / row_light(seen, HEIGHT - 1), n ? 1.2 : 10, n ? 10 : 1e9);
        free(members);
        free(seen);
    }
    assert_between(peaks[0] / peaks[1], 4, 7);
}

/* Bands would hold a row's mean at one level for some rows, and then jump by a whole one. */
static void an_eight_bit_sky_has_no_bands(void **state) {
    (void)state;
    enum { ROWS = 10 };
    Exposure *seen =
        expose("{}", GRID, plain,
               "'camera': {'position_m': [0, 0, 50], 'target_m': [0, 100, 110], 'fov_deg': 3},"
               "'sun': {'azimuth_deg': 120, 'elevation_deg': 30}");
    float means[HEIGHT / ROWS] = {0};
    for (int i = 0; i < PIXELS; i++) {
        means[i / (ROWS * WIDTH)] += (float)seen->levels[i][1] / (ROWS * WIDTH);
    }
    const int last = HEIGHT / ROWS - 1;
    assert_between(means[last] - means[0], 1.5, 6);
    for (int n = 0; n <= last; n++) {
        assert_between(means[n] - mix(means[0], means[last], (float)n / (float)last), -0.2, 0.2);
    }
    free(seen);
}

static void the_haze_has_no_stripe_at_the_horizon(void **state) {
    (void)state;
    const int heights_m[] = {600, 3000, 11000, 20000};
    for (int n = 0; n < (int)COUNT_OF(heights_m); n++) {
        const float dip = sqrtf(2 * (float)heights_m[n] / 6.36e6f);
        char *members = text_new(
            "'camera': {'position_m': [0, 0, %d], 'target_m': [0, 10000, %d], 'fov_deg': 6},"
            "'air': {'visibility_m': 40000}, 'sun': {'azimuth_deg': 100, 'elevation_deg': 35}",
            heights_m[n], heights_m[n] - (int)(10000 * dip));
        Exposure *seen = expose(DARK, GRID, plain, members);
        assert_true(is_sky(seen, WIDTH * (HEIGHT / 2 - 4)) &&
                    !is_sky(seen, WIDTH * (HEIGHT / 2 + 4)));
        for (int y = 1; y < HEIGHT - 1; y++) {
            const float beside = 0.5f * (row_light(seen, y - 1) + row_light(seen, y + 1));
            assert_between(row_light(seen, y) / beside, 0.99, 1.01);
        }
        free(members);
        free(seen);
    }
}

/* The visibility is given, since its default is greater at sea. */
static Exposure *sky_from(Grid grid, Landform *landform, int height_m) {
    char *members = text_new(
        "'camera': {'position_m': [0, 0, %d], 'heading_deg': 0, 'pitch_deg': 26.6, 'fov_deg': 80},"
        "'sun': {'azimuth_deg': 120, 'elevation_deg': 30}, 'air': {'visibility_m': 100000}",
        height_m);
    Exposure *seen = expose("{'natural': false}", grid, landform, members);
    free(members);
    return seen;
}

/* From a drained ocean's bed, and from a place under the sea, which the camera rises out of. */
static void the_sky_is_normal_from_below_sea_level(void **state) {
    (void)state;
    Exposure *usual = sky_from(GRID, plain, 20);
    assert_true(is_sky(usual, PIXELS * 3 / 4));
    for (int n = 0; n < 2; n++) {
        Exposure *seen = sky_from(n ? flooded() : GRID, sunken, 20 - 4000);
        assert_false(is_sky(seen, PIXELS - 1));
        for (int y = 0; is_sky(usual, y * WIDTH); y++) {
            assert_between(row_light(seen, y) / row_light(usual, y), 0.93, 1.07);
        }
        assert_true(seen->light[0].z > 2 * seen->light[0].x);
        free(seen);
    }
    free(usual);
}

/* The crest stands 20° above the camera. Neither the disc nor its halo in the haze may show. */
static void a_ridge_hides_the_sun_and_its_halo(void **state) {
    (void)state;
    Exposure *seen[2];
    for (int n = 0; n < 2; n++) {
        char *members = text_new(
            "'camera': {'position_m': [0, -4000, 20], 'target_m': [0, 0, 1500], 'fov_deg': 30},"
            "'air': {'visibility_m': 20000}, 'sun': {'azimuth_deg': 0, 'elevation_deg': %d}",
            n ? 13 : 25);
        seen[n] = expose(DARK, GRID, ridge, members);
        free(members);
    }
    assert_between(brightest(seen[0], true), 1e8, 3e9);
    assert_between(brightest(seen[1], true), 1e3, 1e5);
    assert_between(brightest(seen[1], false) / brightest(seen[1], true), 0, 0.15);
    assert_between(brightest(seen[1], false) / brightest(seen[0], false), 0, 0.05);
    free(seen[0]);
    free(seen[1]);
}

/* A peak 3.5 km high keeps the sun until it is 1.9° down. After that, white ground has only the
 * sky's light, which is under 50 cd/m² at 4° and the airglow's at night. */
static void peaks_glow_at_sunset_and_none_is_lit_at_night(void **state) {
    (void)state;
    const float suns_deg[] = {-0.5f, -4, -20, -70};
    const float most_cd_m2[] = {1e4f, 50, 1e-3f, 1e-3f};
    for (int n = 0; n < (int)COUNT_OF(suns_deg); n++) {
        char *members = text_new(
            "'camera': {'position_m': [0, -9000, 4000], 'target_m': [0, 0, 3000], 'fov_deg': 30},"
            "'sun': {'azimuth_deg': 180, 'elevation_deg': %g}",
            (double)suns_deg[n]);
        Exposure *seen = expose(WHITE, GRID, test_mountains, members);
        assert_between(brightest(seen, false), n ? 1e-5 : 300, most_cd_m2[n]);
        free(members);
        free(seen);
    }
}

/* Past where the terrain stops shading the air, and where the moon takes over the shadows. */
static void twilight_over_mountains_never_jumps(void **state) {
    (void)state;
    float last = 0;
    for (int n = 0; n < 5; n++) {
        char *members = text_new(
            "'camera': {'position_m': [0, -9000, 4000], 'target_m': [0, 0, 3000]},"
            "'moon': {'elevation_deg': 30}, 'sun': {'azimuth_deg': 270, 'elevation_deg': %g}",
            -5 - 0.25 * n);
        Exposure *seen = expose(DARK, GRID, test_mountains, members);
        const float light = row_light(seen, 0) + row_light(seen, HEIGHT / 3);
        assert_between(n ? light / last : 0.75f, 0.65, 0.85);
        last = light;
        free(members);
        free(seen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_mountains_vanish_in_a_white_furnace),
        cmocka_unit_test(white_ground_in_a_vacuum_has_the_luminance_that_lambert_gives),
        cmocka_unit_test(black_water_mirrors_by_fresnels_law),
        cmocka_unit_test(the_glint_lies_where_the_sun_is_mirrored_and_spreads_with_the_wind),
        cmocka_unit_test(an_eight_bit_sky_has_no_bands),
        cmocka_unit_test(the_haze_has_no_stripe_at_the_horizon),
        cmocka_unit_test(the_sky_is_normal_from_below_sea_level),
        cmocka_unit_test(a_ridge_hides_the_sun_and_its_halo),
        cmocka_unit_test(peaks_glow_at_sunset_and_none_is_lit_at_night),
        cmocka_unit_test(twilight_over_mountains_never_jumps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
