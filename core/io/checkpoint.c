/* A folder of files named by key and position, and the clock that says when to add one. There are
 * no locks: files are renamed into place whole, and two runs that write one name write the same. */
#include "io/checkpoint.h"

#include "base/clock.h"
#include "base/digest.h"
#include "base/list.h"
#include "base/memory.h"
#include "io/checkpoint_file.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define SUFFIX ".tellus-checkpoint"

enum { LATEST_KEPT = 2, MOST_SHARED = 32, PIECE_BYTES = 1 << 22 };

/* A thrifty store lets the work run so many times as long as the last checkpoint took. */
static const double WORK_FOR_EACH_WRITE = 40;
static const double BYTES_A_MS = 1e6; /* the most that a write is expected to reach */

typedef struct {
    uint64_t key;
    int64_t position;
} CheckpointPlace;

struct CheckpointStore {
    char *folder, *recipe;
    double every_ms, rested_ms, due_ms; /* the last two by clock_ms */
    bool is_thrifty, reads, is_shared, has_failed, is_foreign;
    List written; /* of Place */
    List dropped; /* of keys */
};

struct CheckpointWriter {
    CheckpointStore *store;
    Device *device;
    SealedFile *file;
    CheckpointPlace place;
    double began_ms;
};

CheckpointStore *checkpoints_open(const CheckpointOptions *options) {
    CheckpointStore *store = memory_new(1, sizeof *store);
    const uint64_t owner = digest_text(0, options->owner ? options->owner : "");
    *store = (CheckpointStore){
        .folder = options->is_shared
                      ? text_new("%s", options->folder)
                      : text_new("%s/.tellus-%016" PRIx64 ".checkpoints", options->folder, owner),
        .recipe = text_new("%s", options->recipe),
        .every_ms = 1000 * options->every_s,
        .rested_ms = clock_ms(),
        .due_ms = clock_ms() + 1000 * options->every_s,
        .is_thrifty = options->is_thrifty,
        .reads = options->reads || options->is_shared,
        .is_shared = options->is_shared};
    return store;
}

/* With what killed runs were writing. It follows no link, and leaves what is not its own. */
static void folder_remove(const char *path) {
    const int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = descriptor >= 0 ? fdopendir(descriptor) : NULL;
    if (!folder) {
        return;
    }
    for (const struct dirent *item; (item = readdir(folder));) {
        if (fnmatch("*" SUFFIX, item->d_name, 0) == 0 ||
            fnmatch(".tellus-*.tmp", item->d_name, 0) == 0) {
            unlinkat(descriptor, item->d_name, 0);
        }
    }
    closedir(folder);
    rmdir(path);
}

bool checkpoints_are_foreign(const CheckpointStore *store) {
    return store && store->is_foreign;
}

bool checkpoint_is_due(CheckpointStore *store, const Device *device) {
    return store && clock_ms() >= store->due_ms && device_is_live(device);
}

bool checkpoint_is_worth(CheckpointStore *store, size_t bytes) {
    if (store && store->is_thrifty) {
        const double earned_ms =
            store->rested_ms + WORK_FOR_EACH_WRITE * (double)bytes / BYTES_A_MS;
        store->due_ms = fmax(store->due_ms, earned_ms);
    }
    return store && clock_ms() >= store->due_ms;
}

static uint64_t key_of(const CheckpointStore *store, const char *series) {
    return digest_text(digest_text(0, store->recipe), series);
}

static char *path_of(const CheckpointStore *store, CheckpointPlace place) {
    return text_new("%s/%016" PRIx64 "-%" PRId64 SUFFIX, store->folder, place.key, place.position);
}

