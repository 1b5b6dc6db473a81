/* Reads a .prj: well-known text as ESRI or the OGC spell it, or ArcInfo's older list of keys. */
#include "io/prj.h"

#include "base/decimal.h"
#include "base/encoding.h"
#include "base/memory.h"
#include "io/datum.h"
#include "io/geokeys.h"
#include "io/wkt.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { PRJ_MAX_BYTES = 1 << 16, MAX_ZONE = 60 };

static const char BLANKS[] = " \t\r\n";
static const char GEOGRAPHIC[] = "GEOGCS|GEOGCRS";
static const char HORIZONTAL[] = "GEOGCS|GEOGCRS|PROJCS|PROJCRS|LOCAL_CS";
static const char VERTICAL[] = "VERTCS|VERT_CS|VERTCRS";
static const char UNIT[] = "UNIT|LENGTHUNIT|ANGLEUNIT";

static double unit_of(const char *node, double otherwise) {
    const char *own = wkt_child(node, UNIT, NULL);
    const char *of_axis = wkt_child(wkt_child(node, "AXIS", NULL), UNIT, NULL);
    const double unit = wkt_number(own ? own : of_axis, 1, otherwise);
    return unit > 0 ? unit : otherwise;
}

static const char *datum_node(const char *geographic) {
    return wkt_child(geographic, "DATUM|ENSEMBLE", NULL);
}

/* The one that ends the table, which has no codes, if it is none of them. */
static const GeodeticDatum *datum_named(const char *node) {
    const GeodeticDatum *datum = DATUMS;
    while (datum->name && !wkt_is_named(node, datum->aliases)) {
        datum++;
    }
    return datum;
}

/* NULL unless it is a known one, in degrees from Greenwich. */
static const GeodeticDatum *datum_of(const char *geographic) {
    const GeodeticDatum *datum = datum_named(datum_node(geographic));
    const bool is_plain = wkt_number(wkt_child(geographic, "PRIMEM", NULL), 1, 0) == 0 &&
                          unit_is(unit_of(geographic, DEGREE), DEGREE);
    return datum->name && is_plain ? datum : NULL;
}

static double parameter(const char *projected, const char *name) {
    return wkt_number(wkt_child(projected, "PARAMETER", name), 1, 0);
}

static int utm_code(const char *projected, const GeodeticDatum *datum) {
    const double northing_m = parameter(projected, "False_Northing");
    if (parameter(projected, "False_Easting") != UTM_FALSE_EASTING_M ||
        parameter(projected, "Scale_Factor") != UTM_SCALE ||
        parameter(projected, "Latitude_Of_Origin") != 0 ||
        (northing_m != 0 && northing_m != UTM_SOUTH_NORTHING_M)) {
        return 0;
    }
    for (int zone = 1; zone <= MAX_ZONE; zone++) {
        if (parameter(projected, "Central_Meridian") == utm_meridian_deg(zone)) {
            return datum_utm_code(datum, zone, northing_m != 0);
        }
    }
    return 0;
}

static bool is_web_mercator(const char *projected) {
    static const char *const ZEROS[] = {"False_Easting",         "False_Northing",
                                        "Central_Meridian",      "Standard_Parallel_1",
                                        "Auxiliary_Sphere_Type", NULL};
    bool is_plain = wkt_child(projected, "PROJECTION", "Mercator_Auxiliary_Sphere") ||
                    wkt_is_named(projected, "WGS 84 / Pseudo-Mercator");
    for (const char *const *name = ZEROS; *name; name++) {
        is_plain = is_plain && parameter(projected, *name) == 0;
    }
    return is_plain;
}

/* By what it defines, since names are free. Whatever has such a code, the writer can spell. */
static int recognised_code(const char *node) {
    const bool is_geographic = wkt_is(node, GEOGRAPHIC);
    const GeodeticDatum *datum = datum_of(is_geographic ? node : wkt_child(node, GEOGRAPHIC, NULL));
    if (!datum || is_geographic) {
        return datum ? datum->code : 0;
    }
    if (unit_of(node, 1) != 1) {
        return 0;
    }
    if (wkt_child(node, "PROJECTION", "Transverse_Mercator")) {
        return utm_code(node, datum);
    }
    return datum->code == EPSG_WGS84 && is_web_mercator(node) ? EPSG_WEB_MERCATOR : 0;
}

/* Joins its lines, and takes out the bar that would end a GeoTIFF's text. */
static void flatten(char *text) {
    char *to = text;
    for (const char *from = text; *from;) {
        if (*from == '\r' || *from == '\n') {
            from += strspn(from, BLANKS);
        } else {
            *to++ = (char)(*from == '|' ? '/' : *from);
            from++;
        }
    }
    *to = '\0';
}

