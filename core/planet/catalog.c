/* The one list of planet layers. */
#include "planet/catalog.h"

#include "planet/maps.h"
#include "planet/masks.h"
#include "stack/merge.h"

#include <strings.h>

/* clang-format off */
/* In the usual stack's order. */
#define USUAL_BANDS(X)                                                                             \
    /* crust */                                                                                    \
    X(PLATES_BAND)                                                                                 \
    X(BELTS_BAND)                                                                                  \
    X(VOLCANISM_BAND)                                                                              \
                                                                                                   \
    /* scars */                                                                                    \
    X(MARIA_BAND)                                                                                  \
    X(ICE_BAND)                                                                                    \
    X(CRATERS_BAND)                                                                                \
                                                                                                   \
    /* hills */                                                                                    \
    X(RELIEF_BAND)                                                                                 \
                                                                                                   \
    /* waters */                                                                                   \
    X(SEA_BAND)                                                                                    \
    X(CLIMATE_BAND)                                                                                \
    X(STREAM_POWER_BAND)                                                                           \
                                                                                                   \
    /* fine ground */                                                                              \
    X(DUNES_BAND)                                                                                  \
    X(REGOLITH_BAND)                                                                               \
                                                                                                   \
    /* living cover */                                                                             \
    X(BIOMES_BAND)                                                                                 \
    X(FROST_BAND)                                                                                  \
                                                                                                   \
    /* loose ground, which takes its colour from all of those */                                   \
    X(GRIT_BAND)                                                                                   \
    X(ROCKS_BAND)

#define OTHER_BANDS(X)                                                                             \
    X(IMPORT_BAND)                                                                                 \
    X(NOISE_BAND)
/* clang-format on */

#define DECLARED(band) extern const Band band;
#define LISTED(band) &(band).type,

USUAL_BANDS(DECLARED)
OTHER_BANDS(DECLARED)

static const LayerType *const USUAL[] = {USUAL_BANDS(LISTED) NULL};
static const LayerType *const LAYERS[] = {USUAL_BANDS(LISTED) OTHER_BANDS(LISTED) NULL};
static const MaskSource *const SOURCES[] = {&SOLID_NOISE_SOURCE, NULL};

const Catalog PLANET_CATALOG = {LAYERS, PLANET_MAPS, SOURCES, .is_pointwise = true};

bool draft_is_planet(const Draft *draft) {
    const char *kind = json_text(draft->root, "kind");
    return kind && strcasecmp(kind, "planet") == 0;
}

bool planet_draft_complete(Draft *draft, Error *error) {
    if (json_member(draft->root, "layers")) {
        return true;
    }
    cJSON *layers = cJSON_AddArrayToObject(draft->root, "layers");
    for (const LayerType *const *type = USUAL; *type; type++) {
        cJSON *layer = cJSON_CreateObject();
        cJSON_AddStringToObject(layer, "type", (*type)->name);
        cJSON_AddItemToArray(layers, layer);
    }
    json_place_like(layers, draft->root, false);
    return layers_name(&draft->json, layers, error);
}

bool planet_resolve(Preset *preset, Body *body, Error *error) {
    if (!preset_resolve_stack(preset, &PLANET_CATALOG, (ParamBinding){BODY_PARAMS, body}, error)) {
        return false;
    }
    body_settle(body);
    return true;
}
