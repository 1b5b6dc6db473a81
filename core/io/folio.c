/* Gathers each name's values until the visit is over, or deals them out of the name's block. */
#include "io/folio.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* A count may grow by as much again without overflowing. */
static const int64_t MOST_COUNT = INT64_MAX / 2;

typedef struct {
    const char *prefix, *name;
    unsigned char *gathered;
    const unsigned char *block;
    size_t size, used;
} FolioColumn;

struct Folio {
    const FolioOrder *order;
    CheckpointWriter *writer;     /* one of these two */
    const Checkpoint *checkpoint; /* is NULL */
    const char *prefix;
    List columns;
    bool is_unsound;
};

bool folio_loads(const Folio *folio) {
    return folio->checkpoint && !folio->is_unsound;
}

bool folio_saves(const Folio *folio) {
    return !folio->checkpoint;
}

double folio_time(const Folio *folio) {
    return folio->order->time;
}

bool folio_require(Folio *folio, bool holds) {
    folio->is_unsound |= !holds && folio->checkpoint;
    return !folio->is_unsound;
}

void folio_prefix(Folio *folio, const char *prefix) {
    folio->prefix = prefix;
}

/* The latest come first, since a loop asks for those again. */
static FolioColumn *column_find(Folio *folio, const char *name) {
    for (size_t i = folio->columns.count; i > 0; i--) {
        FolioColumn *column = (FolioColumn *)folio->columns.items + i - 1;
        if (strcmp(column->name, name) == 0 && strcmp(column->prefix, folio->prefix) == 0) {
            return column;
        }
    }
    FolioColumn *column = list_add(&folio->columns, sizeof *column);
    *column = (FolioColumn){.prefix = folio->prefix, .name = name};
    if (folio->checkpoint) {
        char *whole = text_new("%s%s", folio->prefix, name);
        column->block = checkpoint_block(folio->checkpoint, whole, &column->size);
        free(whole);
    }
    return column;
}

static void column_add(FolioColumn *column, const void *values, size_t bytes) {
    if (column->used + bytes > column->size) {
        column->size = 2 * column->used + bytes;
        unsigned char *larger = memory_new(column->size, 1);
        if (column->gathered) {
            memcpy(larger, column->gathered, column->used);
        }
        free(column->gathered);
        column->gathered = larger;
    }
    memcpy(column->gathered + column->used, values, bytes);
    column->used += bytes;
}

void folio_bytes(Folio *folio, const char *name, void *values, size_t bytes) {
    if (bytes == 0) {
        return;
    }
    FolioColumn *column = column_find(folio, name);
    if (folio_saves(folio)) {
        column_add(column, values, bytes);
    } else if (folio_require(folio, bytes <= column->size - column->used)) {
        memcpy(values, column->block + column->used, bytes);
        column->used += bytes;
    }
}

void folio_doubles(Folio *folio, const char *name, void *values, size_t bytes) {
    folio_bytes(folio, name, values, bytes);
    for (size_t i = 0; i < bytes / sizeof(double) && folio_loads(folio); i++) {
        folio_require(folio, !isnan(((const double *)values)[i]));
    }
}

void folio_flag(Folio *folio, const char *name, bool *value) {
    uint8_t stored = *value;
    folio_bytes(folio, name, &stored, sizeof stored);
    *value = folio_require(folio, stored <= 1) ? stored : *value;
}

void folio_int(Folio *folio, const char *name, int *value, int least, int most) {
    int32_t stored = *value;
    folio_bytes(folio, name, &stored, sizeof stored);
    *value = folio_require(folio, stored >= least && stored <= most) ? stored : *value;
}

void folio_count(Folio *folio, const char *name, int64_t *value) {
    int64_t stored = *value;
    folio_bytes(folio, name, &stored, sizeof stored);
    *value = folio_require(folio, stored >= 0 && stored <= MOST_COUNT) ? stored : *value;
}

void folio_list(Folio *folio, const char *name, List *list, size_t item_bytes, int most) {
    int count = (int)list->count;
    folio_int(folio, name, &count, 0, most);
    if (folio_loads(folio)) {
        for (list->count = 0; list->count < (size_t)count;) {
            memset(list_add(list, item_bytes), 0, item_bytes);
        }
    }
}

void folio_text(Folio *folio, const char *name, const char **text) {
    FolioColumn *column = column_find(folio, name);
    if (folio_saves(folio)) {
        column_add(column, *text, strlen(*text) + 1);
    } else if (folio_require(folio, column->used < column->size &&
                                        memchr(column->block + column->used, '\0',
                                               column->size - column->used))) {
        *text = (const char *)column->block + column->used;
        column->used += strlen(*text) + 1;
    }
}

/* Saves it, or gives the block that is to be checked and uploaded. */
static const void *device_block(Folio *folio, const char *name, const void *memory, size_t bytes) {
    char *whole = text_new("%s%s", folio->prefix, name);
    const void *block = NULL;
    if (folio_saves(folio)) {
        checkpoint_put_device(folio->writer, whole, memory, bytes);
    } else {
        block = checkpoint_sized(folio->checkpoint, whole, bytes);
    }
    free(whole);
    return folio_require(folio, block != NULL) ? block : NULL;
}

void folio_device_floats(Folio *folio, const char *name, float *memory, int count) {
    const size_t bytes = (size_t)count * sizeof *memory;
    const float *block = device_block(folio, name, memory, bytes);
    folio_require(folio, !block || kept_floats_are_sound(block, (size_t)count));
    if (folio_loads(folio)) {
        device_upload(folio->order->device, memory, block, bytes);
    }
}

void folio_device_doubles(Folio *folio, const char *name, void *memory, size_t bytes,
                          double largest) {
    const double *block = device_block(folio, name, memory, bytes);
    for (size_t i = 0; block && i < bytes / sizeof *block; i++) {
        folio_require(folio, fabs(block[i]) <= largest);
    }
    if (folio_loads(folio)) {
        device_upload(folio->order->device, memory, block, bytes);
    }
}

void folio_save(const FolioOrder *order, CheckpointWriter *writer) {
    Folio folio = {.order = order, .writer = writer, .prefix = ""};
    order->visit(&folio, order->subject);
    const FolioColumn *columns = folio.columns.items;
    for (size_t i = 0; i < folio.columns.count; i++) {
        char *whole = text_new("%s%s", columns[i].prefix, columns[i].name);
        checkpoint_put(writer, whole, columns[i].gathered, columns[i].used);
        free(whole);
        free(columns[i].gathered);
    }
    free(folio.columns.items);
}

bool folio_load(const FolioOrder *order, const Checkpoint *checkpoint) {
    Folio folio = {.order = order, .checkpoint = checkpoint, .prefix = ""};
    order->visit(&folio, order->subject);
    const FolioColumn *columns = folio.columns.items;
    for (size_t i = 0; i < folio.columns.count; i++) {
        folio_require(&folio, columns[i].used == columns[i].size);
    }
    free(folio.columns.items);
    return !folio.is_unsound;
}
