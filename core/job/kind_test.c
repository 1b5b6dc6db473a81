/* What the kinds put into the cache. */
#include "job/kind.h"

#include "device/device_fixture.h"
#include "io/checkpoint_fixture.h"
#include "stack/cache.h"

/* After a run that has read a checkpoint of that release. */
static size_t entries_left(const char *preset, const char *release) {
    scratch_put("preset.json", preset, strlen(preset));
    const WorldRequest request = {.inputs = (const char *[]){"preset.json"},
                                  .input_count = 1,
                                  .size = {24, 0},
                                  .is_unseen = true};
    World world;
    Error error;
    assert_ok(world_load(&world, &request, &error), error);
    Device *device = test_device_open((size_t)1 << 28);
    CheckpointStore *store = world.preset.checkpoints = checkpoints_open(&(CheckpointOptions){
        .folder = "kept", .recipe = "test", .every_s = 1e9, .is_shared = true});
    checkpoint_end(checkpoint_begin(store, device, "other", 1));
    if (release) {
        test_checkpoint_forge(test_file_only("kept/*"), "tellus.release", 16, release,
                              strlen(release));
    }
    checkpoint_free(checkpoint_load(store, "other", 1));
    Cache *cache = cache_open(&(CacheOptions){.folder = "cache", .most_bytes = 1 << 24});
    assert_true(world.kind->take_cache(&world, cache));
    world.kind->exercise(device, &world);
    test_device_close(device);
    checkpoints_close(store, true);
    world_free(&world);
    cache_close(cache);
    return test_files_count("cache/*");
}

static void assert_only_own_work_is_cached(const char *preset) {
    assert_int_equal(entries_left(preset, "0.0.9"), 0);
    assert_true(entries_left(preset, NULL) > 0);
}

static void a_terrain_that_follows_from_another_release_is_not_cached(void **state) {
    (void)state;
    assert_only_own_work_is_cached(
        "{\"layers\": [{\"type\": \"noise\"}, {\"type\": \"thermal\", \"steps\": 200}]}");
}

static void a_planet_that_follows_from_another_release_is_not_cached(void **state) {
    (void)state;
    assert_only_own_work_is_cached(
        "{\"kind\": \"planet\", \"pressure_pa\": 100000, \"layers\": [{\"type\": \"relief\"},"
        " {\"type\": \"stream_power\", \"cells\": 32}]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_terrain_that_follows_from_another_release_is_not_cached),
        scratch_test(a_planet_that_follows_from_another_release_is_not_cached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
