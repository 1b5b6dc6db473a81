/* Reads or maps whole files. */
#include "base/file.h"
#include "base/path.h"
#include "base/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { STREAM_FIRST_BYTES = 1 << 16, LEAST_MAPPED_BYTES = 1 << 23 };

static void (*file_listener)(const char *path);

void file_listen(void (*listener)(const char *path)) {
    file_listener = listener;
}

static void announce(const char *path) {
    if (file_listener) {
        file_listener(path);
    }
}

bool file_exists(const char *path) {
    announce(path);
    struct stat status;
    return path_is_standard(path) || (stat(path, &status) == 0 && !S_ISDIR(status.st_mode));
}

const char *file_input_name(const char *path) {
    return path_is_standard(path) ? "standard input" : path;
}

static bool read_stream(FILE *stream, size_t most_bytes, Bytes *bytes, Error *error) {
    struct stat status;
    const bool sized = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
    size_t expected = sized ? (size_t)status.st_size : 0;
    if (expected > most_bytes) {
        return FAIL_INPUT(error, "is too large: %zu bytes, and the limit is %zu", expected,
                          most_bytes);
    }
    /* Asking for one byte more than expected finds the end, and leaves room for the NUL. */
    for (;; expected = 2 * expected + STREAM_FIRST_BYTES) {
        const size_t capacity = (expected < most_bytes ? expected : most_bytes) + 1;
        unsigned char *grown = realloc(bytes->data, capacity);
        if (!grown) {
            return FAIL_INPUT(error,
                              "reading it needs %zu MiB of memory, which is more than is free",
                              (capacity >> 20) + 1);
        }
        bytes->data = grown;
        bytes->size += fread(grown + bytes->size, 1, capacity - bytes->size, stream);
        if (ferror(stream)) {
            return FAIL_INPUT(error, "cannot read: %s", strerror(errno));
        }
        if (bytes->size > most_bytes) {
            return FAIL_INPUT(error, "is too large: the limit is %zu bytes", most_bytes);
        }
        if (bytes->size < capacity) {
            grown[bytes->size] = '\0';
            return bytes->size > 0 || FAIL_INPUT(error, "is empty");
        }
    }
}

bool file_read(const char *path, size_t most_bytes, Bytes *bytes, Error *error) {
    announce(path);
    *bytes = (Bytes){0};
    if (!stream_check(path, error)) {
        return false;
    }
    FILE *file = path_is_standard(path) ? NULL : fopen(path, "rbe");
    if (!file && !path_is_standard(path)) {
        return FAIL_INPUT(error, "%s: cannot read: %s", path, strerror(errno));
    }
    const bool done = read_stream(file ? file : stdin, most_bytes, bytes, error);
    if (file) {
        fclose(file);
    }
    if (!done) {
        free(bytes->data);
        *bytes = (Bytes){0};
        error_locate(error, "%s", file_input_name(path));
    }
    return done;
}

/* The file is laid over zeros that are one byte longer, so a NUL follows it. */
static bool map_descriptor(int file, Bytes *bytes) {
    struct stat status;
    if (fstat(file, &status) != 0) {
        return false;
    }
    const size_t size = (size_t)status.st_size;
    void *zeros = mmap(NULL, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (zeros == MAP_FAILED) {
        return false;
    }
    if (mmap(zeros, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) == MAP_FAILED) {
        munmap(zeros, size + 1);
        return false;
    }
    *bytes = (Bytes){.data = zeros, .size = size, .is_mapped = true};
    return true;
}

/* A watched file may be cut short at any moment, and reading its lost pages would be fatal. */
bool file_map(const char *path, size_t most_bytes, Bytes *bytes, Error *error) {
    struct stat status;
    if (path_is_standard(path) || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (size_t)status.st_size < (file_listener ? most_bytes : LEAST_MAPPED_BYTES)) {
        return file_read(path, most_bytes, bytes, error);
    }
    announce(path);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const bool mapped = file >= 0 && map_descriptor(file, bytes);
    if (file >= 0) {
        close(file);
    }
    return mapped || file_read(path, most_bytes, bytes, error);
}

bool file_checksum(const char *path, uint64_t *checksum) {
    struct stat status;
    const bool is_plain = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    const int file = is_plain ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) {
        return false;
    }
    XXH3_state_t *state = XXH3_createState();
    ssize_t size = -1;
    if (state) {
        char piece[STREAM_FIRST_BYTES];
        XXH3_64bits_reset(state);
        while ((size = read(file, piece, sizeof piece)) > 0) {
            XXH3_64bits_update(state, piece, (size_t)size);
        }
        *checksum = XXH3_64bits_digest(state);
        XXH3_freeState(state);
    }
    close(file);
    return size == 0;
}

void bytes_free(Bytes *bytes) {
    if (bytes->is_mapped) {
        munmap(bytes->data, bytes->size + 1);
    } else {
        free(bytes->data);
    }
    *bytes = (Bytes){0};
}
