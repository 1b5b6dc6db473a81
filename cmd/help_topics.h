/* The pages of help on what presets may hold, and on the parts that bench times. */
#pragma once
#include "job/kind.h"

typedef struct {
    const char *name;  /* NULL ends the table */
    const char *alias; /* that is taken too but never offered; or NULL */
    void (*print)(void);
} HelpTopic;

extern const HelpTopic HELP_TOPICS[];

/* Kinds may each have a layer or a map of one name, so all but a terrain's say whose they are. */
void help_heading(const Kind *kind, const char *name, const char *help);
void help_layer(const Kind *kind, const LayerType *type);
