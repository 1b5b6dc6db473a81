/* Keeps the list of what a batch has written, and puts all of it in place or takes it back. */
#include "base/file_batch.h"

#include "base/ending.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/tar.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

Pending *batch_add_pending(FileBatch *batch, const char *path, const char *final,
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
bool batch_make_folders(FileBatch *batch, char *path) {
    static pthread_mutex_t making = PTHREAD_MUTEX_INITIALIZER;
    ending_await();
    pthread_mutex_lock(&making);
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); slash && made; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(path, F_OK) != 0) {
            made = mkdir(path, ACCESSPERMS) == 0 ? batch_add_pending(batch, path, NULL, "") != NULL
                                                 : errno == EEXIST;
        }
        *slash = '/';
    }
    pthread_mutex_unlock(&making);
    return made;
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
