/* Single trees, shrubs and tussocks. Each corner of a lattice may hold one, as a dome or a spire.
 * Where they are too small to show they give way to their mean. */
#include "planet/bands/surface/biomes_kernel.h"
#include "planet/bands/surface/charts.h"

#define TREE_M 8.0
#define SHRUB_M 2.6
#define TUFT_M 0.36
#define TUFT_HEIGHT_M 0.05f
#define SHRUB_HEIGHT_M 0.3f
#define JITTER 0.33f
#define SPIRE_WIDTH 0.98f    /* over that of the dome in its place */
#define SPIRE_HEIGHT 1.22f   /* over that of a round crown */
#define SPIRE_IN_DOMES 0.55f /* their means */

typedef struct {
    double spacing_m;
    float least, most; /* radius, in cells; with the jitter it may not pass 1 */
    /* For each share of the places, while they are few. Plants that are in the heights leave no
     * mean dome: it would be a few centimetres, with the steps of the float that is their share. */
    float mean_dome;
    float mean_cover;
    float fray;       /* how far noise moves its outline, in cells */
    int share, light; /* Patches */
} Species;

/* The highest dome at a place, and the highest cone. `luck` is the dome's own number, from -1 to 1.
 */
typedef struct {
    float dome, spire, luck;
} Plant;

INLINE Plant plant_join(Plant best, const Species *species, uint32_t hash, float x, float y,
                        float share) {
    const float east = fmaf(JITTER, bits_signed(hash, 0), x);
    const float north = fmaf(JITTER, bits_signed(hash, 7), y);
    const float grown =
        saturate(3.5f - 3.5f * fmaf(0.5f, bits_signed(hash, 14), 0.5f) / fmaf(1.25f, share, 1e-6f));
    const float radius =
        mix(species->least, species->most, fmaf(0.5f, bits_signed(hash, 20), 0.5f));
    const float away2 = fmaf(east, east, north * north);
    const float dome = fmaf(radius * radius, grown, -away2) * (1 / (species->most * species->most));
    const float spire =
        fmaf(radius, sqrtf(grown), sqrtf(away2) * (-1 / SPIRE_WIDTH)) * (1 / species->most);
    const float lead = saturate(fmaf(dome - best.dome, 8, 0.5f));
    const Plant plant = {maxf(dome, best.dome), maxf(spire, best.spire),
                         mix(best.luck, bits_signed(hash, 25), lead)};
    return plant;
}

/* The plants' height in either form, from 0 to 1. */
typedef struct {
    float domes[PACK], spires[PACK];
} Stature;

KERNEL_FUNCTION void plants_grow(const biomes_plant_args *a, int first, const Chart *charts,
                                 Species species, Stature *stature) {
    const Patches *patches = &a->patches;
    float *shares = patches->of[species.share] + first;
    float *lights = patches->of[species.light] + first;
    double kept[PACK];
    float covers[PACK];
    EACH_IN_PACK (k) {
        kept[k] = shares[k] > 0 ? site_keeps(&a->sites, first + k, 0.75 * species.spacing_m) : 0;
        const float faded = shares[k] * fmaf(-PLANT_OVERLAP, shares[k], 1) * (1 - (float)kept[k]);
        stature->domes[k] = faded * species.mean_dome;
        stature->spires[k] = SPIRE_IN_DOMES * stature->domes[k];
        covers[k] = faded * species.mean_cover;
        lights[k] = 1;
    }
    for (int axis = 0; axis < CHARTS && pack_any(kept); axis++) {
        if (!chart_counts(&charts[axis], species.spacing_m)) {
            continue;
        }
        const Mesh2 mesh = mesh2_new(hash2(a->seed, species.share, axis), species.spacing_m);
        EACH_IN_PACK (k) {
            const float weight =
                (float)(kept[k] * chart_weight(&charts[axis], k, 1 / species.spacing_m));
            const float ragged = patches->of[MOTTLE_LEAF][first + k];
            const Mesh2Cell cell =
                mesh2_cell(&mesh, &charts[axis], k, species.fray * ragged,
                           0.5f * species.fray * patches->of[MOTTLE_TURF][first + k]);
            Plant plant = {0, 0, 0};
            plant = plant_join(plant, &species, cell.a, cell.x, cell.y, shares[k]);
            plant = plant_join(plant, &species, cell.b, cell.x - 1, cell.y, shares[k]);
            plant = plant_join(plant, &species, cell.c, cell.x, cell.y - 1, shares[k]);
            plant = plant_join(plant, &species, cell.d, cell.x - 1, cell.y - 1, shares[k]);
            const float rim =
                minf(0.1f + a->sites.blur_m[first + k] * (float)(1.5 / species.spacing_m), 0.3f);
            const float cover = saturate(plant.dome / rim);
            const float light = fmaf(0.35f, plant.luck, 1) * fmaf(0.8f, plant.dome, 0.7f);
            stature->domes[k] = fmaf(weight, plant.dome, stature->domes[k]);
            stature->spires[k] = fmaf(weight, plant.spire, stature->spires[k]);
            covers[k] = fmaf(weight, cover, covers[k]);
            lights[k] = fmaf(weight, light - 1, lights[k]);
        }
    }
    EACH_IN_PACK (k) {
        shares[k] = minf(covers[k], 1);
    }
}

/* As a share of the canopy's: a cone where it is cold, and else round. */
INLINE float crown_height(const Sites *sites, int i, float dome, float spire) {
    dome = clampf(fmaf(1.08f, dome, -0.08f), 0, 1);
    const float conifer = smoothstep(287, 283, sites->cover[SITE_TEMPERATURE][i]);
    return mix(dome * (2 - dome), SPIRE_HEIGHT * spire, conifer);
}

PACK_KERNEL(biomes_plant, 50) {
    const Sites *sites = &a->sites;
    const Species trees = {TREE_M,     0.42f, 0.66f,       0.355f,
                           TREE_COVER, 0.09f, PATCH_TREES, PATCH_TREE_LIGHT};
    const Species shrubs = {SHRUB_M, 0.15f, 0.42f,        0,
                            0.27f,   0.07f, PATCH_SHRUBS, PATCH_SHRUB_LIGHT};
    const Species tufts = {TUFT_M, 0.25f, 0.62f, 0, 0.61f, 0.3f, PATCH_TUFTS, PATCH_TUFT_LIGHT};
    Chart charts[CHARTS];
    Stature tree;
    Stature shrub;
    Stature tuft;
    charts_of_sites(sites, first, a->radius_m, charts);
    plants_grow(a, first, charts, trees, &tree);
    plants_grow(a, first, charts, shrubs, &shrub);
    plants_grow(a, first, charts, tufts, &tuft);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const Patches *patches = &a->patches;
        const float smooth = maxf(sites->cover[SITE_SAND][i], sites->cover[SITE_ICE][i]);
        const float leafy = minf(sites->cover[SITE_GRASS][i] + sites->cover[SITE_FOREST][i] +
                                     patches->of[PATCH_TUFTS][i] + 2 * patches->of[PATCH_SHRUBS][i],
                                 1.6f);
        const float small_m =
            fmaf(-0.93f, smooth, 1) *
                (patches->of[MOTTLE_BUMPS][i] + patches->of[MOTTLE_BLADES][i] * (0.25f + leafy)) +
            TUFT_HEIGHT_M * tuft.domes[k] + SHRUB_HEIGHT_M * shrub.domes[k];
        sites->shape[SHAPE_HEIGHT][i] += (double)small_m;
        sites->cover[SITE_CANOPY][i] =
            a->canopy_m * crown_height(sites, i, tree.domes[k], tree.spires[k]);
    }
}
