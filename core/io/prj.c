/* Names a .prj, and writes one as ESRI's well-known text. */
#include "io/prj.h"

#include "base/memory.h"
#include "base/path.h"
#include "io/datum.h"
#include "io/geokeys.h"
#include "io/wkt.h"

#include <stdlib.h>
#include <string.h>

char *prj_name(const char *path, const char *extension) {
    return text_new("%.*s.%s", (int)(path_extension(path) - path), path, extension);
}

static char *spell_geographic(const GeodeticDatum *datum) {
    return text_new("GEOGCS[\"GCS_%s\",DATUM[\"D_%s\",SPHEROID[\"%s\",%.1f,%.15g]],"
                    "PRIMEM[\"Greenwich\",0.0],UNIT[\"Degree\",0.0174532925199433]]",
                    datum->name, datum->name, datum->ellipsoid, datum->radius_m,
                    datum->inverse_flattening);
}

static char *spell_utm(const GeodeticDatum *datum, int zone, bool is_south) {
    char *base = spell_geographic(datum);
    char *text = text_new("PROJCS[\"%s_UTM_Zone_%d%c\",%s,PROJECTION[\"Transverse_Mercator\"],"
                          "PARAMETER[\"False_Easting\",%d.0],PARAMETER[\"False_Northing\",%d.0],"
                          "PARAMETER[\"Central_Meridian\",%d.0],PARAMETER[\"Scale_Factor\",%g],"
                          "PARAMETER[\"Latitude_Of_Origin\",0.0],UNIT[\"Meter\",1.0]]",
                          datum->short_name, zone, is_south ? 'S' : 'N', base, UTM_FALSE_EASTING_M,
                          is_south ? UTM_SOUTH_NORTHING_M : 0, utm_meridian_deg(zone), UTM_SCALE);
    free(base);
    return text;
}

static char *spell_web_mercator(void) {
    char *base = spell_geographic(DATUMS);
    char *text =
        text_new("PROJCS[\"WGS_1984_Web_Mercator_Auxiliary_Sphere\",%s,"
                 "PROJECTION[\"Mercator_Auxiliary_Sphere\"],PARAMETER[\"False_Easting\",0.0],"
                 "PARAMETER[\"False_Northing\",0.0],PARAMETER[\"Central_Meridian\",0.0],"
                 "PARAMETER[\"Standard_Parallel_1\",0.0],PARAMETER[\"Auxiliary_Sphere_Type\",0.0],"
                 "UNIT[\"Meter\",1.0]]",
                 base);
    free(base);
    return text;
}

/* NULL if it cannot be done. */
static char *spell_by_code(CoordinateSystem system) {
    if (!system.code || !unit_is(system.unit, system.geographic ? DEGREE : 1)) {
        return NULL;
    }
    const int zone = system.code % 100;
    for (const GeodeticDatum *datum = DATUMS; datum->name; datum++) {
        const bool is_south = system.code == datum_utm_code(datum, zone, true);
        if (is_south || system.code == datum_utm_code(datum, zone, false)) {
            return spell_utm(datum, zone, is_south);
        }
        if (system.code == datum->code) {
            return spell_geographic(datum);
        }
    }
    return system.code == EPSG_WEB_MERCATOR ? spell_web_mercator() : NULL;
}

static char *spell(CoordinateSystem system) {
    char *text = spell_by_code(system);
    /* ArcGIS appends a vertical system, whose feet the heights no longer are in. */
    const char *end = text ? NULL : wkt_end(system.wkt);
    return end ? text_new("%.*s", (int)(end - system.wkt), system.wkt) : text;
}

static void notice_unspelt(const char *path, const char *name, int code) {
    if (code) {
        notice("%s: gets no .prj, since Tellus cannot spell EPSG:%d; this makes one: "
               "gdalsrsinfo -o wkt_esri --single-line EPSG:%d | grep . > %s",
               path, code, code, name);
    } else {
        notice("%s: gets no .prj, since its coordinate system has no EPSG code; a GeoTIFF keeps it",
               path);
    }
}

bool prj_write(FileBatch *batch, const char *path, const Georeference *place, Error *error) {
    if (file_is_stream(path)) {
        return true;
    }
    const bool has_system = place && georeference_has_system(place);
    char *text = has_system ? spell(georeference_system(place)) : NULL;
    char *name = prj_name(path, "prj");
    bool written = true;
    if (strcmp(name, path) == 0) {
        written = FAIL_INPUT(error, "is the name of the grid's own .prj; choose another");
    } else if (text) {
        written = file_batch_write(batch, name, text, strlen(text), error);
    } else if (has_system) {
        notice_unspelt(path, name, georeference_system(place).code);
    }
    if (written && !text && file_exists(name)) {
        notice("%s: is there from before, and GIS programs will apply it to %s", name, path);
    }
    free(name);
    free(text);
    return written;
}
