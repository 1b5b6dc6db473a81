/* Opens a file of a batch where it is to wait, or a stream in place, and writes it. */
#include "base/file_batch.h"

#include "base/ending.h"
#include "base/file_place.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/temporary.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPENING_TRIES = 8 };

struct FileOutput {
    FILE *stream;
    Pending *pending; /* NULL if written in place */
    Kept *kept;       /* or NULL */
    StreamGate *gate; /* or NULL */
    int failure;      /* the first errno */
    char name[];
};

/* Both leave the reason in errno if they open nothing. `beside` is any path in the folder. */
static void open_temporary(FileBatch *batch, const char *beside, const char *final,
                           FileOutput *output) {
    temporaries_clear_beside(beside);
    char *temporary = temporary_name_beside(beside);
    output->pending = temporary ? batch_add_pending(batch, temporary, final, output->name) : NULL;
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
        if (batch_make_folders(batch, final)) {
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
