/* Cuts windows into blocks, triangulates those in parallel, and joins them. */
#include "mesh/tin.h"

#include "base/memory.h"
#include "mesh/block.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_BITS = 64 };

typedef struct {
    const TinRequest *request;
    Window window;
    Triangle *triangles; /* NULL until it is done */
    size_t triangle_count;
} TinBlock;

/* Which of WORD_BITS samples are vertices, and how many before them are. */
typedef struct {
    uint64_t bits;
    uint32_t before;
} VertexCensus;

static int blocks_along(int samples) {
    return (samples - 1 + DELAUNAY_MAX_CELLS - 1) / DELAUNAY_MAX_CELLS;
}

static int block_count(Window window) {
    return blocks_along(window.width) * blocks_along(window.height);
}

static int block_start(int samples, int block) {
    return (samples - 1) * block / blocks_along(samples);
}

static Window block_window(Window whole, int block) {
    const int column = block % blocks_along(whole.width);
    const int row = block / blocks_along(whole.width);
    const int x = block_start(whole.width, column);
    const int y = block_start(whole.height, row);
    return (Window){whole.x + x, whole.y + y, block_start(whole.width, column + 1) - x + 1,
                    block_start(whole.height, row + 1) - y + 1};
}

static void block_fill(TinBlock *block, Refiner *refiner, const Heights *heights) {
    const Triangle *triangles =
        block_triangulate(refiner, heights, block->request, block->window, &block->triangle_count);
    Error ignored;
    block->triangles = mesh_array_new(block->triangle_count, sizeof(Triangle), &ignored);
    if (block->triangles) {
        memcpy(block->triangles, triangles, sizeof(Triangle) * block->triangle_count);
    }
}

static bool blocks_fill(TinBlock *blocks, int count, const Heights *heights, size_t most_triangles,
                        Error *error) {
    atomic_size_t total = 0;
#pragma omp parallel if (count > 1)
    {
        Refiner *refiner = refiner_new();
#pragma omp for schedule(dynamic)
        for (int i = 0; i < count; i++) {
            if (refiner && atomic_load(&total) <= most_triangles) {
                block_fill(&blocks[i], refiner, heights);
                atomic_fetch_add(&total, blocks[i].triangle_count);
            }
        }
        free(refiner);
    }
    if (atomic_load(&total) > most_triangles) {
        return FAIL_INPUT(error, "this needs over %zu triangles, which is all that memory holds",
                          most_triangles);
    }
    for (int i = 0; i < count; i++) {
        if (!blocks[i].triangles) {
            return FAIL_RUNNING(error, "out of memory");
        }
    }
    return true;
}

static bool triangles_gather(Mesh *mesh, TinBlock *blocks, int count, Error *error) {
    for (int i = 0; i < count; i++) {
        mesh->triangle_count += blocks[i].triangle_count;
    }
    Triangle *end = mesh->triangles = mesh_array_new(mesh->triangle_count, sizeof *end, error);
    for (int i = 0; i < count && end; i++) {
        end = mempcpy(end, blocks[i].triangles, sizeof *end * blocks[i].triangle_count);
        free(blocks[i].triangles);
        blocks[i].triangles = NULL;
    }
    return end;
}

/* Turns the corners from samples into vertices, and counts those. */
static void corners_number(Mesh *mesh, VertexCensus *census, size_t words) {
    memset(census, 0, sizeof *census * words);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        for (int k = 0; k < 3; k++) {
            const uint32_t sample = mesh->triangles[i].corners[k];
            census[sample / WORD_BITS].bits |= (uint64_t)1 << sample % WORD_BITS;
        }
    }
    for (size_t word = 0; word < words; word++) {
        census[word].before = (uint32_t)mesh->vertex_count;
        mesh->vertex_count += (size_t)__builtin_popcountll(census[word].bits);
    }
#pragma omp parallel for
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        for (int k = 0; k < 3; k++) {
            uint32_t *corner = &mesh->triangles[i].corners[k];
            const VertexCensus word = census[*corner / WORD_BITS];
            const uint64_t earlier = word.bits & (((uint64_t)1 << *corner % WORD_BITS) - 1);
            *corner = word.before + (uint32_t)__builtin_popcountll(earlier);
        }
    }
}

