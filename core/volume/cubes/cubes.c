/* Descends the octree to the chunks that may hold new surface, and merges their patches in. */
#include "volume/cubes/cubes.h"

#include "base/memory.h"
#include "math/hash.h"

#include <stdlib.h>
#include <string.h>

/* Past this side, a poll of so many chunks first tells whether the mesh can be had. */
enum { POLLED_SIDE = 512, POLLED_CHUNKS = 512 };
static const double POLL_DOUBT = 1.15;

typedef struct {
    Cubes *cubes;
    Caliper caliper;
    const Piece *edits; /* NULL if every chunk is to be built */
    int edit_count;
} Update;

typedef struct {
    Chunk *chunks;
    size_t count;
} ChunkList;

/* An edit changes the distance where its own is less than that and its smoothing. The samples that
 * count are within an edge of the surface, and those of a normal within half an edge of a vertex.
 */
static bool is_touched(const Update *update, Chunk chunk, int edge_cells) {
    const Trellis *trellis = &update->cubes->style.trellis;
    const Leeway leeway = update->caliper.leeway;
    const float edge_m = trellis->cell_m * (float)(edge_cells << chunk.level);
    const Cuboid reach =
        cuboid_grown(chunk_reach_m(trellis, chunk),
                     maxf(leeway.slope, NORMAL_MOST_EDGES + 0.5f) * edge_m + leeway.slack_m);
    for (int i = 0; i < update->edit_count; i++) {
        const Piece *edit = &update->edits[i];
        if (cuboids_meet(reach, cuboid_grown(edit->bounds, 2 * edit->smooth_m))) {
            return true;
        }
    }
    return !update->edits;
}

static bool leaf_is_touched(const Update *update, Chunk leaf) {
    return is_touched(update, leaf, leaf.coarser ? 2 : 1);
}

static bool list_make_room(ChunkList *list, size_t more, Error *error) {
    Chunk *chunks = reallocarray(list->chunks, list->count + more + 1, sizeof *chunks);
    if (!chunks) {
        return FAIL_RUNNING(error, "out of memory");
    }
    list->chunks = chunks;
    return true;
}

/* Replaces chunks by those of their children that may hold new surface. */
static bool list_descend(const Update *update, ChunkList *list, Error *error) {
    ChunkList below = {0};
    if (!list_make_room(&below, OCTANTS * list->count, error)) {
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        Chunk children[OCTANTS];
        const int count = chunk_children(&update->cubes->style.trellis, list->chunks[i], children);
        for (int k = 0; k < count; k++) {
            below.chunks[below.count] = children[k];
            below.count += is_touched(update, children[k], 2);
        }
    }
    below.count = caliper_sift(&update->caliper, below.chunks, below.count);
    free(list->chunks);
    *list = below;
    return true;
}

/* Moves the chunks that are not split from one list to the other. */
static bool leaves_pick(const Update *update, ChunkList *list, ChunkList *leaves, Error *error) {
    const Trellis *trellis = &update->cubes->style.trellis;
    if (!list_make_room(leaves, list->count, error)) {
        return false;
    }
    size_t split = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (chunk_is_split(trellis, list->chunks[i])) {
            list->chunks[split++] = list->chunks[i];
        } else {
            leaves->chunks[leaves->count] = chunk_joined(trellis, list->chunks[i]);
            leaves->count += leaf_is_touched(update, leaves->chunks[leaves->count]);
        }
    }
    list->count = split;
    return true;
}

/* Keeps one chunk of each of so many equal runs, and returns how many it stands for. */
static double list_thin(ChunkList *list, size_t most) {
    const size_t count = list->count;
    if (count <= most) {
        return 1;
    }
    for (size_t i = 0; i < most; i++) {
        list->chunks[i] = list->chunks[(i * count + hash_mix((uint32_t)i) % count) / most];
    }
    list->count = most;
    return (double)count / (double)most;
}

/* With a `weight` it is a poll, in which each leaf stands for that many. */
static bool leaves_find(const Update *update, ChunkList *leaves, double *weight, Error *error) {
    ChunkList list = {memory_new(1, sizeof(Chunk)), 1};
    list.chunks[0] = octree_root(&update->cubes->style.trellis);
    bool fine = true;
    while (fine && list.count) {
        fine = list_descend(update, &list, error);
        if (weight) {
            *weight *= list_thin(&list, POLLED_CHUNKS);
        }
        fine = fine && leaves_pick(update, &list, leaves, error);
    }
    free(list.chunks);
    return fine;
}

static bool size_refuse(const Cubes *cubes, const char *how, double triangles, Error *error) {
    return FAIL_INPUT(error,
                      "the mesh would have %s %.3g million triangles, and %s holds %.3g million",
                      how, triangles / 1e6, cubes->limiter, (double)cubes->most_triangles / 1e6);
}

/* A focused trellis has few chunks in any case. */
static bool size_poll(const Update *update, Error *error) {
    const Cubes *cubes = update->cubes;
    const Trellis *trellis = &cubes->style.trellis;
    if (cubes->is_built || !cubes->most_triangles || trellis->reach ||
        trellis->side <= POLLED_SIDE) {
        return true;
    }
    ChunkList leaves = {0};
    double weight = 1;
    double triangles = 0;
    const bool found = leaves_find(update, &leaves, &weight, error);
    if (found && leaves.count) {
        ChunkPatch *patches = memory_new(leaves.count, sizeof *patches);
        caliper_march(&update->caliper, leaves.chunks, (int)leaves.count, patches);
        for (size_t i = 0; i < leaves.count; i++) {
            triangles += weight * patches[i].triangle_count;
            patch_free(&patches[i]);
        }
        free(patches);
    }
    free(leaves.chunks);
    return found && (triangles <= POLL_DOUBT * (double)cubes->most_triangles ||
                     size_refuse(cubes, "about", triangles, error));
}

