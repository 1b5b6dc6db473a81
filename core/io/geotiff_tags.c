/* The tags that GeoTIFF and GDAL add to TIFF: place, units, scale and no-data. */
#include "io/geotiff.h"

#include "base/array.h"
#include "base/memory.h"
#include "io/geokeys.h"
#include "io/georeference.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    TAG_PIXEL_SCALE = 33550,
    TAG_TIE_POINTS = 33922,
    TAG_TRANSFORMATION = 34264,
    TAG_KEYS = 34735,
    TAG_GDAL_METADATA = 42112,
    TAG_GDAL_NODATA = 42113,
};

enum { TIE_POINT_NUMBERS = 6, MATRIX_NUMBERS = 16, KEY_COUNT_WORD = 3 };

typedef struct {
    const void *values;
    size_t count; /* 0 if the tag is missing or of another type */
} Tag;

/* libtiff makes up a definition for a tag that it does not know, and the arguments follow it. */
static Tag find_tag(TIFF *tiff, uint32_t number, TIFFDataType type) {
    const TIFFField *field = TIFFFindField(tiff, number, type);
    void *values = NULL;
    uint32_t count = 0;
    uint16_t short_count = 0;
    if (field && TIFFFieldPassCount(field)) {
        const bool is_long = TIFFFieldReadCount(field) == TIFF_VARIABLE2;
        TIFFGetField(tiff, number, is_long ? (void *)&count : (void *)&short_count, &values);
    } else if (field && type == TIFF_ASCII && TIFFGetField(tiff, number, &values) && values) {
        count = (uint32_t)strlen(values);
    }
    return (Tag){.values = values, .count = values ? count + short_count : 0};
}

/* To be freed. Real files leave out the NUL. */
static char *copy_text(TIFF *tiff, uint32_t number) {
    const Tag tag = find_tag(tiff, number, TIFF_ASCII);
    return strndup(tag.count ? tag.values : "", tag.count);
}

static bool read_axes(TIFF *tiff, Georeference *place) {
    const Tag scale_tag = find_tag(tiff, TAG_PIXEL_SCALE, TIFF_DOUBLE);
    const Tag tie_tag = find_tag(tiff, TAG_TIE_POINTS, TIFF_DOUBLE);
    const Tag matrix_tag = find_tag(tiff, TAG_TRANSFORMATION, TIFF_DOUBLE);
    if (scale_tag.count >= 2) {
        static const double NO_TIE[TIE_POINT_NUMBERS] = {0};
        const double *tie = tie_tag.count >= TIE_POINT_NUMBERS ? tie_tag.values : NO_TIE;
        const double *scale = scale_tag.values;
        const double southward = fabs(scale[1]); /* as GDAL has it, a negative one is a slip */
        place->x = (MapAxis){.origin = tie[3] - tie[0] * scale[0], .per_column = scale[0]};
        place->y = (MapAxis){.origin = tie[4] + tie[1] * southward, .per_row = -southward};
    }
    if (!georeference_is_usable(place) && matrix_tag.count == MATRIX_NUMBERS) {
        const double *matrix = matrix_tag.values;
        place->x = (MapAxis){.origin = matrix[3], .per_column = matrix[0], .per_row = matrix[1]};
        place->y = (MapAxis){.origin = matrix[7], .per_column = matrix[4], .per_row = matrix[5]};
    }
    return georeference_is_usable(place);
}

