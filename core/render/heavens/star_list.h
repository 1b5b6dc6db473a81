/* The listed stars, on the device: a catalogue's, or procedural ones. */
#pragma once
#include "device/device.h"
#include "render/heavens/heavens_keys.h"
#include "render/heavens/starfield.h"

typedef struct {
    Star *stars;
    int *starts;
    int room; /* for stars */
    /* What it was last filled for. */
    bool is_filled;
    const struct StarCatalog *catalog;
    uint32_t seed;
    Vec3 observer_pc;
    float brightest_lux[STARS_LISTED_TIERS];
    Star leaders[STARS_FEW]; /* the brightest first */
} StarList;

/* Allocates room for the stars of any scene with this one's catalogue and shelf. */
StarList star_list_new(Device *device, const SceneStars *scene);

/* Does nothing if it holds those stars already. */
void star_list_fill(Device *device, StarList *list, const SceneStars *scene);

/* `equator` holds the catalogues' axes, and `step` is a pixel of the film. What is fainter than
 * `unseen_cd_m2` is left out, and what is a little brighter fades in. */
Starfield star_list_field(const StarList *list, const SceneStars *scene, const Axes *equator,
                          float step, float unseen_cd_m2);
