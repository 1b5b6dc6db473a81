/* The recipe holds the hashes of its files' samples. What else those files say is added here. */
#include "job/identity.h"

#include "base/digest.h"
#include "base/version.h"
#include "io/georeference.h"
#include "io/summary.h"

#include <stdlib.h>

static uint64_t place_digest(uint64_t digest, const Georeference *place) {
    digest = digest_bytes(digest, &place->x, sizeof place->x);
    digest = digest_bytes(digest, &place->y, sizeof place->y);
    digest = digest_bytes(digest, place->key_words,
                          sizeof *place->key_words * (size_t)place->key_word_count);
    digest =
        digest_bytes(digest, place->numbers, sizeof *place->numbers * (size_t)place->number_count);
    return digest_text(digest, place->text);
}

static uint64_t file_digest(uint64_t digest, const Raster *file) {
    digest = raster_facts_digest(digest, file);
    return file->georeference ? place_digest(digest, file->georeference) : digest;
}

uint64_t job_identity(const Preset *preset, const char *command, const char *output) {
    char *text = preset_recipe(preset, output);
    cJSON *recipe = cJSON_Parse(text);
    uint64_t digest = digest_text(digest_text(0, SOURCES_HASH), command);
    digest =
        recipe ? digest_json(digest, recipe, (const char *[]){NULL}) : digest_text(digest, text);
    cJSON_Delete(recipe);
    free(text);
    for (int i = 0; i < preset->layer_count; i++) {
        for (int f = 0; f < MAX_LAYER_FILES; f++) {
            digest = file_digest(digest, &preset->layers[i].files[f].raster);
        }
    }
    return digest;
}
