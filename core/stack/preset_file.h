/* The files that a preset reads. */
#pragma once
#include "stack/preset.h"

struct NamedFile {
    const cJSON *name; /* NULL if the preset does not name it itself */
    char *path;
    uint64_t facts; /* as file_facts.h describes */
    NamedFile *next;
};

/* Counts one that it does not name among its inputs, which no output may replace. */
void preset_file_add(Preset *preset, const char *path);
