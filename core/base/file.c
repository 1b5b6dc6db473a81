/* Writes batches of files under temporary names. */
#include "base/file.h"

#include "base/ending.h"
#include "base/file_place.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/tar.h"
#include "base/temporary.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPENING_TRIES = 8 };

/* A temporary file or a new folder, which goes again unless its batch is committed. */
typedef struct Pending {
    struct Pending *older, *newer;
    const char *final; /* NULL for a folder */
    const char *name;  /* of the final file, before its links were followed */
    bool complete;
    char path[];
} Pending;

/* A file that waits in memory. */
typedef struct Kept {
    struct Kept *next;
    char *data;
    size_t size;
    bool complete;
    char path[];
} Kept;

struct FileBatch {
    FileBatch *_Atomic next;
    Pending *_Atomic newest;
    Pending *oldest;
    Kept *kept;
    StreamGate *gate; /* or NULL */
    bool spools, keeps;
};

struct FileOutput {
    FILE *stream;
    Pending *pending; /* NULL if written in place */
    Kept *kept;       /* or NULL */
    StreamGate *gate; /* or NULL */
    int failure;      /* the first errno */
    char name[];
};

/* Writers of the lists hold the lock. A signal handler cannot, so nothing is freed once the process
 * is ending. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static FileBatch *_Atomic open_batches;

FileBatch *file_batch_begin(void) {
    FileBatch *batch = calloc(1, sizeof *batch);
    if (batch) {
        pthread_mutex_lock(&lock);
        batch->next = open_batches;
        open_batches = batch;
        pthread_mutex_unlock(&lock);
    }
    return batch;
}

static Pending *add_pending(FileBatch *batch, const char *path, const char *final,
                            const char *name) {
    const size_t path_size = strlen(path) + 1;
    const size_t final_size = final ? strlen(final) + 1 : 0;
    Pending *pending = calloc(1, sizeof *pending + path_size + final_size + strlen(name) + 1);
    if (!pending) {
        return NULL;
    }
    memcpy(pending->path, path, path_size);
    pending->final = final ? memcpy(pending->path + path_size, final, final_size) : NULL;
    pending->name = memcpy(pending->path + path_size + final_size, name, strlen(name) + 1);
    pthread_mutex_lock(&lock);
    pending->older = batch->newest;
    *(pending->older ? &pending->older->newer : &batch->oldest) = pending;
    batch->newest = pending;
    pthread_mutex_unlock(&lock);
    return pending;
}

/* One thread at a time, or a file could be listed before its folder and outlive a failure. */
static bool make_folders(FileBatch *batch, char *path) {
    static pthread_mutex_t making = PTHREAD_MUTEX_INITIALIZER;
    ending_await();
    pthread_mutex_lock(&making);
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); slash && made; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(path, F_OK) != 0) {
            made = mkdir(path, ACCESSPERMS) == 0 ? add_pending(batch, path, NULL, "") != NULL
                                                 : errno == EEXIST;
        }
        *slash = '/';
    }
    pthread_mutex_unlock(&making);
    return made;
}

/* Both leave the reason in errno if they open nothing. `beside` is any path in the folder. */
static void open_temporary(FileBatch *batch, const char *beside, const char *final,
                           FileOutput *output) {
    temporaries_clear_beside(beside);
    char *temporary = temporary_name_beside(beside);
    output->pending = temporary ? add_pending(batch, temporary, final, output->name) : NULL;
    free(temporary);
    output->stream = output->pending ? file_create_unless_ending(output->pending->path) : NULL;
}

static void open_beside(FileBatch *batch, const char *path, FileOutput *output) {
    char final[PATH_MAX];
    bool is_descriptor = false;
    if (!file_follow_links(path, final, &is_descriptor)) {
        return;
    }
    struct stat status;
    const bool replaces = stat(final, &status) == 0;
    /* Another process that fails takes away the folders that it has made, if they are still empty.
     */
    bool may_open = replaces || errno == ENOENT;
    for (int try = 0; try < OPENING_TRIES && may_open; try++) {
        if (make_folders(batch, final)) {
            open_temporary(batch, final, final, output);
        }
        may_open = !output->stream && errno == ENOENT;
    }
    if (output->stream && replaces) {
        /* Some file systems have no permissions to keep. */
        (void)fchmod(fileno(output->stream), status.st_mode & ACCESSPERMS);
    }
}

static void open_spooled(FileBatch *batch, const char *name, FileOutput *output) {
    const char *folder = getenv("TMPDIR");
    char beside[PATH_MAX];
    snprintf(beside, sizeof beside, "%s/", folder && *folder ? folder : P_tmpdir);
    open_temporary(batch, beside, name, output);
}

