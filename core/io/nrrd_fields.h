/* The fields of a NRRD's header as text, for nrrd_header.c. */
#pragma once
#include "base/file.h"

enum { MOST_AXES = 4 };

/* Those up to the encoding are needed. Any other field is passed over. */
typedef enum {
    TYPE,
    DIMENSION,
    SIZES,
    ENCODING,
    ENDIAN,
    KINDS,
    DIRECTIONS,
    SPACINGS,
    ORIGIN,
    SPACE_UNITS,
    UNITS,
    CONTENT,
    SAMPLE_UNITS,
    DATA_FILE,
    LINE_SKIP,
    BYTE_SKIP,
    RECIPE,
    NRRD_FIELDS
} NrrdField;

typedef struct {
    const char *name;          /* of the file */
    char *values[NRRD_FIELDS]; /* NULL where it has none; the owner's to free */
    int lines[NRRD_FIELDS];
    int axis_count;
    int part_axis; /* or -1 */
    Error *error;
} NrrdFields;

/* Fills in the values and their lines. */
bool nrrd_fields_gather(NrrdFields *header, const Bytes *bytes, size_t *header_bytes);

/* Is false. */
bool nrrd_refuse(const NrrdFields *header, NrrdField field, const char *wanted);

/* Whether it is one of the names between the bars, in any case and however it is spaced. */
bool nrrd_is_among(const char *text, const char *names);

/* A value's words, vectors or quoted texts. */
typedef struct {
    char items[MOST_AXES][256];
    int count;
} NrrdItems;

/* None if there are too many, or the text is NULL. */
NrrdItems nrrd_items(const char *text);
