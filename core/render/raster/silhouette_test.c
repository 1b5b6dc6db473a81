#include "render/raster/silhouette.h"

#include "base/memory.h"
#include "base/test.h"
#include "math/hash.h"
#include "render/raster/raster_fixture.h"

#include <stdlib.h>

enum { RINGS = 9, SPOKES = 14, SHELL_TRIANGLES = 2 * RINGS * SPOKES, CELLS = 12 };

static double chance(uint32_t seed, int x, int y) {
    return (double)hash_unit(hash2(seed, x, y));
}

/* Adds 1 to each pixel whose sample it covers. */
static void triangle_count_in(int counts[BOOTH_PIXELS], const Viewport *viewport, int sample,
                              const Vec3d seen[3]) {
    const Silhouette silhouette = silhouette_of(viewport, seen);
    for (int row = 0; row < BOOTH_HEIGHT; row++) {
        int crossings[SILHOUETTE_MOST];
        const int count =
            silhouette_cross(&silhouette, row, viewport_sample(viewport, sample), crossings);
        assert_int_equal(count % 2, 0);
        for (int k = 0; k + 1 < count; k += 2) {
            for (int x = maxi(crossings[k], 0); x < mini(crossings[k + 1], BOOTH_WIDTH); x++) {
                counts[row * BOOTH_WIDTH + x]++;
            }
        }
    }
}

static void assert_each_once(const int counts[BOOTH_PIXELS], uint32_t seed) {
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        if (counts[i] != 1) {
            fail_msg("seed %u: pixel %d is drawn %d times", seed, i, counts[i]);
        }
    }
}

/* A closed shell round the eye, which every ray leaves once. Its corners lie from a centimetre to
 * 10^decades times that away, so many of its triangles cross the near plane and the guard band. */
static Vec3d shell_corner(uint32_t seed, int ring, int spoke, double decades) {
    const bool is_pole = ring == 0 || ring == RINGS;
    spoke = is_pole ? 0 : spoke % SPOKES;
    const double down =
        (ring + (is_pole ? 0 : 0.3 * chance(seed, ring, spoke))) * PRECISE_PI / RINGS;
    const double round = (spoke + 0.2 * chance(seed + 1, ring, spoke)) * 2 * PRECISE_PI / SPOKES;
    const double radius =
        0.01 * (double)math_pow(10, (float)(decades * chance(seed + 2, ring, spoke)));
    const double tilt = 7 * chance(seed, -1, -1);
    const Vec3d own = {precise_sin(down) * precise_cos(round),
                       precise_sin(down) * precise_sin(round), precise_cos(down)};
    return vec3d_scale(vec3d(own.x, own.y * precise_cos(tilt) - own.z * precise_sin(tilt),
                             own.y * precise_sin(tilt) + own.z * precise_cos(tilt)),
                       radius);
}

/* Half of them are wound the other way. */
static void shell_triangle(uint32_t seed, int n, double decades, Vec3d corners[3]) {
    const int ring = n / 2 / SPOKES;
    const int spoke = n / 2 % SPOKES;
    const int flip = (int)(hash1(seed, n) & 1);
    corners[flip] = shell_corner(seed, ring, spoke, decades);
    corners[1 - flip] = shell_corner(seed, ring + 1, spoke + 1, decades);
    corners[2] = shell_corner(seed, ring + n % 2, spoke + 1 - n % 2, decades);
}

static void a_shell_through_the_near_plane_covers_every_sample_once(void **state) {
    (void)state;
    static const int SAMPLES[] = {1, 2, 6, 16};
    static const float FOVS_DEG[] = {0.5f, 60, 172};
    int clipped = 0;
    for (uint32_t seed = 0; seed < 36; seed++) {
        const Camera camera = camera_new(vec3_all(0), 0, 0, FOVS_DEG[seed % 3] * RADIANS_PER_DEGREE,
                                         BOOTH_WIDTH, BOOTH_HEIGHT);
        const Viewport viewport = viewport_of_camera(&camera, SAMPLES[seed % 4], 1);
        for (int sample = 0; sample < viewport.samples; sample++) {
            int counts[BOOTH_PIXELS] = {0};
            for (int n = 0; n < SHELL_TRIANGLES; n++) {
                Vec3d seen[3];
                shell_triangle(3 * seed, n, seed < 24 ? 1 : 8, seen);
                triangle_count_in(counts, &viewport, sample, seen);
                clipped += silhouette_of(&viewport, seen).count > 3;
            }
            assert_each_once(counts, seed);
        }
    }
    assert_true(clipped > 1000);
}

/* Its corners are samples, so that many more lie exactly on its edges. */
static Vec3d lattice_corner(uint32_t seed, Subpixel offset, int x, int y) {
    const int column = 10 * x - 12 + (int)(hash2(seed, x, y) % 3);
    const int row = 10 * y - 12 + (int)(hash2(seed + 1, x, y) % 3);
    return vec3d(subpixel_place(column, offset.x) - 0.5 * BOOTH_WIDTH,
                 subpixel_place(row, offset.y) - 0.5 * BOOTH_HEIGHT, 1);
}

