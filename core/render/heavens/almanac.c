/* The sun is on its Kepler orbit, and the moon has the largest periodic terms of the ELP-2000/82
 * theory. That is good to a few minutes of arc near the present. Angles grow with time, and so are
 * doubles until they have been brought within a turn. */
#include "render/heavens/almanac.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

enum { J2000_DAY = 2451545 }; /* whose noon is the epoch */

static const double DAYS_A_CENTURY = 36525;
static const double CLOCK_LAG_S = 69; /* of the Earth's turning, behind uniform time */
static const double PRECESSION_DEG_A_CENTURY = 1.39697;
static const float EARTH_RADIUS_KM = 6371;
static const float MOON_RADIUS_KM = 1737.4f;
static const double MOON_DISTANCE_KM = 385000.6;

/* Its angle is a sum of the moon's elongation, the two anomalies, and the moon's way from its
 * node. */
typedef struct {
    int multiples[4];
    double sine_deg, cosine_km;
} Term;

static const Term ALONG_ORBIT[] = {
    {{0, 0, 1, 0}, 6.2888, -20905}, {{2, 0, -1, 0}, 1.2740, -3699}, {{2, 0, 0, 0}, 0.6583, -2956},
    {{0, 0, 2, 0}, 0.2136, -570},   {{0, 1, 0, 0}, -0.1851, 49},    {{0, 0, 0, 2}, -0.1143, -3},
    {{2, 0, -2, 0}, 0.0588, 246},   {{2, -1, -1, 0}, 0.0571, -152}, {{2, 0, 1, 0}, 0.0533, -171},
    {{2, -1, 0, 0}, 0.0458, -205},  {{0, 1, -1, 0}, -0.0409, -130}, {{1, 0, 0, 0}, -0.0347, 109},
    {{0, 1, 1, 0}, -0.0304, 105},   {{2, 0, 0, -2}, 0.0153, 10},    {{0, 0, 1, 2}, -0.0125, 0},
    {{0, 0, 1, -2}, 0.0110, 80},    {{4, 0, -1, 0}, 0.0107, -35},   {{0, 0, 3, 0}, 0.0100, -23},
    {{4, 0, -2, 0}, 0.0085, -22},   {{2, 1, -1, 0}, -0.0079, 24},   {{2, 1, 0, 0}, -0.0068, 31},
    {{1, 0, -1, 0}, -0.0052, -8},   {{1, 1, 0, 0}, 0.0050, -17},    {{2, -1, 1, 0}, 0.0040, -13}};

static const Term ACROSS_ORBIT[] = {
    {{0, 0, 0, 1}, 5.1281, 0},  {{0, 0, 1, 1}, 0.2806, 0},   {{0, 0, 1, -1}, 0.2777, 0},
    {{2, 0, 0, -1}, 0.1732, 0}, {{2, 0, -1, 1}, 0.0554, 0},  {{2, 0, -1, -1}, 0.0463, 0},
    {{2, 0, 0, 1}, 0.0326, 0},  {{0, 0, 2, 1}, 0.0172, 0},   {{2, 0, 1, -1}, 0.0093, 0},
    {{0, 0, 2, -1}, 0.0088, 0}, {{2, -1, 0, -1}, 0.0082, 0}, {{2, 0, -2, -1}, 0.0043, 0},
    {{2, 0, 1, 1}, 0.0042, 0}};

static bool date_is_spelt_well(const char *date) {
    static const char PATTERN[] = "0000-00-00";
    for (size_t i = 0; i < sizeof PATTERN; i++) {
        if (PATTERN[i] == '0' ? date[i] < '0' || date[i] > '9' : date[i] != PATTERN[i]) {
            return false;
        }
    }
    return true;
}

/* Counts from a March, so that a leap day ends its year. Month 13 is the next January. */
static int day_number(int year, int month, int day) {
    const int years = year + 4800 - (month < 3);
    const int months = month < 3 ? month + 9 : month - 3;
    return day + (153 * months + 2) / 5 + 365 * years + years / 4 - years / 100 + years / 400 -
           32045;
}

bool almanac_day(const char *date, int *day, Error *error) {
    if (!date_is_spelt_well(date)) {
        return FAIL_INPUT(error,
                          "\"date\" is \"%.40s\", but must be year, month and day, as in "
                          "\"2026-06-21\"",
                          date);
    }
    const int year = (int)strtol(date, NULL, 10);
    const int month = (int)strtol(date + 5, NULL, 10);
    const int of_month = (int)strtol(date + 8, NULL, 10);
    if (month < 1 || month > 12) {
        return FAIL_INPUT(error,
                          "\"date\" is \"%s\", but there is no month %d; write year, month "
                          "and day",
                          date, month);
    }
    const int length = day_number(year, month + 1, 1) - day_number(year, month, 1);
    *day = day_number(year, month, of_month);
    return (of_month >= 1 && of_month <= length) ||
           FAIL_INPUT(error, "\"date\" is \"%s\", but that month has days 1 to %d", date, length);
}

/* From -180 to 180. */
static double degrees_wrapped(double degrees) {
    return degrees - 360 * floor(degrees / 360 + 0.5);
}

static float radians_of(double degrees) {
    return (float)degrees_wrapped(degrees) * RADIANS_PER_DEGREE;
}

static double cosine_of(double degrees) {
    return math_cos_double(degrees_wrapped(degrees) * 0.017453292519943295);
}

