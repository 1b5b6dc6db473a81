/* Gives each field of a NRRD's header its meaning. */
#include "io/nrrd_header.h"

#include "base/array.h"
#include "base/memory.h"
#include "io/nrrd_fields.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *names;
    NrrdNumber number;
    int bytes;
} TYPES[] = {
    {"signed char|int8|int8_t", NRRD_SIGNED, 1},
    {"uchar|unsigned char|uint8|uint8_t", NRRD_UNSIGNED, 1},
    {"short|short int|signed short|signed short int|int16|int16_t", NRRD_SIGNED, 2},
    {"ushort|unsigned short|unsigned short int|uint16|uint16_t", NRRD_UNSIGNED, 2},
    {"int|signed int|int32|int32_t", NRRD_SIGNED, 4},
    {"uint|unsigned int|uint32|uint32_t", NRRD_UNSIGNED, 4},
    {"longlong|long long|long long int|signed long long|signed long long int|int64|int64_t",
     NRRD_SIGNED, 8},
    {"ulonglong|unsigned long long|unsigned long long int|uint64|uint64_t", NRRD_UNSIGNED, 8},
    {"float", NRRD_FLOATING, 4},
    {"double", NRRD_FLOATING, 8}};

static const char *const ENCODINGS[] = {
    [NRRD_RAW] = "raw", [NRRD_GZIP] = "gzip|gz", [NRRD_TEXT] = "ascii|text|txt"};

static const struct {
    const char *names;
    double metres;
} LENGTHS[] = {{"m|meter|meters|metre|metres", 1},
               {"km|kilometer|kilometers|kilometre|kilometres", 1e3},
               {"cm|centimeter|centimeters|centimetre|centimetres", 1e-2},
               {"mm|millimeter|millimeters|millimetre|millimetres", 1e-3},
               {"um|µm|μm|micron|microns|micrometer|micrometers|micrometre|micrometres", 1e-6},
               {"nm|nanometer|nanometers|nanometre|nanometres", 1e-9}};

static bool whole_of(const char *text, int64_t least, int64_t most, int64_t *value) {
    char *end;
    *value = strtoll(text, &end, 10);
    return end != text && !*end && *value >= least && *value <= most;
}

static bool vector_of(const char *text, Vec3d *vector) {
    double parts[3];
    for (int i = 0; i < 3; i++) {
        char *end;
        parts[i] = strtod(text, &end);
        const bool is_number = end != text && fabs(parts[i]) < 1e30;
        text = end + strspn(end, " \t");
        if (!is_number || *text++ != (i < 2 ? ',' : '\0')) {
            return false;
        }
    }
    *vector = vec3d(parts[0], parts[1], parts[2]);
    return true;
}

static bool storage_read(const NrrdFields *header, NrrdStorage *storage) {
    char *const *values = header->values;
    for (int i = 0; i < COUNT_OF(TYPES); i++) {
        if (nrrd_is_among(values[TYPE], TYPES[i].names)) {
            storage->number = TYPES[i].number;
            storage->sample_bytes = TYPES[i].bytes;
        }
    }
    if (!storage->sample_bytes) {
        return nrrd_refuse(header, TYPE, "float, double, or an integer such as uint8 or int16");
    }
    while (!nrrd_is_among(values[ENCODING], ENCODINGS[storage->encoding])) {
        if (storage->encoding++ == NRRD_TEXT) {
            return nrrd_refuse(header, ENCODING, "raw, gzip or ascii; save it again as one");
        }
    }
    if (values[ENDIAN] && !nrrd_is_among(values[ENDIAN], "little|big")) {
        return nrrd_refuse(header, ENDIAN, "little or big");
    }
    if (!values[ENDIAN] && storage->sample_bytes > 1 && storage->encoding != NRRD_TEXT) {
        return FAIL_INPUT(header->error, "%s: has no endian field; add \"endian: little\" or big",
                          header->name);
    }
    storage->is_big_endian = values[ENDIAN] && nrrd_is_among(values[ENDIAN], "big");
    if (values[LINE_SKIP] && !whole_of(values[LINE_SKIP], 0, INT32_MAX, &storage->skipped_lines)) {
        return nrrd_refuse(header, LINE_SKIP, "a whole number");
    }
    if (values[BYTE_SKIP] && !whole_of(values[BYTE_SKIP], storage->encoding == NRRD_RAW ? -1 : 0,
                                       INT32_MAX, &storage->skipped_bytes)) {
        return nrrd_refuse(header, BYTE_SKIP, "a whole number, or -1 for raw samples");
    }
    const char *file = values[DATA_FILE];
    return !file ||
           (*file && strncmp(file, "LIST", 4) != 0 && !(strchr(file, '%') && strchr(file, ' '))) ||
           nrrd_refuse(header, DATA_FILE, "one file; join the slices first");
}

