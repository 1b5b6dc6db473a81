/* The units that a table's header may state, and those that a system's G implies. */
#pragma once
#include <stdbool.h>

#define AU_M 1.495978707e11
#define PARSEC_M 3.0856775814913673e16
#define DAY_S 86400.0
#define YEAR_S (365.25 * DAY_S)

/* Each in SI, or 0 where nothing says. */
typedef struct {
    double length, mass, time;
} Units;

extern const Units SI_UNITS;

/* Whether G has that value in them, as nearly as it is commonly rounded. */
bool units_suit(const Units *units, double G);

/* The usual set in which G has that value, or zeros. */
Units units_of(double G);

typedef enum {
    MEASURE_NONE,
    MEASURE_LENGTH,
    MEASURE_MASS,
    MEASURE_TIME,
    MEASURE_SPEED,
    MEASURE_GM,
    MEASURE_ANGLE
} Measure;

/* A unit as it was stated. */
typedef struct {
    Measure measure;
    Units parts; /* those that it is made of */
    bool is_radians;
} Unit;

/* From its letters and digits alone, in lower case: "kms" for km/s, and "km3s2" for km³/s². */
bool unit_read(const char *letters, Measure measure, Unit *unit);

/* Some that unit_read knows, for messages. */
const char *unit_examples(Measure measure);

/* What turns a number in that unit into the system's, or into degrees. Any of the system's that is
 * still 0 becomes the unit's own. */
double unit_factor(const Unit *unit, Units *system);
