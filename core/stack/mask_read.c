/* Reads masks, and finds the maps, files, layers and other masks that they name. */
#include "base/digest.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "io/shares.h"
#include "math/hash.h"
#include "stack/mask_tree.h"

#include <stdlib.h>
#include <string.h>

/* A named mask is evaluated anew at each use, so a few lines could otherwise ask for millions. */
enum { MAX_TERMS = 256, MAX_NAMED_MASKS = 256, MAX_NAME_LENGTH = 64 };

/* One whole mask, while it is read. */
typedef struct MaskReading {
    Preset *preset;
    uint32_t seed;
    int sources;                     /* of the catalog's, so far: each gets randomness of its own */
    const char *name;                /* if it is a named mask */
    const struct MaskReading *asker; /* the mask that named this one */
    bool idle;      /* it will never be evaluated, so it needs no file and no snapshot */
    bool unreached; /* past --until, it needs no file, but a freeze will want its snapshots */
    Error *error;
} MaskReading;

#define REFUSE(reading, node, path, ...)                                                           \
    FAIL_AT(&(reading)->preset->draft.json, node, path, (reading)->error, __VA_ARGS__)

static const Mask *node_read(MaskReading *reading, cJSON *node, const char *path);

static bool located(const MaskReading *reading, const cJSON *node, const char *path) {
    json_locate(&reading->preset->draft.json, node, path, reading->error);
    return false;
}

static const Mask *whole_read(MaskReading reading, cJSON *node, const char *path,
                              const char *owner) {
    reading.seed = hash_text(hash_text(reading.preset->settings.seed, "mask"), owner);
    return node_read(&reading, node, path);
}

static const Mask *named_read(const MaskReading *asker, int index) {
    Preset *preset = asker->preset;
    NamedMask *named = &preset->named_masks[index];
    if (!named->mask) {
        char *path = text_new("masks.%s", named->name);
        const MaskReading reading = {preset, .name = named->name, .asker = asker,
                                     .error = asker->error};
        named->mask =
            whole_read(reading, cJSON_GetArrayItem(preset->settings.masks, index), path, path);
        free(path);
    }
    return named->mask;
}

static const Mask *name_follow(const MaskReading *reading, const cJSON *node, const char *path) {
    const Preset *preset = reading->preset;
    const char *name = node->valuestring;
    char circle[256] = "";
    for (const MaskReading *open = reading; open && open->name; open = open->asker) {
        text_append(circle, sizeof circle, ", named by %s", open->name);
        if (strcmp(open->name, name) == 0) {
            (void)REFUSE(reading, node, path, "masks go round in a circle: %s%s", name, circle);
            return NULL;
        }
    }
    Suggestion suggestion = {.wrong = name};
    for (int i = 0; i < preset->named_mask_count; i++) {
        if (strcmp(preset->named_masks[i].name, name) == 0) {
            return named_read(reading, i);
        }
        suggestion_offer(&suggestion, preset->named_masks[i].name);
    }
    const MapType *map = catalog_map(preset->catalog, name, reading->error);
    (void)REFUSE(reading, node, path, "unknown mask \"%.80s\"; %s", name,
                 map                        ? "for the map of that name, write { \"map\": ... }"
                 : preset->named_mask_count ? suggestion_advice(&suggestion)
                                            : "the preset has no \"masks\"");
    return NULL;
}

static bool map_link(const MaskReading *reading, Mask *mask, const cJSON *node, const char *path) {
    mask->map_type = catalog_map(reading->preset->catalog, mask->map, reading->error);
    if (!mask->map_type) {
        return located(reading, json_member(node, "map"), path);
    }
    json_respell(json_member(node, "map")->valuestring, mask->map_type->name);
    mask->history_map = mask->map_type->needs_history ? mask->map_type : NULL;
    if (mask->map_type->content == RASTER_VALUES && mask->map_type->reach > 0) {
        return REFUSE(reading, node, path,
                      "\"%s\" needs the ground around a place, which a planet's mask does not see; "
                      "try \"ruggedness\" or \"height\"",
                      mask->map);
    }
    return mask->map_type->content == RASTER_VALUES ||
           REFUSE(reading, node, path, "\"%s\" has several channels, and a mask needs one",
                  mask->map);
}

static bool image_link(const MaskReading *reading, Mask *mask, cJSON *node, const char *path) {
    cJSON *name = json_member(node, "image");
    const char *file = preset_file_path(reading->preset, name);
    if (reading->idle || reading->unreached) {
        return true;
    }
    if (!raster_read_shares(file, &mask->picture, reading->error)) {
        return located(reading, name, path);
    }
    preset_file_hash(node, "hash", file, &mask->picture);
    return true;
}

