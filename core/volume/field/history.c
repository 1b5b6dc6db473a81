/* Keeps the residuals of solves, and writes them as JSON. */
#include "volume/field/history.h"

#include "math/scalar.h"

#include <limits.h>
#include <string.h>

Solve *history_begin(History *history, double time_s) {
    if (history->count == HISTORY_MOST_SOLVES) {
        memmove(history->solves + 1, history->solves + 2,
                sizeof(Solve) * (HISTORY_MOST_SOLVES - 2));
        history->count--;
        history->left_out++;
    }
    Solve *solve = &history->solves[history->count++];
    *solve = (Solve){.time_s = time_s};
    return solve;
}

void solve_note(Solve *solve, double residual, int64_t sweeps) {
    solve->count = mini(solve->count + 1, SOLVE_MOST_STEPS);
    solve->residuals[solve->count - 1] = residual;
    solve->sweeps[solve->count - 1] = sweeps;
}

static cJSON *solve_json(const Solve *solve) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "time_s", solve->time_s);
    if (solve->is_swept) {
        cJSON *sweeps = cJSON_AddArrayToObject(json, "sweeps");
        for (int i = 0; i < solve->count; i++) {
            cJSON_AddItemToArray(sweeps, cJSON_CreateNumber((double)solve->sweeps[i]));
        }
    } else {
        cJSON_AddNumberToObject(json, "cycles", solve->count);
    }
    cJSON_AddItemToObject(json, "residuals",
                          cJSON_CreateDoubleArray(solve->residuals, solve->count));
    return json;
}

cJSON *history_json(const History *history, const char *solver) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "solver", solver);
    cJSON *solves = cJSON_AddArrayToObject(json, "solves");
    for (int i = 0; i < history->count; i++) {
        cJSON_AddItemToArray(solves, solve_json(&history->solves[i]));
    }
    cJSON_AddNumberToObject(json, "solves_left_out", history->left_out);
    return json;
}

void history_visit(Folio *folio, History *history) {
    folio_int(folio, "solve_count", &history->count, 1, HISTORY_MOST_SOLVES);
    folio_int(folio, "solves_left_out", &history->left_out, 0, INT_MAX / 2);
    for (Solve *solve = history->solves; solve < history->solves + history->count; solve++) {
        FOLIO_DOUBLES(folio, "solve.time_s", solve->time_s);
        folio_flag(folio, "solve.is_swept", &solve->is_swept);
        folio_int(folio, "solve.count", &solve->count, 0, SOLVE_MOST_STEPS);
        FOLIO_ARRAY(folio, "solve.residuals", solve->residuals, solve->count);
        for (int i = 0; i < solve->count; i++) {
            folio_count(folio, "solve.sweeps", &solve->sweeps[i]);
        }
    }
}
