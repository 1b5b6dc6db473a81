#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "draw/color.h"
#include "math/hash.h"
#include "render/raster/raster_fixture.h"

#include <stdlib.h>

enum { FIRST = OBJECT_FIRST_FREE, SECOND, THIRD, SIDE = 64 };
enum { MIDDLE = BOOTH_PIXELS / 2 + BOOTH_WIDTH / 2 };

static const Limelight BEHIND_THE_EYE = {.at = {0, -1e15, 0}, .white = {1, 1, 1}};

static float chance(uint32_t seed, int n) {
    return 2 * hash_unit(hash1(seed, n)) - 1;
}

static void square_paint(Maquette *square, uint32_t (*paint)(int x, int y)) {
    Coating *coating = &square->coatings[0];
    coating->width = coating->height = SIDE;
    coating->texels = memory_new((size_t)SIDE * SIDE, 4);
    for (int i = 0; i < 4 * SIDE * SIDE; i++) {
        coating->texels[i] = (uint8_t)(paint(i / 4 % SIDE, i / 4 / SIDE) >> 8 * (i % 4));
    }
}

static Surface *square_shoot(const Maquette *square, Figurine figurine, int sample, int samples) {
    return booth_shoot(&(BoothShot){.tableau = {.figurines = &figurine, .figurine_count = 1},
                                    .models = {square},
                                    .sample = sample,
                                    .samples = samples});
}

static uint32_t ramp_level(int at) {
    return (uint32_t)floor_to_int(255 * srgb_of_linear(((float)at + 0.5f) / SIDE) + 0.5f);
}

static uint32_t ramps(int x, int y) {
    return ramp_level(x) | ramp_level(y) << 8 | 0xff000000u;
}

/* The floor starts behind the eye, so its triangles are clipped. */
static void a_texture_lies_where_each_ray_meets_it(void **state) {
    (void)state;
    Maquette square = booth_square(1);
    square_paint(&square, ramps);
    Figurine floor = booth_figurine(vec3d(0.3, 3, -0.6), 4);
    floor.axes = (Basis){{0.8, 0.6, 0}, {0, 0, -1}, {-0.6, 0.8, 0}};
    const BoothShot shot = {.sample = 4, .samples = 6};
    Surface *surfaces = square_shoot(&square, floor, shot.sample, shot.samples);
    int checked = 0;
    for (int i = BOOTH_PIXELS / 2; i < BOOTH_PIXELS; i++) {
        const Vec3d ray = booth_ray(&shot, i);
        const double distance = floor.at.z / ray.z;
        const Vec3d own = basis_into(&floor.axes, vec3d_sub(vec3d_scale(ray, distance), floor.at));
        if (maxd(fabs(own.x), fabs(own.z)) < 0.8 * floor.scale) {
            assert_between((double)surfaces[i].albedo.x - (0.5 + own.x / 8), -0.005, 0.005);
            assert_between((double)surfaces[i].albedo.y - (0.5 - own.z / 8), -0.005, 0.005);
            assert_between((double)surfaces[i].distance_m / distance, 1 - 1e-4, 1 + 1e-4);
            assert_between(surfaces[i].normal.z, 0.9999, 1.0001);
            checked++;
        }
    }
    assert_true(checked > 1500);
    free(surfaces);
    maquette_free(&square);
}

static uint32_t checks(int x, int y) {
    return (x + y) & 1 ? 0xffffffffu : 0xff000000u;
}

static void checks_finer_than_a_pixel_blend_in_linear_light(void **state) {
    (void)state;
    Maquette square = booth_square(1);
    square_paint(&square, checks);
    Surface *surfaces = square_shoot(&square, booth_figurine(vec3d(0, 7, 0), 1), 0, 1);
    assert_between(booth_count(surfaces, FIRST), 23 * 23, 24 * 24);
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        if (surfaces[i].object == FIRST) {
            assert_between(surfaces[i].albedo.y, 0.49, 0.51);
        }
    }
    free(surfaces);
    maquette_free(&square);
}

static uint32_t half_cut(int x, int y) {
    (void)y;
    return x < SIDE / 2 ? 0x000000ffu : 0xff00ff00u;
}

