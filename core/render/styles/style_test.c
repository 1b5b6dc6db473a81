/* Laws of the styles: on a ball, which has nothing of a terrain, and on draped ground. */
#include "render/styles/painted_clouds.h"
#include "render/styles/style.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/render.h"
#include "render/scene_fixture.h"
#include "render/styles/clay_kernel.h"
#include "terrain/catalog.h"

#include <stdlib.h>

enum { WIDTH = 96, HEIGHT = 64, PIXELS = WIDTH * HEIGHT, MEMORY = 1 << 27 };

static const float BALL_M = 100;
static const Grid GRID = {33, 33, 100, 100, .edges = EDGES_OPEN};

#define SUN "\"sun\": {\"azimuth_deg\": 250, \"elevation_deg\": 35}"

/* From high over the middle of the map, whose border is in view to the left and right. */
#define FROM_ABOVE                                                                                 \
    SUN ", \"camera\": {\"position_m\": [0, -1, 40000], \"target_m\": [0, 0, 0], \"fov_deg\": 6}"

typedef struct {
    uint8_t rgb[PIXELS][3];
} Picture;

static ShadeMap ball_shade(Device *device, void *body, float radius_m, Light key) {
    (void)device, (void)body, (void)radius_m, (void)key;
    return (ShadeMap){0};
}

static void ball_prepare(Device *device, void *body, const Setting *setting) {
    (void)device;
    assert_true(setting->lighting->air.model.depth_m == 0);
    *(int *)body = setting->lighting_version;
}

/* Green all over, at the origin, and shut in underneath. */
static void ball_trace(Device *device, void *body, const Setting *setting, Batch batch) {
    (void)body, (void)setting;
    const size_t count = (size_t)batch.width * (size_t)batch.rows;
    Beam *beams = test_download(device, batch.beams, count * sizeof(Beam));
    Surface *surfaces = memory_new(count, sizeof(Surface));
    for (size_t i = 0; i < count; i++) {
        const Ray ray = beam_ray(&beams[i]);
        const float middle_m = -vec3_dot(ray.origin_m, ray.direction);
        const float miss_m = vec3_length(ray_at(ray, middle_m));
        surfaces[i] = (Surface){.distance_m = SURFACE_NONE};
        if (miss_m < BALL_M) {
            const float distance_m = middle_m - sqrtf(BALL_M * BALL_M - miss_m * miss_m);
            surfaces[i] =
                (Surface){.albedo = {0.08f, 0.12f, 0.04f},
                          .distance_m = distance_m,
                          .normal = vec3_unit(ray_at(ray, distance_m)),
                          .openness = saturate(1 + 1.2f * ray_at(ray, distance_m).z / BALL_M),
                          .unshaded = 1,
                          .object = OBJECT_FIRST_FREE};
        }
    }
    device_upload(device, batch.surfaces, surfaces, count * sizeof(Surface));
    free(beams);
    free(surfaces);
}

static Subject ball(int *version) {
    return (Subject){.body = version,
                     .bounds = {.floor_m = -BALL_M, .top_m = BALL_M, .extent_m = 2 * BALL_M},
                     .shade = ball_shade,
                     .prepare = ball_prepare,
                     .trace = ball_trace};
}

static Shot ball_shot(const char *members) {
    return (Shot){.scene = test_scene(members),
                  .camera = camera_new(vec3(0, -800, 0), 0, 0, 0.42f, WIDTH, HEIGHT)};
}

static Frame frame_in(const char *style, int samples, float scale) {
    Frame frame = {.width = WIDTH, .height = HEIGHT, .samples = samples, .scale = scale};
    Error error;
    assert_ok(style_parse(style, &frame.style, &error), error);
    return frame;
}

static Picture ball_picture(Frame frame, const char *members) {
    Device *device = test_device_open(MEMORY);
    int version;
    const Subject subject = ball(&version);
    const Shot shot = ball_shot(members);
    Studio studio = studio_new(device, &shot.scene, frame);
    const Negative negative =
        studio_shoot(&studio, &subject, &shot, studio_meter(&studio, &subject, &shot));
    Picture picture;
    device_download(device, &picture, studio_levels(&studio, studio_print(&studio, &negative)),
                    sizeof picture);
    test_device_close(device);
    return picture;
}

