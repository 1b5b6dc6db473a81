/* The body that one row of a table stands for. */
#pragma once
#include "orbit/bodies/rows.h"
#include "orbit/bodies/whereabouts.h"

typedef struct {
    const BodyColumns *columns;
    const Primary *primary; /* its body is -1 if there is none */
    bool is_stated;         /* the primary was asked for, so a state is measured from it too */
    OrbitPlane plane;
    double G;
} RowSetting;

/* The caller says where an error lies. */
bool row_state_settle(const BodyRow *row, const RowSetting *setting, Orbiter *body, Error *error);
