/* --progress json: one line of JSON an event, on standard error. man/shards.md lists them. */
#pragma once
#include "job/job.h"

/* Until this is called, the others do nothing. Any thread may call them. */
void events_begin(const JobOptions *options);
bool events_are_on(void);

void event_device(DeviceRecord device);
void event_progress(const char *step, double fraction);
void event_output(const cJSON *entry);

/* A "notice" or an "error". */
void event_message(const char *event_name, const char *message);
void event_done(int status);

/* An error and then "done", with no memory but the stack. `message` must need no escapes. */
void events_end_starved(const char *message, int status);