static bool is_ball(const uint8_t *rgb) {
    return rgb[2] < 200;
}

static int colors_count(const Picture *picture, bool of_ball) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        int first = 0;
        while (memcmp(picture->rgb[first], picture->rgb[i], 3) != 0) {
            first++;
        }
        count += first == i && is_ball(picture->rgb[i]) == of_ball;
    }
    return count;
}

static void assert_blocks(const Picture *picture, int size) {
    for (int i = 0; i < PIXELS; i++) {
        const int corner = i / WIDTH / size * size * WIDTH + i % WIDTH / size * size;
        assert_memory_equal(picture->rgb[i], picture->rgb[corner], 3);
    }
}

/* A pixel that mixed ball and sky would be one colour more. */
static void retro_has_sixteen_levels_and_nothing_between(void **state) {
    (void)state;
    const char *const scene = SUN ", \"exposure\": 0.5, \"style\": {\"sky\": [0, 0, 1]}";
    const Picture picture = ball_picture(frame_in("retro", 16, 0), scene);
    assert_int_equal(colors_count(&picture, true), 16);
    assert_between(colors_count(&picture, false), 2, 16);
    const Picture single = ball_picture(frame_in("retro", 1, 0), scene);
    assert_memory_equal(&picture, &single, sizeof picture);
    const Picture four = ball_picture(frame_in("retro", 1, 0), SUN ", \"style\": {\"levels\": 4}");
    assert_between(colors_count(&four, true), 3, 4);
}

/* Along the middle row, from the sky inwards on the lit side. */
static void retro_inks_an_outline_one_pixel_wide(void **state) {
    (void)state;
    const Picture picture =
        ball_picture(frame_in("retro", 1, 0), SUN ", \"style\": {\"sky\": [0, 0, 1]}");
    int edge = HEIGHT / 2 * WIDTH;
    while (!is_ball(picture.rgb[edge])) {
        edge++;
    }
    for (int i = 0; i < PIXELS; i++) {
        assert_true(!is_ball(picture.rgb[i]) || picture.rgb[i][1] >= picture.rgb[edge][1]);
    }
    assert_true(picture.rgb[edge + 1][1] > 3 * picture.rgb[edge][1]);
}

static void sharp_styles_are_enlarged_by_repeating_pixels(void **state) {
    (void)state;
    const Picture retro = ball_picture(frame_in("retro", 4, 0.25f), SUN);
    assert_blocks(&retro, 4);
    const Picture usual = ball_picture(frame_in("pixel", 4, 0), SUN);
    assert_blocks(&usual, 2);
    const Picture uneven =
        ball_picture(frame_in("pixel", 4, 0), SUN ", \"style\": {\"pixel_size\": 5}");
    assert_blocks(&uneven, 5);
    assert_between(colors_count(&uneven, true) + colors_count(&uneven, false), 6, 12);
}

/* Along the middle row, from the sky inwards. */
static void pixel_art_is_outlined_and_its_rim_faces_the_sun(void **state) {
    (void)state;
    const char *const suns[] = {"\"sun\": {\"azimuth_deg\": 270, \"elevation_deg\": 10}",
                                "\"sun\": {\"azimuth_deg\": 90, \"elevation_deg\": 10}"};
    for (int side = 0; side < 2; side++) {
        const Picture picture = ball_picture(frame_in("pixel", 1, 1), suns[side]);
        const int inward = side ? -1 : 1;
        int lit = HEIGHT / 2 * WIDTH + side * (WIDTH - 1);
        int dark = HEIGHT / 2 * WIDTH + !side * (WIDTH - 1);
        for (; picture.rgb[lit][2] > 128; lit += inward) {
            dark -= inward;
        }
        assert_true(picture.rgb[lit][1] < 50);
        assert_memory_equal(picture.rgb[lit], picture.rgb[dark], 3);
        assert_true(picture.rgb[lit + inward][1] > picture.rgb[lit + 2 * inward][1]);
        assert_true(picture.rgb[dark - inward][1] < picture.rgb[dark - 2 * inward][1]);
    }
}

