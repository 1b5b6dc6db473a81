/* The words that may stand in a place, for shells and editors to offer. Each comes as a JSON list,
 * which the caller owns. */
#pragma once
#include "command.h"

/* The built-in presets of a kind, or with NULL of any. */
cJSON *choices_of_presets(const Kind *kind);

/* With map:NAME spelt out for each map. */
cJSON *choices_of_styles(void);

typedef enum { PATHS_NONE, PATHS_FILES, PATHS_FOLDERS } ChoicePaths;

typedef struct {
    cJSON *words;
    ChoicePaths paths; /* that may stand there too */
    bool is_list;      /* several words, with commas between them */
} Choices;

/* For the value of a flag, and for what a command takes beside its flags. */
Choices choices_of_flag(const Flag *flag);
Choices choices_of_command(const Command *command);
