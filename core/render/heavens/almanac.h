/* Where the sun, the moon and the stars stand for a place on the Earth and a time. Directions are
 * east, north and up, and leave out refraction. */
#pragma once
#include "base/error.h"
#include "math/axes.h"

typedef struct {
    float latitude_deg, longitude_deg;
    int day;    /* from almanac_day */
    float hour; /* local apparent solar time, which may lie outside that day */
} Occasion;

typedef struct {
    Vec3 sun, moon;
    float sun_au;
    float moon_radius; /* in radians */
    Vec3 moon_face;    /* from its centre through the middle of its near side */
    Vec3 ecliptic_pole;
    Axes stars; /* the equatorial axes of J2000 */
} Almanac;

/* The Julian day number of a Gregorian date such as "2026-06-21". */
bool almanac_day(const char *date, int *day, Error *error);

Almanac almanac_at(Occasion occasion);

/* The equatorial axes, when that right ascension is on the meridian. Both are in radians. */
Axes almanac_equator(float latitude, float sidereal);
