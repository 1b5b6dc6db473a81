/* The record of a field's solves, for the report. */
#pragma once
#include "base/json.h"
#include "io/folio.h"

#include <stdint.h>

enum { SOLVE_MOST_STEPS = 60, HISTORY_MOST_SOLVES = 32 };

typedef struct {
    double time_s;
    int count;
    double residuals[SOLVE_MOST_STEPS];
    /* Jacobi's: how many sweeps had been made at each. Multigrid has one for each cycle. */
    int64_t sweeps[SOLVE_MOST_STEPS];
    bool is_swept;
} Solve;

/* It keeps the first solve and the latest others. */
typedef struct {
    Solve solves[HISTORY_MOST_SOLVES];
    int count, left_out;
} History;

Solve *history_begin(History *history, double time_s);

/* A full solve's last entry gives way. */
void solve_note(Solve *solve, double residual, int64_t sweeps);

cJSON *history_json(const History *history, const char *solver);

void history_visit(Folio *folio, History *history);
