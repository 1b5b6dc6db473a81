/* The static field of a source, linear or not, in the solver's units. */
#pragma once
#include "volume/field/history.h"
#include "volume/field/multigrid.h"
#include "volume/field/surround.h"

typedef struct {
    Multigrid grid; /* its finest tier's `u` is the field */
    Surround surround;
    double asked;     /* the residual that the preset states, or 0 */
    double usual;     /* which serves otherwise, as far as floats can reach it */
    bool has_noticed; /* that the residual is out of reach */
    double load_norm, solved_weight;
    double a0; /* 0 for the linear form, which needs none of the rest */
    float solved_knee;
    float *newton, *before;
} Statics;

Statics statics_new(Device *device, int side, double asked, double usual, double a0);

/* Takes in the source, and finds the field round the grid. */
void statics_load(Statics *statics, const float *source);

void statics_solve(Statics *statics, bool is_warm, Solve *solve);

/* The linear form's, as a share of the load, by root mean squares. Waits for the device. */
double statics_residual(const Statics *statics);

/* Leaves the nonlinear form's residual for `u` in the finest tier's `spare`. */
void statics_imbalance(const Statics *statics, float *u);

/* What a warm solve starts from. The rest follows from the source, which is loaded already. */
void statics_visit(Folio *folio, Statics *statics, const float *source);
