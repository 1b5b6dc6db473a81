/* Layers by id, and the merge behind "extends". */
#pragma once
#include "base/json.h"
#include "base/suggest.h"

enum { MAX_LAYERS = 256 };

/* The list in a group or a preset; NULL for anything else. */
cJSON *layers_inner(const cJSON *layer);

/* These all reach into groups: an id is unique in the whole stack. */
int layers_count(const cJSON *layers);

/* The layer of that id, or NULL. */
cJSON *layers_find(const cJSON *layers, const char *id);

/* The list that holds that layer itself. */
cJSON *layers_holder(cJSON *layers, const char *id);

void layers_offer(const cJSON *layers, Suggestion *suggestion);

/* The type, numbered if either list has that id. The caller frees it. */
char *layers_free_id(const cJSON *layers, const cJSON *others, const char *type);

/* Gives each layer without an id its type, numbered from the second use. Refuses a repeated id. */
bool layers_name(const Json *json, cJSON *layers, Error *error);

/* The first item of that name, or NULL. */
cJSON *named_find(const cJSON *list, const char *name);

/* Moves the members of `changes` into `base`: objects merge by key and layers by id, and a new
 * layer goes last or "before" an id. A system's bodies, ships, parts and ropes merge by name. */
bool preset_merge(const Json *json, cJSON *base, cJSON *changes, Error *error);
