/* The subcommands. */
#pragma once
#include "options.h"

typedef struct {
    const char *name;
    const char *usage;
    const char *help;
    unsigned flags;
    int least_words, most_words;
    /* Returns the exit status. If it fills the error, main prints it. */
    int (*run)(Options *options, Error *error);
} Command;

extern const Command GEN_COMMAND, ERODE_COMMAND, BAKE_COMMAND, RENDER_COMMAND, ORBIT_COMMAND,
    INFO_COMMAND, DIFF_COMMAND, MERGE_COMMAND, BENCH_COMMAND, PRESETS_COMMAND, HELP_COMMAND;

/* Ends with NULL. */
extern const Command *const COMMANDS[];

bool command_takes(const Command *command, const Flag *flag);
/* Loads the input that the options name, does the work on it, and returns the exit status. */
int command_build(Options *options, JobWork *work, const void *request, Error *error);

/* False unless there is an -o. */
bool command_has_output(const Options *options, Error *error);

/* What the flags ask of a mesh. */
MeshRequest command_mesh(const Options *options, const MeshFormat *format);

/* For a command that writes no mesh. */
bool command_mesh_flags_unused(const Options *options, Error *error);

/* Prints the tree on standard output and deletes it. */
void command_print_json(cJSON *root);
