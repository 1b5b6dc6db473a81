/* A chart changes how soon a ray finds matter, and not what it finds. */
#include "volume/ray_charting.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "math/hash.h"
#include "volume/ray.h"
#include "volume/volume_fixture.h"

#include <stdlib.h>

static float chance(int i, int k) {
    return 2 * hash_unit(hash2(3, i, k)) - 1;
}

typedef struct {
    RayEnd end;
    int asks;
} Finding;

static Finding find(const RaySolid *solid, Vec3 from_m, Vec3 direction) {
    const PsiView view = {0};
    const Optics straight = {0};
    Path path = path_from(from_m, direction);
    Search search = search_new(0, 5e-4f);
    const RayEnd end = ray_follow(&path, &search, solid, &view, &straight);
    return (Finding){end, search.asks};
}

static void charted_rays_find_the_same_woods_with_far_fewer_askings(void **state) {
    (void)state;
    enum { RAYS = 3000 };
    TestVolume test;
    test_volume_open(&test,
                     "{'size': 64, 'layers': [{'type': 'sphere', 'radius_m': 20},"
                     "{'type': 'noise', 'feature_m': 14, 'height_m': 1.5, 'octaves': 6},"
                     "{'type': 'trees', 'count': 40, 'size_m': 4}]}",
                     16 << 20);
    RaySolid charted = solid_chart(&test.volume, ray_chart_new(&test.volume));
    RayChart *chart = &charted.chart;
    const size_t bytes = sizeof(float) * (size_t)node_box_count(&chart->box);
    chart->gaps_m = test_download(test.device, chart->gaps_m, bytes);
    chart->doubts_m = test_download(test.device, chart->doubts_m, bytes);
    charted.sculpture = sculptor_on_host(&test.volume.sculptor);
    const RaySolid bare = {
        .bounds = charted.bounds, .forms = charted.bounds, .sculpture = charted.sculpture};
    int hits = 0;
    int unlike = 0;
    int asks[2] = {0, 0};
    for (int i = 0; i < RAYS; i++) {
        const Vec3 up = vec3_unit(vec3(chance(i, 0), chance(i, 1), chance(i, 2)));
        const Vec3 along =
            vec3_unit(vec3_step(vec3(chance(i, 3), chance(i, 4), chance(i, 5)), up, -0.8f));
        const Finding quick = find(&charted, vec3_scale(up, 27), along);
        const Finding safe = find(&bare, vec3_scale(up, 27), along);
        hits += safe.end.hit;
        unlike += quick.end.hit != safe.end.hit ||
                  (safe.end.hit && fabsf(quick.end.length_m - safe.end.length_m) > 0.1f);
        asks[0] += quick.asks;
        asks[1] += safe.asks;
    }
    assert_between(hits, 0.5 * RAYS, 0.9 * RAYS);
    assert_between(unlike, 0, 0.01 * RAYS); /* those that graze, within the beam's width */
    assert_between(asks[0], RAYS, asks[1] / 3.0);
    free(chart->gaps_m);
    free(chart->doubts_m);
    test_volume_close(&test);
}

static void nodes_stay_put_as_their_box_moves(void **state) {
    (void)state;
    const int most = 30000;
    const Cuboid within = {{-3, 100, 7}, {40, 130, 9}};
    const NodeBox box = node_box_fit(within, most);
    assert_between(node_box_count(&box), 0.5 * most, most);
    assert_true(node_box_covers(&box, node_box_locate(&box, within.low)));
    assert_true(node_box_covers(&box, node_box_locate(&box, within.high)));
    const NodeBox moved = node_box_fit((Cuboid){{2.3f, 100, 7}, {45.3f, 130, 9}}, most);
    const float cells = node_box_locate(&box, moved.low_m).x;
    assert_true(moved.cell_m == box.cell_m && cells > 1);
    assert_between(cells - floorf(cells + 0.5f), -1e-4, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(charted_rays_find_the_same_woods_with_far_fewer_askings),
        cmocka_unit_test(nodes_stay_put_as_their_box_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
