/* The solid is sampled on the device, and the cubes are marched on the host. Between them pass only
 * signs, crossings and vertices. */
#include "volume/cubes/caliper.h"

#include "base/memory.h"
#include "volume/cubes/octree.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { QUESTION_BYTES = sizeof(Vec3), ANSWER_BYTES = 3 * sizeof(Vec3) };
_Static_assert(sizeof(CubesCrossing) <= QUESTION_BYTES, "a batch of crossings must fit");
_Static_assert(CALIPER_CHUNKS *CHUNK_WORDS * sizeof(uint32_t) <=
                   CALIPER_ITEMS * (size_t)ANSWER_BYTES,
               "a batch of signs must fit");

/* Keeps triangles from vanishing where a sample lies on the surface. */
static const float LEAST_MARGIN = 1.0f / 256;
static const float ROUNDINGS = 8;
static const float SLOPE_TO_SPARE = 1.02f;

static float trellis_rounding_m(const Trellis *trellis) {
    return FLT_EPSILON * (largest_part(part_sizes(trellis->center_m)) +
                          0.5f * (float)trellis->side * trellis->cell_m);
}

float trellis_margin(const Trellis *trellis) {
    return maxf(LEAST_MARGIN, ROUNDINGS * trellis_rounding_m(trellis) / trellis->cell_m);
}

/* A distance is rounded as the way from its piece's centre is, except that of a bubble's body. */
static Leeway leeway_of(const Sculptor *sculptor, int piece_count, const Trellis *trellis) {
    float furthest_m = 0;
    for (int i = sculptor->design->is_bubble; i < piece_count; i++) {
        furthest_m = maxf(furthest_m, largest_part(part_sizes(sculptor->pieces[i].center_m)));
    }
    const float slope = SLOPE_TO_SPARE * sculptor_on_host(sculptor).steepness;
    return (Leeway){slope,
                    ROUNDINGS * slope * (trellis_rounding_m(trellis) + FLT_EPSILON * furthest_m)};
}

void caliper_begin(Caliper *caliper, const Sculptor *sculptor, int piece_count, CubesStyle style) {
    Device *device = sculptor->device;
    *caliper =
        (Caliper){.device = device,
                  .style = style,
                  .sculpture = sculptor_on_device(sculptor),
                  .leeway = leeway_of(sculptor, piece_count, &style.trellis),
                  .items = maxi(device_batch_items(device, CALIPER_ITEMS), PATCH_MOST_VERTICES),
                  .host_questions = memory_new(CALIPER_ITEMS, QUESTION_BYTES),
                  .host_answers = memory_new(CALIPER_ITEMS, ANSWER_BYTES)};
    caliper->questions = device_alloc(device, (size_t)CALIPER_ITEMS * QUESTION_BYTES);
    caliper->answers = device_alloc(device, (size_t)CALIPER_ITEMS * ANSWER_BYTES);
    caliper->sculpture.count = piece_count;
    cube_cases_fill(caliper->cases);
}

void caliper_end(Caliper *caliper) {
    free(caliper->host_questions);
    free(caliper->host_answers);
}

static int in_packs(size_t items) {
    return (int)((items + PACK_MOST - 1) / PACK_MOST * PACK_MOST);
}

size_t caliper_sift(const Caliper *caliper, Chunk *chunks, size_t count) {
    const Trellis *trellis = &caliper->style.trellis;
    Vec3 *places_m = caliper->host_questions;
    float *distances_m = caliper->host_answers;
    size_t kept = 0;
    for (size_t first = 0; first < count; first += CALIPER_ITEMS) {
        const size_t items = count - first < CALIPER_ITEMS ? count - first : CALIPER_ITEMS;
        for (size_t i = 0; i < items; i++) {
            const Cuboid reach = chunk_reach_m(trellis, chunks[first + i]);
            places_m[i] = vec3_mix(reach.low, reach.high, 0.5f);
        }
        device_upload(caliper->device, caliper->questions, places_m, items * sizeof *places_m);
        RUN_LIST(caliper->device, chunks_sound, in_packs(items), .distances_m = caliper->answers,
                 .places_m = caliper->questions, .count = (int)items,
                 .sculpture = caliper->sculpture);
        device_download(caliper->device, distances_m, caliper->answers,
                        items * sizeof *distances_m);
        for (size_t i = 0; i < items; i++) {
            const Chunk chunk = chunks[first + i];
            const float radius_m =
                vec3_length(vec3_sub(places_m[i], chunk_reach_m(trellis, chunk).low));
            chunks[kept] = chunk;
            kept += !is_clear(caliper->leeway, distances_m[i], radius_m) ||
                    (distances_m[i] < 0 && chunk_is_at_edge(trellis, chunk));
        }
    }
    return device_is_live(caliper->device) ? kept : 0;
}

