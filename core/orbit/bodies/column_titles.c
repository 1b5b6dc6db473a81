/* The titles are those of JPL's and the Minor Planet Center's tables, of REBOUND, and of Tellus. */
#include "orbit/bodies/column_titles.h"

#include "base/array.h"
#include "base/json.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LETTERS_SIZE = sizeof((ColumnTitle){0}).name };

static const struct {
    const char *aliases; /* each between spaces */
    Measure measure;
} COLUMNS[COLUMN_KINDS] = {
    [COLUMN_NAME] = {" name fullname body object planet designation ", MEASURE_NONE},
    [COLUMN_AROUND] = {" around primary parent ", MEASURE_NONE},
    [COLUMN_TIME] = {" t time ", MEASURE_TIME},
    [COLUMN_MASS] = {" mass m ", MEASURE_MASS},
    [COLUMN_GM] = {" gm mu ", MEASURE_GM},
    [COLUMN_RADIUS] = {" radius r meanradius ", MEASURE_LENGTH},
    [COLUMN_DIAMETER] = {" diameter ", MEASURE_LENGTH},
    [COLUMN_X] = {" x rx posx xpos positionx ", MEASURE_LENGTH},
    [COLUMN_Y] = {" y ry posy ypos positiony ", MEASURE_LENGTH},
    [COLUMN_Z] = {" z rz posz zpos positionz ", MEASURE_LENGTH},
    [COLUMN_VX] = {" vx xdot velx xvel velocityx ", MEASURE_SPEED},
    [COLUMN_VY] = {" vy ydot vely yvel velocityy ", MEASURE_SPEED},
    [COLUMN_VZ] = {" vz zdot velz zvel velocityz ", MEASURE_SPEED},
    [COLUMN_A] = {" a sma semimajoraxis ", MEASURE_LENGTH},
    [COLUMN_PERIAPSIS] = {" q qr periapsis perihelion periheliondist periheliondistance ",
                          MEASURE_LENGTH},
    [COLUMN_PERIOD] = {" period p per orbitalperiod ", MEASURE_TIME},
    [COLUMN_E] = {" e ec ecc eccentricity ", MEASURE_NONE},
    [COLUMN_INCLINATION] = {" i in inc incl inclination ", MEASURE_ANGLE},
    [COLUMN_NODE] = {" node om raan longnode ascendingnode longitudeofascendingnode ",
                     MEASURE_ANGLE},
    [COLUMN_ARGUMENT] = {" w omega peri argp argperi aop argumentofperiapsis argumentofperihelion ",
                         MEASURE_ANGLE},
    [COLUMN_PERIAPSIS_LONGITUDE] = {" varpi pomega longperi longitudeofperihelion ", MEASURE_ANGLE},
    [COLUMN_MEAN_ANOMALY] = {" ma m0 meananomaly ", MEASURE_ANGLE},
    [COLUMN_TRUE_ANOMALY] = {" ta f nu trueanomaly ", MEASURE_ANGLE},
    [COLUMN_MEAN_LONGITUDE] = {" l meanlongitude ", MEASURE_ANGLE},
};

static const char *const SYMBOLS[][2] = {
    {"Ω", "node"}, {"ω", "w"}, {"ϖ", "varpi"}, {"ν", "nu"},  {"μ", "mu"},  {"°", "deg"},
    {"¹", "1"},    {"²", "2"}, {"³", "3"},     {"☉", "sun"}, {"⊙", "sun"}, {"⊕", "earth"}};

Measure column_measure(BodyColumn column) {
    return COLUMNS[column].measure;
}

static void letters_take(Spelling text, char letters[LETTERS_SIZE]) {
    size_t count = 0;
    for (; text.at < text.end; text.at++) {
        const char own[] = {isalnum((unsigned char)*text.at) ? *text.at : '\0', '\0'};
        const char *part = own;
        for (int i = 0; i < COUNT_OF(SYMBOLS) && !*own; i++) {
            part =
                spelling_prefix(text, (const char *[]){SYMBOLS[i][0], NULL}) ? SYMBOLS[i][1] : part;
        }
        for (; *part && count + 1 < LETTERS_SIZE; part++) {
            letters[count++] = *part;
        }
    }
    letters[count] = '\0';
}

static BodyColumn column_named(const char *letters) {
    char word[LETTERS_SIZE + 2];
    snprintf(word, sizeof word, " %s ", letters);
    json_fold_word(word);
    BodyColumn column = 0;
    while (column < COLUMN_KINDS && !strstr(COLUMNS[column].aliases, word)) {
        column++;
    }
    return column;
}

/* With the name before `cut` and the unit after it. */
static ColumnTitle title_cut(Spelling title, const char *cut, BodyColumn wanted) {
    ColumnTitle read = {0};
    char unit[LETTERS_SIZE];
    letters_take((Spelling){title.at, cut}, read.name);
    letters_take((Spelling){cut, title.end}, unit);
    json_fold_word(unit);
    read.column = column_named(read.name);
    if (read.column == COLUMN_KINDS) {
        return read;
    }
    read.column = wanted < COLUMN_KINDS ? wanted : read.column;
    const Measure measure = COLUMNS[read.column].measure;
    read.has_unit = *unit;
    read.knows_unit = unit_read(unit, measure, &read.unit);
    /* As in periapsis_deg, which is a key of `orbit`, and in M_deg. */
    const BodyColumn angle = read.column == COLUMN_PERIAPSIS ? COLUMN_ARGUMENT
                             : read.column == COLUMN_MASS    ? COLUMN_MEAN_ANOMALY
                                                             : COLUMN_KINDS;
    if (!read.knows_unit && angle < COLUMN_KINDS && unit_read(unit, MEASURE_ANGLE, &read.unit)) {
        read.column = angle;
        read.knows_unit = true;
    }
    return read;
}

/* Brackets always hold a unit. Anything else after a name may be another word, as in x_error. */
ColumnTitle column_title_as(Spelling title, BodyColumn column) {
    const char *bracket = title.at;
    while (bracket < title.end && *bracket != '(' && *bracket != '[') {
        bracket++;
    }
    const ColumnTitle whole = title_cut(title, bracket, column);
    for (const char *cut = bracket; whole.column == COLUMN_KINDS && cut-- > title.at;) {
        if (strchr("_ /", *cut)) {
            const ColumnTitle part = title_cut(title, cut, column);
            if (part.knows_unit) {
                return part;
            }
        }
    }
    return whole;
}

ColumnTitle column_title_read(Spelling title) {
    return column_title_as(title, COLUMN_KINDS);
}
