/* The meaning of one title in the header of a table of bodies. */
#pragma once
#include "orbit/bodies/columns.h"
#include "orbit/bodies/units.h"

typedef struct {
    BodyColumn column; /* COLUMN_KINDS if it is none that is read */
    /* Its letters and digits. In M, Q and Omega, their case matters. */
    char name[48];
    bool has_unit, knows_unit;
    Unit unit;
} ColumnTitle;

/* As in "vx", "v_x (km/s)", "Mass [kg]", "a/au" or "inclination_deg". M is taken for a mass, and
 * any omega for an argument of periapsis. */
ColumnTitle column_title_read(Spelling title);

/* The same title, as another column's. */
ColumnTitle column_title_as(Spelling title, BodyColumn column);

Measure column_measure(BodyColumn column);
