/* A head, blocks and a checksum. Every later release must read what this one writes. */
#include "io/checkpoint_file.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/version.h"
#include "device/allowance.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are stored as they are held");

enum { FORMAT = 1, ALIGNMENT = 16, MOST_RELEASE_BYTES = 32 };

typedef struct {
    char magic[8];
    uint64_t format;
} Head;

typedef struct {
    uint64_t name_bytes, data_bytes;
} BlockHead;

static const Head HEAD = {{'T', 'E', 'L', 'L', 'U', 'S', 'C', 'P'}, FORMAT};

struct Checkpoint {
    char *path;
    unsigned char *data;
    size_t size;
    bool is_mapped;
    int64_t position;
};

static size_t aligned(size_t bytes) {
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static void padding_write(SealedFile *file) {
    static const char ZEROS[ALIGNMENT] = {0};
    sealed_write(file, ZEROS, aligned(sealed_size(file)) - sealed_size(file));
}

void checkpoint_file_block(SealedFile *file, const char *name, size_t bytes) {
    const BlockHead head = {strlen(name), bytes};
    padding_write(file);
    sealed_write(file, &head, sizeof head);
    sealed_write(file, name, head.name_bytes);
    padding_write(file);
}

static void block_write(SealedFile *file, const char *name, const void *data, size_t bytes) {
    checkpoint_file_block(file, name, bytes);
    sealed_write(file, data, bytes);
}

SealedFile *checkpoint_file_open(const char *path, const CheckpointLabel *label, Error *error) {
    SealedFile *file = sealed_open(path, error);
    if (!file) {
        return NULL;
    }
    sealed_write(file, &HEAD, sizeof HEAD);
    block_write(file, "tellus.release", TELLUS_VERSION, strlen(TELLUS_VERSION));
    block_write(file, "tellus.recipe", label->recipe, strlen(label->recipe));
    block_write(file, "tellus.series", label->series, strlen(label->series));
    block_write(file, "tellus.position", &label->position, sizeof label->position);
    if (label->is_foreign) {
        checkpoint_file_block(file, "tellus.foreign", 0);
    }
    return file;
}

bool checkpoint_file_close(SealedFile *file, bool keeps, Error *error) {
    padding_write(file);
    return sealed_close(file, keeps, error);
}

int64_t checkpoint_position(const Checkpoint *checkpoint) {
    return checkpoint->position;
}

const void *checkpoint_block(const Checkpoint *checkpoint, const char *name, size_t *bytes) {
    const size_t end = checkpoint->size - sizeof(XXH64_hash_t);
    const size_t name_bytes = strlen(name);
    *bytes = 0;
    for (size_t at = sizeof(Head); at + sizeof(BlockHead) <= end;) {
        BlockHead head;
        memcpy(&head, checkpoint->data + at, sizeof head);
        const size_t name_at = at + sizeof head;
        const size_t data_at = name_at + aligned(head.name_bytes);
        if (head.name_bytes > end || data_at > end || head.data_bytes > end - data_at) {
            break;
        }
        if (head.name_bytes == name_bytes &&
            memcmp(checkpoint->data + name_at, name, name_bytes) == 0) {
            *bytes = head.data_bytes;
            return checkpoint->data + data_at;
        }
        at = data_at + aligned(head.data_bytes);
    }
    return NULL;
}

const void *checkpoint_sized(const Checkpoint *checkpoint, const char *name, size_t bytes) {
    size_t found_bytes;
    const void *block = checkpoint_block(checkpoint, name, &found_bytes);
    return found_bytes == bytes ? block : NULL;
}

/* The square of a larger one overflows, and NaN would lead the routing of rivers astray. */
bool kept_floats_are_sound(const float *numbers, size_t count) {
    const float most = 1e18f;
    bool are_sound = true;
    for (size_t i = 0; i < count; i++) {
        are_sound &= fabsf(numbers[i]) <= most;
    }
    return are_sound;
}

const float *checkpoint_floats(const Checkpoint *checkpoint, const char *name, size_t count) {
    const float *numbers = checkpoint_sized(checkpoint, name, sizeof(float) * count);
    return numbers && kept_floats_are_sound(numbers, count) ? numbers : NULL;
}

void checkpoint_refuse(const Checkpoint *checkpoint) {
    notice("%s: this checkpoint does not fit the simulation, and is passed over", checkpoint->path);
}

void checkpoint_free(Checkpoint *checkpoint) {
    if (!checkpoint) {
        return;
    }
    if (checkpoint->is_mapped) {
        munmap(checkpoint->data, checkpoint->size);
    } else {
        free(checkpoint->data);
    }
    free(checkpoint->path);
    free(checkpoint);
}

static bool block_is(const Checkpoint *checkpoint, const char *name, const void *data,
                     size_t bytes) {
    const void *block = checkpoint_sized(checkpoint, name, bytes);
    return block && memcmp(block, data, bytes) == 0;
}

/* Why it cannot be used, or NULL. */
static const char *content_fault(const Checkpoint *checkpoint, const CheckpointLabel *label) {
    Head head;
    XXH64_hash_t checksum;
    if (checkpoint->size < sizeof head + sizeof checksum) {
        return "is damaged";
    }
    const size_t end = checkpoint->size - sizeof checksum;
    memcpy(&head, checkpoint->data, sizeof head);
    memcpy(&checksum, checkpoint->data + end, sizeof checksum);
    if (memcmp(head.magic, HEAD.magic, sizeof head.magic) != 0 ||
        checksum != XXH3_64bits(checkpoint->data, end)) {
        return "is damaged";
    }
    if (head.format != FORMAT) {
        return "has the format of a later release";
    }
    const bool is_wanted =
        block_is(checkpoint, "tellus.recipe", label->recipe, strlen(label->recipe)) &&
        block_is(checkpoint, "tellus.series", label->series, strlen(label->series)) &&
        block_is(checkpoint, "tellus.position", &label->position, sizeof label->position);
    return is_wanted ? NULL : "is of other work";
}

/* False with the reason in errno. */
static bool content_fetch(Checkpoint *checkpoint, FILE *stream, bool is_own) {
    struct stat status;
    if (fstat(fileno(stream), &status) != 0) {
        return false;
    }
    const size_t size = (size_t)status.st_size;
    const bool maps = is_own || !allowance_spares(size);
    void *mapping = maps ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(stream), 0) : MAP_FAILED;
    checkpoint->is_mapped = mapping != MAP_FAILED;
    checkpoint->data = checkpoint->is_mapped ? mapping : malloc(size + 1);
    if (checkpoint->data) {
        checkpoint->size = checkpoint->is_mapped ? size : fread(checkpoint->data, 1, size, stream);
    }
    return checkpoint->data && !ferror(stream);
}