static double sine_of(double degrees) {
    return cosine_of(degrees - 90);
}

static Vec3 direction_of(double longitude_deg, double latitude_deg) {
    return vec3_bearing(radians_of(90 - longitude_deg), radians_of(latitude_deg));
}

/* The ecliptic's axes in the equator's. */
static Axes ecliptic_at(double centuries) {
    const float tilt = radians_of(23.43929 - 0.0130 * centuries);
    return (Axes){
        {1, 0, 0}, {0, math_cos(tilt), math_sin(tilt)}, {0, -math_sin(tilt), math_cos(tilt)}};
}

typedef struct {
    double mean_deg, anomaly_deg;
    Vec3 toward; /* in the ecliptic's axes */
    float ascension;
    float distance_au;
} Solar;

static Solar solar_at(double centuries) {
    const double aberration_deg = 0.0057;
    const double mean_deg = 280.46646 + 36000.76983 * centuries - aberration_deg;
    const double anomaly_deg = 357.52911 + 35999.05029 * centuries;
    const Vec3 toward = direction_of(
        mean_deg + 1.9146 * sine_of(anomaly_deg) + 0.0200 * sine_of(2 * anomaly_deg), 0);
    const Axes ecliptic = ecliptic_at(centuries);
    const Vec3 equatorial = axes_out_of(&ecliptic, toward);
    return (Solar){mean_deg, anomaly_deg, toward, math_atan2(equatorial.y, equatorial.x),
                   (float)(1.00014 - 0.01671 * cosine_of(anomaly_deg))};
}

static Term terms_sum(const Term *terms, int count, const double angles_deg[4]) {
    Term sum = {0};
    for (const Term *term = terms; term < terms + count; term++) {
        double angle_deg = 0;
        for (int i = 0; i < 4; i++) {
            angle_deg += term->multiples[i] * angles_deg[i];
        }
        sum.sine_deg += term->sine_deg * sine_of(angle_deg);
        sum.cosine_km += term->cosine_km * cosine_of(angle_deg);
    }
    return sum;
}

/* The moon turns evenly while its pace varies, and so it rocks as seen from the Earth. */
static void moon_place(Almanac *almanac, const Axes *ecliptic, double centuries, const Solar *sun) {
    const double mean_deg = 218.31645 + 481267.88123 * centuries;
    const double angles_deg[4] = {297.85019 + 445267.11140 * centuries, sun->anomaly_deg,
                                  134.96340 + 477198.86751 * centuries,
                                  93.27210 + 483202.01752 * centuries};
    const Term along = terms_sum(ALONG_ORBIT, COUNT_OF(ALONG_ORBIT), angles_deg);
    const Term across = terms_sum(ACROSS_ORBIT, COUNT_OF(ACROSS_ORBIT), angles_deg);
    const Vec3 central =
        axes_out_of(ecliptic, direction_of(mean_deg + along.sine_deg, across.sine_deg));
    const Vec3 away_km = vec3_step(vec3(0, 0, -EARTH_RADIUS_KM), central,
                                   (float)(MOON_DISTANCE_KM + along.cosine_km));
    almanac->moon = vec3_unit(away_km);
    almanac->moon_radius = MOON_RADIUS_KM / vec3_length(away_km);
    almanac->moon_face = axes_out_of(ecliptic, direction_of(mean_deg + 180, 0));
}

Axes almanac_equator(float latitude, float sidereal) {
    const Vec3 pole = vec3_bearing(0, latitude);
    const Axes meridian = {{0, -pole.z, pole.y}, {1, 0, 0}, pole};
    return axes_within(&meridian, axes_turned(-sidereal));
}

Almanac almanac_at(Occasion occasion) {
    /* A sundial runs ahead of the clock by as much as the mean sun is east of the true one. */
    const double hour_angle_deg = 15 * ((double)occasion.hour - 12);
    const double dial_days = occasion.day - J2000_DAY + CLOCK_LAG_S / 86400 +
                             (hour_angle_deg - (double)occasion.longitude_deg) / 360;
    const Solar rough = solar_at(dial_days / DAYS_A_CENTURY);
    const double lead_deg =
        degrees_wrapped(rough.mean_deg - (double)(rough.ascension / RADIANS_PER_DEGREE));
    const double centuries = (dial_days - lead_deg / 360) / DAYS_A_CENTURY;

    const Solar sun = solar_at(centuries);
    const Axes equator = almanac_equator(occasion.latitude_deg * RADIANS_PER_DEGREE,
                                         sun.ascension + radians_of(hour_angle_deg));
    const Axes ecliptic = axes_within(&equator, ecliptic_at(centuries));
    Almanac almanac = {.sun = axes_out_of(&ecliptic, sun.toward),
                       .sun_au = sun.distance_au,
                       .ecliptic_pole = ecliptic.z};
    moon_place(&almanac, &ecliptic, centuries, &sun);

    /* The equinox has slid along the ecliptic since the catalogues' epoch. */
    const Axes slid =
        axes_within(&ecliptic, axes_turned(radians_of(PRECESSION_DEG_A_CENTURY * centuries)));
    const Axes tilt = ecliptic_at(0);
    almanac.stars = axes_within(
        &slid, (Axes){tilt.x, axes_into(&tilt, vec3(0, 1, 0)), axes_into(&tilt, vec3(0, 0, 1))});
    return almanac;
}
