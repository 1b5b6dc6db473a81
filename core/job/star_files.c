/* Finds, reads and checks the catalogues that a scene names. */
#include "job/star_files.h"

#include "base/digest.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    StarFiles *files;
    Preset *preset;
    bool is_unseen;
    int names;
    Error *error;
} Loading;

/* NULL if it cannot be read. */
static const StarCatalog *catalog_fetch(StarFiles *files, const char *path, Error *error) {
    for (int i = 0; i < files->count; i++) {
        if (strcmp(files->files[i].path, path) == 0) {
            return &files->files[i].catalog;
        }
    }
    files->files[files->count].path = path;
    StarCatalog *catalog = &files->files[files->count++].catalog;
    return stars_read(path, catalog, error) ? catalog : NULL;
}

/* `section` is the `stars` of the scene or of a keyframe, and may be missing. */
static bool section_load(Loading *loading, cJSON *section, const char *place) {
    const Draft *draft = &loading->preset->draft;
    const cJSON *name = json_member(section, "catalog");
    if (!name || !*name->valuestring) {
        return true;
    }
    if (++loading->names > SHELF_MOST_NAMES) {
        return FAIL_AT(&draft->json, name, place, loading->error,
                       "a scene may name a catalogue %d times; give it only where it changes",
                       SHELF_MOST_NAMES);
    }
    const char *path = preset_file_path(loading->preset, name);
    if (loading->is_unseen) {
        return true;
    }
    const bool is_inherited =
        draft->input_path && strcmp(json_source(&draft->json, name), draft->input_path) == 0;
    if (is_inherited && !file_exists(path)) {
        /* Heights that were moved away from their catalogue are still worth drawing. */
        notice("%s: the stars are procedural, since %s is missing",
               file_input_name(draft->input_path), path);
        return true;
    }
    const StarCatalog *catalog = catalog_fetch(loading->files, path, loading->error);
    if (!catalog) {
        json_locate(&draft->json, name, place, loading->error);
        return false;
    }
    char hash[HASH_TEXT_SIZE];
    preset_file_stamp(section, "catalog_hash", path, digest_print(hash, catalog->digest));
    StarShelf *shelf = &loading->files->shelf;
    shelf->entries[shelf->count].name = name->valuestring;
    shelf->entries[shelf->count++].catalog = catalog;
    return true;
}

/* A catalogue that has gone missing is not held against the observer. */
static bool lets_observer_move(const StarShelf *shelf, const char *name) {
    const StarCatalog *catalog = star_shelf_find(shelf, name);
    return catalog ? catalog->has_distances : name && *name;
}

/* One of the skies that are shown must have distances. */
static bool observer_check(const Draft *draft, const SceneStars *stars, Error *error) {
    const cJSON *scene = json_member(draft->root, "scene");
    const cJSON *moved = vec3_length(vec3_from(stars->observer_pc)) > 0
                             ? json_member(json_member(scene, "stars"), "observer_pc")
                             : NULL;
    const char *shown = NULL;
    const cJSON *keyframe;
    cJSON_ArrayForEach (keyframe, json_member(scene, "keyframes")) {
        const cJSON *section = json_member(keyframe, "stars");
        const char *name = json_text(section, "catalog");
        moved = moved ? moved : json_member(section, "observer_pc");
        shown = name && !lets_observer_move(stars->shelf, shown) ? name : shown;
    }
    shown = shown ? shown : stars->catalog;
    return !moved || lets_observer_move(stars->shelf, shown) ||
           FAIL_AT(&draft->json, moved, "scene.stars", error,
                   "\"observer_pc\" needs distances, and %s gives none; name a HYG file as "
                   "\"catalog\", or leave it out",
                   shown && *shown ? shown : "the procedural sky");
}

bool star_files_load(StarFiles *files, Preset *preset, SceneStars *stars, bool is_unseen,
                     Error *error) {
    Loading loading = {.files = files, .preset = preset, .is_unseen = is_unseen, .error = error};
    const cJSON *scene = json_member(preset->draft.root, "scene");
    cJSON *own = json_member(scene, "stars");
    bool fine = section_load(&loading, own, "scene.stars.catalog");
    int index = 0;
    const cJSON *keyframe;
    cJSON_ArrayForEach (keyframe, json_member(scene, "keyframes")) {
        char place[sizeof "scene.keyframes[-2147483648].stars.catalog"];
        snprintf(place, sizeof place, "scene.keyframes[%d].stars.catalog", index++);
        fine = fine && section_load(&loading, json_member(keyframe, "stars"), place);
    }
    stars->catalog_hash = json_text(own, "catalog_hash");
    stars->shelf = &files->shelf;
    stars->loaded = star_shelf_find(stars->shelf, stars->catalog);
    return fine && (is_unseen || observer_check(&preset->draft, stars, error));
}

void star_files_free(StarFiles *files) {
    for (int i = 0; i < files->count; i++) {
        stars_free(&files->files[i].catalog);
    }
}
