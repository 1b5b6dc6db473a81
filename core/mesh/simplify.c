/* Works in rounds. Each makes the cheapest collapses that share no triangle, and then weighs afresh
 * the places round them. A level's error is measured against the level before, and they add up. */
#include "mesh/maquette.h"

#include "base/memory.h"
#include "mesh/stray.h"
#include "mesh/whittling.h"

#include <string.h>

enum { FEWEST_TRIANGLES = 12, LEAST_RATIO = 4, LEAST_SHARED_WORK = 1 << 12 };

/* A round looks at the cheapest one in so many. Costs are ranked by their first bits. */
enum { ROUND_SHARE = 4, RANK_SHIFT = 20, RANK_COUNT = 1 << (31 - RANK_SHIFT) };

/* Of half the model's size: what floats may miss. */
static const float SLACK = 1e-6F;

typedef struct {
    Whittling model;
    double half; /* of the model's longest side */
    Collapse *collapses;
    bool *is_stale;  /* its collapse must be chosen again */
    uint32_t *alive; /* the places that have triangles */
    size_t alive_count;
    float slide2; /* the most since the last level */
} Whittler;

/* Drops the triangles that have a place twice, and finds the rings again. */
static void triangles_sweep(Whittler *whittler) {
    Whittling *model = &whittler->model;
    size_t kept = 0;
    for (size_t i = 0; i < model->triangle_count; i++) {
        const uint32_t *places = model->places + 3 * i;
        if (places[0] != places[1] && places[1] != places[2] && places[2] != places[0]) {
            for (size_t k = 0; k < 3; k++) {
                model->places[3 * kept + k] = places[k];
                model->skins[3 * kept + k] = model->skins[3 * i + k];
                model->normals[3 * kept + k] = model->normals[3 * i + k];
            }
            model->coatings[kept++] = model->coatings[i];
        }
    }
    model->triangle_count = kept;
    corner_rings_free(&model->rings);
    model->rings = corner_rings_find(model->places, 3 * kept, model->place_count);
    whittler->alive_count = 0;
    for (uint32_t i = 0; i < model->place_count; i++) {
        if (model->rings.starts[i + 1] > model->rings.starts[i]) {
            whittler->alive[whittler->alive_count++] = i;
        }
    }
}

static uint32_t *skins_match(const Mesh *mesh) {
    uint32_t *colors = mesh->colors ? vectors_match(mesh->colors, mesh->vertex_count) : NULL;
    MeshKey *keys = memory_new(mesh->vertex_count, sizeof *keys);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const Uv uv = mesh->uvs ? mesh->uvs[i] : (Uv){0, 0};
        keys[i] = (MeshKey){{float_bits(uv.u), float_bits(uv.v), colors ? colors[i] : 0}};
    }
    free(colors);
    return keys_match(keys, mesh->vertex_count);
}

static Whittler whittler_begin(const Maquette *maquette) {
    const Mesh *mesh = &maquette->levels[0].mesh;
    const size_t count = mesh->vertex_count;
    const MeshBounds bounds = mesh_bounds(mesh);
    const Vec3d size = vec3d_sub(vec3_widened(bounds.high), vec3_widened(bounds.low));
    const Vec3d middle = vec3d_step(vec3_widened(bounds.low), size, 0.5);
    Whittler whittler = {
        .model = {.maquette = maquette,
                  .place_count = count,
                  .triangle_count = mesh->triangle_count,
                  .at = memory_new(count, sizeof(Vec3)),
                  .quadrics = memory_new(count, sizeof(Quadric)),
                  .places = corners_look_up(mesh, vectors_match(mesh->positions, count)),
                  .skins = corners_look_up(mesh, skins_match(mesh)),
                  .normals = corners_look_up(mesh, vectors_match(mesh->normals, count)),
                  .coatings = memory_new(mesh->triangle_count, sizeof(uint16_t))},
        .half = maxd(maxd(size.x, size.y), maxd(size.z, 1e-100)) / 2,
        .collapses = memory_new(count, sizeof(Collapse)),
        .is_stale = memory_new(count, sizeof(bool)),
        .alive = memory_new(count, sizeof(uint32_t))};
    for (size_t i = 0; i < count; i++) {
        const Vec3d at = vec3d_sub(vec3_widened(mesh->positions[i]), middle);
        whittler.model.at[i] = vec3d_narrowed(vec3d_scale(at, 1 / whittler.half));
        whittler.is_stale[i] = true;
    }
    memcpy(whittler.model.coatings, maquette->levels[0].coatings,
           mesh->triangle_count * sizeof(uint16_t));
    triangles_sweep(&whittler);
    whittling_weigh(&whittler.model);
    return whittler;
}

static void whittler_end(Whittler *whittler) {
    Whittling *model = &whittler->model;
    corner_rings_free(&model->rings);
    free(model->at);
    free(model->quadrics);
    free(model->places);
    free(model->skins);
    free(model->normals);
    free(model->coatings);
    free(whittler->collapses);
    free(whittler->is_stale);
    free(whittler->alive);
}

