/* A preset while it is still JSON: loaded, merged with what it extends, and edited from the
 * command line. Every layer in a draft has an id. preset.h checks it and gives it meaning. */
#pragma once
#include "io/format.h"
#include "stack/layer.h"

typedef struct {
    Json json;
    cJSON *root;
    /* A height file given as the input is read once, since it may be a pipe. */
    char *input_path;
    Raster input;
} Draft;

/* `input` is a JSON file, a height file, "-", or failing those a built-in preset's name. A height
 * file becomes a stack of one import. Free the draft even if this fails. */
bool draft_load(Draft *draft, const char *input, const ReadOptions *options, Error *error);

/* Reads a further preset whose nodes can be moved into the draft. The caller owns it. */
cJSON *draft_read_preset(Draft *draft, const char *name, Error *error);

void draft_free(Draft *draft);

/* "layers.base.height_m=900". A value that is not JSON is taken as a string; null removes a key. */
bool draft_set(Draft *draft, const char *assignment, Error *error);

/* Takes "colors" and "scene" from another preset. */
bool draft_borrow_look(Draft *draft, const char *preset, Error *error);

/* Appends layers: those of a list such as "droplet,thermal", or another preset's simulations. */
bool draft_add_layers(Draft *draft, const char *types, const Catalog *catalog, Error *error);
bool draft_add_simulations(Draft *draft, const char *preset, const Catalog *catalog, Error *error);