static void a_cut_out_shows_what_is_behind_and_leaves_no_fringe(void **state) {
    (void)state;
    Maquette square = booth_square(1);
    square_paint(&square, half_cut);
    Surface *surfaces = square_shoot(&square, booth_figurine(vec3d(0, 4, 0), 1), 0, 1);
    assert_between(booth_count(surfaces, FIRST), 20 * 42, 21 * 42);
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        if (surfaces[i].object == FIRST) {
            assert_true(i % BOOTH_WIDTH >= BOOTH_WIDTH / 2);
            assert_between(surfaces[i].albedo.x, 0, 0.01);
            assert_between(surfaces[i].albedo.y, 0.99, 1);
        }
    }
    free(surfaces);
    maquette_free(&square);
}

/* A square that fills the picture. */
static Figurine wall(float y, uint32_t object) {
    Figurine figurine = booth_figurine(vec3d(0, (double)y, 0), 3 * (double)y);
    figurine.object = object;
    return figurine;
}

static void depth_tells_a_millionth_from_centimetres_to_1e13(void **state) {
    (void)state;
    Maquette square = booth_square(1);
    static const float DEPTHS[] = {0.01f, 30, 4e7f, 1e13f};
    for (int n = 0; n < COUNT_OF(DEPTHS); n++) {
        const Figurine walls[] = {wall(DEPTHS[n] * 1.000001f, FIRST), wall(DEPTHS[n], SECOND),
                                  wall(DEPTHS[n], THIRD)};
        const BoothShot shot = {.tableau = {.figurines = walls, .figurine_count = COUNT_OF(walls)},
                                .models = {&square}};
        Surface *surfaces = booth_shoot(&shot);
        for (int i = 0; i < BOOTH_PIXELS; i++) {
            assert_int_equal(surfaces[i].object, SECOND);
            assert_between((double)(surfaces[i].distance_m / DEPTHS[n]) * booth_ray(&shot, i).y,
                           1 - 1e-6, 1 + 1e-6);
        }
        free(surfaces);
    }
    maquette_free(&square);
}

static void a_traced_surface_stays_where_it_is_nearer(void **state) {
    (void)state;
    Surface *traced = memory_new(BOOTH_PIXELS, sizeof *traced);
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        traced[i] = (Surface){.distance_m = 10.5f, .object = OBJECT_GROUND};
    }
    Maquette square = booth_square(1);
    const Figurine figurine = wall(10, FIRST);
    const BoothShot shot = {.tableau = {.figurines = &figurine, .figurine_count = 1},
                            .models = {&square},
                            .behind = traced};
    Surface *surfaces = booth_shoot(&shot);
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        assert_int_equal(surfaces[i].object,
                         10 / booth_ray(&shot, i).y < 10.5 ? FIRST : OBJECT_GROUND);
    }
    free(surfaces);
    free(traced);
    maquette_free(&square);
}

static double cord_distance(const Cord *cord, Vec3d at, Vec3d *normal) {
    const Vec3d span = vec3_widened(vec3_sub(cord->to, cord->from));
    const Vec3d away = vec3d_sub(at, vec3_widened(cord->from));
    const double along = saturated(vec3d_dot(away, span) / maxd(vec3d_dot(span, span), 1e-30));
    *normal = vec3d_unit(vec3d_step(away, span, -along));
    return vec3d_length(vec3d_step(away, span, -along)) - (double)cord->radius;
}