static void open_stream(const FileBatch *batch, const char *path, FileOutput *output) {
    output->stream = path_is_standard(path) ? stdout : fopen(path, "wbe");
    output->gate = batch->gate;
    if (batch->gate && !path_is_standard(path)) {
        batch->gate->has_used_another = true;
    }
}

static void open_kept(FileBatch *batch, const char *path, FileOutput *output) {
    Kept *kept = memory_new(1, sizeof *kept + strlen(path) + 1);
    memcpy(kept->path, path, strlen(path) + 1);
    kept->next = batch->kept;
    batch->kept = output->kept = kept;
    output->stream = open_memstream(&kept->data, &kept->size);
}

FileOutput *file_batch_open(FileBatch *batch, const char *path, Error *error) {
    if (!*path_name(path) || (!path_is_standard(path) && file_is_folder(path))) {
        error_set(error, ERROR_INPUT, "%s: is a folder; name a file to write", *path ? path : ".");
        return NULL;
    }
    const char *name = path_is_standard(path) ? "standard output" : path;
    FileOutput *output = batch ? calloc(1, sizeof *output + strlen(name) + 1) : NULL;
    if (!output) {
        error_set(error, ERROR_RUNNING, "%s: out of memory", name);
        return NULL;
    }
    memcpy(output->name, name, strlen(name) + 1);
    if (batch->keeps) {
        open_kept(batch, path, output);
    } else if (batch->spools) {
        open_spooled(batch, path, output);
    } else if (file_is_stream(path)) {
        open_stream(batch, path, output);
    } else {
        open_beside(batch, path, output);
    }
    if (!output->stream) {
        error_set(error, ERROR_RUNNING, "%s: cannot write: %s", name, strerror(errno));
        free(output);
        return NULL;
    }
    return output;
}

bool file_batch_holds(const FileBatch *batch, const char *path) {
    for (const Pending *pending = batch->newest; pending; pending = pending->older) {
        if (pending->complete && path_same(pending->final, path)) {
            return true;
        }
    }
    return false;
}

FileWaiting *file_batch_list(const FileBatch *batch, size_t *count) {
    size_t room = 0;
    for (const Pending *pending = batch->oldest; pending; pending = pending->newer) {
        room++;
    }
    FileWaiting *files = memory_new(room, sizeof *files);
    *count = 0;
    for (const Pending *pending = batch->oldest; pending; pending = pending->newer) {
        if (pending->complete) {
            files[(*count)++] = (FileWaiting){pending->name, pending->path};
        }
    }
    return files;
}

void file_batch_gate(FileBatch *batch, StreamGate *gate) {
    gate->offered = 0;
    if (batch) {
        batch->gate = gate;
    }
}

/* How many of `size` bytes, counted from their end, may pass. */
static size_t gate_pass(StreamGate *gate, size_t size) {
    if (gate->is_shut(gate->context)) {
        return 0;
    }
    gate->offered += size;
    const size_t fresh = gate->offered > gate->sent ? gate->offered - gate->sent : 0;
    gate->sent += fresh;
    return fresh;
}

void file_output_write(FileOutput *output, const void *data, size_t size) {
    const size_t fresh = output->gate ? gate_pass(output->gate, size) : size;
    if (!output->failure && fresh > 0 &&
        fwrite((const char *)data + (size - fresh), 1, fresh, output->stream) != fresh) {
        output->failure = errno ? errno : EIO;
    }
}

bool file_output_seek(FileOutput *output, size_t position) {
    if (output->pending && !output->failure && (size_t)ftello(output->stream) != position &&
        fseeko(output->stream, (off_t)position, SEEK_SET) != 0) {
        output->failure = errno;
    }
    return output->pending != NULL;
}

size_t file_output_position(const FileOutput *output) {
    const off_t position = ftello(output->stream);
    return position > 0 ? (size_t)position : 0;
}

bool file_output_read(FileOutput *output, size_t position, void *data, size_t size) {
    if (!output->failure && fflush(output->stream) != 0) {
        output->failure = errno;
    }
    return !output->failure &&
           pread(fileno(output->stream), data, size, (off_t)position) == (ssize_t)size;
}

void file_output_empty(FileOutput *output) {
    if (file_output_seek(output, 0) && !output->failure &&
        ftruncate(fileno(output->stream), 0) != 0) {
        output->failure = errno;
    }
}

