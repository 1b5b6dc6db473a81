/* The hash that a recipe gives a file covers only its samples or its triangles. Its facts are a
 * digest of whatever else it says, such as its scale, its place or its sea. The cache, checkpoints
 * and receipts must count both. */
#pragma once
#include "stack/preset.h"

/* For the file that `name` was given to preset_file_path for. */
void file_facts_note(Preset *preset, const cJSON *name, uint64_t facts);

uint64_t file_facts_of_raster(const Raster *raster);

/* Of all that are named within that part of the preset, in nested presets too; 0 if it has none. */
uint64_t file_facts_within(const Preset *preset, const cJSON *node);