/* One is a ball, one passes the eye, and one is seen from its end. */
static void cords_are_the_capsules_that_a_march_finds(void **state) {
    (void)state;
    const Cord cords[] = {{{-2, 6, 1}, {1, 3, -0.5f}, .radius = 0.5f, .object = FIRST},
                          {{1, 2, 0.5f}, {1, 2, 0.5f}, .radius = 0.7f, .object = FIRST},
                          {{0.5f, -3, -0.6f}, {-0.5f, 9, -0.4f}, .radius = 0.4f, .object = FIRST},
                          {{0, 9, 0}, {0, 4, 0}, .radius = 0.5f, .object = FIRST}};
    for (int n = 0; n < COUNT_OF(cords); n++) {
        const BoothShot shot = {.tableau = {.cords = &cords[n], .cord_count = 1}};
        Surface *surfaces = booth_shoot(&shot);
        assert_true(booth_count(surfaces, FIRST) > 200);
        for (int i = 0; i < BOOTH_PIXELS; i++) {
            const Vec3d ray = booth_ray(&shot, i);
            Vec3d normal = {0};
            double distance = 0;
            double gap = 1;
            for (int step = 0; step < 400 && gap > 1e-7 && distance < 20; step++) {
                gap = cord_distance(&cords[n], vec3d_scale(ray, distance), &normal);
                distance += gap;
            }
            if (gap <= 1e-7) {
                assert_between((double)surfaces[i].distance_m - distance, -1e-4, 1e-4);
                assert_between(vec3d_dot(normal, vec3_widened(surfaces[i].normal)), 0.9999, 1.0001);
            } else if (distance >= 20) {
                assert_int_equal(surfaces[i].object, OBJECT_SKY);
            }
        }
        free(surfaces);
    }
}

static void a_rope_thinner_than_a_pixel_is_unbroken(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; seed++) {
        /* From side to side, in links from a third of a pixel to thirty. */
        const int links = seed % 3 == 0 ? 4 : seed % 3 == 1 ? 110 : 360;
        const Vec3 from = vec3(-70, 100, 35 * chance(seed, 0));
        const Vec3 to = vec3(700, 1000, 350 * chance(seed, 1));
        Cord cords[360];
        for (int k = 0; k < links; k++) {
            cords[k] = (Cord){.from = vec3_mix(from, to, (float)k / (float)links),
                              .to = vec3_mix(from, to, (float)(k + 1) / (float)links),
                              .radius = 1e-4f,
                              .object = FIRST};
        }
        const int samples = seed < 9 ? 1 : 6;
        int columns[BOOTH_WIDTH] = {0};
        for (int sample = 0; sample < samples; sample++) {
            Surface *surfaces =
                booth_shoot(&(BoothShot){.tableau = {.cords = cords, .cord_count = links},
                                         .sample = sample,
                                         .samples = samples});
            for (int i = 0; i < BOOTH_PIXELS; i++) {
                columns[i % BOOTH_WIDTH] += surfaces[i].object == FIRST;
            }
            free(surfaces);
        }
        for (int x = 0; x < BOOTH_WIDTH; x++) {
            assert_between(columns[x], 1, 3 * samples);
        }
    }
}

static void detail_falls_with_distance_down_to_one_pixel(void **state) {
    (void)state;
    Maquette square = booth_square(3);
    for (int n = 0; n < square.level_count; n++) {
        square.coatings[n].color = vec3_all(0.75f - 0.25f * (float)n);
    }
    square.levels[1].error = 0.02f;
    square.levels[2].error = 0.06f;
    static const double DISTANCES[] = {4, 9, 20};
    for (int n = 0; n < COUNT_OF(DISTANCES); n++) {
        Surface *surfaces =
            square_shoot(&square, booth_figurine(vec3d(0, DISTANCES[n], 0), 1), 0, 1);
        assert_between(surfaces[MIDDLE].albedo.x, square.coatings[n].color.x,
                       square.coatings[n].color.x);
        free(surfaces);
    }
    /* Edge on, it has no area at any distance. */
    for (int n = 0; n < 24; n++) {
        const double distance = 60 * (double)math_pow(3, (float)n);
        Figurine figurine =
            booth_figurine(vec3d(0, distance, 0.3 * distance * (double)chance(5, n)), 1);
        figurine.axes = n % 2 ? figurine.axes : (Basis){{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}};
        Surface *surfaces = square_shoot(&square, figurine, n % 6, n < 12 ? 6 : 16);
        assert_between(booth_count(surfaces, FIRST), 1, n < 2 ? 10 : 1);
        free(surfaces);
    }
    maquette_free(&square);
}

