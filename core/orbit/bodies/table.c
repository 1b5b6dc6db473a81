/* An entry that is a CSV file. It is read twice: to count the rows of its last moment, and then to
 * place them. */
#include "base/digest.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/memory.h"
#include "orbit/bodies/intake.h"
#include "orbit/bodies/row_state.h"
#include "orbit/stated.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A file is held twice while it is decoded, and its bodies once. */
enum { COPIES_OF_A_FILE = 3 };

typedef struct {
    const char *file, *hash, *around;
    OrbitPlane plane;

    const char *shown; /* what messages call the file */
    char *text;
    BodyColumns columns;
    double moment; /* the time of the rows that count */
    size_t name_bytes;
} BodyTable;

static const Param TABLE_PARAMS[] = {
    PARAM(BodyTable, file, PARAM_TEXT, NULL, 0, 0, "",
          "A CSV file with a header: a body a row, by its state or its elements. Of a states "
          "file, the last moment.",
          .required = true),
    PARAM(BodyTable, hash, PARAM_TEXT, NULL, 0, 0, "",
          "The hash that the file had; another earns a warning."),
    PARAM(BodyTable, around, PARAM_TEXT, NULL, 0, 0, "",
          "The earlier body from which its rows are measured, or `barycenter`. Without it, "
          "elements are about the heaviest earlier body or row."),
    PARAM(BodyTable, plane, PARAM_CHOICE, "\"system\"", 0, 0, "",
          "What its angles refer to: the x-y plane, or the equator of what they are around.",
          .choices = ORBIT_PLANES),
    {0},
};

static bool text_load(Intake *intake, Error *error) {
    BodyTable *table = intake->keys;
    const char *path = preset_file_path(intake->preset, intake_node(intake, "file"));
    table->shown = file_input_name(path);
    Bytes bytes = {0};
    if (!file_read(path, host_available_bytes() / COPIES_OF_A_FILE, &bytes, error)) {
        return false;
    }
    size_t length;
    table->text = text_decode(bytes.data, bytes.size, &length);
    free(bytes.data);
    if (strlen(table->text) != length) {
        return FAIL_INPUT(error, "%s: is not text; save the table as CSV", table->shown);
    }
    char hash[DIGEST_TEXT_SIZE];
    digest_print(hash, digest_bytes(0, table->text, length));
    preset_file_stamp(intake->node, "hash", path, hash);
    return true;
}

static double row_moment(const BodyRow *row) {
    return stated_or(row->values[COLUMN_TIME], 0);
}

static bool row_fail(const BodyTable *table, const BodyRow *row, Error *error) {
    error_locate(error, "%s:%d", table->shown, row->line);
    return false;
}

static bool rows_count(BodyTable *table, int *count, Error *error) {
    BodyRows rows = {.columns = &table->columns, .cursor = table->columns.rows};
    BodyRow row;
    size_t all = 0;
    for (; *count <= SYSTEM_MOST_BODIES; all++) {
        if (!body_row_read(&rows, &row, error)) {
            return row_fail(table, &row, error);
        }
        if (row.line == 0) {
            break;
        }
        if (all == 0 || row_moment(&row) > table->moment) {
            table->moment = row_moment(&row);
            table->name_bytes = 0;
            *count = 0;
        }
        if (row_moment(&row) == table->moment) {
            table->name_bytes += (size_t)(row.name.end - row.name.at) + 1;
            ++*count;
        }
    }
    if (all > (size_t)*count) {
        notice("%s: has several moments; the last, t = %.15g, becomes time 0", table->shown,
               table->moment);
    }
    return csv_marks_check(&rows.marks, table->shown, rows.cursor.delimiter, error) &&
           (all > 0 || FAIL_INPUT(error, "%s: has no rows below its header", table->shown));
}

/* A file given as the input has no place in a preset. */
static bool table_fail(const Intake *intake, Error *error) {
    return *json_source(intake->json, intake->node) && intake_locate(intake, "file", error);
}

static bool table_count(Intake *intake, Error *error) {
    BodyTable *table = intake->keys;
    Cohort *cohort = &intake->cohort;
    if (!text_load(intake, error) ||
        !body_columns_find(&table->columns, table->shown, table->text, intake->G, error) ||
        !rows_count(table, &cohort->count, error)) {
        return table_fail(intake, error);
    }
    cohort->is_single = cohort->count <= FEW_BODIES;
    return true;
}

/* The rows so far, among which a later one may find its primary. */
typedef struct {
    const BodyTable *table;
    const Roster *roster;
    const Cohort *cohort;
    Orbiter *bodies;
    int count;
    char *next_name;
    Primary usual; /* its body is -1 while there is none */
    Primary named; /* the last that a row named, */
    char last_named[2 * ROSTER_NAME_SIZE];
    int massless; /* rows whose mass is blank */
} Seating;