static bool is_of_this_release(const Checkpoint *checkpoint) {
    return block_is(checkpoint, "tellus.release", TELLUS_VERSION, strlen(TELLUS_VERSION));
}

bool checkpoint_is_foreign(const Checkpoint *checkpoint) {
    return !is_of_this_release(checkpoint) || checkpoint_sized(checkpoint, "tellus.foreign", 0);
}

static void release_tell(const Checkpoint *checkpoint) {
    size_t bytes;
    const char *release = checkpoint_block(checkpoint, "tellus.release", &bytes);
    if (!is_of_this_release(checkpoint)) {
        notice("%s: is from release %.*s, so the result may differ from that of a fresh start",
               checkpoint->path, (int)(bytes < MOST_RELEASE_BYTES ? bytes : MOST_RELEASE_BYTES),
               release ? release : "");
    } else if (checkpoint_is_foreign(checkpoint)) {
        notice("%s: follows from one of another release, so the result may differ from that of a "
               "fresh start",
               checkpoint->path);
    }
}

Checkpoint *checkpoint_file_read(const char *path, const CheckpointLabel *label, bool is_own) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return NULL;
    }
    Checkpoint *checkpoint = memory_new(1, sizeof *checkpoint);
    *checkpoint = (Checkpoint){.path = text_new("%s", path), .position = label->position};
    FILE *stream = fopen(path, "rbe");
    const bool fetched = stream && content_fetch(checkpoint, stream, is_own);
    if (!fetched && errno != ENOENT && errno != ESTALE) {
        notice("%s: this checkpoint cannot be read: %s", path, strerror(errno));
    }
    if (stream) {
        fclose(stream);
    }
    const char *fault = fetched ? content_fault(checkpoint, label) : NULL;
    if (fault) {
        notice("%s: this checkpoint %s, and is passed over", path, fault);
    }
    if (!fetched || fault) {
        checkpoint_free(checkpoint);
        return NULL;
    }
    release_tell(checkpoint);
    return checkpoint;
}
