/* Finds keys in a georeference, and makes them for a coordinate system. */
#include "io/geokeys.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_ANGULAR_UNIT = 9101 };

static const char WKT_PREFIX[] = "ESRI PE String = ";

static const struct {
    int code;
    double size;
} UNITS[] = {
    {UNIT_METRE, 1},
    {9002, METRES_PER_FOOT},
    {9003, METRES_PER_SURVEY_FOOT},
    {9036, 1000},
    {9101, 1},
    {9102, DEGREE},
    {9103, DEGREE / 60},
    {9104, DEGREE / 3600},
    {9105, M_PI / 200},
};

double geokey_unit_size(int code) {
    for (int i = 0; i < COUNT_OF(UNITS); i++) {
        if (UNITS[i].code == code) {
            return UNITS[i].size;
        }
    }
    return 0;
}

/* 0 for one that is not known. */
static int unit_code(double size, bool is_angle) {
    for (int i = 0; i < COUNT_OF(UNITS); i++) {
        if ((UNITS[i].code >= FIRST_ANGULAR_UNIT) == is_angle && unit_is(size, UNITS[i].size)) {
            return UNITS[i].code;
        }
    }
    return 0;
}

int geokey_find(const Georeference *place, int id, int tag) {
    for (int i = WORDS_PER_KEY; i + WORDS_PER_KEY <= place->key_word_count; i += WORDS_PER_KEY) {
        if (place->key_words[i + WORD_ID] == id && place->key_words[i + WORD_TAG] == tag) {
            return i + WORD_VALUE;
        }
    }
    return 0;
}

int geokey_code(const Georeference *place, int id) {
    const int word = geokey_find(place, id, IN_DIRECTORY);
    return word ? place->key_words[word] : 0;
}

const char *geokey_wkt(const Georeference *place, size_t *length) {
    const char *prefix = strstr(place->text, WKT_PREFIX);
    const char *wkt = prefix ? prefix + strlen(WKT_PREFIX) : NULL;
    *length = wkt ? strcspn(wkt, "|") : 0;
    return wkt;
}

/* Keys must be added in the order of their ids. */
static void add_key(Georeference *place, int id, int tag, int count, int value) {
    const uint16_t key[WORDS_PER_KEY] = {(uint16_t)id, (uint16_t)tag, (uint16_t)count,
                                         (uint16_t)value};
    memcpy(place->key_words + place->key_word_count, key, sizeof key);
    place->key_words[WORD_VALUE] = (uint16_t)(place->key_word_count / WORDS_PER_KEY);
    place->key_word_count += WORDS_PER_KEY;
}

static void add_code(Georeference *place, int id, int code) {
    add_key(place, id, IN_DIRECTORY, 1, code);
}

static void add_number(Georeference *place, int id, double number) {
    add_key(place, id, TAG_KEY_NUMBERS, 1, place->number_count);
    place->numbers[place->number_count++] = number;
}

static void add_wkt(Georeference *place, CoordinateSystem system) {
    if (system.wkt && sizeof WKT_PREFIX + system.wkt_length < sizeof place->text) {
        const int length = snprintf(place->text, sizeof place->text, "%s%.*s|", WKT_PREFIX,
                                    (int)system.wkt_length, system.wkt);
        add_key(place, KEY_PROJECTED_CITATION, TAG_KEY_TEXT, length, 0);
    }
}

static void add_geographic(Georeference *place, CoordinateSystem system) {
    const int unit = unit_code(system.unit, true);
    add_code(place, KEY_GEOGRAPHIC_SYSTEM, system.code ? system.code : USER_DEFINED);
    add_code(place, KEY_ANGULAR_UNIT, unit ? unit : UNIT_DEGREE);
    if (system.radius_m > 0) {
        add_number(place, KEY_SEMI_MAJOR_AXIS, system.radius_m);
        add_number(place, KEY_INVERSE_FLATTENING, system.inverse_flattening);
    }
    add_wkt(place, system);
}

static void add_projected(Georeference *place, CoordinateSystem system) {
    const int unit = system.unit > 0 ? unit_code(system.unit, false) : UNIT_METRE;
    if (system.code) {
        add_code(place, KEY_PROJECTED_SYSTEM, system.code);
    }
    add_wkt(place, system);
    add_code(place, KEY_LINEAR_UNIT, unit ? unit : USER_DEFINED);
    if (!unit) {
        add_number(place, KEY_LINEAR_UNIT_SIZE, system.unit);
    }
}

void georeference_set_system(Georeference *place, CoordinateSystem system, bool is_point) {
    *place = (Georeference){.x = place->x, .y = place->y};
    add_key(place, 1, 1, 0, 0); /* the header: versions, and a count of keys */
    /* GDAL believes the text only where the model is the user's own. */
    const bool is_known = system.code || (system.geographic && !system.wkt);
    const int model = system.geographic ? MODEL_GEOGRAPHIC : MODEL_PROJECTED;
    add_code(place, KEY_MODEL_TYPE, is_known ? model : USER_DEFINED);
    add_code(place, KEY_RASTER_TYPE, is_point ? PIXEL_IS_POINT : PIXEL_IS_AREA);
    if (system.geographic) {
        add_geographic(place, system);
    } else {
        add_projected(place, system);
    }
}

bool georeference_has_system(const Georeference *place) {
    size_t length = 0;
    return geokey_code(place, KEY_GEOGRAPHIC_SYSTEM) || geokey_code(place, KEY_PROJECTED_SYSTEM) ||
           geokey_code(place, KEY_LINEAR_UNIT) || geokey_wkt(place, &length) ||
           geokey_code(place, KEY_MODEL_TYPE) == MODEL_GEOGRAPHIC;
}
