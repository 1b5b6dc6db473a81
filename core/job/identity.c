/* The recipe holds the hashes of its files' samples. What else those files say is added here. */
#include "job/identity.h"

#include "base/digest.h"
#include "base/path.h"
#include "base/version.h"
#include "stack/file_facts.h"

#include <stdlib.h>
#include <string.h>

uint64_t job_identity(const Preset *preset, const char *command, const char *output) {
    /* Fields say which tile is in which file, and the extension picks the format. */
    const char *fields = strchr(output, '{');
    char *text = preset_recipe(preset, output);
    cJSON *recipe = cJSON_Parse(text);
    uint64_t digest = digest_text(digest_text(0, SOURCES_HASH), command);
    digest = digest_text(digest, fields ? fields : path_extension(output));
    digest =
        recipe ? digest_json(digest, recipe, (const char *[]){NULL}) : digest_text(digest, text);
    cJSON_Delete(recipe);
    free(text);
    return digest_join(digest, file_facts_within(preset, preset->draft.root));
}
