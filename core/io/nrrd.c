/* A NRRD in memory: its hash, and its slices as rasters. */
#include "io/nrrd_header.h"

#include "base/digest.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool nrrd_recognises(const char *path, const Bytes *bytes) {
    const char *extension = path_extension(path);
    return strcasecmp(extension, ".nrrd") == 0 || strcasecmp(extension, ".nhdr") == 0 ||
           (bytes && bytes->size >= strlen(NRRD_MAGIC) &&
            memcmp(bytes->data, NRRD_MAGIC, strlen(NRRD_MAGIC)) == 0);
}

size_t nrrd_cell_count(const Nrrd *nrrd) {
    return (size_t)nrrd->size[0] * (size_t)nrrd->size[1] * (size_t)nrrd->size[2];
}

Raster nrrd_slices(const Nrrd *nrrd, int first, int count) {
    Raster view = {
        .width = nrrd->size[0], .height = nrrd->size[1] * count, .channel_count = nrrd->parts};
    const size_t before = (size_t)first * (size_t)nrrd->size[0] * (size_t)nrrd->size[1];
    for (int part = 0; part < nrrd->parts; part++) {
        view.channels[part].samples = nrrd->samples + (size_t)part * nrrd_cell_count(nrrd) + before;
    }
    return view;
}

RowHash nrrd_hash_begin(const Nrrd *nrrd) {
    RowHash hash = row_hash_begin(nrrd->size[0], nrrd->size[1]);
    hash.state = digest_join(hash.state, (uint64_t)nrrd->size[2]);
    hash.width *= (size_t)nrrd->size[1];
    return hash;
}

void nrrd_hash(const Nrrd *nrrd, char hash[HASH_TEXT_SIZE]) {
    RowHash slices = nrrd_hash_begin(nrrd);
    for (int z = 0; z < nrrd->size[2]; z++) {
        const Raster slice = nrrd_slices(nrrd, z, 1);
        for (int part = 0; part < nrrd->parts; part++) {
            row_hash_add_samples(&slices, slice.channels[part].samples);
        }
    }
    row_hash_end(&slices, hash);
}

void nrrd_free(Nrrd *nrrd) {
    free(nrrd->samples);
    free(nrrd->content);
    free(nrrd->unit);
    free(nrrd->recipe);
    *nrrd = (Nrrd){0};
}