static Viewport viewport_of_pixels(int samples) {
    return (Viewport){.scale = 1, .width = BOOTH_WIDTH, .height = BOOTH_HEIGHT, .samples = samples};
}

static void a_sample_on_an_edge_or_a_corner_is_drawn_once(void **state) {
    (void)state;
    const Viewport viewport = viewport_of_pixels(6);
    for (uint32_t seed = 0; seed < 30; seed++) {
        const int sample = (int)seed % viewport.samples;
        const Subpixel offset = viewport_sample(&viewport, sample);
        int counts[BOOTH_PIXELS] = {0};
        for (int n = 0; n < 2 * CELLS * CELLS; n++) {
            const int x = n / 2 % CELLS;
            const int y = n / 2 / CELLS;
            const Vec3d seen[3] = {lattice_corner(2 * seed, offset, x, y),
                                   lattice_corner(2 * seed, offset, x + 1, y + 1),
                                   lattice_corner(2 * seed, offset, x + n % 2, y + 1 - n % 2)};
            triangle_count_in(counts, &viewport, sample, seen);
        }
        assert_each_once(counts, seed);
    }
}

static void a_triangle_owns_its_top_and_left_edges(void **state) {
    (void)state;
    const Viewport viewport = viewport_of_pixels(1);
    const Vec3d seen[3] = {{0.5, 0.5, 1}, {4.5, 0.5, 1}, {0.5, 4.5, 1}};
    int counts[BOOTH_PIXELS] = {0};
    triangle_count_in(counts, &viewport, 0, seen);
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        const int x = i % BOOTH_WIDTH - BOOTH_WIDTH / 2;
        const int y = i / BOOTH_WIDTH - BOOTH_HEIGHT / 2;
        assert_int_equal(counts[i], x >= 0 && y >= 0 && x + y < 4);
    }
}

/* Each triangle has its own shade of red. */
static Maquette shell_model(uint32_t seed) {
    Maquette shell = {.level_count = 1,
                      .coatings = memory_new(SHELL_TRIANGLES, sizeof(Coating)),
                      .coating_count = SHELL_TRIANGLES};
    MaquetteLevel *level = &shell.levels[0];
    *level = (MaquetteLevel){.mesh = {.vertex_count = 3 * SHELL_TRIANGLES,
                                      .triangle_count = SHELL_TRIANGLES,
                                      .triangles = memory_new(SHELL_TRIANGLES, sizeof(Triangle)),
                                      .positions = memory_new(SHELL_TRIANGLES, 3 * sizeof(Vec3))},
                             .coatings = memory_new(SHELL_TRIANGLES, sizeof(uint16_t))};
    for (int n = 0; n < SHELL_TRIANGLES; n++) {
        Vec3d corners[3];
        shell_triangle(seed, n, 6, corners);
        for (int k = 0; k < 3; k++) {
            level->mesh.positions[3 * n + k] = vec3d_narrowed(corners[k]);
        }
        const uint32_t first = 3 * (uint32_t)n;
        level->mesh.triangles[n] = (Triangle){{first, first + 1, first + 2}};
        level->coatings[n] = (uint16_t)n;
        shell.coatings[n].color.x = 0.5f + 0.5f * (float)n / SHELL_TRIANGLES;
    }
    return shell;
}

/* The kernels cut these into tiles, and must draw just what the rule says. */
static void the_device_draws_each_sample_from_the_triangle_that_covers_it(void **state) {
    (void)state;
    const Camera camera = booth_camera();
    const Viewport viewport = viewport_of_camera(&camera, 6, 1);
    const Figurine figurine = booth_figurine(vec3d(0, 0, 0), 1);
    for (uint32_t seed = 0; seed < 6; seed++) {
        Maquette shell = shell_model(3 * seed);
        Surface *surfaces =
            booth_shoot(&(BoothShot){.tableau = {.figurines = &figurine, .figurine_count = 1},
                                     .models = {&shell},
                                     .sample = (int)seed,
                                     .samples = viewport.samples});
        assert_int_equal(booth_count(surfaces, OBJECT_SKY), 0);
        for (int n = 0; n < SHELL_TRIANGLES; n++) {
            Vec3d seen[3];
            for (int k = 0; k < 3; k++) {
                seen[k] = viewport_into(&viewport,
                                        vec3_widened(shell.levels[0].mesh.positions[3 * n + k]));
            }
            int counts[BOOTH_PIXELS] = {0};
            triangle_count_in(counts, &viewport, (int)seed, seen);
            int wrong = 0;
            for (int i = 0; i < BOOTH_PIXELS; i++) {
                wrong += counts[i] != (fabsf(surfaces[i].albedo.x - shell.coatings[n].color.x) <
                                       0.1f / SHELL_TRIANGLES);
            }
            assert_int_equal(wrong, 0);
        }
        free(surfaces);
        maquette_free(&shell);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shell_through_the_near_plane_covers_every_sample_once),
        cmocka_unit_test(a_sample_on_an_edge_or_a_corner_is_drawn_once),
        cmocka_unit_test(a_triangle_owns_its_top_and_left_edges),
        cmocka_unit_test(the_device_draws_each_sample_from_the_triangle_that_covers_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