static bool patches_are_alike(const ChunkPatch *a, const ChunkPatch *b, VertexTrim trim) {
    return a->vertex_count == b->vertex_count && a->triangle_count == b->triangle_count &&
           memcmp(a->corners, b->corners, 3 * sizeof *a->corners * (size_t)a->triangle_count) ==
               0 &&
           memcmp(a->vertices, b->vertices,
                  sizeof(Vec3) * (size_t)(trim_vectors(trim) * a->vertex_count)) == 0;
}

static void patch_keep(Cubes *cubes, ChunkPatch patch, bool is_new) {
    patch.is_new = is_new;
    cubes->patches[cubes->patch_count++] = patch;
    cubes->triangle_count += (size_t)patch.triangle_count;
}

/* The patches from before the update that are still to be dealt with. */
typedef struct {
    ChunkPatch *next, *end;
} Former;

/* Deals with those that come before `chunk`, or with all if that is NULL. */
static void former_pass(const Update *update, Former *former, const Chunk *chunk) {
    Cubes *cubes = update->cubes;
    for (; former->next != former->end && (!chunk || chunk_order(&former->next->chunk, chunk) < 0);
         former->next++) {
        if (leaf_is_touched(update, former->next->chunk)) {
            cubes->emptied[cubes->emptied_count++] = former->next->chunk;
            patch_free(former->next);
        } else {
            patch_keep(cubes, *former->next, false);
        }
    }
}

static void patch_merge(const Update *update, Former *former, ChunkPatch patch) {
    if (!patch.triangle_count) {
        return;
    }
    former_pass(update, former, &patch.chunk);
    bool is_new = true;
    if (former->next != former->end && chunk_order(&former->next->chunk, &patch.chunk) == 0) {
        is_new = !patches_are_alike(former->next, &patch, update->cubes->style.trim);
        patch_free(former->next++);
    }
    patch_keep(update->cubes, patch, is_new);
}

static bool is_too_large(const Cubes *cubes) {
    return cubes->most_triangles && cubes->triangle_count > cubes->most_triangles;
}

static bool leaves_build(const Update *update, ChunkList leaves, Error *error) {
    Cubes *cubes = update->cubes;
    ChunkPatch *before = cubes->patches;
    const size_t count_before = (size_t)cubes->patch_count;
    ChunkPatch *after = mesh_array_new(count_before + leaves.count, sizeof *after, error);
    if (!after) {
        return false;
    }
    Former former = {before, before ? before + count_before : NULL};
    cubes->patches = after;
    cubes->patch_count = 0;
    cubes->triangle_count = 0;
    cubes->emptied = memory_new(count_before + 1, sizeof *cubes->emptied);
    ChunkPatch *batch = memory_new(CALIPER_CHUNKS, sizeof *batch);
    for (size_t first = 0; first < leaves.count && !is_too_large(cubes); first += CALIPER_CHUNKS) {
        const int count = mini((int)(leaves.count - first), CALIPER_CHUNKS);
        caliper_march(&update->caliper, leaves.chunks + first, count, batch);
        caliper_place(&update->caliper, batch, count);
        for (int i = 0; i < count; i++) {
            patch_merge(update, &former, batch[i]);
        }
    }
    former_pass(update, &former, NULL);
    free(batch);
    free(before);
    return !is_too_large(cubes) || size_refuse(cubes, "over", (double)cubes->triangle_count, error);
}

bool cubes_update(Cubes *cubes, const Sculptor *sculptor, int piece_count, Error *error) {
    Device *device = sculptor->device;
    const int mark = device_mark(device);
    Update update = {.cubes = cubes};
    if (cubes->is_built && sculptor->pieces) {
        update.edits = sculptor->pieces + mini(cubes->piece_count, piece_count);
        update.edit_count = abs(piece_count - cubes->piece_count);
    }
    free(cubes->emptied);
    cubes->emptied = NULL;
    cubes->emptied_count = 0;
    device_step(device, "march cubes");
    caliper_begin(&update.caliper, sculptor, piece_count, cubes->style);
    if (!cubes->is_built && !device_is_live(device)) {
        caliper_plan(&update.caliper);
    }
    ChunkList leaves = {0};
    bool fine = size_poll(&update, error) && leaves_find(&update, &leaves, NULL, error);
    if (fine) {
        qsort(leaves.chunks, leaves.count, sizeof *leaves.chunks, chunk_order);
        fine = leaves_build(&update, leaves, error);
    }
    cubes->is_built = true;
    cubes->piece_count = piece_count;
    cubes->marched_count = leaves.count;
    free(leaves.chunks);
    caliper_end(&update.caliper);
    device_release(device, mark);
    return fine;
}

bool cubes_weld(const Cubes *cubes, Mesh *mesh, Error *error) {
    return patches_weld(cubes->patches, cubes->patch_count, cubes->style.trim, mesh, error);
}

void cubes_free(Cubes *cubes) {
    for (int i = 0; i < cubes->patch_count; i++) {
        patch_free(&cubes->patches[i]);
    }
    free(cubes->patches);
    free(cubes->emptied);
    *cubes = (Cubes){0};
}
