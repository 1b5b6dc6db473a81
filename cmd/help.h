/* Help on one command, for --help, and what else there is help on. */
#pragma once
#include "command.h"

void help_command(const Command *command);

/* All that `tellus help` takes, as a JSON list. A name that kinds share is there for each. */
cJSON *help_topics(void);
