/* The inside of a FileBatch, for file_batch.c and file_output.c alone. */
#pragma once
#include "base/file.h"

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

/* Lists a temporary file, or with no `final` a folder. NULL if memory ran out. */
Pending *batch_add_pending(FileBatch *batch, const char *path, const char *final, const char *name);
/* Those that `path` lies in, which are then pending. False with the reason in errno. */
bool batch_make_folders(FileBatch *batch, char *path);
