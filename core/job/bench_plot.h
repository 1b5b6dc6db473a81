/* A run of benchmarks as a picture: a line for each row, with its time and any ratio. */
#pragma once
#include "base/json.h"
#include "io/raster.h"

/* Further lines are left out, with a notice. */
enum { BENCH_PLOT_MOST_LINES = 400 };

/* `run` is as bench_saved.h has it, and has a row at least. Free the picture even if this fails. */
bool bench_plot(const cJSON *run, Raster *picture, Error *error);
