/* --verify: names the outputs that --resume would make again. */
#pragma once
#include "job/job.h"

/* Has the job's listener print them. */
void verify_begin(JobOptions *options);

/* The exit status, once every seed has been looked at. */
int verify_end(Error *error);