static bool read_keys(TIFF *tiff, Georeference *place, Error *error) {
    const Tag words = find_tag(tiff, TAG_KEYS, TIFF_SHORT);
    const Tag numbers = find_tag(tiff, TAG_KEY_NUMBERS, TIFF_DOUBLE);
    const Tag text = find_tag(tiff, TAG_KEY_TEXT, TIFF_ASCII);
    if (words.count > GEO_MAX_KEY_WORDS || numbers.count > GEO_MAX_NUMBERS ||
        text.count >= GEO_MAX_TEXT) {
        return FAIL_INPUT(
            error, "its GeoKeys are too long; give it an EPSG code with gdal_translate -a_srs");
    }
    if (words.count < WORDS_PER_KEY) {
        return true;
    }
    place->key_word_count = (int)words.count;
    place->number_count = (int)numbers.count;
    memcpy(place->key_words, words.values, words.count * sizeof(uint16_t));
    if (numbers.count) {
        memcpy(place->numbers, numbers.values, numbers.count * sizeof(double));
    }
    if (text.count) {
        memcpy(place->text, text.values, text.count);
    }
    /* Some files claim more keys than they hold. */
    const uint16_t held = (uint16_t)(words.count / WORDS_PER_KEY - 1);
    if (place->key_words[KEY_COUNT_WORD] > held) {
        place->key_words[KEY_COUNT_WORD] = held;
    }
    return true;
}

/* The text after <Item ... sample="BAND" role="ROLE">, or NULL. */
static const char *find_item(const char *metadata, int band, const char *role) {
    char sample[32];
    char attribute[32];
    snprintf(sample, sizeof sample, "sample=\"%d\"", band);
    snprintf(attribute, sizeof attribute, "role=\"%s\"", role);
    for (const char *item = strstr(metadata, "<Item"); item; item = strstr(item + 1, "<Item")) {
        const size_t length = strcspn(item, ">");
        if (item[length] && memmem(item, length, attribute, strlen(attribute)) &&
            memmem(item, length, sample, strlen(sample))) {
            return item + length + 1;
        }
    }
    return NULL;
}

int geotiff_find_band(TIFF *tiff, int band_count, const char *name, char *names, size_t size) {
    char *metadata = copy_text(tiff, TAG_GDAL_METADATA);
    int found = -1;
    for (int band = 0; metadata && found < 0 && band < band_count; band++) {
        const char *text = find_item(metadata, band, "description");
        const size_t length = text ? strcspn(text, "<") : 0;
        if (length > 0) {
            found = length == strlen(name) && strncasecmp(text, name, length) == 0 ? band : -1;
            text_append(names, size, ", %.*s", (int)length, text);
        }
    }
    free(metadata);
    return found;
}

bool geotiff_declares_nodata(TIFF *tiff) {
    return find_tag(tiff, TAG_GDAL_NODATA, TIFF_ASCII).count > 0;
}

static double number_or(const char *text, double otherwise) {
    char *end = NULL;
    const double number = text ? strtod(text, &end) : otherwise;
    return end != text && isfinite(number) ? number : otherwise;
}

static double named_unit_m(const char *text, double otherwise) {
    static const struct {
        const char *name;
        double unit_m;
    } NAMES[] = {{"ft<", METRES_PER_FOOT},
                 {"foot<", METRES_PER_FOOT},
                 {"feet<", METRES_PER_FOOT},
                 {"US survey foot<", METRES_PER_SURVEY_FOOT},
                 {"ftUS<", METRES_PER_SURVEY_FOOT},
                 {"us-ft<", METRES_PER_SURVEY_FOOT},
                 {"cm<", 0.01},
                 {"km<", 1000}};
    for (int i = 0; text && i < COUNT_OF(NAMES); i++) {
        if (strncasecmp(text, NAMES[i].name, strlen(NAMES[i].name)) == 0) {
            return NAMES[i].unit_m;
        }
    }
    return otherwise;
}

static bool read_coding(TIFF *tiff, int band, double keyed_unit_m, Raster *raster,
                        HeightCoding *coding, Error *error) {
    char *metadata = copy_text(tiff, TAG_GDAL_METADATA);
    char *nodata = copy_text(tiff, TAG_GDAL_NODATA);
    const bool copied = metadata && nodata;
    if (copied) {
        raster->states_height_unit |= find_item(metadata, band, "unittype") != NULL;
        const double unit_m = named_unit_m(find_item(metadata, band, "unittype"), keyed_unit_m);
        *coding =
            (HeightCoding){.scale = unit_m * number_or(find_item(metadata, band, "scale"), 1),
                           .offset = unit_m * number_or(find_item(metadata, band, "offset"), 0),
                           .nodata = number_or(nodata, (double)NAN)};
    }
    free(metadata);
    free(nodata);
    return copied || FAIL_RUNNING(error, "out of memory");
}

