/* Gathers choices from the tables that read them. */
#include "choices.h"

#include "base/array.h"
#include "base/memory.h"
#include "help.h"
#include "io/codec.h"
#include "io/mesh_codec.h"
#include "job/bench.h"
#include "job/target.h"
#include "render/styles/style.h"
#include "stack/builtin.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void word_add(cJSON *words, const char *word) {
    const cJSON *other;
    cJSON_ArrayForEach (other, words) {
        if (strcmp(other->valuestring, word) == 0) {
            return;
        }
    }
    cJSON_AddItemToArray(words, cJSON_CreateString(word));
}

static void words_add(cJSON *words, const char *const *more) {
    for (; more && *more; more++) {
        word_add(words, *more);
    }
}

static void presets_of_kind_add(cJSON *words, const Kind *kind) {
    for (const Builtin *builtin = BUILTINS; builtin->name; builtin++) {
        cJSON *root = cJSON_Parse(builtin->text);
        if (!kind || kind_of(root) == kind) {
            word_add(words, builtin->name);
        }
        cJSON_Delete(root);
    }
}

static void presets_add(cJSON *words) {
    presets_of_kind_add(words, NULL);
}

static void maps_of_kind_add(cJSON *words, const Kind *kind, const char *prefix) {
    for (const MapType *map = kind->catalog()->maps; map->name; map++) {
        char *word = text_new("%s%s", prefix, map->name);
        word_add(words, word);
        free(word);
    }
}

static void maps_add(cJSON *words) {
    for (KindId id = 0; id < KIND_COUNT; id++) {
        maps_of_kind_add(words, KINDS[id], "");
    }
}

static void layers_add(cJSON *words) {
    const Kind *const eroded[] = {&TERRAIN_KIND, &PLANET_KIND};
    for (int i = 0; i < COUNT_OF(eroded); i++) {
        for (const LayerType *const *type = eroded[i]->catalog()->layers; *type; type++) {
            word_add(words, (*type)->name);
        }
    }
}

static void styles_add(cJSON *words) {
    for (int i = 0; style_at(i); i++) {
        if (!style_at(i)->takes_map) {
            word_add(words, style_at(i)->name);
            continue;
        }
        char *prefix = text_new("%s:", style_at(i)->name);
        maps_of_kind_add(words, &TERRAIN_KIND, prefix);
        maps_of_kind_add(words, &PLANET_KIND, prefix);
        free(prefix);
    }
}

static void meshes_add(cJSON *words) {
    for (int i = 0; mesh_format_at(i); i++) {
        word_add(words, mesh_format_at(i)->extension);
    }
}

static void output_formats_add(cJSON *words) {
    for (int i = 0; format_at(i); i++) {
        if (format_at(i)->encode) {
            word_add(words, format_name(format_at(i)));
        }
    }
    word_add(words, "nrrd");
    meshes_add(words);
}

static void input_formats_add(cJSON *words) {
    for (int i = 0; format_at(i); i++) {
        if (format_at(i)->decode || packing_named(format_name(format_at(i)))) {
            word_add(words, format_name(format_at(i)));
        }
    }
}

static void compressions_add(cJSON *words) {
    for (int i = 0; format_at(i); i++) {
        words_add(words, format_at(i)->compressions);
    }
    word_add(words, "gzip"); /* for nrrd */
}

static void targets_add(cJSON *words) {
    for (int i = 0; bake_target_at(i); i++) {
        word_add(words, bake_target_at(i)->name);
    }
}

static void camera_paths_add(cJSON *words) {
    words_add(words, scene_param("path")->choices);
}

static void devices_add(cJSON *words) {
    words_add(words, (const char *const[]){"auto", "cpu", "cuda", "avx2", "portable", NULL});
}

cJSON *choices_of_presets(const Kind *kind) {
    cJSON *words = cJSON_CreateArray();
    presets_of_kind_add(words, kind);
    return words;
}

cJSON *choices_of_styles(void) {
    cJSON *words = cJSON_CreateArray();
    styles_add(words);
    return words;
}

/* For the flags whose help only names their value. */
static const struct {
    const char *flag;
    void (*add)(cJSON *words);
} SOURCES[] = {{"--format", output_formats_add}, {"--input-format", input_formats_add},
               {"--mesh", meshes_add},           {"--compression", compressions_add},
               {"--target", targets_add},        {"--maps", maps_add},
               {"--layers", layers_add},         {"--style", styles_add},
               {"--path", camera_paths_add},     {"--device", devices_add},
               {"--twin", devices_add}};

/* Of a value such as "png|exr" or "V|none", the parts that are no placeholders. */
static void spelt_out_add(cJSON *words, const char *value) {
    const bool has_parts = strchr(value, '|') || islower((unsigned char)*value);
    for (const char *part = value; has_parts && *part; part += *part == '|') {
        char *word = text_new("%.*s", (int)strcspn(part, "|"), part);
        if (!isupper((unsigned char)*word)) {
            word_add(words, word);
        }
        part += strlen(word);
        free(word);
    }
}

Choices choices_of_flag(const Flag *flag) {
    Choices choices = {.words = cJSON_CreateArray()};
    const char *value = flag->value;
    spelt_out_add(choices.words, value);
    for (int i = 0; i < COUNT_OF(SOURCES) && !choices.words->child; i++) {
        if (strcmp(SOURCES[i].flag, flag->name) == 0) {
            SOURCES[i].add(choices.words);
            choices.is_list = strchr(value, ',');
        }
    }
    const bool is_preset = strcmp(value, "PRESET") == 0;
    if (is_preset) {
        presets_add(choices.words);
    }
    if (is_preset || strcmp(value, "PATH") == 0 || strncmp(value, "FILE", strlen("FILE")) == 0) {
        choices.paths = PATHS_FILES;
    } else if (strcmp(value, "DIR") == 0) {
        choices.paths = PATHS_FOLDERS;
    }
    return choices;
}

Choices choices_of_command(const Command *command) {
    if (command == &HELP_COMMAND) {
        return (Choices){.words = help_topics()};
    }
    Choices choices = {.words = cJSON_CreateArray(),
                       .paths = command == &PRESETS_COMMAND ? PATHS_NONE : PATHS_FILES};
    if (command == &PRESETS_COMMAND || command->flags & (FLAGS_WORLD | FLAGS_BENCH)) {
        presets_add(choices.words);
    }
    for (int i = 0; command == &BENCH_COMMAND && bench_part(i); i++) {
        word_add(choices.words, bench_part(i)->name);
    }
    return choices;
}
