/* The header is the row near the top that has the most titles, with whichever delimiter. */
#include "orbit/bodies/columns.h"

#include "base/memory.h"
#include "orbit/bodies/column_titles.h"

#include <string.h>

typedef struct {
    const char *name; /* of the file */
    int line;
    CsvCursor rows;
    CsvRow row;
    ColumnTitle titles[CSV_MOST_COLUMNS];
    int counts[COLUMN_KINDS + 1]; /* of the titles of each kind */
} BodyHeader;

static void titles_read(BodyHeader *header) {
    CsvRow *row = &header->row;
    if (header->rows.delimiter == ' ' && row->filled > 1 && spelling_is(row->cells[0], "#")) {
        memmove(row->cells, row->cells + 1, sizeof *row->cells * (size_t)--row->filled);
    }
    memset(header->counts, 0, sizeof header->counts);
    for (int i = 0; i < row->filled; i++) {
        row->cells[i] = spelling_trimmed(row->cells[i]);
        header->titles[i] = column_title_read(row->cells[i]);
        header->counts[header->titles[i].column]++;
    }
}

static bool has_orbits(const BodyHeader *header) {
    return header->counts[COLUMN_A] || header->counts[COLUMN_PERIAPSIS] ||
           header->counts[COLUMN_PERIOD];
}

/* Prose has words such as "a" and "in", but many others too. A comment may repeat the header's
 * words, so a later row wins a tie. */
static int header_score(const BodyHeader *header) {
    const int unknown = header->counts[COLUMN_KINDS];
    const int known = header->row.filled - unknown;
    const bool is_prose = header->rows.delimiter == ' ' && unknown >= known;
    return is_prose ? 0 : known;
}

static void header_find(BodyHeader *best, const char *text) {
    CsvCursor start = {text, 1, ','};
    csv_asides_skip(&start);
    BodyHeader header = {.name = best->name};
    Error ignored;
    int most = 0;
    for (const char *delimiter = CSV_DELIMITERS; *delimiter; delimiter++) {
        header.rows = (CsvCursor){text, 1, *delimiter};
        while (*header.rows.at && header.rows.line < start.line + CSV_MOST_TITLE_LINES) {
            header.line = header.rows.line;
            if (!csv_row_read(&header.rows, &header.row, &ignored)) {
                break;
            }
            titles_read(&header);
            const int score = header_score(&header);
            const bool follows_comment =
                most > 0 && best->line < start.line && header.line > best->line;
            if (score > most || (score == most && follows_comment)) {
                *best = header;
                most = score;
            }
        }
    }
}

static void title_change(BodyHeader *header, int place, BodyColumn column) {
    ColumnTitle *title = &header->titles[place];
    header->counts[title->column]--;
    *title = column < COLUMN_KINDS ? column_title_as(header->row.cells[place], column)
                                   : (ColumnTitle){.column = COLUMN_KINDS};
    header->counts[title->column]++;
}

/* Before the size of the orbit, an M could as well be the mass. */
static bool is_surely_anomaly(const BodyHeader *header, int place) {
    for (int i = 0; i < header->row.filled; i++) {
        const ColumnTitle *title = &header->titles[i];
        const bool is_size = title->column >= COLUMN_A && title->column <= COLUMN_PERIOD;
        const bool is_mass = title->column == COLUMN_MASS || title->column == COLUMN_GM;
        if (i != place && (i < place ? is_size || is_mass : is_mass && title->name[1])) {
            return true;
        }
    }
    return false;
}

/* Among elements, M is the mean anomaly unless another column says where the body is, Q the
 * apoapsis, Omega the node, and T the period or the time of periapsis. */
static bool cases_settle(BodyHeader *header, Error *error) {
    const int *counts = header->counts;
    const bool has_phase =
        counts[COLUMN_MEAN_ANOMALY] || counts[COLUMN_TRUE_ANOMALY] || counts[COLUMN_MEAN_LONGITUDE];
    for (int i = 0; i < header->row.filled && has_orbits(header); i++) {
        const ColumnTitle *title = &header->titles[i];
        if (strcmp(title->name, "M") == 0 && !title->knows_unit && !has_phase) {
            if (!is_surely_anomaly(header, i)) {
                return FAIL_INPUT(error,
                                  "M may be the mass or the mean anomaly; call it mass or ma");
            }
            title_change(header, i, COLUMN_MEAN_ANOMALY);
        } else if (strcmp(title->name, "Omega") == 0 || strcmp(title->name, "OMEGA") == 0) {
            title_change(header, i, counts[COLUMN_NODE] ? COLUMN_ARGUMENT : COLUMN_NODE);
        } else if ((strcmp(title->name, "Q") == 0 &&
                    counts[COLUMN_PERIAPSIS] + counts[COLUMN_A] > 1) ||
                   (title->column == COLUMN_TIME && !counts[COLUMN_X])) {
            title_change(header, i, COLUMN_KINDS);
        }
    }
    return true;
}