bool geotiff_read_tags(TIFF *tiff, int band, Raster *raster, HeightCoding *coding, Error *error) {
    Georeference place = {0};
    if (!read_keys(tiff, &place, error) ||
        !read_coding(tiff, band, georeference_take_height_unit(&place), raster, coding, error)) {
        return false;
    }
    raster->states_height_unit |=
        geokey_code(&place, KEY_VERTICAL_SYSTEM) || geokey_code(&place, KEY_VERTICAL_UNIT);
    if (!read_axes(tiff, &place)) {
        return true;
    }
    raster->georeference = georeference_copy(&place, error);
    return raster->georeference != NULL;
}

static bool axes_equal(MapAxis a, MapAxis b) {
    return a.origin == b.origin && a.per_column == b.per_column && a.per_row == b.per_row;
}

bool geotiff_tags_agree(const Georeference *place, const Raster *described) {
    Georeference written;
    georeference_to_write(described, &written);
    if (!place) {
        return !georeference_is_usable(&written);
    }
    return axes_equal(place->x, written.x) && axes_equal(place->y, written.y) &&
           memcmp(place->key_words, written.key_words, sizeof written.key_words) == 0;
}

static bool write_axes(TIFF *tiff, MapAxis x, MapAxis y) {
    if (x.per_row == 0 && y.per_column == 0 && x.per_column > 0 && y.per_row < 0) {
        const double scale[] = {x.per_column, -y.per_row, 0};
        const double tie[] = {0, 0, 0, x.origin, y.origin, 0};
        return TIFFSetField(tiff, TAG_PIXEL_SCALE, COUNT_OF(scale), scale) &&
               TIFFSetField(tiff, TAG_TIE_POINTS, COUNT_OF(tie), tie);
    }
    const double matrix[MATRIX_NUMBERS] = {x.per_column,
                                           x.per_row,
                                           0,
                                           x.origin,
                                           y.per_column,
                                           y.per_row,
                                           0,
                                           y.origin,
                                           [MATRIX_NUMBERS - 1] = 1};
    return TIFFSetField(tiff, TAG_TRANSFORMATION, COUNT_OF(matrix), matrix);
}

#define FIELD(tag, type)                                                                           \
    { tag, TIFF_VARIABLE, TIFF_VARIABLE, type, FIELD_CUSTOM, true, (type) != TIFF_ASCII, #tag }

bool geotiff_write_tags(TIFF *tiff, const Raster *raster) {
    static const TIFFFieldInfo FIELDS[] = {
        FIELD(TAG_PIXEL_SCALE, TIFF_DOUBLE),    FIELD(TAG_TIE_POINTS, TIFF_DOUBLE),
        FIELD(TAG_TRANSFORMATION, TIFF_DOUBLE), FIELD(TAG_KEYS, TIFF_SHORT),
        FIELD(TAG_KEY_NUMBERS, TIFF_DOUBLE),    FIELD(TAG_KEY_TEXT, TIFF_ASCII),
        FIELD(TAG_GDAL_NODATA, TIFF_ASCII),
    };
    Georeference place;
    georeference_to_write(raster, &place);
    return TIFFMergeFieldInfo(tiff, FIELDS, COUNT_OF(FIELDS)) == 0 &&
           TIFFSetField(tiff, TAG_GDAL_NODATA, "nan") &&
           (!georeference_is_usable(&place) || write_axes(tiff, place.x, place.y)) &&
           (!place.key_word_count ||
            TIFFSetField(tiff, TAG_KEYS, place.key_word_count, place.key_words)) &&
           (!place.number_count ||
            TIFFSetField(tiff, TAG_KEY_NUMBERS, place.number_count, place.numbers)) &&
           (!place.text[0] || TIFFSetField(tiff, TAG_KEY_TEXT, place.text));
}