/* That which has no direction, or whose kind is no place; or else the first that is short. */
static int part_axis_find(const NrrdFields *header, const int64_t *sizes) {
    const NrrdItems directions = nrrd_items(header->values[DIRECTIONS]);
    const NrrdItems kinds = nrrd_items(header->values[KINDS]);
    for (int axis = 0; axis < MOST_AXES; axis++) {
        if (nrrd_is_among(directions.items[axis], "none") ||
            (axis < kinds.count && !nrrd_is_among(kinds.items[axis], "domain|space|none|???"))) {
            return axis;
        }
    }
    return sizes[0] > NRRD_MOST_PARTS && sizes[3] <= NRRD_MOST_PARTS ? 3 : 0;
}

static bool sizes_read(NrrdFields *header, Nrrd *nrrd, NrrdStorage *storage) {
    int64_t dimension;
    if (!whole_of(header->values[DIMENSION], 3, MOST_AXES, &dimension)) {
        return nrrd_refuse(header, DIMENSION, "3, or 4 for a grid of vectors");
    }
    header->axis_count = (int)dimension;
    const NrrdItems items = nrrd_items(header->values[SIZES]);
    int64_t sizes[MOST_AXES] = {0};
    for (int axis = 0; axis < dimension; axis++) {
        if (items.count != dimension ||
            !whole_of(items.items[axis], 1, NRRD_MOST_SIDE, &sizes[axis])) {
            return nrrd_refuse(header, SIZES, "a number from 1 to 16384 for each axis");
        }
    }
    header->part_axis = dimension == 3 ? -1 : part_axis_find(header, sizes);
    nrrd->parts = dimension == 3 ? 1 : (int)sizes[header->part_axis];
    storage->run = 1;
    for (int axis = 0, own = 0; axis < dimension; axis++) {
        if (axis != header->part_axis) {
            nrrd->size[own++] = (int)sizes[axis];
            storage->run *= axis < header->part_axis || dimension == 3 ? (size_t)sizes[axis] : 1;
        }
    }
    return (nrrd->parts <= NRRD_MOST_PARTS && nrrd_cell_count(nrrd) <= NRRD_MOST_CELLS) ||
           nrrd_refuse(header, SIZES, "at most 1024³ cells in all, of at most 8 values each");
}

/* The item for one of the three axes in space, of a field that has one for those or for all. */
static const char *item_along(const NrrdFields *header, const NrrdItems *list, int own) {
    const bool is_past = list->count == MOST_AXES && own >= header->part_axis;
    return list->count == 3 || list->count == header->axis_count ? list->items[own + is_past] : "";
}

