/* Turns the words of a catalogue into stars. */
#include "io/stars_entry.h"

#include "base/decimal.h"

#include <stdlib.h>

enum { MOST_NAMES = 3, FIRST_ROOM = 1024, MOST_SHOWN = 40 };

/* HYG gives 100,000 parsecs for a distance that is not known, and once gave 10,000,000. */
static const double UNKNOWN_PC = 1e5;
/* Only the Sun is brighter. */
static const double BRIGHTEST = -20;

static const struct {
    const char *names[MOST_NAMES];
    double low, high;
    const char *wanted;
} FIELDS[STAR_FIELDS] = {
    [STAR_RA] = {{"ra"}, 0, 24, "hours from 0 to 24, as 6.7525 or 06h 45m 09s"},
    [STAR_DEC] = {{"dec"}, -90, 90, "degrees from -90 to 90, as -16.716 or -16° 42′ 58″"},
    [STAR_MAGNITUDE] = {{"mag", "v", "vmag"}, -30, 40, "a magnitude from -30 to 40"},
    [STAR_DISTANCE] = {{"dist", "distance"}, 0, 1e12, "parsecs, from 0 up"},
    [STAR_COLOR_INDEX] = {{"ci", "colorindex", "b-v"}, -10, 10, "B-V, from -10 to 10"},
    [STAR_KELVIN] = {{"k"}, 500, 1e6, "kelvins from 500 to 1000000"},
};

StarField star_field_named(Spelling name) {
    for (StarField field = 0; field < STAR_FIELDS; field++) {
        for (int i = 0; i < MOST_NAMES && FIELDS[field].names[i]; i++) {
            if (spelling_is(spelling_trimmed(name), FIELDS[field].names[i])) {
                return field;
            }
        }
    }
    return STAR_FIELDS;
}

const char *star_field_name(StarField field) {
    return FIELDS[field].names[0];
}

/* As statistics programs write it, too. */
static bool is_missing(Spelling text) {
    return text.at == text.end || spelling_is(text, "na") || spelling_is(text, "nan");
}

/* An angle may go on in sixtieths, twice, and its sign is that of all three parts. */
static bool number_read(Spelling text, StarField field, double *value) {
    static const char *const MARKS[3][5] = {
        {"°", "d", ":"}, {"′", "'", "m", ":"}, {"″", "\"", "s"}};
    static const char *const HOUR_MARKS[] = {"h", ":", NULL};
    const bool is_angle = field == STAR_RA || field == STAR_DEC;
    const size_t minus = spelling_prefix(text, (const char *[]){"-", "\u2212", NULL});
    text.at += minus ? minus : *text.at == '+';
    double unit = minus ? -1 : 1;
    *value = 0;
    for (int part = 0; part == 0 || (is_angle && part < 3 && text.at < text.end); part++) {
        double number = 0;
        const char *after = decimal_read(text.at, text.end, &number);
        if (after == text.at || *text.at == '-' || *text.at == '+' || (part > 0 && number > 60)) {
            return false;
        }
        *value += unit * number;
        unit /= 60;
        text.at = after;
        if (is_angle) {
            text.at +=
                spelling_prefix(text, field == STAR_RA && part == 0 ? HOUR_MARKS : MARKS[part]);
            text = spelling_trimmed(text);
        }
    }
    return text.at == text.end;
}

/* Ballesteros 2012. */
static float kelvin_of(float color_index) {
    const float index = 0.92f * clampf(color_index, -0.4f, 3);
    return 4600 * (1 / (index + 1.7f) + 1 / (index + 0.62f));
}

static bool star_append(StarTally *tally, CatalogStar star, Error *error) {
    StarCatalog *catalog = tally->catalog;
    if (catalog->count == CATALOG_MOST_STARS) {
        return FAIL_INPUT(error, "a catalogue may have %d stars; leave out the faintest",
                          CATALOG_MOST_STARS);
    }
    if (catalog->count == tally->room) {
        tally->room = maxi(2 * tally->room, FIRST_ROOM);
        CatalogStar *grown = realloc(catalog->stars, (size_t)tally->room * sizeof star);
        if (!grown) {
            return FAIL_RUNNING(error, "out of memory for %d stars", tally->room);
        }
        catalog->stars = grown;
    }
    catalog->stars[catalog->count++] = star;
    catalog->has_distances |= star.distance_pc > 0;
    return true;
}

bool star_entry_add(StarTally *tally, const StarEntry *entry, Error *error) {
    double values[STAR_FIELDS] = {0};
    bool given[STAR_FIELDS];
    for (StarField field = 0; field < STAR_FIELDS; field++) {
        const Spelling text = spelling_trimmed(entry->fields[field]);
        given[field] = !is_missing(text);
        if (given[field] &&
            !(number_read(text, field, &values[field]) && values[field] >= FIELDS[field].low &&
              values[field] <= FIELDS[field].high)) {
            return FAIL_INPUT(error, "%s is \"%.*s\", but must be %s", star_field_name(field),
                              mini((int)(text.end - text.at), MOST_SHOWN), text.at,
                              FIELDS[field].wanted);
        }
    }
    if (!given[STAR_RA] || !given[STAR_DEC] || !given[STAR_MAGNITUDE]) {
        tally->skipped++;
        return true;
    }
    /* A right ascension runs anticlockwise from x, where a bearing runs clockwise from y. */
    const CatalogStar star = {
        .toward = vec3_bearing((float)(90 - 15 * values[STAR_RA]) * RADIANS_PER_DEGREE,
                               (float)values[STAR_DEC] * RADIANS_PER_DEGREE),
        .distance_pc = values[STAR_DISTANCE] < UNKNOWN_PC ? (float)values[STAR_DISTANCE] : 0,
        .magnitude = (float)values[STAR_MAGNITUDE],
        .kelvin = given[STAR_KELVIN]        ? (float)values[STAR_KELVIN]
                  : given[STAR_COLOR_INDEX] ? kelvin_of((float)values[STAR_COLOR_INDEX])
                                            : SUN_KELVIN};
    return values[STAR_MAGNITUDE] < BRIGHTEST || star_append(tally, star, error);
}