static bool layer_link(const MaskReading *reading, Mask *mask, const cJSON *node,
                       const char *path) {
    Preset *preset = reading->preset;
    if (preset->catalog->is_pointwise) {
        return REFUSE(reading, node, path,
                      "a planet keeps no earlier \"layer\" for a mask; { \"map\": \"height\" } is "
                      "the ground so far");
    }
    const Layer *layer = preset_layer(preset, mask->layer, reading->error);
    if (!layer) {
        return located(reading, json_member(node, "layer"), path);
    }
    mask->last_layer = layer;
    mask->snapshot = preset_snapshot_slot(preset, layer, mask->of);
    if (reading->idle) {
        return true;
    }
    if (mask->snapshot < 0 && preset->snapshot_count == MAX_SNAPSHOTS) {
        return REFUSE(reading, node, path, "masks may name %d heights and changes of layers",
                      MAX_SNAPSHOTS);
    }
    if (mask->snapshot < 0) {
        mask->snapshot = preset->snapshot_count++;
        preset->snapshots[mask->snapshot] = snapshot_of(preset, layer, mask->of);
    }
    mask->misses_layer = layer_is_inherited(layer) && !preset->snapshots[mask->snapshot].file;
    return true;
}

static bool part_add(MaskReading *reading, Mask *mask, cJSON *node, const char *path) {
    const Mask *part = node_read(reading, node, path);
    if (!part) {
        return false;
    }
    mask->parts[mask->part_count++] = part;
    mask->terms += part->terms;
    mask->misses_layer |= part->misses_layer;
    mask->digest = digest_join(mask->digest, part->digest);
    mask->history_map = mask->history_map ? mask->history_map : part->history_map;
    if (part->last_layer && (!mask->last_layer || part->last_layer->end > mask->last_layer->end)) {
        mask->last_layer = part->last_layer;
    }
    return mask->terms <= MAX_TERMS ||
           REFUSE(reading, node, path, "a mask may have %d terms, with those of the masks it names",
                  MAX_TERMS);
}

/* `key` is the member that holds them, or NULL for a plain list. */
static bool parts_link(MaskReading *reading, Mask *mask, cJSON *parts, const char *path,
                       const char *key) {
    const bool listed = cJSON_IsArray(parts);
    mask->parts = memory_new(listed ? (size_t)cJSON_GetArraySize(parts) : 1, sizeof(Mask *));
    if (!listed) {
        return part_add(reading, mask, parts, path);
    }
    bool fine = true;
    for (cJSON *part = parts->child; part && fine; part = part->next) {
        char *inner =
            text_new("%s%s%s[%d]", path, key ? "." : "", key ? key : "", mask->part_count);
        fine = part_add(reading, mask, part, inner);
        free(inner);
    }
    return fine;
}

static bool source_link(MaskReading *reading, Mask *mask, cJSON *node, const char *path) {
    const MaskSource *source = mask->source;
    if (mask->params) {
        mask->seed = hash1(reading->seed, reading->sources++);
        return !source->check || source->check(&reading->preset->draft.json, node, path,
                                               mask->params, reading->error);
    }
    return mask->map     ? map_link(reading, mask, node, path)
           : mask->image ? image_link(reading, mask, node, path)
           : mask->layer
               ? layer_link(reading, mask, node, path)
               : parts_link(reading, mask, json_member(node, source->name), path, source->name);
}

static bool source_choose(const MaskReading *reading, Mask *mask, const cJSON *node,
                          const char *path) {
    char names[256] = "";
    const MaskSource *source;
    for (int i = 0; (source = mask_source_at(reading->preset->catalog, i)); i++) {
        text_append(names, sizeof names, "%s%s", i ? ", " : "", source->name);
        if (json_member(node, source->name) && mask->source) {
            return REFUSE(reading, node, path, "has both \"%s\" and \"%s\"; list two masks instead",
                          mask->source->name, source->name);
        }
        mask->source = json_member(node, source->name) ? source : mask->source;
    }
    for (const cJSON *member = node->child; member && !mask->source; member = member->next) {
        Suggestion suggestion = {.wrong = member->string};
        for (int i = 0; (source = mask_source_at(reading->preset->catalog, i)); i++) {
            suggestion_offer(&suggestion, source->name);
        }
        if (suggestion.nearest) {
            return REFUSE(reading, member, path, "unknown key \"%.80s\"; %s", member->string,
                          suggestion_advice(&suggestion));
        }
    }
    return mask->source || REFUSE(reading, node, path, "a mask needs one of: %s", names);
}

