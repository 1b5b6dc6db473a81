/* Walks the blocks of a file as man/checkpoints.md lays them out. */
#include "io/logbook_fixture.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/test.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>
#include <xxhash.h>

enum { ALIGNMENT = 16, MOST_BYTES = 1 << 26 };

TestShelf test_shelf_open(void) {
    TestShelf shelf = {.folder = "/tmp/tellus-shelf-XXXXXX"};
    assert_non_null(mkdtemp(shelf.folder));
    CheckpointOptions options = {.folder = shelf.folder, .recipe = "test", .is_shared = true};
    shelf.eager = checkpoints_open(&options);
    options.every_s = INFINITY;
    shelf.reader = checkpoints_open(&options);
    return shelf;
}

/* Removes all but the last, and gives its path, for the caller to free. */
static char *shelf_thin(const TestShelf *shelf) {
    char *pattern = text_new("%s/*", shelf->folder);
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    const char *last = found.gl_pathv[0];
    for (size_t i = 1; i < found.gl_pathc; i++) {
        const bool is_later = strverscmp(found.gl_pathv[i], last) > 0;
        unlink(is_later ? last : found.gl_pathv[i]);
        last = is_later ? found.gl_pathv[i] : last;
    }
    char *path = text_new("%s", last);
    globfree(&found);
    free(pattern);
    return path;
}

void test_shelf_close(TestShelf *shelf) {
    char *last = shelf_thin(shelf);
    unlink(last);
    free(last);
    assert_int_equal(rmdir(shelf->folder), 0);
    checkpoints_close(shelf->eager, false);
    checkpoints_close(shelf->reader, false);
}

static size_t aligned(size_t bytes) {
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static void forgery_write(const char *path, Bytes file, size_t at, size_t bytes, int byte) {
    const size_t end = file.size - sizeof(XXH64_hash_t);
    unsigned char *copy = memcpy(memory_new(file.size, 1), file.data, file.size);
    memset(copy + at, byte, bytes);
    memcpy(copy + end, &(XXH64_hash_t){XXH3_64bits(copy, end)}, sizeof(XXH64_hash_t));
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(copy, 1, file.size, stream), file.size);
    assert_int_equal(fclose(stream), 0);
    free(copy);
}

void test_shelf_forge(const TestShelf *shelf, void (*trial)(void *context, Forgery forgery),
                      void *context) {
    char *path = shelf_thin(shelf);
    Bytes file;
    Error error;
    assert_ok(file_read(path, MOST_BYTES, &file, &error), error);
    const bool was_muted = notice_mute(true);
    for (size_t at = ALIGNMENT; at + ALIGNMENT <= file.size;) {
        uint64_t sizes[2];
        memcpy(sizes, file.data + at, sizeof sizes);
        const size_t name_at = at + sizeof sizes;
        const size_t data_at = name_at + aligned(sizes[0]);
        if (strncmp((const char *)file.data + name_at, "tellus.", strlen("tellus.")) != 0) {
            forgery_write(path, file, name_at, 1, '?');
            trial(context, FORGE_MISSING);
            forgery_write(path, file, data_at, sizes[1], 0xff);
            trial(context, FORGE_NEGATIVE);
            forgery_write(path, file, data_at, sizes[1], 0x7f);
            trial(context, FORGE_HUGE);
        }
        at = data_at + aligned(sizes[1]);
    }
    notice_mute(was_muted);
    bytes_free(&file);
    free(path);
}
