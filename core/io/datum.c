/* The datums, with their codes from EPSG. */
#include "io/datum.h"

#include "io/geokeys.h"

const GeodeticDatum DATUMS[] = {
    {"WGS_1984", "WGS_1984", "D_WGS_1984|WGS_1984|WGS84|World Geodetic System 1984", "WGS_1984",
     WGS84_RADIUS_M, WGS84_INVERSE_FLATTENING, EPSG_WGS84, 32600, 32700, 1, 60},
    {"North_American_1983", "NAD_1983", "D_North_American_1983|North_American_Datum_1983|NAD83",
     "GRS_1980", 6378137, 298.257222101, 4269, 26900, 0, 1, 23},
    {"North_American_1927", "NAD_1927", "D_North_American_1927|North_American_Datum_1927|NAD27",
     "Clarke_1866", 6378206.4, 294.978698213898, 4267, 26700, 0, 1, 22},
    {"ETRS_1989", "ETRS_1989", "D_ETRS_1989|European_Terrestrial_Reference_System_1989|ETRS89",
     "GRS_1980", 6378137, 298.257222101, 4258, 25800, 0, 28, 37},
    {0},
};

int datum_utm_code(const GeodeticDatum *datum, int zone, bool is_south) {
    const int base = is_south ? datum->utm_south_code : datum->utm_north_code;
    return base && zone >= datum->first_zone && zone <= datum->last_zone ? base + zone : 0;
}
