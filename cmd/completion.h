/* Completion for shells. */
#pragma once
#include "base/error.h"

/* Prints the script for bash or for zsh. */
bool completion_print(const char *shell, Error *error);
