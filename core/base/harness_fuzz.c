/* Unpacks a parcel into a temporary folder, and keeps the readers from any file outside it. */
#include "base/fuzz.h"
#include "base/memory.h"
#include "base/path.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FILES = 8, NAME_SIZE = 64, OPEN_FOLDERS = 8 };

static const char OPENING[] = "==> ", PARTING[] = "\n==> ", CLOSING[] = " <==\n";
static const char NAME_LETTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

static bool is_confined;

void fuzz_fail(const char *law, const char *file, int line) {
    fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, law);
    abort();
}

/* The folder holds no links, devices or pipes. */
static bool path_is_allowed(const char *path) {
    return !is_confined || !(path[0] == '/' || path_is_standard(path) || strstr(path, ".."));
}

/* The linker's --wrap sends every call of these three here. */
bool real_file_exists(const char *path) __asm__("__real_file_exists");
bool confined_file_exists(const char *path) __asm__("__wrap_file_exists");

typedef bool FileReader(const char *path, size_t most_bytes, Bytes *bytes, Error *error);
FileReader real_file_read __asm__("__real_file_read");
FileReader confined_file_read __asm__("__wrap_file_read");
FileReader confined_file_map __asm__("__wrap_file_map");

bool confined_file_exists(const char *path) {
    return path_is_allowed(path) && real_file_exists(path);
}

bool confined_file_read(const char *path, size_t most_bytes, Bytes *bytes, Error *error) {
    *bytes = (Bytes){0};
    return path_is_allowed(path) ? real_file_read(path, most_bytes, bytes, error)
                                 : FAIL_INPUT(error, "%s: is outside the parcel", path);
}

/* A sanitizer would not see a read past the end of a mapping. */
bool confined_file_map(const char *path, size_t most_bytes, Bytes *bytes, Error *error) {
    return confined_file_read(path, most_bytes, bytes, error);
}

void fuzz_put_file(const char *path, const void *data, size_t size) {
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    FUZZ_REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size && close(file) == 0);
}

/* The length of the line at `at`, if it names a file; otherwise 0. A NUL ends the parcel. */
static size_t title_read(const char *at, char name[NAME_SIZE]) {
    const size_t opening = strlen(OPENING);
    if (strncmp(at, OPENING, opening) != 0) {
        return 0;
    }
    const size_t length = strspn(at + opening, NAME_LETTERS);
    if (length == 0 || length >= NAME_SIZE || at[opening] == '.' ||
        strncmp(at + opening + length, CLOSING, strlen(CLOSING)) != 0) {
        return 0;
    }
    snprintf(name, NAME_SIZE, "%.*s", (int)length, at + opening);
    return opening + length + strlen(CLOSING);
}

static void parcel_unpack(const Harness *harness, char *at, char *end, char first[NAME_SIZE]) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s", harness->usual_file);
    at += title_read(at, name);
    memcpy(first, name, sizeof name);
    for (int count = 1; at; count++) {
        char next_name[NAME_SIZE] = "";
        char *next = memmem(at, (size_t)(end - at), PARTING, strlen(PARTING));
        const size_t title = next && count < MOST_FILES ? title_read(next + 1, next_name) : 0;
        const size_t size = (size_t)((title ? next : end) - at);
        if (count == 1 && harness->mend) {
            harness->mend((unsigned char *)at, size);
        }
        fuzz_put_file(name, at, size);
        memcpy(name, next_name, sizeof name);
        at = title ? next + 1 + title : NULL;
    }
}

static int entry_remove(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

bool harness_run(const Harness *harness, const void *parcel, size_t size, Error *error) {
    const char *parent = getenv("TMPDIR");
    char *folder = text_new("%s/tellus-fuzz-XXXXXX", parent ? parent : "/tmp");
    const int home = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    FUZZ_REQUIRE(home >= 0 && mkdtemp(folder) && chdir(folder) == 0);
    char *copy = memcpy(memory_new(size + 1, 1), parcel, size);
    char path[NAME_SIZE];
    parcel_unpack(harness, copy, copy + size, path);
    free(copy);

    *error = (Error){0};
    is_confined = true;
    const bool accepted = harness->read(path, error);
    is_confined = false;
    FUZZ_REQUIRE(accepted || (error->kind != ERROR_NONE && *error->message));

    FUZZ_REQUIRE(fchdir(home) == 0 && close(home) == 0);
    FUZZ_REQUIRE(nftw(folder, entry_remove, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0);
    free(folder);
    return accepted;
}

const Harness *harness_find(const char *name) {
    const Harness *const *harness = HARNESSES;
    while (*harness && strcmp((*harness)->name, name) != 0) {
        harness++;
    }
    return *harness;
}
