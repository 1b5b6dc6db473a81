/* The store of checkpoints, and what it refuses to believe. */
#include "io/checkpoint_fixture.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const CheckpointOptions PRIVATE = {.folder = "out", .recipe = "{}", .owner = "a.exr"};
static const CheckpointOptions SHARED = {.folder = "out", .recipe = "{}", .is_shared = true};

static void keep(CheckpointStore *store, const char *series, int64_t position) {
    Device *device = test_device_open(1 << 12);
    CheckpointWriter *writer = checkpoint_begin(store, device, series, position);
    checkpoint_put(writer, "odd", "abc", 3);
    checkpoint_put(writer, "empty", NULL, 0);
    checkpoint_put_device(writer, "where", test_upload(device, &position, sizeof position),
                          sizeof position);
    checkpoint_end(writer);
    test_device_close(device);
}

/* The position of what it loads, or -1. */
static int64_t found(CheckpointStore *store, const char *series, int64_t most) {
    Checkpoint *checkpoint = checkpoint_load(store, series, most);
    const int64_t position = checkpoint ? checkpoint_position(checkpoint) : -1;
    checkpoint_free(checkpoint);
    return position;
}

static int64_t found_anew(CheckpointOptions options) {
    CheckpointStore *store = checkpoints_open(&options);
    const int64_t position = found(store, "s", INT64_MAX);
    checkpoints_close(store, false);
    return position;
}

static void blocks_come_back_whole_and_aligned(void **state) {
    (void)state;
    for (int is_shared = 0; is_shared < 2; is_shared++) {
        CheckpointStore *store = checkpoints_open(is_shared ? &SHARED : &PRIVATE);
        keep(store, "s", 7);
        Checkpoint *checkpoint = checkpoint_load(store, "s", 7);
        const int64_t *where = checkpoint_sized(checkpoint, "where", sizeof *where);
        assert_int_equal((uintptr_t)where % _Alignof(max_align_t), 0);
        assert_int_equal(*where, 7);
        assert_memory_equal(checkpoint_sized(checkpoint, "odd", 3), "abc", 3);
        assert_non_null(checkpoint_sized(checkpoint, "empty", 0));
        assert_null(checkpoint_sized(checkpoint, "odd", 4));
        assert_null(checkpoint_sized(checkpoint, "od", 3));
        checkpoint_free(checkpoint);
        checkpoints_close(store, true);
    }
    assert_string_equal(scratch_take_notices(), "");
}

static bool is_read_by_mapping(CheckpointStore *store) {
    Checkpoint *checkpoint = checkpoint_load(store, "s", 7);
    FILE *maps = fopen("/proc/self/maps", "re");
    assert_true(checkpoint && maps);
    bool is_mapped = false;
    for (char line[1024]; maps && fgets(line, sizeof line, maps);) {
        is_mapped |= strstr(line, ".tellus-checkpoint") != NULL;
    }
    if (maps) {
        fclose(maps);
    }
    checkpoint_free(checkpoint);
    return is_mapped;
}

static void a_shared_one_is_copied_only_where_memory_is_plenty(void **state) {
    (void)state;
    CheckpointStore *store = checkpoints_open(&SHARED);
    Device *device = test_device_open(1 << 12);
    static const char LARGE[1 << 17] = {0};
    CheckpointWriter *writer = checkpoint_begin(store, device, "s", 7);
    checkpoint_put(writer, "large", LARGE, sizeof LARGE);
    checkpoint_end(writer);
    test_device_close(device);
    assert_false(is_read_by_mapping(store));
    setenv("SLURM_MEM_PER_NODE", "1", true);
    const bool is_mapped = is_read_by_mapping(store);
    unsetenv("SLURM_MEM_PER_NODE");
    assert_true(is_mapped);
    checkpoints_close(store, true);
}

static void a_private_store_keeps_the_latest_two_until_it_is_done(void **state) {
    (void)state;
    CheckpointStore *store = checkpoints_open(&PRIVATE);
    for (int position = 8; position <= 11; position++) {
        keep(store, "s", position);
    }
    keep(store, "other", 1);
    assert_int_equal(found(store, "s", 99), 11);
    assert_int_equal(found(store, "s", 10), 10);
    assert_int_equal(found(store, "s", 9), -1);
    assert_int_equal(found(store, "other", 99), 1);
    checkpoints_close(store, false);

    CheckpointOptions later = PRIVATE;
    assert_int_equal(found_anew(later), -1);
    later.reads = true;
    assert_int_equal(found_anew(later), 11);
    later.recipe = "{ }";
    assert_int_equal(found_anew(later), -1);
    later.owner = "b.exr";
    checkpoints_close(checkpoints_open(&later), true);
    assert_int_equal(test_files_count("out/.tellus-*/*"), 3);
    later.owner = PRIVATE.owner;
    checkpoints_close(checkpoints_open(&later), true);
    assert_int_equal(rmdir("out"), 0);
}

static void a_shared_store_spreads_a_bounded_number_over_the_way(void **state) {
    (void)state;
    enum { LAST = 400, MOST = 32 };
    CheckpointStore *store = checkpoints_open(&SHARED);
    for (int position = 1; position <= LAST; position++) {
        keep(store, "s", position);
    }
    for (int position = 1; position <= LAST; position++) {
        assert_between(position - found(store, "s", position), 0, 2.5 * LAST / MOST);
    }
    checkpoints_close(store, true);
    assert_int_equal(test_files_count("out/*"), MOST);
    assert_int_equal(found_anew(SHARED), LAST);
}

