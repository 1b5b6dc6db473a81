/* Finds layers and maps by name. */
#include "stack/layer.h"

#include "base/suggest.h"

#include <strings.h>

const LayerType *catalog_layer(const Catalog *catalog, const char *name, Error *error) {
    Suggestion suggestion = {.wrong = name};
    for (const LayerType *const *type = catalog->layers; *type; type++) {
        if (strcasecmp((*type)->name, name) == 0) {
            return *type;
        }
        suggestion_offer(&suggestion, (*type)->name);
    }
    error_set(error, ERROR_INPUT, "unknown layer type \"%.80s\"; %s", name,
              suggestion_advice(&suggestion));
    return NULL;
}

const MapType *catalog_map(const Catalog *catalog, const char *name, Error *error) {
    Suggestion suggestion = {.wrong = name};
    for (const MapType *map = catalog->maps; map->name; map++) {
        if (strcasecmp(map->name, name) == 0) {
            return map;
        }
        suggestion_offer(&suggestion, map->name);
    }
    error_set(error, ERROR_INPUT, "unknown map \"%.80s\"; %s", name,
              suggestion_advice(&suggestion));
    return NULL;
}
