/* A preset while it is still JSON: loaded, merged with what it extends, and edited from the
 * command line. Every layer in a draft has an id. preset.h checks it and gives it meaning. */
#pragma once
#include "io/format.h"
#include "io/nrrd.h"
#include "mesh/mesh.h"
#include "stack/layer.h"

/* How much of the stack to run. */
typedef struct {
    const char *until; /* the id of the last layer, or NULL */
    bool no_simulation;
    bool keeps_levels; /* runs every level to the end, for a file that a freeze can start from */
} Selection;

/* Goes before the ids that a height file's recipe brings along, to keep them from new layers'. */
#define INHERITED_ID "was-"

typedef struct {
    Json json;
    cJSON *root;
    /* A file given as the input is read once, since it may be a pipe, into one of these three. */
    char *input_path;
    Raster input;
    Mesh model;
    Nrrd grid;
    cJSON *input_layer; /* a copy of the layer that says how it was read */
    Selection selection;
} Draft;

/* One input is a file, "-", or failing those a built-in preset's name. A height file, or a mosaic
 * of several, becomes a stack of one import; an OBJ a volume of one mesh; a NRRD one of a grid; and
 * a CSV a system of its bodies. Free the draft even if this fails. */
bool draft_load(Draft *draft, const char *const *inputs, int count, const ReadOptions *options,
                Error *error);

/* The same from a preset's text, which errors call `name`. */
bool draft_parse(Draft *draft, const char *name, const char *text, Error *error);

/* Reads a further preset whose nodes can be moved into the draft. The caller owns it. */
cJSON *draft_read_preset(Draft *draft, const char *name, Error *error);

void draft_free(Draft *draft);

/* "layers.base.height_m=900". A value that is not JSON is taken as a string; null removes a key. */
bool draft_set(Draft *draft, const char *assignment, Error *error);

/* The same for one that another flag stands for, such as "--path", which errors then name. */
bool draft_set_by(Draft *draft, const char *flag, const char *assignment, Error *error);

/* Turns a `colors` that is a list of materials into the object that it stands for. */
void colors_spell_out(cJSON *preset_root);

/* Takes "colors" and "scene" from another preset, with the named masks that they use. */
bool draft_borrow_look(Draft *draft, const char *preset, Error *error);

/* The same from a preset in hand. An input's own recipe is `inherited`, and gives all its masks. */
void draft_take_look(Draft *draft, cJSON *lender, bool inherited);

/* Takes `layer` over. */
bool draft_append_layer(Draft *draft, cJSON *layer, Error *error);

/* Appends layers: those of a list such as "droplet,thermal", or another preset's simulations. */
bool draft_add_layers(Draft *draft, const char *types, const Catalog *catalog, Error *error);
bool draft_add_simulations(Draft *draft, const char *preset, const Catalog *catalog, Error *error);