static Primary row_as_primary(const Seating *seating, int row) {
    return (Primary){seating->bodies[row], seating->roster->count + row, basis_unturned()};
}

static bool row_primary_find(Seating *seating, Spelling around, Error *error) {
    char name[sizeof seating->last_named];
    around.end = around.at + mini((int)(around.end - around.at), (int)sizeof name - 1);
    body_name_take(around, name);
    if (strcmp(name, seating->last_named) == 0) {
        return true;
    }
    memcpy(seating->last_named, name, strlen(name) + 1);
    if (seating->roster->count > 0 && primary_find(seating->roster, name, &seating->named, error)) {
        return true;
    }
    for (int i = 0; i < seating->count; i++) {
        const char *own = seating->cohort->names[i];
        if (own && strcmp(own, name) == 0) {
            seating->named = row_as_primary(seating, i);
            return true;
        }
    }
    return FAIL_INPUT(error, "it is around \"%.80s\", which is no earlier row or body", name);
}

static bool name_add(Seating *seating, const BodyRow *row, Error *error) {
    const Cohort *cohort = seating->cohort;
    char *name = seating->next_name;
    seating->next_name = body_name_take(row->name, name);
    if (!*name && cohort->is_single) {
        seating->next_name =
            name + snprintf(name, ROSTER_NAME_SIZE, "%s-%d", cohort->name, seating->count + 1) + 1;
    } else if (strlen(name) > ROSTER_LONGEST_NAME) {
        return FAIL_INPUT(error, "its name has more than %d bytes; is a quote out of place?",
                          ROSTER_LONGEST_NAME);
    }
    cohort->names[seating->count] = *name ? name : NULL;
    return true;
}

static bool row_place(Seating *seating, const BodyRow *row, double G, Error *error) {
    const BodyTable *table = seating->table;
    const bool names_primary = row->around.at < row->around.end;
    const RowSetting setting = {.columns = &table->columns,
                                .primary = names_primary ? &seating->named : &seating->usual,
                                .is_stated = names_primary || table->around,
                                .plane = table->plane,
                                .G = G};
    Orbiter *body = &seating->bodies[seating->count];
    if (!name_add(seating, row, error) ||
        (names_primary && !row_primary_find(seating, row->around, error)) ||
        !row_state_settle(row, &setting, body, error)) {
        return false;
    }
    if (!table->around && (seating->usual.body < 0 || body->mass > seating->usual.state.mass)) {
        seating->usual = row_as_primary(seating, seating->count);
    }
    seating->massless += table->columns.places[COLUMN_MASS] >= 0 &&
                         isnan(row->values[COLUMN_MASS]) && isnan(row->values[COLUMN_GM]);
    seating->count++;
    return true;
}

static bool table_fill(Intake *intake, const Roster *roster, Orbiter *bodies, Error *error) {
    const BodyTable *table = intake->keys;
    Cohort *cohort = &intake->cohort;
    Seating seating = {
        .table = table, .roster = roster, .cohort = cohort, .bodies = bodies, .usual.body = -1};
    if ((table->around || roster->count > 0) &&
        !primary_find(roster, table->around, &seating.usual, error)) {
        return intake_locate(intake, "around", error);
    }
    /* The names follow the pointers to them, in one block. */
    const size_t made_bytes = (size_t)FEW_BODIES * ROSTER_NAME_SIZE;
    cohort->names =
        memory_new((size_t)cohort->count + (table->name_bytes + made_bytes) / sizeof(char *) + 1,
                   sizeof(char *));
    seating.next_name = (char *)(cohort->names + cohort->count);
    BodyRows rows = {.columns = &table->columns, .cursor = table->columns.rows};
    BodyRow row;
    while (seating.count < cohort->count) {
        if (!body_row_read(&rows, &row, error) ||
            (row_moment(&row) == table->moment && !row_place(&seating, &row, intake->G, error))) {
            return row_fail(table, &row, error) || table_fail(intake, error);
        }
    }
    if (seating.massless > 0) {
        notice("%s: the mass is blank in %d of its rows, and taken as 0", table->shown,
               seating.massless);
    }
    return true;
}

static void table_release(void *keys) {
    free(((BodyTable *)keys)->text);
}

const IntakeType TABLE_INTAKE = {
    .name = "table",
    .help = "The bodies of a CSV file.",
    .params = TABLE_PARAMS,
    .keys_size = sizeof(BodyTable),
    .count = table_count,
    .fill = table_fill,
    .release = table_release,
};
