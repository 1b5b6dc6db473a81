/* Help on one command, for --help. */
#pragma once
#include "command.h"

void help_command(const Command *command);