static bool places_settle(const BodyHeader *header, BodyColumns *columns, Error *error) {
    char unread[256] = "";
    for (int i = 0; i < header->row.filled; i++) {
        const BodyColumn column = header->titles[i].column;
        const Spelling title = header->row.cells[i];
        columns->has_ships |= spelling_is(title, "qw") && header->counts[COLUMN_TIME];
        const bool repeats = column < COLUMN_KINDS && columns->places[column] >= 0;
        if (repeats && column != COLUMN_NAME) {
            const Spelling first = columns->titles[column];
            return FAIL_INPUT(error, "the columns \"%.*s\" and \"%.*s\" mean the same; rename one",
                              spelling_shown(first), first.at, spelling_shown(title), title.at);
        }
        if (column < COLUMN_KINDS && !repeats) {
            columns->places[column] = i;
            columns->titles[column] = title;
        } else if (title.at < title.end) {
            text_append(unread, sizeof unread, "%s\"%.*s\"", *unread ? ", " : "",
                        spelling_shown(title), title.at);
        }
    }
    if (*unread) {
        notice("%s:%d: these columns are not read: %s", header->name, header->line, unread);
    }
    return true;
}

/* A flat system needs no z, and one at rest no velocities. */
static bool needs_check(const BodyHeader *header, Error *error) {
    static const char *const NAMES[] = {"x", "y", "z", "vx", "vy", "vz"};
    const int *has = header->counts + COLUMN_X;
    const bool moves = has[3] || has[4] || has[5];
    const bool stands = moves || has[0] || has[1] || has[2] || !has_orbits(header);
    const bool is_deep = has[2] || has[5];
    const bool needs[] = {stands, stands, is_deep, moves, moves, moves && is_deep};
    for (int i = 0; i < 6; i++) {
        if (needs[i] && !has[i]) {
            return FAIL_INPUT(error,
                              "has no column %s; a table of bodies has a header with x, y, z, vx, "
                              "vy and vz, or with elements such as a, e, i, node, w and ma",
                              NAMES[i]);
        }
    }
    return true;
}

/* Where G does not say what the system's units are, those of the places come first. */
static bool units_settle(const BodyHeader *header, BodyColumns *columns, double G, Error *error) {
    Units units = units_of(G);
    const Spelling *bare = NULL;
    bool converts = false;
    for (int turn = 0; turn < COLUMN_KINDS; turn++) {
        const BodyColumn column = (BodyColumn)((COLUMN_X + turn) % COLUMN_KINDS);
        const Measure measure = column_measure(column);
        columns->factors[column] = 1;
        if (columns->places[column] < 0 || measure == MEASURE_NONE || column == COLUMN_TIME) {
            continue;
        }
        const ColumnTitle *title = &header->titles[columns->places[column]];
        const Spelling *text = &columns->titles[column];
        if (title->has_unit && !title->knows_unit) {
            return FAIL_INPUT(error,
                              "the unit of \"%.*s\" is not known; use one such as %s, or none for "
                              "the system's own",
                              spelling_shown(*text), text->at, unit_examples(measure));
        }
        columns->factors[column] = title->has_unit ? unit_factor(&title->unit, &units) : 1;
        if (measure != MEASURE_ANGLE) {
            converts |= columns->factors[column] != 1;
            bare = bare || title->has_unit ? bare : text;
        }
    }
    if (converts && bare) {
        notice("%s:%d: \"%.*s\" states no unit, so it is taken in the system's own, into which "
               "the others are converted",
               header->name, header->line, spelling_shown(*bare), bare->at);
    }
    return true;
}

bool body_columns_find(BodyColumns *columns, const char *name, const char *text, double G,
                       Error *error) {
    BodyHeader header = {.name = name, .line = 1};
    header_find(&header, text);
    *columns = (BodyColumns){.rows = header.rows, .count = header.row.filled};
    memset(columns->places, -1, sizeof columns->places);
    if (cases_settle(&header, error) && needs_check(&header, error) &&
        places_settle(&header, columns, error) && units_settle(&header, columns, G, error)) {
        return true;
    }
    error_locate(error, "%s:%d", name, header.line);
    return false;
}
