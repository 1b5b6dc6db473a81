/* The forms' distances, and the bins against a plain search over all forms. */
#include "base/memory.h"
#include "base/test.h"
#include "volume/shapes/overgrowth/habitat.h"
#include "volume/shapes/thicket_pack.h"

#include <stdlib.h>

enum { SPRIGS = 300 };

typedef struct {
    Sprig sprigs[SPRIGS];
    float *words;
    float scale_m, reach_m;
} Heap;

static Sprig sprig_by_chance(uint32_t luck, Vec3 at_m, float size_m) {
    const Vec3 along = luck_vector(luck, 1);
    const Vec3 albedo = vec3_all(hash_unit(luck));
    if (luck % 3 == 0) {
        return sprig_lump(at_m, 0.4f * size_m, vec3(0, 0, 1), albedo);
    }
    if (luck % 3 == 1) {
        return sprig_cone(at_m, size_m * luck_between(luck, 2, 0.02f, 0.5f),
                          vec3_step(at_m, along, size_m),
                          size_m * luck_between(luck, 3, 0.02f, 0.2f), albedo);
    }
    return sprig_blade((Blade){at_m, along, luck_vector(luck, 2), size_m,
                               luck_between(luck, 3, 0.2f, 1), luck_between(luck, 4, -0.5f, 0.5f),
                               albedo});
}

/* Forms on a shell of radius `scale_m`, of which one in 50 is `largest` of that. */
static void heap_make(Heap *heap, float scale_m, float largest) {
    for (int i = 0; i < SPRIGS; i++) {
        const uint32_t luck = hash1(7, i);
        heap->sprigs[i] =
            sprig_by_chance(luck, vec3_scale(vec3_unit(luck_vector(luck, 0)), scale_m),
                            scale_m * (i % 50 ? 0.07f : largest));
    }
    heap->words = memory_new((size_t)thicket_words(SPRIGS), sizeof(float));
    thicket_pack(heap->words, SPRIGS, heap->sprigs, SPRIGS);
    heap->scale_m = scale_m;
    heap->reach_m = THICKET_REACH * ((const Thicket *)heap->words)->bin_m;
}

static ThicketFind heap_search(const Heap *heap, Vec3 at_m) {
    ThicketFind find = {INFINITY, -1};
    for (int i = 0; i < SPRIGS; i++) {
        const float distance_m = sprig_distance_m(&heap->sprigs[i], at_m);
        find = distance_m < find.distance_m ? (ThicketFind){distance_m, i} : find;
    }
    return find;
}

static void a_cone_is_the_union_of_its_balls(void **state) {
    (void)state;
    for (int n = 0; n < 300; n++) {
        const uint32_t luck = hash1(1, n);
        const Vec3 to_m = luck_vector(luck, 0);
        const Vec3 at_m = vec3_scale(luck_vector(luck, 1), 2);
        const float radii_m[2] = {luck_between(luck, 2, 0.01f, 1), luck_between(luck, 3, 0.01f, 1)};
        float least_m = INFINITY;
        for (int k = 0; k <= 500; k++) {
            const float t = (float)k / 500;
            least_m = minf(least_m,
                           vec3_length(vec3_step(at_m, to_m, -t)) - mix(radii_m[0], radii_m[1], t));
        }
        const Sprig cone = sprig_cone(vec3_all(0), radii_m[0], to_m, radii_m[1], vec3_all(0));
        assert_between(sprig_distance_m(&cone, at_m) - least_m, -1e-4, 1e-4);
    }
}

