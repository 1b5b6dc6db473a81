/* The world with another seed or fewer layers, for one cell of a contact sheet. */
#pragma once
#include "job/sheet_page.h"

typedef struct {
    Preset preset;
    Cutout *cutouts;
    Colors colors;
    Body body;     /* of a planet */
    Design design; /* of a volume, as the next is */
    Script script;
} Version;

/* `until` may be NULL. Free the version even if this fails. */
bool version_load(Version *version, const Preset *original, uint32_t seed, const char *until,
                  Error *error);

void version_free(Version *version);

/* Into that cell, as it would be alone. It leaves device memory allocated. */
bool version_draw(const SheetPage *page, int index, const Version *version, Error *error);

/* A group has no cell, since that of its last layer shows it whole. */
int versions_list_layers(const Preset *preset, const Layer **layers);

/* Refuses an input that cannot be read once for each version. */
bool versions_check_files(const Preset *preset, Error *error);
