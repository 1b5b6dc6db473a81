/* Takes simulations and looks from another preset, with the masks that they use. A layer that a
 * mask names but that stays behind leaves a stand-in: a group that is not enabled. */
#include "base/array.h"
#include "base/memory.h"
#include "stack/builtin.h"
#include "stack/draft.h"
#include "stack/group.h"
#include "stack/merge.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Draft *draft;
    cJSON *masks;       /* the lender's that have not moved yet */
    const char *prefix; /* for the ids of layers */
    /* Each of these is an object, from the lender's word to the draft's. */
    cJSON *names, *ids, *named_ids;
} Loan;

static Loan loan_begin(Draft *draft, const cJSON *lender, const char *prefix) {
    return (Loan){draft,
                  json_member(lender, "masks"),
                  prefix,
                  cJSON_CreateObject(),
                  cJSON_CreateObject(),
                  cJSON_CreateObject()};
}

static void loan_end(Loan *loan) {
    cJSON_Delete(loan->names);
    cJSON_Delete(loan->ids);
    cJSON_Delete(loan->named_ids);
}

static void mask_adopt(Loan *loan, cJSON *node);

/* It keeps its name unless the draft has another mask by that one. */
static void named_mask_move(Loan *loan, const char *name) {
    cJSON *root = loan->draft->root;
    cJSON *own = json_member(root, "masks") ? json_member(root, "masks")
                                            : cJSON_AddObjectToObject(root, "masks");
    cJSON *mask = cJSON_DetachItemFromObjectCaseSensitive(loan->masks, name);
    mask_adopt(loan, mask);
    char *new_name = text_new("%s", name);
    for (int use = 2;
         json_member(own, new_name) ? !cJSON_Compare(json_member(own, new_name), mask, true)
                                    : json_member(loan->masks, new_name) != NULL;
         use++) {
        free(new_name);
        new_name = text_new("%s-%d", name, use);
    }
    cJSON_AddStringToObject(loan->names, name, new_name);
    if (json_member(own, new_name)) {
        cJSON_Delete(mask);
    } else {
        json_put(own, new_name, mask);
    }
    free(new_name);
}

static void layer_name_adopt(const Loan *loan, cJSON *name) {
    const char *renamed = json_text(loan->ids, name->valuestring);
    char *id = text_new("%s%s", loan->prefix, renamed ? renamed : name->valuestring);
    cJSON_SetValuestring(name, id);
    json_put(loan->named_ids, id, cJSON_CreateTrue());
    free(id);
}

static void mask_adopt(Loan *loan, cJSON *node) {
    if (cJSON_IsString(node)) {
        if (json_member(loan->masks, node->valuestring)) {
            named_mask_move(loan, node->valuestring);
        }
        if (json_text(loan->names, node->valuestring)) {
            cJSON_SetValuestring(node, json_text(loan->names, node->valuestring));
        }
    } else if (json_text(node, "layer")) {
        layer_name_adopt(loan, json_member(node, "layer"));
    }
    for (cJSON *part = node->child; part; part = part->next) {
        if (cJSON_IsArray(node) || strcmp(part->string, "mask") == 0 ||
            strcmp(part->string, "any") == 0 || strcmp(part->string, "all") == 0) {
            mask_adopt(loan, part);
        }
    }
}

/* Finds the masks anywhere in `node`, under "mask" and under keys that end in "_mask". */
static void masks_adopt(Loan *loan, const cJSON *node) {
    for (cJSON *child = node ? node->child : NULL; child; child = child->next) {
        const char *key = cJSON_IsObject(node) ? child->string : "";
        const char *last_word = strrchr(key, '_') ? strrchr(key, '_') + 1 : key;
        if (strcmp(last_word, "mask") == 0) {
            mask_adopt(loan, child);
        } else {
            masks_adopt(loan, child);
        }
    }
}

static cJSON *stand_in_new(const char *id) {
    cJSON *layer = cJSON_CreateObject();
    cJSON_AddStringToObject(layer, "id", id);
    cJSON_AddStringToObject(layer, "type", GROUP_LAYER.name);
    cJSON_AddFalseToObject(layer, "enabled");
    return layer;
}

void draft_take_look(Draft *draft, cJSON *lender, bool inherited) {
    static const char *const keys[] = {"colors", "scene"};
    Loan loan = loan_begin(draft, lender, inherited ? INHERITED_ID : "");
    for (int i = 0; i < COUNT_OF(keys); i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(draft->root, keys[i]);
        json_move(draft->root, lender, keys[i]);
        masks_adopt(&loan, json_member(draft->root, keys[i]));
    }
    while (inherited && cJSON_IsObject(loan.masks) && loan.masks->child) {
        char *name = text_new("%s", loan.masks->child->string);
        named_mask_move(&loan, name);
        free(name);
    }
    cJSON *layers = json_member(draft->root, "layers");
    for (const cJSON *id = loan.named_ids->child; id && cJSON_IsArray(layers); id = id->next) {
        if (!layers_find(layers, id->string)) {
            cJSON_AddItemToArray(layers, stand_in_new(id->string));
        }
    }
    loan_end(&loan);
}

/* A built-in preset's camera stands in its own terrain, and would be under the ground of another.
 */
