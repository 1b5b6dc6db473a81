/* What the columns of a table of bodies hold, from its header. man/bodies.md lists their names. */
#pragma once
#include "io/csv_habits.h"

typedef enum {
    COLUMN_NAME,
    COLUMN_AROUND,
    COLUMN_TIME, /* numbers from here on */
    COLUMN_MASS,
    COLUMN_GM,
    COLUMN_RADIUS,
    COLUMN_DIAMETER,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_VX,
    COLUMN_VY,
    COLUMN_VZ,
    COLUMN_A,
    COLUMN_PERIAPSIS,
    COLUMN_PERIOD,
    COLUMN_E,
    COLUMN_INCLINATION,
    COLUMN_NODE,
    COLUMN_ARGUMENT,
    COLUMN_PERIAPSIS_LONGITUDE,
    COLUMN_MEAN_ANOMALY,
    COLUMN_TRUE_ANOMALY,
    COLUMN_MEAN_LONGITUDE,
    COLUMN_KINDS
} BodyColumn;

typedef struct {
    CsvCursor rows;                /* at the first of them */
    int count;                     /* of all columns */
    int places[COLUMN_KINDS];      /* -1 where there is none */
    Spelling titles[COLUMN_KINDS]; /* as the header has them */
    double factors[COLUMN_KINDS];  /* into the system's units, or degrees */
    bool has_ships;                /* it is a states file with attitudes */
} BodyColumns;

/* `name` is the file's, for messages. The columns point into the text. */
bool body_columns_find(BodyColumns *columns, const char *name, const char *text, double G,
                       Error *error);