/* The leaf runs from 0 to 2 along x, and its edge is the circle through its tips and (1, 0.5). */
static void a_blade_is_as_far_as_its_nearest_point(void **state) {
    (void)state;
    for (int n = 0; n < 120; n++) {
        const float fold = luck_between(2, n, -0.6f, 0.6f);
        const Sprig blade = sprig_blade((Blade){
            vec3_all(0), {3, 0, 0}, {1, 0, 2}, .length_m = 2, .breadth = 0.5f, .fold = fold});
        const Vec3 at_m = vec3_step(vec3(1, 0, 0), luck_vector(3, n), 1.5f);
        float least_m = INFINITY;
        for (int i = -100; i <= 100; i++) {
            const float x = (float)i / 100;
            for (int j = -40; j <= 40; j++) {
                const float y = (sqrtf(1.25f * 1.25f - x * x) - 0.75f) * (float)j / 40;
                const Vec3 on_m = {1 + x, y * cosf(fold), fabsf(y) * sinf(fold)};
                least_m = minf(least_m, vec3_length(vec3_sub(at_m, on_m)));
            }
        }
        assert_between(sprig_distance_m(&blade, at_m) + blade.radius_m - least_m, -5e-3, 1e-5);
    }
}

static void bins_agree_with_a_plain_search(void **state) {
    (void)state;
    const float cases[][2] = {{1, 0.07f}, {0.01f, 0.3f}, {6e6f, 0.07f}, {30, 3}};
    for (int c = 0; c < 4; c++) {
        Heap heap;
        heap_make(&heap, cases[c][0], cases[c][1]);
        int near = 0;
        for (int n = 0; n < 6000; n++) {
            const Vec3 at_m = vec3_step(heap.sprigs[n % SPRIGS].center_m, luck_vector(4, n),
                                        heap.scale_m * (n % 4 ? 0.08f : 3));
            const ThicketFind plain = heap_search(&heap, at_m);
            const float binned_m = thicket_distance_m(heap.words, at_m);
            if (plain.distance_m < 0.999f * heap.reach_m) {
                near++;
                assert_true(binned_m == plain.distance_m);
                assert_int_equal(thicket_sprig_at(heap.words, at_m), plain.sprig);
            } else {
                assert_between(binned_m, 0.998f * heap.reach_m, plain.distance_m);
            }
        }
        assert_between(near, 1000, 5500);
        free(heap.words);
    }
}

static void steps_are_long_in_empty_space(void **state) {
    (void)state;
    Heap heap;
    heap_make(&heap, 1, 0.07f);
    for (int n = 0; n < 2000; n++) {
        const Vec3 at_m = vec3_scale(luck_vector(5, n), n % 2 ? 0.35f : 20);
        const float true_m = heap_search(&heap, at_m).distance_m;
        assert_between(thicket_distance_m(heap.words, at_m), 0.65f * true_m - heap.reach_m, true_m);
    }
    free(heap.words);
}

static void the_distance_has_no_jumps(void **state) {
    (void)state;
    Heap heap;
    heap_make(&heap, 1, 0.3f);
    const float step_m = 0.02f * heap.reach_m;
    for (int n = 0; n < 60; n++) {
        const Vec3 direction = vec3_unit(luck_vector(6, n));
        float before_m = thicket_distance_m(heap.words, vec3_all(0));
        for (int k = 1; (float)k * step_m < 2.5f; k++) {
            const float here_m =
                thicket_distance_m(heap.words, vec3_scale(direction, (float)k * step_m));
            assert_between((here_m - before_m) / step_m, -3, 3);
            before_m = here_m;
        }
    }
    free(heap.words);
}

static void zeros_are_a_thicket_of_nothing(void **state) {
    (void)state;
    float *words = memory_new((size_t)thicket_words(0), sizeof(float));
    assert_true(thicket_distance_m(words, vec3(1, 2, 3)) > 1e15f);
    assert_int_equal(thicket_sprig_at(words, vec3(1, 2, 3)), -1);
    free(words);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cone_is_the_union_of_its_balls),
        cmocka_unit_test(a_blade_is_as_far_as_its_nearest_point),
        cmocka_unit_test(bins_agree_with_a_plain_search),
        cmocka_unit_test(steps_are_long_in_empty_space),
        cmocka_unit_test(the_distance_has_no_jumps),
        cmocka_unit_test(zeros_are_a_thicket_of_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
