/* What a run of a system adds to the report, and tells the user. */
#pragma once
#include "job/job.h"
#include "orbit/system/system.h"

/* How far the totals have strayed from the first, each as a share of its size. */
typedef struct {
    double energy, momentum, angular_momentum;
} TotalsDrift;

TotalsDrift totals_drift(const Totals *first, const Totals *now);

/* For the time that was last sought, against the totals at time 0. */
void system_report(Job *job, System *system, const Totals *first);
