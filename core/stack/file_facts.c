/* Keeps each file's facts with its name, which nested presets share with the outermost. */
#include "stack/file_facts.h"

#include "base/digest.h"
#include "io/georeference.h"
#include "io/summary.h"
#include "stack/preset_file.h"

void file_facts_note(Preset *preset, const cJSON *name, uint64_t facts) {
    for (NamedFile *file = preset->files; file; file = file->next) {
        file->facts = file->name == name ? facts : file->facts;
    }
}

static uint64_t place_digest(const Georeference *place) {
    uint64_t digest = digest_bytes(0, &place->x, sizeof place->x);
    digest = digest_bytes(digest, &place->y, sizeof place->y);
    digest = digest_bytes(digest, place->key_words,
                          sizeof *place->key_words * (size_t)place->key_word_count);
    digest =
        digest_bytes(digest, place->numbers, sizeof *place->numbers * (size_t)place->number_count);
    return digest_text(digest, place->text);
}

uint64_t file_facts_of_raster(const Raster *raster) {
    const uint64_t place = raster->georeference ? place_digest(raster->georeference) : 0;
    return raster_facts_digest(place, raster);
}

/* Keys may come in any order, and the items of a list may not. */
uint64_t file_facts_within(const Preset *preset, const cJSON *node) {
    for (const NamedFile *file = cJSON_IsString(node) ? preset->files : NULL; file;
         file = file->next) {
        if (file->name == node) {
            return file->facts;
        }
    }
    uint64_t sum = 0;
    uint64_t index = 0;
    for (const cJSON *child = node->child; child; child = child->next, index++) {
        const uint64_t facts = file_facts_within(preset, child);
        if (facts) {
            sum +=
                cJSON_IsArray(node) ? digest_join(facts, index) : digest_text(facts, child->string);
        }
    }
    return sum;
}