#define PIGMENT(albedo, tone)                                                                      \
    "{\"albedo\": " albedo ", \"outline\": " tone ", \"deep\": " tone ", \"shadow\": " tone        \
    ", \"middle\": " tone ", \"lit\": " tone ", \"rim\": " tone "}"

static void pixel_art_takes_the_nearest_of_a_scenes_own_pigments(void **state) {
    (void)state;
    const Picture picture =
        ball_picture(frame_in("pixel", 1, 1), SUN
                     ", \"style\": {\"pigments\": [" PIGMENT("[1, 0, 0]", "[0, 1, 0]") ", " PIGMENT(
                         "[0.1, 0.3, 0.1]", "[1, 0, 0]") "]}");
    const uint8_t red[3] = {255, 0, 0};
    assert_memory_equal(picture.rgb[HEIGHT / 2 * WIDTH + WIDTH / 2], red, 3);
    assert_int_equal(colors_count(&picture, true), 1);
}

static void painted_clouds_lie_below_and_behind_and_close_round_the_horizon(void **state) {
    (void)state;
    const Picture clear = ball_picture(frame_in("pixel", 1, 1), SUN);
    const Picture clouded =
        ball_picture(frame_in("pixel", 1, 1), SUN ", \"style\": {\"clouds\": 1}");
    const int middle = HEIGHT / 2 * WIDTH + WIDTH / 2;
    assert_memory_equal(clear.rgb[middle], clouded.rgb[middle], 3);
    assert_memory_not_equal(clear.rgb[PIXELS - 1], clouded.rgb[PIXELS - 1], 3);
    for (int degrees = -89; degrees < 90; degrees++) {
        const float elevation = (float)degrees * RADIANS_PER_DEGREE;
        const CloudPaint east = cloud_paint(vec3_bearing(MATH_PI - 1e-6f, elevation), 1, 1);
        const CloudPaint west = cloud_paint(vec3_bearing(1e-6f - MATH_PI, elevation), 1, 1);
        assert_memory_equal(&east, &west, sizeof east);
        assert_true(degrees > -15 || east.bank != NO_CLOUD);
        assert_true(degrees < 15 || east.bank == NO_CLOUD);
    }
}

static void white_clay_vanishes_in_a_white_furnace(void **state) {
    (void)state;
    for (int k = 1; k <= 10; k++) {
        const float openness = 0.1f * (float)k;
        assert_between(clay_ambient(1, openness), 0.9999, 1.0001);
        assert_between(clay_ambient(0.5f, openness), 0.5f * openness, 0.5001);
    }
}

static void the_lamp_stays_up_when_the_sun_is_down(void **state) {
    (void)state;
    const char *const styles[] = {"clay", "retro", "pixel"};
    for (int k = 0; k < COUNT_OF(styles); k++) {
        const Frame frame = frame_in(styles[k], 1, 0);
        const Picture night =
            ball_picture(frame, "\"sun\": {\"azimuth_deg\": 180, \"elevation_deg\": -40}");
        assert_true(night.rgb[HEIGHT / 3 * WIDTH + WIDTH / 2][1] > 128);
    }
}

static void the_lighting_has_a_new_version_just_when_it_changes(void **state) {
    (void)state;
    Device *device = test_device_open(MEMORY);
    int version = 0;
    const Subject subject = ball(&version);
    Shot shot = ball_shot(SUN);
    Studio studio = studio_new(device, &shot.scene, frame_in("clay", 1, 0.1f));
    const int expected[] = {1, 1, 2, 2};
    for (int k = 0; k < COUNT_OF(expected); k++) {
        shot.scene.sun.azimuth_deg = k < 2 ? 10 : 20;
        shot.camera.position_m.x = (float)k;
        studio_shoot(&studio, &subject, &shot, 0);
        assert_int_equal(version, expected[k]);
    }
    test_device_close(device);
}

