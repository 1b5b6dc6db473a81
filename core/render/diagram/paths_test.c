/* Paths are drawn where they run, in the frame that was asked for. */
#include "render/diagram/paths.h"

#include "base/memory.h"
#include "base/test.h"
#include "orbit/system/system_fixture.h"

static void run_trace(TestSystem *test, Tracing *tracing, double duration) {
    enum { SAMPLES = 100 };
    Error error;
    for (int i = 1; i <= SAMPLES; i++) {
        assert_ok(system_seek(test->system, duration * i / SAMPLES, &error), error);
        tracing_sample(tracing, test->system);
    }
    tracing_finish(tracing);
}

static void a_circle_is_round_and_whole_on_an_oblong_plot(void **state) {
    (void)state;
    enum { WIDTH = 400, HEIGHT = 260, RADIUS = 100 };
    TestSystem test;
    Tracing tracing;
    test_system_open(&test,
                     "'G':1,'bodies':[{'mass':1,'label':false,'trail':false,'color':'#808080'},"
                     "{'orbit':{'a':1},'color':'#ff0000','label':false}]");
    tracing_begin(&tracing, test.system, (Rotating){0});
    run_trace(&test, &tracing, 2 * PRECISE_PI);
    const Print print = {device_alloc_zeros(test.device, 3 * WIDTH * HEIGHT), WIDTH, HEIGHT};
    paths_draw(test.device, print, (Rect){0, 0, WIDTH, HEIGHT}, &tracing, test.system,
               paths_bounds(&tracing, test.system), "");
    Vec3 *pixels = memory_new((size_t)WIDTH * HEIGHT, sizeof *pixels);
    device_download(test.device, pixels, print.pixels, sizeof *pixels * WIDTH * HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        /* The marks of its start and end lie farther right. */
        for (int x = 0; x < WIDTH / 2 + RADIUS - 9; x++) {
            const double off = fabs(hypot(x + 0.5 - WIDTH / 2.0, y + 0.5 - HEIGHT / 2.0) - RADIUS);
            const float redness = pixels[y * WIDTH + x].x - pixels[y * WIDTH + x].z;
            assert_between(redness, off < 0.3 ? 0.7f : -0.05f, off > 1.5 ? 0.05f : 1);
        }
    }
    free(pixels);
    tracing_free(&tracing);
    test_system_close(&test);
}

static void l4_stands_still_in_the_rotating_frame(void **state) {
    (void)state;
    TestSystem test;
    Tracing tracing;
    test_system_open(&test,
                     "'G':1,'bodies':[{'mass':0.99},{'name':'b','mass':0.01,'orbit':{'a':1}},"
                     "{'type':'ring','with':'b','count':1,'longitude_deg':60,'trail':true}]");
    tracing_begin(&tracing, test.system, (Rotating){true, 0, 1});
    run_trace(&test, &tracing, 10);
    const Locus *locus = &tracing.members[2].locus;
    assert_int_equal(locus->points.count, 2);
    assert_between(vec3d_chord2(locus->last.at, vec3d(0.49, sqrt(0.75), 0)), 0, 1e-18);
    tracing_free(&tracing);
    test_system_close(&test);
}

static void a_moon_is_also_traced_about_its_planet(void **state) {
    (void)state;
    TestSystem test;
    Tracing whole;
    Tracing close;
    test_system_open(&test, "'G':1,'bodies':[{'mass':1},{'name':'p','mass':1e-3,'orbit':{'a':1}},"
                            "{'around':'p','orbit':{'a':0.005}}]");
    tracing_begin(&whole, test.system, (Rotating){0});
    tracing_begin_close(&close, test.system, &whole);
    run_trace(&test, &close, 0.1);
    assert_int_equal(close.count, 2);
    assert_int_equal(close.center.index, 1);
    assert_between(plane_box_size(&close.box), 0.0099, 0.0101);
    tracing_free(&whole);
    tracing_free(&close);
    test_system_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_is_round_and_whole_on_an_oblong_plot),
        cmocka_unit_test(l4_stands_still_in_the_rotating_frame),
        cmocka_unit_test(a_moon_is_also_traced_about_its_planet)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
