/* Each is the one file of a batch of its own. */
#include "base/sealed.h"

#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <xxhash.h>

struct SealedFile {
    FileBatch *batch;
    FileOutput *output;
    XXH3_state_t *checksum;
    size_t size;
};

static void sealed_free(SealedFile *file) {
    file_batch_end(file->batch);
    XXH3_freeState(file->checksum);
    free(file);
}

SealedFile *sealed_open(const char *path, Error *error) {
    SealedFile *file = memory_new(1, sizeof *file);
    *file = (SealedFile){.batch = file_batch_begin(), .checksum = XXH3_createState()};
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        error_set(error, ERROR_RUNNING, "%s: is not a plain file", path);
    } else if (!file->checksum) {
        error_set(error, ERROR_RUNNING, "out of memory");
    } else {
        file->output = file_batch_open(file->batch, path, error);
    }
    if (!file->output) {
        sealed_free(file);
        return NULL;
    }
    XXH3_64bits_reset(file->checksum);
    return file;
}

void sealed_write_unsummed(SealedFile *file, const void *data, size_t size) {
    file_output_write(file->output, data, size);
    file->size += size;
}

void sealed_write(SealedFile *file, const void *data, size_t size) {
    sealed_write_unsummed(file, data, size);
    XXH3_64bits_update(file->checksum, data, size);
}

size_t sealed_size(const SealedFile *file) {
    return file->size;
}

bool sealed_close(SealedFile *file, bool keeps, Error *error) {
    const XXH64_hash_t checksum = XXH3_64bits_digest(file->checksum);
    file_output_write(file->output, &checksum, sizeof checksum);
    const bool fine =
        file_output_close(file->output, error) && (!keeps || file_batch_commit(file->batch, error));
    sealed_free(file);
    return fine;
}