/* With a void in the north. */
static float ramp(float east_m, float north_m) {
    return north_m > 900 ? NAN : 200 + 0.1f * east_m;
}

static float higher_ramp(float east_m, float north_m) {
    return 2 * ramp(east_m, north_m);
}

typedef struct {
    Device *device;
    Scene scene;
    Colors colors;
    Production production;
} Draped;

static void draped_begin(Draped *draped, Landform *landform, Frame frame, const char *members) {
    *draped = (Draped){
        .device = test_device_open(MEMORY), .scene = test_scene(members), .colors = colors_usual()};
    const Terrain terrain = test_landform(draped->device, GRID, landform);
    production_begin(&draped->production, draped->device, &terrain, NULL, &draped->colors,
                     &draped->scene, frame);
}

/* The caller frees the pixels. */
static Vec3 *draped_end(Draped *draped) {
    const Negative negative = production_shoot(&draped->production, 0);
    const Print print = studio_print(production_studio(&draped->production), &negative);
    Vec3 *pixels = test_download(draped->device, print.pixels,
                                 sizeof(Vec3) * (size_t)(print.width * print.height));
    production_end(&draped->production);
    test_device_close(draped->device);
    return pixels;
}

static float apart(Vec3 a, Vec3 b) {
    return 255 * vec3_length(vec3_sub(a, b));
}

static void a_draped_value_has_the_colour_that_the_legend_gives_it(void **state) {
    (void)state;
    Frame frame = frame_in("map:height", 1, 0);
    frame.width = 256;
    frame.height = 160;
    Draped draped;
    draped_begin(&draped, ramp, frame,
                 FROM_ABOVE ", \"style\": {\"shading\": 0, \"map_min\": 0, \"map_max\": 400}");
    production_shoot(&draped.production, 0);
    const Print scrap = {device_alloc_zeros(draped.device, 3 * 256 * 160), 256, 160};
    const Rect bar =
        draw_legend(draped.device, scrap, &production_studio(&draped.production)->kit.drape.legend);
    assert_true(bar.width > 100);
    const Camera camera =
        render_shot(draped.device, &draped.production.landmass, &draped.scene, frame).camera;
    Vec3 *pixels = draped_end(&draped);
    const Vec3 *row = pixels + 60 * 256;
    const Vec3 *scale = pixels + (int)(bar.top + 2) * 256 + (int)bar.left;
    for (int x = 40; x < 216; x += 5) {
        const Ray ray = camera_ray(&camera, (float)x + 0.5f, 60.5f);
        const float distance_m = (200 - 40000) / (ray.direction.z - 0.1f * ray.direction.x);
        const float along = ray_at(ray, distance_m).z / 400 * bar.width - 0.5f;
        const int left = floor_to_int(along);
        assert_between(apart(row[x], vec3_mix(scale[left], scale[left + 1], along - (float)left)),
                       0, 1);
    }
    /* Neither no-data nor what lies beyond the border has any of its colours. */
    const Vec3 others[] = {pixels[5 * 256 + 128], row[5], row[250]};
    for (int k = 0; k < COUNT_OF(others); k++) {
        assert_between(255 * fabsf(others[k].x - others[k].z), 0, 12);
        for (int x = 0; x < (int)bar.width; x++) {
            assert_true(apart(others[k], scale[x]) > 20);
        }
    }
    assert_true(apart(others[0], others[1]) > 60);
    free(pixels);
}