/* A vertical system is not carried, since heights become metres. */
static bool parse_wkt(char *text, CoordinateSystem *system, double *height_unit_m) {
    flatten(text);
    const bool is_compound = wkt_is(text, "COMPD_CS|COMPOUNDCRS");
    const char *node = is_compound ? wkt_child(text, HORIZONTAL, NULL) : text;
    const char *end = wkt_is(node, HORIZONTAL) ? wkt_end(node) : NULL;
    if (!end) {
        return false;
    }
    const char *vertical = is_compound ? wkt_child(text, VERTICAL, NULL) : end + strspn(end, ", ");
    *height_unit_m = wkt_is(vertical, VERTICAL) ? unit_of(vertical, 1) : 1;
    *system =
        (CoordinateSystem){.code = recognised_code(node), .geographic = wkt_is(node, GEOGRAPHIC)};
    if (system->code) {
        return true;
    }
    const double code = wkt_number(wkt_child(node, "AUTHORITY|ID", "EPSG"), 1, 0);
    const char *ellipsoid = wkt_child(datum_node(node), "SPHEROID|ELLIPSOID", NULL);
    system->code = code >= 1 && code < USER_DEFINED ? (int)code : 0;
    system->unit = unit_of(node, 0);
    system->radius_m = wkt_number(ellipsoid, 1, 0);
    system->inverse_flattening = wkt_number(ellipsoid, 2, 0);
    system->wkt = node;
    system->wkt_length = (size_t)(end - node);
    return true;
}

/* The word after `key` at the start of a line, or "". */
static const char *value_of(const char *text, const char *key) {
    for (const char *line = text; *line; line += strspn(line, BLANKS)) {
        const size_t length = strcspn(line, BLANKS);
        if (length == strlen(key) && strncasecmp(line, key, length) == 0) {
            return line + length + strspn(line + length, " \t");
        }
        line += strcspn(line, "\r\n");
    }
    return "";
}

static bool value_is(const char *text, const char *key, const char *word) {
    const char *value = value_of(text, key);
    return strcspn(value, BLANKS) == strlen(word) && strncasecmp(value, word, strlen(word)) == 0;
}

static double number_of(const char *text, const char *key) {
    const char *value = value_of(text, key);
    double number = 0;
    decimal_read(value, value + strcspn(value, BLANKS), &number);
    return isfinite(number) ? number : 0;
}

/* ArcInfo's feet are the US survey's, and a number counts the units in a metre. */
static double listed_unit_m(const char *text, const char *key) {
    const double per_metre = number_of(text, key);
    return value_is(text, key, "FEET")            ? METRES_PER_SURVEY_FOOT
           : isnormal(per_metre) && per_metre > 0 ? 1 / per_metre
                                                  : 1;
}

static const GeodeticDatum *listed_datum(const char *text) {
    const char *value = value_of(text, *value_of(text, "Datum") ? "Datum" : "Spheroid");
    char *node = text_new("DATUM[%.*s]", (int)strcspn(value, BLANKS), value);
    const GeodeticDatum *datum = datum_named(node);
    free(node);
    return datum;
}

static bool parse_list(const char *text, CoordinateSystem *system, double *height_unit_m) {
    if (!*value_of(text, "Projection")) {
        return false;
    }
    const GeodeticDatum *datum = listed_datum(text);
    const double zone = number_of(text, "Zone");
    *height_unit_m = listed_unit_m(text, "Zunits");
    *system = (CoordinateSystem){.unit = listed_unit_m(text, "Units")};
    if (value_is(text, "Projection", "GEOGRAPHIC")) {
        *system =
            (CoordinateSystem){.code = datum->code,
                               .geographic = true,
                               .unit = value_is(text, "Units", "DS") ? DEGREE / 3600 : DEGREE};
    } else if (value_is(text, "Projection", "UTM") && system->unit == 1 && fabs(zone) <= MAX_ZONE) {
        const bool is_south = zone < 0 || number_of(text, "Yshift") == UTM_SOUTH_NORTHING_M;
        system->code = datum_utm_code(datum, (int)fabs(zone), is_south);
    }
    return true;
}

/* NULL if there is none. The caller frees it. */
static char *find_beside(const char *path) {
    static const char *const EXTENSIONS[] = {"prj", "PRJ", NULL};
    for (const char *const *extension = EXTENSIONS; *extension; extension++) {
        char *name = prj_name(path, *extension);
        if (!file_is_stream(path) && file_exists(name)) {
            return name;
        }
        free(name);
    }
    return NULL;
}

double prj_read(const char *path, Georeference *place) {
    char *name = find_beside(path);
    double height_unit_m = 1;
    Bytes bytes = {0};
    Error error;
    if (name && file_read(name, PRJ_MAX_BYTES, &bytes, &error)) {
        size_t length = 0;
        char *text = text_decode(bytes.data, bytes.size, &length);
        char *start = text + strspn(text, BLANKS);
        CoordinateSystem system;
        if (parse_list(start, &system, &height_unit_m) ||
            parse_wkt(start, &system, &height_unit_m)) {
            georeference_set_system(place, system, false);
        } else {
            notice("%s: is cut off or names no coordinate system, so it is ignored", name);
        }
        free(text);
    } else if (name) {
        notice("%s, so it is ignored", error.message);
    }
    free(bytes.data);
    free(name);
    return height_unit_m;
}
