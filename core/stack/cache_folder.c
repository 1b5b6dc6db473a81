/* An entry is a head, its content and a checksum, in a file named by its key. It needs no lock:
 * files are renamed into place whole, and two runs that write one key write the same bytes. */
#include "stack/cache_folder.h"

#include "base/memory.h"
#include "device/allowance.h"
#include "stack/cache_claim.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

#define ENTRY_SUFFIX ".tellus-cache"

enum { KEY_DIGITS = 16, ABANDONED_S = 3600 };

typedef struct {
    char magic[8];
    uint64_t key, size;
} Head;

_Static_assert(sizeof(Head) + sizeof(XXH64_hash_t) == ENTRY_EXTRA_BYTES, "the layout of an entry");

static Head head_of(uint64_t key, size_t size) {
    return (Head){{'T', 'E', 'L', 'L', 'U', 'S', 'C', '1'}, key, size};
}

static char *entry_path(const char *folder, uint64_t key) {
    return text_new("%s/%016" PRIx64 ENTRY_SUFFIX, folder, key);
}

/* A file system's own clock may tick too slowly to order entries, but only an owner may set it. */
static void mark_used(const char *path) {
    struct timespec now[2] = {{.tv_nsec = UTIME_OMIT}};
    clock_gettime(CLOCK_REALTIME, &now[1]);
    if (utimensat(AT_FDCWD, path, now, 0) != 0) {
        (void)utimensat(AT_FDCWD, path, NULL, 0);
    }
}

static bool content_read(FILE *file, uint64_t key, const Bytes *content) {
    const Head wanted = head_of(key, content->size);
    Head head;
    XXH64_hash_t checksum;
    return fread(&head, sizeof head, 1, file) == 1 && memcmp(&head, &wanted, sizeof head) == 0 &&
           (content->is_mapped ? fseeko(file, (off_t)content->size, SEEK_CUR) == 0
                               : fread(content->data, 1, content->size, file) == content->size) &&
           fread(&checksum, sizeof checksum, 1, file) == 1 &&
           checksum == XXH3_64bits(content->data, content->size);
}

/* A copy is safer, since a mapping faults if another host removes the file. */
static Bytes content_new(FILE *file, size_t size) {
    unsigned char *mapping =
        size > 0 && !allowance_spares(size)
            ? mmap(NULL, size + ENTRY_EXTRA_BYTES, PROT_READ, MAP_PRIVATE, fileno(file), 0)
            : MAP_FAILED;
    return mapping == MAP_FAILED
               ? (Bytes){.data = malloc(size + 1), .size = size}
               : (Bytes){.data = mapping + sizeof(Head), .size = size, .is_mapped = true};
}

void entry_free(Bytes *content) {
    if (content->is_mapped) {
        munmap(content->data - sizeof(Head), content->size + ENTRY_EXTRA_BYTES);
    } else {
        free(content->data);
    }
    *content = (Bytes){0};
}

bool entry_exists(const char *folder, uint64_t key) {
    char *path = entry_path(folder, key);
    const bool exists = access(path, R_OK) == 0;
    free(path);
    return exists;
}

bool entry_read(const char *folder, uint64_t key, Bytes *content) {
    char *path = entry_path(folder, key);
    struct stat status;
    FILE *file = lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    *content = (Bytes){0};
    if (file && fstat(fileno(file), &status) == 0) {
        *content = content_new(file, status.st_size > ENTRY_EXTRA_BYTES
                                         ? (size_t)status.st_size - ENTRY_EXTRA_BYTES
                                         : 0);
    }
    if (content->data && content_read(file, key, content)) {
        mark_used(path);
    } else if (content->data) {
        notice("%s: this entry of the cache is damaged, and is made anew", path);
        unlink(path);
        entry_free(content);
    }
    if (file) {
        fclose(file);
    }
    free(path);
    return content->data;
}

SealedFile *entry_begin(const char *folder, uint64_t key, size_t size, Error *error) {
    char *path = entry_path(folder, key);
    SealedFile *file = sealed_open(path, error);
    free(path);
    if (file) {
        const Head head = head_of(key, size);
        sealed_write_unsummed(file, &head, sizeof head);
    }
    return file;
}

bool entry_end(const char *folder, uint64_t key, SealedFile *file, bool whole, Error *error) {
    const bool fine = sealed_close(file, whole, error);
    char *path = entry_path(folder, key);
    mark_used(path);
    free(path);
    return fine;
}

typedef struct {
    char name[KEY_DIGITS + sizeof ENTRY_SUFFIX];
    size_t bytes;
    double used_s;
} Entry;

static bool is_named(const char *name, const char *suffix) {
    return strspn(name, "0123456789abcdef") == KEY_DIGITS && strcmp(name + KEY_DIGITS, suffix) == 0;
}

/* An output in the same folder has a temporary name of this form too, but no such head. */
static bool is_abandoned_entry(int folder, const char *name, const struct stat *status) {
    if (fnmatch(".tellus-*.tmp", name, 0) != 0 || time(NULL) - status->st_mtime < ABANDONED_S) {
        return false;
    }
    const Head wanted = head_of(0, 0);
    char magic[sizeof wanted.magic] = "";
    const int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    const bool begun = read(file, magic, sizeof magic) == sizeof magic;
    close(file);
    return begun && memcmp(magic, wanted.magic, sizeof magic) == 0;
}

static int newest_first(const void *a, const void *b) {
    const double later_s = ((const Entry *)b)->used_s - ((const Entry *)a)->used_s;
    return (later_s > 0) - (later_s < 0);
}

static size_t entries_list(DIR *folder, Entry **entries) {
    size_t room = 0;
    while (readdir(folder)) {
        room++;
    }
    rewinddir(folder);
    *entries = memory_new(room, sizeof(Entry));
    size_t count = 0;
    for (const struct dirent *item; count < room && (item = readdir(folder));) {
        struct stat status;
        if (fstatat(dirfd(folder), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(status.st_mode)) {
            continue;
        }
        if (is_named(item->d_name, ENTRY_SUFFIX)) {
            Entry *entry = &(*entries)[count++];
            memcpy(entry->name, item->d_name, sizeof entry->name);
            entry->bytes = (size_t)status.st_size;
            entry->used_s = (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec;
        } else if (is_named(item->d_name, CLAIM_SUFFIX)) {
            claim_clear(dirfd(folder), item->d_name);
        } else if (is_abandoned_entry(dirfd(folder), item->d_name, &status)) {
            unlinkat(dirfd(folder), item->d_name, 0);
        }
    }
    return count;
}

void entries_trim(const char *folder, size_t most_bytes) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    Entry *entries;
    const size_t count = entries_list(listing, &entries);
    qsort(entries, count, sizeof *entries, newest_first);
    size_t bytes = 0;
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        bytes += entry->bytes;
        if (bytes > most_bytes) {
            unlinkat(dirfd(listing), entry->name, 0);
        }
    }
    free(entries);
    closedir(listing);
}