static void a_cut_or_changed_file_gives_way_to_the_one_before(void **state) {
    (void)state;
    CheckpointStore *store = checkpoints_open(&SHARED);
    keep(store, "s", 1);
    keep(store, "s", 2);
    const char *path = test_file_only("out/*-2.*");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    for (long at = 0; at < 2 * status.st_size; at += 3) {
        keep(store, "s", 2);
        if (at < status.st_size) {
            FILE *file = fopen(path, "r+be");
            fseek(file, at, SEEK_SET);
            const int byte = fgetc(file);
            fseek(file, at, SEEK_SET);
            fputc(byte ^ 1, file);
            fclose(file);
        } else {
            assert_int_equal(truncate(path, at - status.st_size), 0);
        }
        assert_int_equal(found(store, "s", 2), 1);
        assert_contains(scratch_take_notices(), "is damaged");
    }
    checkpoints_close(store, false);
}

static void a_right_checksum_is_not_enough(void **state) {
    (void)state;
    static const struct {
        const char *text;
        long offset;
        uint64_t number;
        const char *said;
    } FORGERIES[] = {{"TELLUSCP", 8, 2, "format of a later release"},
                     {"tellus.recipe", 16, 0, "of other work"},
                     {"tellus.series", 16, 0, "of other work"},
                     {"tellus.position", 16, 6, "of other work"},
                     {"tellus.recipe", -16, UINT64_MAX - 3, "of other work"},
                     {"tellus.recipe", -8, UINT64_MAX - 3, "of other work"},
                     {"tellus.recipe", -8, 1000, "of other work"}};
    CheckpointStore *store = checkpoints_open(&SHARED);
    for (int i = 0; i < COUNT_OF(FORGERIES); i++) {
        keep(store, "s", 5);
        test_checkpoint_forge(test_file_only("out/*"), FORGERIES[i].text, FORGERIES[i].offset,
                              &FORGERIES[i].number, sizeof(uint64_t));
        assert_int_equal(found(store, "s", 9), -1);
        assert_contains(scratch_take_notices(), FORGERIES[i].said);
    }
    checkpoints_close(store, false);
}

static void another_release_and_what_follows_from_it_serve_with_a_notice(void **state) {
    (void)state;
    CheckpointStore *store = checkpoints_open(&SHARED);
    keep(store, "s", 5);
    test_checkpoint_forge(test_file_only("out/*"), "tellus.release", 16, "0.0.9", 5);
    assert_false(checkpoints_are_foreign(store));
    assert_int_equal(found(store, "s", 9), 5);
    assert_contains(scratch_take_notices(), "from release 0.0.9");
    assert_true(checkpoints_are_foreign(store));
    keep(store, "s", 7);
    checkpoints_close(store, false);

    store = checkpoints_open(&SHARED);
    assert_int_equal(found(store, "s", 9), 7);
    assert_contains(scratch_take_notices(), "follows from one of another release");
    assert_true(checkpoints_are_foreign(store));
    checkpoints_close(store, false);
}

static void a_failed_device_leaves_no_checkpoint(void **state) {
    (void)state;
    CheckpointStore *store = checkpoints_open(&SHARED);
    Device *device = test_device_open(1 << 12);
    assert_true(checkpoint_is_due(store, device));
    CheckpointWriter *writer = checkpoint_begin(store, device, "s", 1);
    checkpoint_put_device(writer, "too much", device_alloc(device, 1 << 20), 4);
    checkpoint_end(writer);
    assert_false(checkpoint_is_due(store, device));
    assert_int_equal(test_files_count("out"), 0);
    device_close(device);
    checkpoints_close(store, false);
}

static void a_thrifty_store_puts_off_what_is_not_yet_earned(void **state) {
    (void)state;
    Device *device = test_device_open(1 << 12);
    CheckpointOptions options = SHARED;
    for (int is_thrifty = 0; is_thrifty < 2; is_thrifty++) {
        options.is_thrifty = is_thrifty;
        CheckpointStore *store = checkpoints_open(&options);
        assert_true(checkpoint_is_worth(store, 0));
        assert_int_equal(checkpoint_is_worth(store, (size_t)1 << 40), !is_thrifty);
        assert_int_equal(checkpoint_is_due(store, device), !is_thrifty);
        checkpoints_close(store, false);
    }
    test_device_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(blocks_come_back_whole_and_aligned),
        scratch_test(a_shared_one_is_copied_only_where_memory_is_plenty),
        scratch_test(a_private_store_keeps_the_latest_two_until_it_is_done),
        scratch_test(a_shared_store_spreads_a_bounded_number_over_the_way),
        scratch_test(a_cut_or_changed_file_gives_way_to_the_one_before),
        scratch_test(a_right_checksum_is_not_enough),
        scratch_test(another_release_and_what_follows_from_it_serve_with_a_notice),
        scratch_test(a_failed_device_leaves_no_checkpoint),
        scratch_test(a_thrifty_store_puts_off_what_is_not_yet_earned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
