/* A computation's state on its way into a checkpoint, or out of one. One function, its visit, names
 * each value and serves both ways, so the two cannot drift apart.
 *
 * The values that are given one name are joined into one block, so a loop over structs makes a
 * block for each member. Once a loaded value is missing or out of its range the folio is unsound,
 * and changes nothing more. Names must outlast the folio. */
#pragma once
#include "base/list.h"
#include "io/checkpoint.h"

typedef struct Folio Folio;
typedef void FolioVisit(Folio *folio, void *subject);

typedef struct {
    Device *device;
    double time; /* of the state */
    FolioVisit *visit;
    void *subject;
} FolioOrder;

void folio_save(const FolioOrder *order, CheckpointWriter *writer);

/* False if it does not fit, and then the subject may be partly loaded. */
bool folio_load(const FolioOrder *order, const Checkpoint *checkpoint);

/* Whether it is loading, and is sound so far. */
bool folio_loads(const Folio *folio);
bool folio_saves(const Folio *folio);
double folio_time(const Folio *folio);

/* What a loaded state must satisfy. Returns whether it is still sound. */
bool folio_require(Folio *folio, bool holds);

/* The names that follow begin with this. */
void folio_prefix(Folio *folio, const char *prefix);

/* Numbers of one type, of which any will do. */
void folio_bytes(Folio *folio, const char *name, void *values, size_t bytes);

/* Doubles, of which none is NaN. The macros take any type that holds nothing else. */
void folio_doubles(Folio *folio, const char *name, void *values, size_t bytes);
#define FOLIO_DOUBLES(folio, name, value) folio_doubles(folio, name, &(value), sizeof(value))
#define FOLIO_ARRAY(folio, name, items, count)                                                     \
    folio_doubles(folio, name, items, sizeof *(items) * (size_t)(count))

/* Each is stored as a byte, in 32 bits and in 64. Both ends of a range are in it. */
void folio_flag(Folio *folio, const char *name, bool *value);
void folio_int(Folio *folio, const char *name, int *value, int least, int most);
void folio_count(Folio *folio, const char *name, int64_t *value);

/* Its length alone. A loaded list is filled with zeros. */
void folio_list(Folio *folio, const char *name, List *list, size_t item_bytes, int most);

/* A loaded one is lent until the visit is over. */
void folio_text(Folio *folio, const char *name, const char **text);

/* A whole block of the device's memory, whose name need not last: finite floats, or doubles of no
 * more than that size. */
void folio_device_floats(Folio *folio, const char *name, float *memory, int count);
void folio_device_doubles(Folio *folio, const char *name, void *memory, size_t bytes,
                          double largest);
