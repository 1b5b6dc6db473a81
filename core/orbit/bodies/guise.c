/* Reads the preset that a body names, in its place in the owner's tree. */
#include "orbit/bodies/guise.h"

#include "base/memory.h"
#include "base/path.h"
#include "io/obj_read.h"
#include "orbit/bodies/heft.h"
#include "planet/catalog.h"
#include "stack/merge.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const GUISE_KEYS[] = {[GUISE_PLANET] = "planet", [GUISE_VOLUME] = "volume"};

static cJSON *solid_wrap(const cJSON *name, const char *type) {
    cJSON *root = cJSON_CreateObject();
    cJSON *layer = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "kind", "volume");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(root, "layers"), layer);
    cJSON_AddStringToObject(layer, "type", type);
    cJSON_AddStringToObject(layer, "file", name->valuestring);
    json_place_like(root, name, true);
    return root;
}

static cJSON *named_read(Draft *draft, const cJSON *name, Error *error) {
    char *path = path_beside(json_source(&draft->json, name), name->valuestring);
    const bool is_file = *name->valuestring && file_exists(path);
    const bool is_lost = !is_file && strpbrk(name->valuestring, "./");
    cJSON *root =
        obj_recognises(path, NULL) ? solid_wrap(name, "mesh")
        : nrrd_recognises(path, NULL)
            ? solid_wrap(name, "grid")
            : draft_read_preset(draft, is_file || is_lost ? path : name->valuestring, error);
    free(path);
    return root;
}

/* The node keeps its place in its parent, and takes the members of `object`, which is freed. */
static void node_become(cJSON *node, cJSON *object) {
    cJSON_free(node->valuestring);
    cJSON_Delete(node->child);
    node->valuestring = NULL;
    node->type = cJSON_Object;
    node->child = object->child;
    object->child = NULL;
    cJSON_Delete(object);
}

static bool preset_fetch(Draft *draft, cJSON *node, const char *path, GuiseKind kind,
                         Error *error) {
    const Json *json = &draft->json;
    const cJSON *name = cJSON_IsObject(node) ? json_member(node, "extends") : node;
    if (name && !cJSON_IsString(name)) {
        return FAIL_AT(json, name, path, error, "\"%s\" must be a preset's name or path%s",
                       name == node ? GUISE_KEYS[kind] : "extends",
                       name == node ? ", or the preset as an object" : "");
    }
    if (!layers_name(json, json_member(node, "layers"), error)) {
        return false;
    }
    if (!name) {
        if (!json_member(node, "kind")) {
            json_put(node, "kind", cJSON_CreateString(GUISE_KEYS[kind]));
        }
        return true;
    }
    cJSON *base = named_read(draft, name, error);
    if (!base) {
        json_locate(json, name, path, error);
        return false;
    }
    bool fine = layers_name(json, json_member(base, "layers"), error);
    if (fine && name != node) {
        cJSON_DeleteItemFromObjectCaseSensitive(node, "extends");
        fine = preset_merge(json, base, node, error);
    }
    node_become(node, base);
    return fine;
}

static bool kind_check(const Json *json, const cJSON *node, const char *path, GuiseKind kind,
                       Error *error) {
    const char *stated = json_text(node, "kind");
    const char *own = stated ? stated : "terrain";
    const char *other = GUISE_KEYS[kind == GUISE_PLANET ? GUISE_VOLUME : GUISE_PLANET];
    if (strcasecmp(own, other) == 0) {
        return FAIL_AT(json, node, path, error, "\"%s\" names a %s; put it under the key \"%s\"",
                       GUISE_KEYS[kind], other, other);
    }
    return strcasecmp(own, GUISE_KEYS[kind]) == 0 ||
           FAIL_AT(json, node, path, error,
                   "\"%s\" names a %.40s, and must name a %s, such as \"%s\"", GUISE_KEYS[kind],
                   own, GUISE_KEYS[kind], kind == GUISE_PLANET ? "luna" : "asteroid");
}

static bool planet_read(Guise *guise, Error *error) {
    Draft *draft = &guise->preset.draft;
    /* These are for its own maps. */
    cJSON_DeleteItemFromObjectCaseSensitive(draft->root, "projection");
    cJSON_DeleteItemFromObjectCaseSensitive(draft->root, "size");
    return planet_draft_complete(draft, error) &&
           planet_resolve(&guise->preset, &guise->body, error);
}

static bool volume_read(Guise *guise, const char *path, Error *error) {
    const Draft *draft = &guise->preset.draft;
    if (json_member(draft->root, "bubble")) {
        return FAIL_AT(&draft->json, draft->root, path, error,
                       "a bubble is only a patch of a larger body, and cannot be one itself; name "
                       "a planet, or a volume without \"bubble\"");
    }
    if (!design_read(&guise->design, &guise->preset, error)) {
        return false;
    }
    if (cJSON_GetArraySize(guise->design.keys.edits)) {
        notice("%s: a volume's edits are not made in a system", path);
    }
    /* The others would give a field that has yet to settle. */
    guise->design.law.keys.solver = SOLVER_MULTIGRID;
    return true;
}

/* The guise's draft is the owner's with another root, for as long as it is being read. */
static bool nested_read(Guise *guise, Preset *owner, cJSON *root, const char *path, Error *error) {
    Preset *preset = &guise->preset;
    preset->draft = (Draft){.json = owner->draft.json,
                            .root = root,
                            .selection.no_simulation = owner->draft.selection.no_simulation};
    preset->files = owner->files;
    const bool read =
        guise->kind == GUISE_PLANET ? planet_read(guise, error) : volume_read(guise, path, error);
    owner->files = preset->files;
    owner->draft.json = preset->draft.json;
    preset->files = NULL;
    return read;
}

static bool guise_weigh(Guise *guise, const char *path, Error *error) {
    const Draft *draft = &guise->preset.draft;
    if (!heft_take(guise, error)) {
        json_locate(&draft->json, draft->root, path, error);
        return false;
    }
    return guise->mass_kg > 0 ||
           FAIL_AT(&draft->json, draft->root, path, error,
                   "the volume has no matter within its grid; give it a layer that builds some");
}

Guise *guise_load(Preset *owner, cJSON *name, const char *path, GuiseKind kind, Error *error) {
    Guise *guise = memory_new(1, sizeof *guise);
    guise->kind = kind;
    if (preset_fetch(&owner->draft, name, path, kind, error) &&
        kind_check(&owner->draft.json, name, path, kind, error) &&
        nested_read(guise, owner, name, path, error) && guise_weigh(guise, path, error)) {
        return guise;
    }
    guise_free(guise);
    return NULL;
}

void guise_free(Guise *guise) {
    if (guise) {
        design_free(&guise->design);
        guise->preset.draft = (Draft){0};
        preset_free(&guise->preset);
        free(guise);
    }
}