static int positions_compare(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Those of the folder's files with that key, up to that position, in rising order. */
static List positions_list(const CheckpointStore *store, CheckpointPlace most) {
    List positions = {0};
    char start[32];
    const size_t length = (size_t)snprintf(start, sizeof start, "%016" PRIx64 "-", most.key);
    DIR *folder = opendir(store->folder);
    for (const struct dirent *item; folder && (item = readdir(folder));) {
        char *end = NULL;
        const int64_t position = strncmp(item->d_name, start, length) == 0
                                     ? strtoll(item->d_name + length, &end, 10)
                                     : -1;
        if (position >= 0 && position <= most.position && strcmp(end, SUFFIX) == 0) {
            LIST_ADD(&positions, int64_t) = position;
        }
    }
    if (folder) {
        closedir(folder);
    }
    if (positions.items) {
        qsort(positions.items, positions.count, sizeof(int64_t), positions_compare);
    }
    return positions;
}

/* The one whose loss leaves the shortest gap, which is never the last. */
static size_t least_missed(const int64_t *positions, size_t count) {
    size_t best = 0;
    int64_t least_gap = positions[1];
    for (size_t i = 1; i + 1 < count; i++) {
        if (positions[i + 1] - positions[i - 1] < least_gap) {
            least_gap = positions[i + 1] - positions[i - 1];
            best = i;
        }
    }
    return best;
}

/* What an earlier run left further on is not among the latest, and stays. */
static void series_thin(const CheckpointStore *store, CheckpointPlace latest, bool spreads) {
    List list =
        positions_list(store, (CheckpointPlace){latest.key, spreads ? INT64_MAX : latest.position});
    int64_t *positions = list.items;
    for (size_t count = list.count; count > (spreads ? MOST_SHARED : LATEST_KEPT); count--) {
        const size_t lost = spreads ? least_missed(positions, count) : 0;
        char *path = path_of(store, (CheckpointPlace){latest.key, positions[lost]});
        unlink(path);
        free(path);
        memmove(positions + lost, positions + lost + 1, sizeof *positions * (count - lost - 1));
    }
    free(list.items);
}

static void series_remove(const CheckpointStore *store, uint64_t key) {
    List list = positions_list(store, (CheckpointPlace){key, INT64_MAX});
    for (size_t i = 0; i < list.count; i++) {
        char *path = path_of(store, (CheckpointPlace){key, ((const int64_t *)list.items)[i]});
        unlink(path);
        free(path);
    }
    free(list.items);
}

void checkpoints_drop_when_done(CheckpointStore *store, const char *series) {
    if (store) {
        LIST_ADD(&store->dropped, uint64_t) = key_of(store, series);
    }
}

void checkpoints_close(CheckpointStore *store, bool is_done) {
    if (!store) {
        return;
    }
    if (is_done && !store->is_shared) {
        folder_remove(store->folder);
    }
    for (size_t i = 0; is_done && i < store->dropped.count; i++) {
        series_remove(store, ((const uint64_t *)store->dropped.items)[i]);
    }
    free(store->dropped.items);
    free(store->written.items);
    free(store->folder);
    free(store->recipe);
    free(store);
}

static void store_rest(CheckpointStore *store, double began_ms) {
    const double now_ms = clock_ms();
    const double earned_ms = store->is_thrifty ? WORK_FOR_EACH_WRITE * (now_ms - began_ms) : 0;
    store->rested_ms = now_ms;
    store->due_ms = now_ms + fmax(store->every_ms, earned_ms);
}

/* It tries again when the next is due, since a full disk may have been cleared by then. */
static void store_fail(CheckpointStore *store, const Error *error) {
    if (!store->has_failed) {
        notice("going on without a checkpoint: %s", error->message);
    }
    store->has_failed = true;
}

CheckpointWriter *checkpoint_begin(CheckpointStore *store, Device *device, const char *series,
                                   int64_t position) {
    if (!store) {
        return NULL;
    }
    CheckpointWriter writer = {.store = store,
                               .device = device,
                               .place = {key_of(store, series), position},
                               .began_ms = clock_ms()};
    Error error;
    char *path = path_of(store, writer.place);
    writer.file = checkpoint_file_open(
        path, &(CheckpointLabel){store->recipe, series, position, store->is_foreign}, &error);
    free(path);
    if (!writer.file) {
        store_fail(store, &error);
        store_rest(store, writer.began_ms);
        return NULL;
    }
    return memcpy(memory_new(1, sizeof writer), &writer, sizeof writer);
}

void checkpoint_put(CheckpointWriter *writer, const char *name, const void *host, size_t bytes) {
    if (writer) {
        checkpoint_file_block(writer->file, name, bytes);
        sealed_write(writer->file, host, bytes);
    }
}

void checkpoint_put_device(CheckpointWriter *writer, const char *name, const void *memory,
                           size_t bytes) {
    if (!writer) {
        return;
    }
    checkpoint_file_block(writer->file, name, bytes);
    void *piece = memory_new(bytes < PIECE_BYTES ? bytes + 1 : PIECE_BYTES, 1);
    for (size_t at = 0; at < bytes; at += PIECE_BYTES) {
        const size_t piece_bytes = bytes - at < PIECE_BYTES ? bytes - at : PIECE_BYTES;
        device_download(writer->device, piece, (const char *)memory + at, piece_bytes);
        sealed_write(writer->file, piece, piece_bytes);
    }
    free(piece);
}

static void writer_end(CheckpointWriter *writer, bool may_spread) {
    if (!writer) {
        return;
    }
    CheckpointStore *store = writer->store;
    const bool keeps = device_is_live(writer->device);
    Error error;
    if (!checkpoint_file_close(writer->file, keeps, &error)) {
        store_fail(store, &error);
    } else if (keeps) {
        LIST_ADD(&store->written, CheckpointPlace) = writer->place;
        series_thin(store, writer->place, may_spread && store->is_shared);
    }
    store_rest(store, writer->began_ms);
    free(writer);
}

void checkpoint_end(CheckpointWriter *writer) {
    writer_end(writer, true);
}

void checkpoint_end_latest(CheckpointWriter *writer) {
    writer_end(writer, false);
}

static bool store_wrote(const CheckpointStore *store, CheckpointPlace place) {
    const CheckpointPlace *written = store->written.items;
    for (size_t i = store->written.count; i > 0; i--) {
        if (written[i - 1].key == place.key && written[i - 1].position == place.position) {
            return true;
        }
    }
    return false;
}

Checkpoint *checkpoint_load(CheckpointStore *store, const char *series, int64_t most_position) {
    return checkpoint_load_within(store, series, 0, most_position);
}

Checkpoint *checkpoint_load_within(CheckpointStore *store, const char *series,
                                   int64_t least_position, int64_t most_position) {
    if (!store || (!store->reads && store->written.count == 0)) {
        return NULL;
    }
    CheckpointPlace place = {key_of(store, series), most_position};
    List positions = positions_list(store, place);
    Checkpoint *checkpoint = NULL;
    for (size_t i = positions.count; i > 0 && !checkpoint; i--) {
        place.position = ((const int64_t *)positions.items)[i - 1];
        if (place.position >= least_position && (store->reads || store_wrote(store, place))) {
            char *path = path_of(store, place);
            checkpoint = checkpoint_file_read(path,
                                              &(CheckpointLabel){.recipe = store->recipe,
                                                                 .series = series,
                                                                 .position = place.position},
                                              !store->is_shared);
            free(path);
        }
    }
    free(positions.items);
    store->is_foreign |= checkpoint && checkpoint_is_foreign(checkpoint);
    return checkpoint;
}