static bool steps_read(const NrrdFields *header, Nrrd *nrrd) {
    const NrrdField field = header->values[DIRECTIONS] ? DIRECTIONS : SPACINGS;
    const NrrdItems list = nrrd_items(header->values[field]);
    Vec3d *steps = nrrd->steps_m;
    bool fine = true;
    for (int own = 0; own < 3; own++) {
        const char *item = item_along(header, &list, own);
        steps[own] = vec3d(own == 0, own == 1, own == 2);
        if (header->values[field] && !(field == SPACINGS && nrrd_is_among(item, "nan"))) {
            nrrd->states_steps = true;
            steps[own] = vec3d_scale(steps[own], strtod(item, NULL));
            fine &=
                field == SPACINGS ? vec3d_length(steps[own]) < 1e30 : vector_of(item, &steps[own]);
        }
    }
    const Vec3d across = vec3d_cross(vec3d_unit(steps[0]), vec3d_unit(steps[1]));
    return (fine && fabs(vec3d_dot(across, vec3d_unit(steps[2]))) > 1e-6) ||
           nrrd_refuse(header, field,
                       field == SPACINGS ? "a length for each axis"
                                         : "three vectors (x,y,z) that span space");
}

/* 0 for no unit of length. */
static double metres_of(const char *unit) {
    for (int i = 0; i < COUNT_OF(LENGTHS); i++) {
        if (nrrd_is_among(unit, LENGTHS[i].names)) {
            return LENGTHS[i].metres;
        }
    }
    return 0;
}

static Vec3d vec3d_times(Vec3d v, const double *factors) {
    return vec3d(v.x * factors[0], v.y * factors[1], v.z * factors[2]);
}

static bool place_read(const NrrdFields *header, Nrrd *nrrd) {
    if (!steps_read(header, nrrd)) {
        return false;
    }
    const NrrdItems origin = nrrd_items(header->values[ORIGIN]);
    if (header->values[ORIGIN] && !vector_of(origin.items[0], &nrrd->origin_m)) {
        return nrrd_refuse(header, ORIGIN, "one vector (x,y,z)");
    }
    const NrrdItems units =
        nrrd_items(header->values[header->values[SPACE_UNITS] ? SPACE_UNITS : UNITS]);
    double metres[3];
    for (int own = 0; own < 3; own++) {
        const char *unit = item_along(header, &units, own);
        metres[own] = metres_of(unit);
        nrrd->states_length_unit |= metres[own] > 0;
        if (metres[own] == 0 && *unit && !nrrd_is_among(unit, "pixel|pixels|voxel|voxels|???")) {
            return nrrd_refuse(header, header->values[SPACE_UNITS] ? SPACE_UNITS : UNITS,
                               "km, m, cm, mm, um or nm for each axis");
        }
        metres[own] = metres[own] > 0 ? metres[own] : 1;
    }
    nrrd->origin_m = vec3d_times(nrrd->origin_m, metres);
    for (int own = 0; own < 3; own++) {
        nrrd->steps_m[own] = vec3d_times(nrrd->steps_m[own], metres);
        if (!header->values[ORIGIN]) {
            nrrd->origin_m =
                vec3d_step(nrrd->origin_m, nrrd->steps_m[own], -0.5 * (nrrd->size[own] - 1));
        }
    }
    return true;
}

static char *value_take(NrrdFields *header, NrrdField field) {
    char *value = header->values[field];
    header->values[field] = NULL;
    return value;
}

bool nrrd_header_parse(const char *name, const Bytes *bytes, Nrrd *nrrd, NrrdStorage *storage,
                       Error *error) {
    NrrdFields header = {.name = name, .error = error};
    *storage = (NrrdStorage){0};
    const bool fine = nrrd_fields_gather(&header, bytes, &storage->header_bytes) &&
                      storage_read(&header, storage) && sizes_read(&header, nrrd, storage) &&
                      place_read(&header, nrrd);
    const NrrdItems unit = nrrd_items(header.values[SAMPLE_UNITS]);
    nrrd->unit =
        unit.count == 1 ? text_new("%s", unit.items[0]) : value_take(&header, SAMPLE_UNITS);
    nrrd->content = value_take(&header, CONTENT);
    nrrd->recipe = value_take(&header, RECIPE);
    storage->data_file = value_take(&header, DATA_FILE);
    for (NrrdField field = 0; field < NRRD_FIELDS; field++) {
        free(header.values[field]);
    }
    return fine;
}
