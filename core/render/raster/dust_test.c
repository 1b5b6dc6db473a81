#include "render/raster/dust.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/film/film.h"
#include "render/raster/raster_fixture.h"

#include <stdlib.h>

typedef struct {
    Tableau tableau;
    Blaze blaze;
    int samples;
    bool is_sharp;
    float depth; /* of all the film */
} Dusting;

/* The mean light of a pixel's samples, summed over a black film. */
static double light_laid(Dusting dusting) {
    Device *device = test_device_open((size_t)1 << 20);
    const Camera camera = booth_camera();
    const Film film = film_new(device, BOOTH_WIDTH, BOOTH_HEIGHT, dusting.samples);
    device_fill(device, film.light, 0, 3 * BOOTH_PIXELS);
    device_fill(device, film.depths_m, float_bits(dusting.depth), BOOTH_PIXELS);
    if (dusting.tableau.pellet_count) {
        dusting.tableau.pellets = test_upload(
            device, dusting.tableau.pellets, (size_t)dusting.tableau.pellet_count * sizeof(Pellet));
    }
    dust_lay(device, &film, &camera, &dusting.tableau, dusting.is_sharp);
    flames_lay(device, &film, &camera, &dusting.blaze);
    Vec3 *light = test_download(device, film.light, BOOTH_PIXELS * sizeof *light);
    double sum = 0;
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        sum += (double)light[i].z / dusting.samples;
    }
    free(light);
    test_device_close(device);
    return sum;
}

static Dusting dusting_of(const Pellet *pellets, int count) {
    return (Dusting){.tableau = {.pellets = pellets,
                                 .pellet_count = count,
                                 .least_pixels = 2,
                                 .light = {.at = {0, -1e15, 0}, .white = {1, 1, 1}}},
                     .samples = 1,
                     .depth = SURFACE_NONE};
}

static const Pellet MOTE = {.at = {0, 100, 0}, .color = {1, 1, 1}, .dust = 0.5f};

static void a_mote_gives_the_same_light_wherever_it_lies_and_at_any_samples(void **state) {
    (void)state;
    for (int n = 0; n < 12; n++) {
        Pellet mote = MOTE;
        mote.at = vec3d(0.11 * n, 100, 0.17 * n);
        Dusting dusting = dusting_of(&mote, 1);
        dusting.samples = 1 + n % 7;
        assert_between(light_laid(dusting), 0.49, 0.5);
    }
}

static void denser_dust_is_brighter(void **state) {
    (void)state;
    Pellet motes[4096];
    for (int n = 0; n < COUNT_OF(motes); n++) {
        motes[n] = MOTE;
    }
    for (int is_sharp = 0; is_sharp < 2; is_sharp++) {
        double before = 0;
        for (int count = 1; count <= (is_sharp ? 16 : COUNT_OF(motes)); count *= 4) {
            Dusting dusting = dusting_of(motes, count);
            dusting.is_sharp = is_sharp;
            const double light = light_laid(dusting);
            assert_true(light > 1.1 * before);
            before = light;
        }
    }
}

static void dust_is_hidden_by_what_is_nearer_and_dark_in_an_eclipse(void **state) {
    (void)state;
    Dusting dusting = dusting_of(&MOTE, 1);
    dusting.depth = 99;
    assert_between(light_laid(dusting), 0, 0);
    dusting.depth = 101;
    assert_between(light_laid(dusting), 0.49, 0.5);
    dusting.tableau.eclipsers[0] = (Eclipser){.at = {0, -50, 0}, .radius = 5};
    dusting.tableau.eclipser_count = 1;
    assert_between(light_laid(dusting), 0.001, 0.05);
}

static void a_ball_that_is_drawn_solid_leaves_no_dust(void **state) {
    (void)state;
    Pellet ball = MOTE;
    ball.radius = 1.3;
    assert_between(light_laid(dusting_of(&ball, 1)), 0, 0);
}

static void a_flame_fades_with_the_square_of_distance_and_hides_behind_a_wall(void **state) {
    (void)state;
    Flame flame = {.at = {-5, 2000, 0}, .toward = {1, 0, 0}, .radius = 1};
    Dusting dusting = {.blaze = {.flames = &flame, .count = 1, .white = {1, 1, 1}},
                       .samples = 3,
                       .depth = SURFACE_NONE};
    const double nearer = light_laid(dusting);
    flame.at.y *= 2;
    assert_between(nearer / light_laid(dusting), 3.8, 4.2);
    dusting.depth = 3990;
    assert_between(light_laid(dusting), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mote_gives_the_same_light_wherever_it_lies_and_at_any_samples),
        cmocka_unit_test(denser_dust_is_brighter),
        cmocka_unit_test(dust_is_hidden_by_what_is_nearer_and_dark_in_an_eclipse),
        cmocka_unit_test(a_ball_that_is_drawn_solid_leaves_no_dust),
        cmocka_unit_test(a_flame_fades_with_the_square_of_distance_and_hides_behind_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