bool file_output_close(FileOutput *output, Error *error) {
    const int closed = output->stream == stdout ? fflush(stdout) : fclose(output->stream);
    const int failure = output->failure || closed == 0 ? output->failure : errno;
    if (failure) {
        error_set(error, ERROR_RUNNING, "%s: cannot write: %s", output->name, strerror(failure));
    }
    if (output->pending && failure) {
        unlink(output->pending->path);
    } else if (output->pending) {
        output->pending->complete = true;
    } else if (output->kept) {
        output->kept->complete = !failure;
    }
    free(output);
    return !failure;
}

void file_output_discard(FileOutput *output) {
    Error ignored;
    output->failure = ECANCELED;
    file_output_close(output, &ignored);
}

bool file_batch_write(FileBatch *batch, const char *path, const void *data, size_t size,
                      Error *error) {
    FileOutput *output = file_batch_open(batch, path, error);
    if (!output) {
        return false;
    }
    file_output_write(output, data, size);
    return file_output_close(output, error);
}

/* Newest first, so that a folder is empty when its turn comes. */
static void remove_pending(const FileBatch *batch) {
    for (const Pending *pending = batch->newest; pending; pending = pending->older) {
        if (pending->final) {
            unlink(pending->path);
        } else {
            rmdir(pending->path);
        }
    }
}

static void forget_pending(FileBatch *batch) {
    Pending *pending = atomic_exchange(&batch->newest, NULL);
    batch->oldest = NULL;
    while (pending && !ending_has_begun()) {
        Pending *older = pending->older;
        free(pending);
        pending = older;
    }
}

void file_batch_spool(FileBatch *batch) {
    batch->spools = true;
}

void file_batch_keep_in_memory(FileBatch *batch) {
    if (batch) {
        batch->keeps = true;
    }
}

/* Oldest first. */
static bool kept_write(FileBatch *batch, const Kept *kept, Error *error) {
    return !kept || (kept_write(batch, kept->next, error) &&
                     (!kept->complete ||
                      file_batch_write(batch, kept->path, kept->data, kept->size, error)));
}

static void forget_kept(FileBatch *batch) {
    while (batch->kept) {
        Kept *kept = batch->kept;
        batch->kept = kept->next;
        free(kept->data);
        free(kept);
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const FileWaiting *)a)->name, ((const FileWaiting *)b)->name);
}

bool file_batch_archive(FileBatch *batch, Error *error) {
    size_t count;
    FileWaiting *members = file_batch_list(batch, &count);
    qsort(members, count, sizeof *members, compare_names);
    batch->spools = false;
    FileOutput *output = file_batch_open(batch, "-", error);
    bool written = output != NULL;
    for (size_t i = 0; i < count && written; i++) {
        written = tar_add(output, members[i].name, members[i].temporary, error);
    }
    free(members);
    remove_pending(batch);
    forget_pending(batch);
    if (written) {
        tar_end(output);
    } else if (output) {
        file_output_discard(output);
    }
    return written && file_output_close(output, error);
}

static void (*commit_listener)(const char *path);

void file_batch_listen(void (*listener)(const char *path)) {
    commit_listener = listener;
}

bool file_batch_settle(FileBatch *batch, Error *error) {
    if (!batch) {
        return FAIL_RUNNING(error, "out of memory");
    }
    batch->keeps = false;
    const bool written = kept_write(batch, batch->kept, error);
    forget_kept(batch);
    return written;
}

bool file_batch_commit(FileBatch *batch, Error *error) {
    if (!file_batch_settle(batch, error)) {
        return false;
    }
    for (Pending *pending = batch->oldest; pending; pending = pending->newer) {
        if (pending->complete && rename(pending->path, pending->final) != 0) {
            return FAIL_RUNNING(error, "%s: cannot write: %s", pending->final, strerror(errno));
        }
        if (pending->complete && commit_listener) {
            pthread_mutex_lock(&lock);
            commit_listener(pending->final);
            pthread_mutex_unlock(&lock);
        }
        pending->complete = false;
    }
    forget_pending(batch);
    return true;
}

void file_batch_end(FileBatch *batch) {
    if (!batch) {
        return;
    }
    ending_await();
    remove_pending(batch);
    forget_pending(batch);
    forget_kept(batch);
    pthread_mutex_lock(&lock);
    FileBatch *_Atomic *link = &open_batches;
    while (*link != batch) {
        link = &(*link)->next;
    }
    *link = batch->next;
    pthread_mutex_unlock(&lock);
    if (!ending_has_begun()) {
        free(batch);
    }
}

void file_batch_abandon_all(void) {
    ending_begin();
    for (const FileBatch *batch = open_batches; batch; batch = batch->next) {
        remove_pending(batch);
    }
}