static void viewpoint_drop(const Draft *draft, const cJSON *lender) {
    static const char *const keys[] = {"position_m", "target_m"};
    cJSON *camera = json_member(json_member(lender, "scene"), "camera");
    for (int i = 0; i < COUNT_OF(keys); i++) {
        const cJSON *place = json_member(camera, keys[i]);
        const char *source = place ? json_source(&draft->json, place) : "";
        if (builtin_find(source) && !file_exists(source)) {
            cJSON_DeleteItemFromObjectCaseSensitive(camera, keys[i]);
        }
    }
}

static const char *kind_named(const cJSON *root) {
    return json_text(root, "kind") ? json_text(root, "kind") : "terrain";
}

/* What is borrowed from a preset of another kind would mean nothing. */
static cJSON *lender_read(Draft *draft, const char *preset, Error *error) {
    cJSON *lender = draft_read_preset(draft, preset, error);
    if (lender && strcasecmp(kind_named(lender), kind_named(draft->root)) != 0) {
        error_set(error, ERROR_INPUT, "%s: is a %.40s, and cannot lend to a %.40s", preset,
                  kind_named(lender), kind_named(draft->root));
        cJSON_Delete(lender);
        return NULL;
    }
    return lender;
}

bool draft_borrow_look(Draft *draft, const char *preset, Error *error) {
    cJSON *lender = lender_read(draft, preset, error);
    const bool borrowed = lender;
    if (borrowed) {
        viewpoint_drop(draft, lender);
        draft_take_look(draft, lender, false);
    }
    cJSON_Delete(lender);
    return borrowed && layers_name(&draft->json, json_member(draft->root, "layers"), error);
}

typedef struct {
    Loan loan;
    const Catalog *catalog;
    const cJSON *layers; /* all of the lender's */
    cJSON *stand_ins;    /* an object, by id */
    int simulations;
} Sifting;

/* It keeps its id unless the draft has that one already. */
static void id_settle(const Sifting *sifting, cJSON *layer, const LayerType *type) {
    const cJSON *own = json_member(sifting->loan.draft->root, "layers");
    const char *id = json_text(layer, "id");
    if (id && layers_find(own, id)) {
        char *new_id = layers_free_id(own, sifting->layers, type->name);
        cJSON_AddStringToObject(sifting->loan.ids, id, new_id);
        cJSON_SetValuestring(json_member(layer, "id"), new_id);
        free(new_id);
    }
}

/* Turns all but simulations, and the groups that hold them, into stand-ins. Those in a group that
 * starts from level ground work on other heights than the terrain's, and so go too. */
static bool layers_sift(Sifting *sifting, cJSON *list, bool wanted, Error *error) {
    for (cJSON *layer = list ? list->child : NULL; layer; layer = layer->next) {
        const char *name = json_text(layer, "type");
        const LayerType *type = catalog_layer(sifting->catalog, name ? name : "", error);
        if (!type) {
            json_locate(&sifting->loan.draft->json, layer, "layers", error);
            return false;
        }
        id_settle(sifting, layer, type);
        const int so_far = sifting->simulations;
        sifting->simulations += wanted && type->simulates;
        const char *start = json_text(layer, "start");
        if (type == &GROUP_LAYER &&
            !layers_sift(sifting, layers_inner(layer),
                         wanted && !(start && strcasecmp(start, "level") == 0), error)) {
            return false;
        }
        if (sifting->simulations == so_far && json_text(layer, "id")) {
            cJSON *stand_in = stand_in_new(json_text(layer, "id"));
            json_put(sifting->stand_ins, json_text(layer, "id"), cJSON_CreateTrue());
            json_move(stand_in, layer, "layers");
            cJSON_ReplaceItemViaPointer(list, layer, stand_in);
            layer = stand_in;
        }
    }
    return true;
}

static void stand_ins_prune(const Sifting *sifting, cJSON *list) {
    cJSON *next;
    for (cJSON *layer = list ? list->child : NULL; layer; layer = next) {
        next = layer->next;
        stand_ins_prune(sifting, layers_inner(layer));
        const char *id = json_text(layer, "id");
        if (!id || !json_member(sifting->stand_ins, id)) {
            continue;
        }
        if (json_member(sifting->loan.named_ids, id)) {
            notice(
                "layer %s is left out, so masks that name it see the heights at its place and no "
                "change",
                id);
        } else if (layers_count(layers_inner(layer)) == 0) {
            cJSON_Delete(cJSON_DetachItemViaPointer(list, layer));
        }
    }
}

bool draft_add_simulations(Draft *draft, const char *preset, const Catalog *catalog, Error *error) {
    cJSON *lender = lender_read(draft, preset, error);
    cJSON *layers = layers_inner(lender);
    Sifting sifting = {loan_begin(draft, lender, ""), catalog, layers, cJSON_CreateObject(), 0};
    bool fine = lender && layers_sift(&sifting, layers, true, error) &&
                (sifting.simulations > 0 ||
                 FAIL_INPUT(error, "%s has no simulation to erode with", preset));
    if (fine) {
        masks_adopt(&sifting.loan, layers);
        stand_ins_prune(&sifting, layers);
    }
    while (fine && layers->child) {
        fine = draft_append_layer(draft, cJSON_DetachItemViaPointer(layers, layers->child), error);
    }
    cJSON_Delete(sifting.stand_ins);
    loan_end(&sifting.loan);
    cJSON_Delete(lender);
    return fine;
}
