/* The star catalogues of a world. */
#pragma once
#include "render/heavens/heavens_keys.h"
#include "render/heavens/star_shelf.h"
#include "stack/preset.h"

typedef struct {
    StarShelf shelf;
    struct {
        const char *path;
        StarCatalog catalog;
    } files[SHELF_MOST_NAMES]; /* each is read once, however often it is named */
    int count;
} StarFiles;

/* Reads those that the preset's scene and keyframes name, stamps their hashes there, and lends them
 * to `stars`. Unseen ones are only named, so that recipes keep their paths right. Start from zero,
 * and free the files even if this fails. */
bool star_files_load(StarFiles *files, Preset *preset, SceneStars *stars, bool is_unseen,
                     Error *error);
void star_files_free(StarFiles *files);
