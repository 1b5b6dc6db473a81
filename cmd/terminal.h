/* Standard error: messages, and a progress bar when it is a terminal; or events in their place. */
#pragma once

void terminal_say(const char *message);
void terminal_complain(const char *message); /* of an error */
void terminal_progress(const char *step, double fraction);

/* Takes the bar away, if one is showing. */
void terminal_clear(void);

/* The next progress is that of a new job. */
void terminal_restart_progress(void);
