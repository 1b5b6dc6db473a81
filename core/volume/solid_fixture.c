/* Opens a sculpture, and picks points about it. */
#include "volume/solid_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "volume/shapes/strewing.h"

#include <stdlib.h>

enum { BYTES = 64 << 20, MOST_LINES = 1000 };

TestSolid *test_solid_new(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *keys = text_new_from(format, arguments);
    va_end(arguments);
    char *text = text_new("{%s}", keys);
    TestSolid *solid = memory_new(1, sizeof *solid);
    test_volume_open(&solid->test, text, BYTES);
    solid->sculpture = sculptor_on_host(&solid->test.volume.sculptor);
    solid->region = touchdown_region(&solid->test.volume.sculptor);
    free(keys);
    free(text);
    return solid;
}

void test_solid_free(TestSolid *solid) {
    test_volume_close(&solid->test);
    free(solid);
}

Vec3 test_solid_point(const TestSolid *solid, int number) {
    const Vec3 shares = {hash_unit(hash2(1, number, 0)), hash_unit(hash2(1, number, 1)),
                         hash_unit(hash2(1, number, 2))};
    const Cuboid box = cuboid_grown(solid->region, 0.2f * cuboid_radius_m(solid->region));
    return vec3_add(box.low, vec3_mul(vec3_sub(box.high, box.low), shares));
}

Vec3 test_bearing(int number) {
    return vec3_bearing(2 * MATH_PI * hash_unit(hash2(2, number, 0)),
                        math_asin(2 * hash_unit(hash2(2, number, 1)) - 1));
}

Vec3 test_solid_surface(const TestSolid *solid, int number) {
    Touchdown touchdown = {0};
    int lines = 0;
    while (!touchdown_find(&solid->test.volume.sculptor, hash2(3, number, lines),
                           1e-3f * cuboid_radius_m(solid->region), &touchdown)) {
        assert_true(++lines < MOST_LINES);
    }
    return touchdown.at_m;
}