static void the_legend_is_steady_while_the_terrain_changes(void **state) {
    (void)state;
    const char *const styles[] = {"map:height", "relief"};
    for (int k = 0; k < COUNT_OF(styles); k++) {
        Vec3 *pictures[2];
        for (int changes = 0; changes < 2; changes++) {
            Draped draped;
            draped_begin(&draped, ramp, frame_in(styles[k], 1, 0.25f), FROM_ABOVE);
            Studio *studio = production_studio(&draped.production);
            const Legend before = studio->kit.drape.legend;
            const Terrain next = test_landform(draped.device, GRID, changes ? higher_ramp : ramp);
            studio_drape(studio, &next, &draped.colors);
            assert_memory_equal(&before, &studio->kit.drape.legend, sizeof before);
            pictures[changes] = draped_end(&draped);
        }
        const int middle = HEIGHT / 2 * WIDTH + WIDTH / 2;
        assert_true(apart(pictures[0][middle], pictures[1][middle]) > 10);
        free(pictures[0]);
        free(pictures[1]);
    }
}

/* Level ground is green, and a contour is brown. */
static void contours_lie_at_multiples_of_their_interval(void **state) {
    (void)state;
    Draped draped;
    draped_begin(&draped, ramp, frame_in("relief", 1, 0),
                 FROM_ABOVE ", \"style\": {\"contour_m\": 100, \"shading\": 0, \"haze\": 0}");
    Vec3 *pixels = draped_end(&draped);
    const float pixel_m = 39800 * 2 * math_tan(3 * RADIANS_PER_DEGREE) / WIDTH;
    int lines = 0;
    const Vec3 *row = pixels + HEIGHT / 2 * WIDTH;
    for (int x = 18; x < WIDTH - 18; x++) {
        const float tint = 0.5f * (row[x - 2].y + row[x + 2].y);
        if (row[x].y < tint - 0.02f && row[x].y <= row[x - 1].y && row[x].y < row[x + 1].y) {
            const float east_m = ((float)x + 0.5f - 0.5f * WIDTH) * pixel_m;
            assert_between(east_m - 1000 * (float)(lines++ - 1), -pixel_m, pixel_m);
        }
    }
    assert_int_equal(lines, 3);
    free(pixels);
}

static void names_are_checked(void **state) {
    (void)state;
    const char *const wrong[][2] = {
        {"cley", "did you mean \"clay\""},     {"map", "as in map:slope"},
        {"map:", "as in map:slope"},           {"map:slop", "did you mean \"slope\""},
        {"flow", "did you mean \"map:flow\""}, {"clay:slope", "unknown style"}};
    Error error;
    StyleChoice choice;
    for (int k = 0; k < COUNT_OF(wrong); k++) {
        assert_false(style_parse(wrong[k][0], &choice, &error));
        assert_contains(error.message, wrong[k][1]);
    }
    assert_ok(style_parse("MAP:Flow", &choice, &error), error);
    assert_string_equal(choice.map, "flow");
    const Scene scene = test_scene("\"style\": {\"name\": \"retro\"}");
    assert_ptr_equal(style_chosen((StyleChoice){0}, &scene).style, &RETRO_STYLE);
    assert_ptr_equal(style_chosen(choice, &scene).style, &MAP_STYLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(retro_has_sixteen_levels_and_nothing_between),
        cmocka_unit_test(retro_inks_an_outline_one_pixel_wide),
        cmocka_unit_test(sharp_styles_are_enlarged_by_repeating_pixels),
        cmocka_unit_test(pixel_art_is_outlined_and_its_rim_faces_the_sun),
        cmocka_unit_test(pixel_art_takes_the_nearest_of_a_scenes_own_pigments),
        cmocka_unit_test(painted_clouds_lie_below_and_behind_and_close_round_the_horizon),
        cmocka_unit_test(white_clay_vanishes_in_a_white_furnace),
        cmocka_unit_test(the_lamp_stays_up_when_the_sun_is_down),
        cmocka_unit_test(the_lighting_has_a_new_version_just_when_it_changes),
        cmocka_unit_test(a_draped_value_has_the_colour_that_the_legend_gives_it),
        cmocka_unit_test(the_legend_is_steady_while_the_terrain_changes),
        cmocka_unit_test(contours_lie_at_multiples_of_their_interval),
        cmocka_unit_test(names_are_checked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
