/* Rasters in host memory that wait to be encoded together, on all of the job's threads. */
#pragma once
#include "io/format.h"

#include <cjson/cJSON.h>

/* A file, or with a tiling one for each tile. */
typedef struct Parcel {
    FileBatch *batch;
    cJSON *outputs; /* the report's, where it is listed with its hash */
    char *path;     /* with {x} and {y} for tiles */
    Raster raster;
    WriteOptions write; /* its `valid` is `valid` */
    float *valid;
    bool borrowed; /* the channels' samples and `valid` are not its own */
    Tiling tiling;
    struct Parcel *next;
} Parcel;

typedef struct {
    Parcel *first, *last;
    size_t bytes; /* of their samples */
} Outbox;

void parcel_free(Parcel *parcel);

/* Takes over all that the parcel owns. */
void outbox_add(Outbox *outbox, Parcel parcel);

/* Writes every file, lists them in the order given, and empties it. */
bool outbox_send(Outbox *outbox, int threads, Error *error);

void outbox_empty(Outbox *outbox);

/* Appends one file to a report's outputs, and returns its entry. */
cJSON *outputs_add(cJSON *outputs, const char *path, const char *hash);
