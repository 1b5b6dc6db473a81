/* The order of a morph, and its ends. */
#include "render/motion/morph.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "terrain/maps/color_fixture.h"

#include <stdlib.h>

enum { SIDE = 65, CELLS = SIDE * SIDE, STEPS = 40, ROW = 50 };
enum { CHANNEL = ROW * SIDE + 32, FLANK = CHANNEL + 4, RIDGE = CHANNEL + 8 };

static const Grid GRID = {SIDE, SIDE, 100, 100, .edges = EDGES_OPEN};

static float ramp(float east_m, float north_m) {
    (void)east_m;
    return 2000 + 0.2f * north_m;
}

/* Valleys 1600 m apart run south, and one is in the middle. */
static float carved(float east_m, float north_m) {
    const float aside_m = fabsf(east_m - 1600 * floorf(east_m / 1600 + 0.5f));
    return ramp(east_m, north_m) - 600 + 0.6f * aside_m;
}

typedef struct {
    float *heights_m, *surface_m;
    CoverCell *cover;
} Moment;

static Moment moment_of(Device *device, const Terrain *terrain, const Landmass *landmass) {
    return (Moment){test_download(device, terrain->fields[FIELD_HEIGHT], CELLS * sizeof(float)),
                    test_download(device, landmass->ground.field.heights, CELLS * sizeof(float)),
                    test_download(device, landmass->ground.cover, CELLS * sizeof(CoverCell))};
}

static void moment_free(Moment *moment) {
    free(moment->heights_m);
    free(moment->surface_m);
    free(moment->cover);
}

typedef struct {
    Moment uneroded, eroded, steps[STEPS + 1];
    float *highest_m;
} Record;

static int record_make(void **state) {
    static Record record;
    Device *device = test_device_open(32 << 20);
    const Colors colors = test_colors("{}");
    const Terrain uneroded = test_landform(device, GRID, ramp);
    Terrain eroded = test_landform(device, GRID, carved);
    eroded.has_history = true;
    const Landmass landmass = landmass_new(device, &eroded, &colors);
    const Morph morph = morph_new(device, &uneroded, &eroded, &landmass, &colors);
    record.uneroded = moment_of(device, &uneroded, &morph.first_landmass);
    record.eroded = moment_of(device, &eroded, &landmass);
    record.highest_m = test_download(device, morph.highest_m, CELLS * sizeof(float));
    const int mark = device_mark(device);
    for (int step = 0; step <= STEPS; step++) {
        Terrain terrain;
        Landmass between;
        morph_at(device, &morph, (float)step / STEPS, &terrain, &between);
        record.steps[step] = moment_of(device, &terrain, &between);
        device_release(device, mark);
    }
    test_device_close(device);
    *state = &record;
    return 0;
}

static int record_free(void **state) {
    Record *record = *state;
    moment_free(&record->uneroded);
    moment_free(&record->eroded);
    for (int step = 0; step <= STEPS; step++) {
        moment_free(&record->steps[step]);
    }
    free(record->highest_m);
    return 0;
}

static float progress(const Record *record, int step, int cell) {
    const float first_m = record->uneroded.heights_m[cell];
    return (record->steps[step].heights_m[cell] - first_m) /
           (record->eroded.heights_m[cell] - first_m);
}

static int halfway_step(const Record *record, int cell) {
    int step = 0;
    while (progress(record, step, cell) < 0.5f) {
        step++;
    }
    return step;
}

static void channels_come_first_and_ridges_last(void **state) {
    const Record *record = *state;
    assert_between(halfway_step(record, CHANNEL), 1, 0.3 * STEPS);
    assert_between(halfway_step(record, FLANK), halfway_step(record, CHANNEL) + 3,
                   halfway_step(record, RIDGE) - 3);
    assert_between(halfway_step(record, RIDGE), 0.6 * STEPS, STEPS);
}

static void it_starts_uneroded_and_ends_exactly_eroded(void **state) {
    const Record *record = *state;
    for (int cell = 0; cell < CELLS; cell++) {
        assert_between(progress(record, 0, cell), -1e-5, 1e-5);
    }
    assert_memory_equal(record->steps[0].cover, record->uneroded.cover, CELLS * sizeof(CoverCell));
    const Moment *last = &record->steps[STEPS];
    assert_memory_equal(last->surface_m, record->eroded.surface_m, CELLS * sizeof(float));
    assert_memory_equal(last->cover, record->eroded.cover, CELLS * sizeof(CoverCell));
}

static void neither_ground_nor_cover_jumps_or_turns_back(void **state) {
    const Record *record = *state;
    for (int step = 1; step <= STEPS; step++) {
        const Moment *now = &record->steps[step];
        for (int cell = 0; cell < CELLS; cell++) {
            assert_between(progress(record, step, cell) - progress(record, step - 1, cell), -1e-5,
                           0.09);
            assert_between(now->surface_m[cell], 0, record->highest_m[cell] + 1e-3f);
            for (int k = 0; k < COVER_COUNT; k++) {
                assert_between(now->cover[cell].levels[k] - now[-1].cover[cell].levels[k], -23, 23);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(channels_come_first_and_ridges_last),
        cmocka_unit_test(it_starts_uneroded_and_ends_exactly_eroded),
        cmocka_unit_test(neither_ground_nor_cover_jumps_or_turns_back)};
    return cmocka_run_group_tests(tests, record_make, record_free);
}
