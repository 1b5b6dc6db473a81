/* The picture that --plot makes of a system's run. It takes its samples at times of its own, on the
 * way to whatever else is sought. */
#pragma once
#include "job/job.h"
#include "orbit/system/system.h"

typedef struct SystemPlot SystemPlot;

/* With no path, the plot is NULL, and the functions below do nothing. The system is at time 0, with
 * those totals. */
bool system_plot_begin(SystemPlot **plot, Job *job, System *system, const Totals *first,
                       const char *path, Error *error);
void system_plot_end(SystemPlot *plot);

/* Takes the samples that are due by that time. */
bool system_plot_reach(SystemPlot *plot, double time, Error *error);

/* Takes the rest, and leaves the system at its duration. */
bool system_plot_write(SystemPlot *plot, Error *error);