void caliper_march(const Caliper *caliper, const Chunk *chunks, int count, ChunkPatch *patches) {
    uint32_t(*signs)[CHUNK_WORDS] = caliper->host_answers;
    device_upload(caliper->device, caliper->questions, chunks, (size_t)count * sizeof *chunks);
    RUN_GRID(caliper->device, bricks_sign, CHUNK_WORDS, count, .signs = caliper->answers,
             .chunks = caliper->questions, .trellis = caliper->style.trellis,
             .leeway = caliper->leeway, .sculpture = caliper->sculpture);
    device_download(caliper->device, signs, caliper->answers, (size_t)count * sizeof *signs);
#pragma omp parallel if (count > 16)
    {
        Marcher *marcher = marcher_new(caliper->cases);
#pragma omp for schedule(dynamic, 4)
        for (int i = 0; i < count; i++) {
            patches[i] = patch_march(marcher, chunks[i], signs[i]);
        }
        free(marcher);
    }
}

/* Each patch's vertices begin at its start, and the last start is their number. */
static void batch_place(const Caliper *caliper, ChunkPatch *patches, int count,
                        const size_t *starts) {
    const CubesStyle *style = &caliper->style;
    const size_t vertex_bytes = sizeof(Vec3) * (size_t)trim_vectors(style->trim);
    const size_t items = starts[count];
    CubesCrossing *crossings = caliper->host_questions;
    for (int i = 0; i < count; i++) {
        if (patches[i].vertex_count) {
            memcpy(crossings + starts[i], patches[i].crossings,
                   (starts[i + 1] - starts[i]) * sizeof *crossings);
        }
        free(patches[i].crossings);
        patches[i].crossings = NULL;
    }
    device_upload(caliper->device, caliper->questions, crossings, items * sizeof *crossings);
    RUN_LIST(caliper->device, crossings_place, in_packs(items), .vertices = caliper->answers,
             .crossings = caliper->questions, .count = (int)items, .trellis = style->trellis,
             .margin = trellis_margin(&style->trellis), .is_blocky = style->is_blocky,
             .has_normals = style->trim.normals, .has_colors = style->trim.colors,
             .sculpture = caliper->sculpture);
    device_download(caliper->device, caliper->host_answers, caliper->answers, items * vertex_bytes);
#pragma omp parallel for schedule(dynamic, 8) if (count > 16)
    for (int i = 0; i < count; i++) {
        patches[i].vertices = array_copy((char *)caliper->host_answers + starts[i] * vertex_bytes,
                                         patches[i].vertex_count, vertex_bytes);
    }
}

void caliper_place(const Caliper *caliper, ChunkPatch *patches, int count) {
    size_t starts[CALIPER_CHUNKS + 1] = {0};
    for (int first = 0, taken = 0; first < count; first += taken) {
        for (taken = 0; first + taken < count; taken++) {
            starts[taken + 1] = starts[taken] + (size_t)patches[first + taken].vertex_count;
            if (starts[taken + 1] > (size_t)caliper->items) {
                break;
            }
        }
        batch_place(caliper, patches + first, taken, starts);
    }
}

/* A ball in a fitted grid has about two vertices for each cell of one of the grid's faces, and a
 * focused trellis has a square of ground at each level. */
void caliper_plan(const Caliper *caliper) {
    const Trellis *trellis = &caliper->style.trellis;
    const double whole = 2.0 * trellis->side * trellis->side;
    const double focused = 20.0 * trellis->reach * trellis->reach * octree_root(trellis).level;
    const double vertices = trellis->reach && focused < whole ? focused : whole;
    device_plan_more(caliper->device, vertices * (crossings_place.cost_ns + bricks_sign.cost_ns));
}