static bool vertices_place(Tin *tin, const Heights *heights, Window window,
                           const VertexCensus *census, size_t words, Error *error) {
    tin->samples = mesh_array_new(tin->mesh.vertex_count, sizeof(uint32_t), error);
    tin->mesh.positions = mesh_array_new(tin->mesh.vertex_count, sizeof(Vec3), error);
    if (!tin->samples || !tin->mesh.positions) {
        return false;
    }
    size_t vertex = 0;
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = census[word].bits; bits; bits &= bits - 1) {
            const int in_window = (int)word * WORD_BITS + __builtin_ctzll(bits);
            const int x = window.x + in_window % window.width;
            const int y = window.y + in_window / window.width;
            const int sample = y * heights->grid.width + x;
            tin->samples[vertex] = (uint32_t)sample;
            /* Adding 0 takes the sign off a zero. */
            tin->mesh.positions[vertex++] =
                grid_place(heights->grid, (float)x, (float)y, heights->height_m[sample] + 0);
        }
    }
    return true;
}

static bool blocks_join(Tin *tin, TinBlock *blocks, const Heights *heights, Window window,
                        Error *error) {
    const size_t words = (size_t)window.width * (size_t)window.height / WORD_BITS + 1;
    VertexCensus *census = mesh_array_new(words, sizeof *census, error);
    bool fine = census && triangles_gather(&tin->mesh, blocks, block_count(window), error);
    if (fine) {
        corners_number(&tin->mesh, census, words);
        fine = vertices_place(tin, heights, window, census, words, error);
    }
    free(census);
    return fine;
}

bool tins_build(const Heights *heights, const TinRequest *requests, int count,
                size_t most_triangles, Tin *tins, Error *error) {
    int total = 0;
    for (int i = 0; i < count; i++) {
        total += block_count(requests[i].window);
    }
    TinBlock *blocks = memory_new((size_t)total, sizeof *blocks);
    TinBlock *next = blocks;
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < block_count(requests[i].window); k++) {
            *next++ =
                (TinBlock){.request = &requests[i], .window = block_window(requests[i].window, k)};
        }
    }
    bool fine = blocks_fill(blocks, total, heights, most_triangles, error);
    next = blocks;
    for (int i = 0; i < count && fine; i++) {
        fine = blocks_join(&tins[i], next, heights, requests[i].window, error);
        next += block_count(requests[i].window);
    }
    for (int i = 0; i < total; i++) {
        free(blocks[i].triangles);
    }
    free(blocks);
    return fine;
}

/* Heights near the end of a float's range overflow the gradient, and count as level. */
static Vec3 normal_at(const Heights *heights, int x, int y) {
    const Gradient gradient =
        grid_gradient(heights->grid, heights->height_m, (Cell){.x = x, .y = y});
    const double east = 0 - (double)gradient.x;
    const double north = (double)gradient.y + 0;
    const double length = sqrt(east * east + north * north + 1);
    return isfinite(length)
               ? vec3((float)(east / length), (float)(north / length), (float)(1 / length))
               : vec3(0, 0, 1);
}

static float texel_centre(int at, int count) {
    return ((float)clampi(at, 0, count - 1) + 0.5f) / (float)count;
}

bool tin_add_shading(Tin *tin, const Heights *heights, Window picture, Error *error) {
    Mesh *mesh = &tin->mesh;
    mesh->normals = mesh_array_new(mesh->vertex_count, sizeof(Vec3), error);
    mesh->uvs = mesh_array_new(mesh->vertex_count, sizeof(Uv), error);
    if (!mesh->normals || !mesh->uvs) {
        return false;
    }
#pragma omp parallel for
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const int x = (int)tin->samples[i] % heights->grid.width;
        const int y = (int)tin->samples[i] / heights->grid.width;
        mesh->normals[i] = normal_at(heights, x, y);
        mesh->uvs[i] = (Uv){texel_centre(x - picture.x, picture.width),
                            texel_centre(y - picture.y, picture.height)};
    }
    return true;
}

void tin_free(Tin *tin) {
    mesh_free(&tin->mesh);
    free(tin->samples);
    tin->samples = NULL;
}
