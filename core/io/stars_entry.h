/* One star as a catalogue spells it, for the readers of each format. */
#pragma once
#include "io/csv.h"
#include "io/stars.h"

/* Every star needs those before STAR_NEEDED. */
typedef enum {
    STAR_RA,
    STAR_DEC,
    STAR_MAGNITUDE,
    STAR_DISTANCE,
    STAR_NEEDED = STAR_DISTANCE,
    STAR_COLOR_INDEX,
    STAR_KELVIN,
    STAR_FIELDS
} StarField;

typedef struct {
    Spelling fields[STAR_FIELDS]; /* empty where it says nothing */
} StarEntry;

typedef struct {
    StarCatalog *catalog;
    int room;
    int skipped; /* for lack of a place or a magnitude */
} StarTally;

/* What a column or a key of that name holds, or STAR_FIELDS. */
StarField star_field_named(Spelling name);
const char *star_field_name(StarField field);

/* The caller says where an error lies. */
bool star_entry_add(StarTally *tally, const StarEntry *entry, Error *error);

/* `text` is UTF-8, and ends with a NUL. */
bool stars_read_csv(const char *name, const char *text, StarTally *tally, Error *error);
bool stars_read_json(const char *name, const char *text, StarTally *tally, Error *error);
