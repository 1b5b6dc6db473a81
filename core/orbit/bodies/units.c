/* The astronomical unit, the Julian year and the nominal radii and GM values are the IAU's. */
#include "orbit/bodies/units.h"

#include "base/array.h"
#include "base/si.h"
#include "math/precise.h"

#include <string.h>

#define SUN_KG (1.3271244e20 / SI_G)
#define JUPITER_KG (1.2668653e17 / SI_G)
#define EARTH_KG (3.986004e14 / SI_G)

/* 6.67e-11 passes for G in SI. */
#define G_TOLERANCE 2e-3

const Units SI_UNITS = {1, 1, 1};

static const Units USUAL_UNITS[] = {
    {1, 1, 1},
    {1e3, 1, 1},
    {1e-2, 1e-3, 1},
    {AU_M, SUN_KG, DAY_S},
    {AU_M, SUN_KG, YEAR_S},
    {PARSEC_M, SUN_KG, 1e6 * YEAR_S},
};

typedef struct {
    const char *spellings; /* each followed by a space */
    double si;
} NamedUnit;

static const NamedUnit LENGTHS[] = {
    {"m metres meters ", 1},
    {"km ", 1e3},
    {"cm ", 1e-2},
    {"au ", AU_M},
    {"pc ", PARSEC_M},
    {"kpc ", 1e3 * PARSEC_M},
    {"rsun rsol sun solar ", 6.957e8},
    {"rjup rj jupiter ", 7.1492e7},
    {"rearth re earth ", 6.3781e6},
    {0},
};

static const NamedUnit MASSES[] = {
    {"kg ", 1},
    {"g ", 1e-3},
    {"msun msol sun suns solar solarmass solarmasses ", SUN_KG},
    {"mjup mj jupiter ", JUPITER_KG},
    {"mearth me earth earths earthmasses ", EARTH_KG},
    {0},
};

static const NamedUnit TIMES[] = {
    {"s sec seconds ", 1},
    {"min minutes ", 60},
    {"h hr hour hours ", 3600},
    {"d day days ", DAY_S},
    {"y yr year years ", YEAR_S},
    {"myr ", 1e6 * YEAR_S},
    {0},
};

static const NamedUnit DEGREES[] = {{"deg degree degrees ", PRECISE_DEGREE}, {0}};
static const NamedUnit RADIANS[] = {{"rad radian radians ", 1}, {0}};

bool units_suit(const Units *units, double G) {
    const double own = SI_G * units->mass * units->time * units->time /
                       (units->length * units->length * units->length);
    return fabs(G - own) <= G_TOLERANCE * own;
}

Units units_of(double G) {
    for (int i = 0; i < COUNT_OF(USUAL_UNITS); i++) {
        if (units_suit(&USUAL_UNITS[i], G)) {
            return USUAL_UNITS[i];
        }
    }
    return (Units){0};
}

/* 0 if none is so spelt. */
static double unit_named(const NamedUnit *units, const char *letters, size_t length) {
    for (; units->spellings; units++) {
        for (const char *at = units->spellings; *at; at += strcspn(at, " ") + 1) {
            if (strcspn(at, " ") == length && strncmp(at, letters, length) == 0) {
                return units->si;
            }
        }
    }
    return 0;
}

/* A length, then `middle`, then perhaps "per" or "p", then a time, then `power`. A power of 1 may
 * be left out. */
static bool rate_read(const char *letters, const char *middle, char power, Units *parts) {
    static const char *const JOINTS[] = {"", "per", "p"};
    const size_t all = strlen(letters);
    const bool has_power = all > 0 && letters[all - 1] == power;
    const char *end = letters + all - has_power;
    for (const char *cut = letters; cut < end && (has_power || power == '1'); cut++) {
        for (int i = 0; i < COUNT_OF(JOINTS) && strncmp(cut, middle, strlen(middle)) == 0; i++) {
            const char *joint = cut + strlen(middle);
            if (strncmp(joint, JOINTS[i], strlen(JOINTS[i])) != 0 || joint >= end) {
                continue;
            }
            const char *time = joint + strlen(JOINTS[i]);
            parts->length = unit_named(LENGTHS, letters, (size_t)(cut - letters));
            parts->time = unit_named(TIMES, time, (size_t)(end - time));
            if (parts->length > 0 && parts->time > 0) {
                return true;
            }
        }
    }
    return false;
}

bool unit_read(const char *letters, Measure measure, Unit *unit) {
    const size_t length = strlen(letters);
    *unit = (Unit){.measure = measure};
    Units *parts = &unit->parts;
    switch (measure) {
    case MEASURE_LENGTH:
        parts->length = unit_named(LENGTHS, letters, length);
        return parts->length > 0;
    case MEASURE_MASS:
        parts->mass = unit_named(MASSES, letters, length);
        return parts->mass > 0;
    case MEASURE_TIME:
        parts->time = unit_named(TIMES, letters, length);
        return parts->time > 0;
    case MEASURE_SPEED:
        return rate_read(letters, "", '1', parts);
    case MEASURE_GM:
        return rate_read(letters, "3", '2', parts);
    case MEASURE_ANGLE:
        unit->is_radians = unit_named(RADIANS, letters, length) > 0;
        return unit->is_radians || unit_named(DEGREES, letters, length) > 0;
    default:
        return false;
    }
}

const char *unit_examples(Measure measure) {
    static const char *const EXAMPLES[] = {[MEASURE_NONE] = "none",
                                           [MEASURE_LENGTH] = "m, km or au",
                                           [MEASURE_MASS] = "kg or Msun",
                                           [MEASURE_TIME] = "s, day or yr",
                                           [MEASURE_SPEED] = "m/s, km/s or au/day",
                                           [MEASURE_GM] = "m^3/s^2 or km^3/s^2",
                                           [MEASURE_ANGLE] = "deg or rad"};
    return EXAMPLES[measure];
}

static double ratio_of(double stated, double *own) {
    *own = *own > 0 ? *own : stated;
    return stated > 0 ? stated / *own : 1;
}

double unit_factor(const Unit *unit, Units *system) {
    const double length = ratio_of(unit->parts.length, &system->length);
    const double mass = ratio_of(unit->parts.mass, &system->mass);
    const double time = ratio_of(unit->parts.time, &system->time);
    return unit->is_radians                 ? 1 / PRECISE_DEGREE
           : unit->measure == MEASURE_SPEED ? length / time
           : unit->measure == MEASURE_GM    ? length * length * length / (time * time)
                                            : length * mass * time;
}