/* Its corners are indices into `alive`, the cheapest first. */
static CornerRings collapses_rank(Whittler *whittler) {
    uint32_t *ranks = memory_new(whittler->alive_count, sizeof *ranks);
#pragma omp parallel for schedule(dynamic, 1024) if (whittler->alive_count > LEAST_SHARED_WORK)
    for (size_t i = 0; i < whittler->alive_count; i++) {
        const uint32_t place = whittler->alive[i];
        if (whittler->is_stale[place]) {
            whittler->collapses[place] = collapse_choose(&whittler->model, place);
            whittler->is_stale[place] = false;
        }
        ranks[i] = (float_bits(whittler->collapses[place].cost) >> RANK_SHIFT) % RANK_COUNT;
    }
    const CornerRings ranking = corner_rings_find(ranks, whittler->alive_count, RANK_COUNT);
    free(ranks);
    return ranking;
}

static void round_run(Whittler *whittler, size_t target) {
    Whittling *model = &whittler->model;
    CornerRings ranking = collapses_rank(whittler);
    size_t left = model->triangle_count;
    /* Near the target it looks at fewer, lest dear ones stand in for cheap ones that must wait. */
    const size_t wanted = left - target + whittler->alive_count / 64;
    const size_t share = whittler->alive_count / ROUND_SHARE;
    for (size_t i = 0; i <= (share < wanted ? share : wanted) && left > target; i++) {
        const uint32_t place = whittler->alive[ranking.corners[i]];
        if (whittler->is_stale[place]) {
            continue;
        }
        for (uint32_t k = model->rings.starts[place]; k < model->rings.starts[place + 1]; k++) {
            for (uint32_t steps = 0; steps < 3; steps++) {
                whittler->is_stale[model->places[corner_after(model->rings.corners[k], steps)]] =
                    true;
            }
        }
        whittler->slide2 = maxf(whittler->slide2, whittler->collapses[place].slide);
        left -= collapse_apply(model, place, whittler->collapses[place].onto);
    }
    corner_rings_free(&ranking);
    triangles_sweep(whittler);
}

static MaquetteLevel level_make(const Whittling *model) {
    const Mesh *finest = &model->maquette->levels[0].mesh;
    MeshKey *keys = memory_new(3 * model->triangle_count, sizeof *keys);
    for (size_t i = 0; i < 3 * model->triangle_count; i++) {
        keys[i] = (MeshKey){{model->places[i], model->skins[i], model->normals[i]}};
    }
    MaquetteLevel level = {.coatings = memory_new(model->triangle_count, sizeof(uint16_t))};
    memcpy(level.coatings, model->coatings, model->triangle_count * sizeof(uint16_t));
    Mesh *mesh = &level.mesh;
    uint32_t *sources = mesh_of_corners(keys, model->triangle_count, finest->colors, mesh);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const uint32_t skin = model->skins[sources[i]];
        mesh->positions[i] = finest->positions[model->places[sources[i]]];
        mesh->normals[i] = finest->normals[model->normals[sources[i]]];
        mesh->uvs[i] = finest->uvs ? finest->uvs[skin] : (Uv){0, 0};
        if (finest->colors) {
            mesh->colors[i] = finest->colors[skin];
        }
    }
    free(sources);
    return level;
}

/* A level's surface, to measure against. The caller frees its boxes. */
static Tree surface_of(const Whittling *model) {
    const int count = (int)model->triangle_count;
    Face *faces = memory_new(model->triangle_count, sizeof *faces);
    for (int i = 0; i < count; i++) {
        const uint32_t *places = model->places + 3 * i;
        faces[i] = (Face){model->at[places[0]], model->at[places[1]], model->at[places[2]]};
    }
    float *words = memory_new(tree_words(count), sizeof *words);
    tree_build(faces, count, words, NULL);
    free(faces);
    return tree_in(words, count, tree_depth(count));
}

/* The least by which each level must be smaller, for the last to have a few triangles. */
static size_t ratio_for(size_t count) {
    for (size_t ratio = LEAST_RATIO;; ratio++) {
        size_t left = count;
        for (int i = 1; i < MAQUETTE_MOST_LEVELS; i++) {
            left /= ratio;
        }
        if (left <= 2 * FEWEST_TRIANGLES) {
            return ratio;
        }
    }
}

static void levels_add(Whittler *whittler, Maquette *maquette) {
    Whittling *model = &whittler->model;
    const size_t ratio = ratio_for(model->triangle_count);
    Tree finer = surface_of(model);
    float strayed = SLACK;
    while (maquette->level_count < MAQUETTE_MOST_LEVELS &&
           model->triangle_count > 2 * FEWEST_TRIANGLES) {
        const size_t share = model->triangle_count / ratio;
        const size_t target = share > FEWEST_TRIANGLES ? share : FEWEST_TRIANGLES;
        whittler->slide2 = SLACK * SLACK;
        while (model->triangle_count > target) {
            round_run(whittler, target);
        }
        if (model->triangle_count == 0) {
            break;
        }
        const Tree coarser = surface_of(model);
        strayed += sqrtf(stray_measure2(&finer, &coarser, whittler->slide2));
        free((void *)finer.boxes);
        finer = coarser;
        MaquetteLevel *level = &maquette->levels[maquette->level_count++];
        *level = level_make(model);
        level->error = (float)((double)strayed * whittler->half);
    }
    free((void *)finer.boxes);
}

void maquette_simplify(Maquette *maquette) {
    if (maquette->levels[0].mesh.triangle_count > 2 * FEWEST_TRIANGLES) {
        Whittler whittler = whittler_begin(maquette);
        if (whittler.model.triangle_count > 0) {
            levels_add(&whittler, maquette);
        }
        whittler_end(&whittler);
    }
}