static void a_pellet_is_a_ball_unless_it_is_small_or_gone(void **state) {
    (void)state;
    const Pellet pellets[] = {{.at = {3, 50, 2}, .radius = 0.55, .object = FIRST},
                              {.at = {-3, 50, 2}, .radius = -1, .object = SECOND},
                              {.at = {0, 50, -9}, .radius = 3, .object = THIRD}};
    Surface *surfaces = booth_shoot(&(BoothShot){
        .tableau = {.pellets = pellets, .pellet_count = COUNT_OF(pellets), .least_pixels = 2}});
    assert_int_equal(booth_count(surfaces, FIRST), 0);
    assert_int_equal(booth_count(surfaces, SECOND), 0);
    assert_between(booth_count(surfaces, THIRD), 72, 86);
    free(surfaces);
}

/* The light comes from the left, at 45 degrees, so the shadow lies 1 to the right of its caster. */
static void assert_shadow_on_wall(const BoothShot *shot, uint32_t object) {
    Surface *surfaces = booth_shoot(shot);
    int shaded = 0;
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        const Vec3d at = vec3d_scale(booth_ray(shot, i), (double)surfaces[i].distance_m);
        const double outside = maxd(fabs(at.x - 1), fabs(at.z)) - 0.5;
        if (surfaces[i].object == object && outside < -0.15) {
            assert_between(surfaces[i].unshaded, 0, 0);
            shaded++;
        } else if (surfaces[i].object != OBJECT_SKY && (outside > 0.15 || at.y < 5.5)) {
            assert_between(surfaces[i].unshaded, 1, 1);
        }
    }
    assert_true(shaded > 60);
    free(surfaces);
}

static void a_shadow_falls_on_props_and_on_ground_without_acne(void **state) {
    (void)state;
    Maquette square = booth_square(1);
    Figurine figurines[] = {booth_figurine(vec3d(0, 5, 0), 0.5), booth_figurine(vec3d(0, 6, 0), 2)};
    figurines[1].object = SECOND;
    BoothShot shot = {.tableau = {.figurines = figurines,
                                  .figurine_count = 2,
                                  .light.at = {-1e15, -1e15, 0},
                                  .canopies = {{.at = {0, 6, 0}, .radius = 3}},
                                  .canopy_count = 1},
                      .models = {&square}};
    assert_shadow_on_wall(&shot, SECOND);
    Surface *ground = memory_new(BOOTH_PIXELS, sizeof *ground);
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        ground[i] = (Surface){.distance_m = (float)(6 / booth_ray(&shot, i).y),
                              .normal = {0, -1, 0},
                              .unshaded = 1,
                              .object = OBJECT_GROUND};
    }
    shot.behind = ground;
    shot.tableau.figurine_count = 1;
    shot.tableau.canopies[0] = (Canopy){.at = figurines[0].at, .radius = 0.8};
    assert_shadow_on_wall(&shot, OBJECT_GROUND);
    free(ground);
    maquette_free(&square);
}

static void the_foot_of_a_wall_sees_half_the_sky(void **state) {
    (void)state;
    Maquette square = booth_square(1);
    Figurine figurines[] = {booth_figurine(vec3d(0, 6, 0), 2), booth_figurine(vec3d(-2, 5, 0), 1)};
    figurines[1].axes = (Basis){{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}};
    Surface *surfaces =
        booth_shoot(&(BoothShot){.tableau = {.figurines = figurines,
                                             .figurine_count = 2,
                                             .light = BEHIND_THE_EYE,
                                             .canopies = {{.at = {0, 6, 0}, .radius = 3.2}},
                                             .canopy_count = 1},
                                 .models = {&square}});
    assert_between(surfaces[MIDDLE - 27].openness, 0.4, 0.68);
    assert_between(surfaces[MIDDLE + 26].openness, 0.95, 1);
    free(surfaces);
    maquette_free(&square);
}

