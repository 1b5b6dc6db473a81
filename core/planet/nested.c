/* Reads a planet's preset within another. */
#include "planet/nested.h"

#include "base/path.h"
#include "stack/merge.h"

#include <stdlib.h>

/* These are for the planet's own pictures and maps. */
static const char *const PRODUCT_KEYS[] = {"scene", "projection", "size", NULL};

/* Leaves the planet's preset in the layer as an object. */
static cJSON *planet_fetch(Draft *draft, const Layer *layer, Error *error) {
    cJSON *node = json_member(layer->node, "preset");
    if (cJSON_IsString(node)) {
        char *path = path_beside(json_source(&draft->json, node), node->valuestring);
        cJSON *read = draft_read_preset(draft, file_exists(path) ? path : node->valuestring, error);
        free(path);
        if (!read) {
            json_locate(&draft->json, node, layer->path, error);
            return NULL;
        }
        json_put(layer->node, "preset", node = read);
    }
    if (!draft_is_planet(&(Draft){.root = node})) {
        (void)FAIL_AT(&draft->json, layer->node, layer->path, error,
                      "\"preset\" must have \"kind\": \"planet\"");
        return NULL;
    }
    for (const char *const *key = PRODUCT_KEYS; *key; key++) {
        cJSON_DeleteItemFromObjectCaseSensitive(node, *key);
    }
    return node;
}

/* The planet's draft is the outer one with another root, for as long as it is being read. */
bool planet_nested_read(Preset *outer, const Layer *layer, PlanetResolver *resolve, Preset *inner,
                        Body *body, Error *error) {
    Draft *draft = &inner->draft;
    cJSON *root = planet_fetch(&outer->draft, layer, error);
    if (!root) {
        return false;
    }
    const bool has_seed = json_member(root, "seed");
    if (!has_seed) {
        json_put(root, "seed", json_new_number(outer->settings.seed));
    }
    *draft = outer->draft;
    draft->root = root;
    draft->selection = (Selection){.no_simulation = draft->selection.no_simulation};
    inner->files = outer->files;
    const bool read = layers_name(&draft->json, json_member(root, "layers"), error) &&
                      planet_draft_complete(draft, error) && resolve(inner, body, error);
    outer->files = inner->files;
    outer->draft.input = draft->input;
    inner->files = NULL;
    *draft = (Draft){0};
    if (!has_seed) {
        cJSON_DeleteItemFromObjectCaseSensitive(root, "seed");
    }
    return read;
}
