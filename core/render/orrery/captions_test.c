#include "render/orrery/captions.h"

#include "base/test.h"
#include "render/orrery/cinema_fixture.h"
#include "render/surface.h"

#include <stdlib.h>

enum { TAGS = 8, STEPS = 4000, PIXELS = TEST_CINEMA_WIDTH * TEST_CINEMA_HEIGHT };

static const Rect FRAME = {0, 0, 300, 160};

/* They cross each other and the frame's edges, by under a tenth of a pixel a step. */
static void tags_move(NameTag *tags, int step) {
    for (int i = 0; i < TAGS; i++) {
        const float angle = 4e-4f * (float)step + (float)(i * i);
        tags[i] = (NameTag){.at = {150 + 18 * (float)i * math_cos(angle * (1 - 0.1f * (float)i)),
                                   80 + 11 * (float)i * math_sin(angle)},
                            .radius = 3,
                            .width = 40 + 5 * (float)i,
                            .presence = 1};
    }
    captions_arrange(tags, TAGS, 12, FRAME);
}

static bool rects_meet(Rect a, Rect b) {
    return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height &&
           b.top < a.top + a.height;
}

static void labels_keep_clear_of_each_other_and_of_the_edge(void **state) {
    (void)state;
    float shown = 0;
    for (int step = 0; step < STEPS; step++) {
        NameTag tags[TAGS];
        tags_move(tags, 4 * step);
        for (int i = 0; i < TAGS; i++) {
            const Rect rect = tags[i].rect;
            shown += tags[i].opacity;
            assert_true(tags[i].opacity == 0 ||
                        (rect.left >= 0 && rect.top >= 0 && rect.left + rect.width <= FRAME.width &&
                         rect.top + rect.height <= FRAME.height));
            for (int j = 0; j < i; j++) {
                assert_false(minf(tags[i].opacity, tags[j].opacity) > 0 &&
                             rects_meet(rect, tags[j].rect));
            }
        }
    }
    assert_between(shown / (STEPS * TAGS), 0.5, 1);
}

static void a_label_changes_sides_only_while_it_is_unseen(void **state) {
    (void)state;
    NameTag before[TAGS];
    tags_move(before, 0);
    int changes = 0;
    for (int step = 1; step < 4 * STEPS; step++) {
        NameTag tags[TAGS];
        tags_move(tags, step);
        for (int i = 0; i < TAGS; i++) {
            const bool jumps = length2(tags[i].rect.left - before[i].rect.left,
                                       tags[i].rect.top - before[i].rect.top) > 1;
            changes += jumps;
            assert_false(jumps && maxf(tags[i].opacity, before[i].opacity) > 0.1f);
            assert_between(tags[i].opacity - before[i].opacity, -0.2, 0.2);
            before[i] = tags[i];
        }
    }
    assert_true(changes > 10);
}

static double label_ink(const char *scene) {
    TestCinema test;
    test_cinema_open(
        &test,
        "'G': 1, 'duration': 1, 'bodies': [{'name': 'big', 'mass': 1, 'radius': 1, "
        "'label': false, 'trail': false}, "
        "{'name': 'Ménœtius 星', 'position': [3, 0, 0], 'label': true, 'trail': false}]",
        scene);
    Vec3 *pixels = test_cinema_draw(&test, 0, SURFACE_NONE, false);
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += (double)pixels[i].y;
    }
    free(pixels);
    test_cinema_close(&test);
    return sum;
}

static void a_label_shows_only_when_its_body_does(void **state) {
    (void)state;
    assert_true(label_ink("'camera': {'position': [10, 0, 0]}") > 50);
    assert_true(label_ink("'camera': {'position': [-10, 0, 0]}") == 0);
    assert_true(label_ink("'camera': {'position': [2, 0, 0]}") == 0);
    assert_true(label_ink("'camera': {'position': [10, 0, 0]}, 'labels': {'show': false}") == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_keep_clear_of_each_other_and_of_the_edge),
        cmocka_unit_test(a_label_changes_sides_only_while_it_is_unseen),
        cmocka_unit_test(a_label_shows_only_when_its_body_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