static void gloss_glints_where_it_mirrors_a_light_that_is_not_eclipsed(void **state) {
    (void)state;
    Maquette square = booth_square(1);
    square.coatings[0] = (Coating){.color = vec3_all(0.5f), .glow = {0.25f, 0, 0}, .gloss = 0.8f};
    const Figurine figurine = booth_figurine(vec3d(0, 3, 0), 1);
    BoothShot shot = {.tableau = {.figurines = &figurine,
                                  .figurine_count = 1,
                                  .light = BEHIND_THE_EYE,
                                  .eclipsers = {{.at = {0, -100, 0}, .radius = 10}}},
                      .models = {&square}};
    Surface *lit = booth_shoot(&shot);
    assert_between(lit[MIDDLE].bounce.y, 2, 20);
    assert_between(lit[MIDDLE + 26].bounce.y, 0, 0.2);
    shot.tableau.eclipser_count = 1;
    Surface *dark = booth_shoot(&shot);
    assert_between(dark[MIDDLE].unshaded, 0, 0);
    assert_between(dark[MIDDLE].bounce.y, 0, 0);
    assert_between(dark[MIDDLE].bounce.x * dark[MIDDLE].albedo.x, 0.2499, 0.2501);
    free(lit);
    free(dark);
    maquette_free(&square);
}

static Vec3 place_at_random(uint32_t seed, int n, float spread) {
    const Vec3 middle =
        vec3(3 * chance(seed, n), 6 + 3 * chance(seed + 1, n), 2 * chance(seed + 2, n));
    return vec3_step(middle, vec3(chance(7, n), chance(8, n), chance(9, n)), spread);
}

/* At 40 samples a slate holds 12 rows, so these heights fill it in every way. */
static void the_height_of_a_batch_changes_no_byte(void **state) {
    (void)state;
    Maquette square = booth_square(1);
    square_paint(&square, half_cut);
    Figurine figurines[150];
    Cord cords[COUNT_OF(figurines)];
    Pellet pellets[COUNT_OF(figurines)];
    for (int n = 0; n < COUNT_OF(figurines); n++) {
        figurines[n] = n ? booth_figurine(vec3_widened(place_at_random(10, n, 0)), 0.15)
                         : booth_figurine(vec3d(0, 5, 0), 1.5);
        figurines[n].crinkle = 0.2f;
        cords[n] = (Cord){place_at_random(20, n, 0), place_at_random(20, n, 1),
                          .radius = 0.05f * fabsf(chance(1, n)), .object = SECOND};
        pellets[n] = (Pellet){vec3_widened(place_at_random(30, n, 0)), 0.1 * (double)chance(2, n),
                              .object = THIRD};
    }
    BoothShot shot = {.tableau = {figurines, cords, pellets, COUNT_OF(figurines), COUNT_OF(cords),
                                  COUNT_OF(pellets), .least_pixels = 1, .light = BEHIND_THE_EYE},
                      .models = {&square},
                      .sample = 23,
                      .samples = 40};
    Surface *whole = booth_shoot(&shot);
    static const int ROWS[] = {1, 5, 17};
    for (int n = 0; n < COUNT_OF(ROWS); n++) {
        shot.batch_rows = ROWS[n];
        Surface *surfaces = booth_shoot(&shot);
        assert_memory_equal(surfaces, whole, BOOTH_PIXELS * sizeof *whole);
        free(surfaces);
    }
    assert_true(booth_count(whole, FIRST) > 100 && booth_count(whole, THIRD) > 20);
    free(whole);
    maquette_free(&square);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_lies_where_each_ray_meets_it),
        cmocka_unit_test(checks_finer_than_a_pixel_blend_in_linear_light),
        cmocka_unit_test(a_cut_out_shows_what_is_behind_and_leaves_no_fringe),
        cmocka_unit_test(depth_tells_a_millionth_from_centimetres_to_1e13),
        cmocka_unit_test(a_traced_surface_stays_where_it_is_nearer),
        cmocka_unit_test(cords_are_the_capsules_that_a_march_finds),
        cmocka_unit_test(a_rope_thinner_than_a_pixel_is_unbroken),
        cmocka_unit_test(detail_falls_with_distance_down_to_one_pixel),
        cmocka_unit_test(a_pellet_is_a_ball_unless_it_is_small_or_gone),
        cmocka_unit_test(a_shadow_falls_on_props_and_on_ground_without_acne),
        cmocka_unit_test(the_foot_of_a_wall_sees_half_the_sky),
        cmocka_unit_test(gloss_glints_where_it_mirrors_a_light_that_is_not_eclipsed),
        cmocka_unit_test(the_height_of_a_batch_changes_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