static bool object_read(MaskReading *reading, Mask *mask, cJSON *node, const char *path) {
    if (!source_choose(reading, mask, node, path)) {
        return false;
    }
    const size_t params_bytes = mask->source->params_bytes;
    mask->params = params_bytes ? memory_new(1, params_bytes) : NULL;
    const ParamBinding bindings[] = {{mask->source->params, params_bytes ? mask->params : mask},
                                     {MASK_PARAMS, mask}};
    if (!params_read(&reading->preset->draft.json, node, path, bindings, 2, reading->error)) {
        return false;
    }
    if (mask->from > mask->to) {
        return REFUSE(reading, node, path,
                      "\"from\" is above \"to\"; for all outside a range, as for an aspect through "
                      "north, swap them and set \"invert\"");
    }
    if (mask->fade > 0 && isnan(mask->from) && isnan(mask->to)) {
        return REFUSE(reading, node, path, "\"fade\" needs \"from\" or \"to\"");
    }
    if (!source_link(reading, mask, node, path)) {
        return false;
    }
    /* A catalog's source lies wholly in its JSON. Parts and pictures count by what they hold. */
    const char *const counted[] = {mask->parts || mask->image ? mask->source->name : NULL, NULL};
    mask->digest = digest_join(digest_text(mask->digest, mask->source->name), mask->seed);
    mask->digest = digest_json(mask->digest, node, counted);
    return true;
}

static const Mask *node_read(MaskReading *reading, cJSON *node, const char *path) {
    if (cJSON_IsString(node)) {
        return name_follow(reading, node, path);
    }
    Mask *mask = memory_new(1, sizeof *mask);
    *mask =
        (Mask){.from = NAN, .to = NAN, .strength = 1, .terms = 1, .next = reading->preset->masks};
    reading->preset->masks = mask;
    if (cJSON_IsArray(node)) {
        mask->source = &ALL_SOURCE;
        /* Even an empty list must differ from no mask, whose digest is 0. */
        mask->digest = digest_text(0, mask->source->name);
        return parts_link(reading, mask, node, path, NULL) ? mask : NULL;
    }
    const bool read = cJSON_IsObject(node)
                          ? object_read(reading, mask, node, path)
                          : REFUSE(reading, node, path, "a mask is a name, an object or a list");
    return read ? mask : NULL;
}

const Mask *mask_read(Preset *preset, cJSON *node, const char *path, const char *owner,
                      Error *error) {
    return whole_read((MaskReading){preset, .error = error}, node, path, owner);
}

static bool names_read(Preset *preset, Error *error) {
    static const char LETTERS[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    const MaskReading reading = {preset, .error = error};
    const cJSON *masks = preset->settings.masks;
    if (cJSON_GetArraySize(masks) > MAX_NAMED_MASKS) {
        return REFUSE(&reading, masks, "", "a preset may name %d masks", MAX_NAMED_MASKS);
    }
    preset->named_masks = memory_new((size_t)cJSON_GetArraySize(masks), sizeof(NamedMask));
    preset->named_mask_count = 0;
    const cJSON *node;
    cJSON_ArrayForEach (node, masks) {
        const size_t length = strspn(node->string, LETTERS);
        if (length == 0 || length > MAX_NAME_LENGTH || node->string[length]) {
            return REFUSE(&reading, node, "masks",
                          "\"%.80s\" may become a file's name, so use up to %d letters, digits, - "
                          "and _",
                          node->string, MAX_NAME_LENGTH);
        }
        preset->named_masks[preset->named_mask_count++].name = node->string;
    }
    for (int i = 0; i < preset->named_mask_count; i++) {
        if (!named_read(&reading, i)) {
            return false;
        }
    }
    return true;
}

static bool layer_mask_read(Preset *preset, const Layer *layer, const char *key, const Mask **mask,
                            Error *error) {
    cJSON *node = json_member(layer->node, key);
    if (!node) {
        return true;
    }
    char *path = text_new("%s.%s", layer->path, key);
    char *owner = text_new("%s.%s", layer->id, key);
    const MaskReading reading = {preset, .idle = !layer->counts,
                                 .unreached = layer->index >= preset->reached, .error = error};
    *mask = whole_read(reading, node, path, owner);
    const Layer *named = *mask ? (*mask)->last_layer : NULL;
    const bool fine = *mask && (!named || named->end <= layer - preset->layers ||
                                FAIL_AT(&preset->draft.json, node, path, error,
                                        "names the layer \"%s\", which is not finished when \"%s\" "
                                        "begins; a mask sees only earlier layers",
                                        named->id, layer->id));
    free(owner);
    free(path);
    return fine;
}

bool masks_read(Preset *preset, Error *error) {
    bool fine = names_read(preset, error);
    for (Layer *layer = preset->layers; layer < preset->layers + preset->layer_count; layer++) {
        fine = fine && layer_mask_read(preset, layer, "mask", &layer->where, error);
        for (Control control = 0; control < CONTROL_COUNT; control++) {
            fine = fine && layer_mask_read(preset, layer, CONTROL_PARAMS[control].name,
                                           &layer->controls[control], error);
        }
    }
    return fine;
}

void masks_free(Preset *preset) {
    while (preset->masks) {
        Mask *mask = preset->masks;
        preset->masks = mask->next;
        raster_free(&mask->picture);
        free(mask->params);
        free(mask->parts);
        free(mask);
    }
    free(preset->named_masks);
}
