/* Packs models into a few arrays on the device, and makes the levels of their textures. */
#include "render/raster/stock.h"

#include "base/memory.h"
#include "draw/color.h"

#include <stdlib.h>

enum { SRGB_LEVELS = 256 };

/* A coating, with the texels that it came from and their mean. */
typedef struct StockEntry {
    StockCoating coating;
    const uint8_t *source;
    const struct StockEntry *original; /* an earlier one with the same texels, or NULL */
    Vec3 mean;
} StockEntry;

typedef struct {
    Device *device;
    StockVertex *vertices;
    StockTriangle *triangles;
    uint32_t *texels;
    size_t vertex_count, triangle_count, texel_count; /* so far */
    StockEntry *entries;
    int entry_count;
    float linear[SRGB_LEVELS];
} StockPacking;

static size_t pyramid_texels(int width, int height) {
    size_t count = 1;
    for (; width + height > 2; width = texture_halved(width), height = texture_halved(height)) {
        count += (size_t)width * (size_t)height;
    }
    return count;
}

static void entry_add(StockPacking *packing, const Coating *coating) {
    StockEntry *entry = &packing->entries[packing->entry_count++];
    *entry = (StockEntry){
        .coating = {.color = coating->color, .glow = coating->glow, .gloss = coating->gloss},
        .source = coating->texels,
        .mean = vec3_all(1)};
    if (!coating->texels) {
        return;
    }
    entry->coating.width = coating->width;
    entry->coating.height = coating->height;
    const StockEntry *first = packing->entries;
    while (first->source != entry->source) {
        first++;
    }
    if (first == entry) {
        entry->coating.first_texel = packing->texel_count;
        packing->texel_count += pyramid_texels(coating->width, coating->height);
    } else {
        entry->original = first;
        entry->coating.first_texel = first->coating.first_texel;
    }
}

static uint32_t byte_of(float share) {
    return (uint32_t)floor_to_int(saturate(share) * 255 + 0.5f);
}

/* The mean, in linear light, of all that a texel of the next level covers. */
static uint32_t texel_merged(const float *linear, const uint32_t *texels, int width, int height,
                             int x, int y) {
    const int right = x + 1 == texture_halved(width) ? width : 2 * x + 2;
    const int bottom = y + 1 == texture_halved(height) ? height : 2 * y + 2;
    const float weight = 1 / (float)((right - 2 * x) * (bottom - 2 * y));
    Texel sum = {0};
    for (int row = 2 * y; row < bottom; row++) {
        for (int column = 2 * x; column < right; column++) {
            sum = texel_added(sum, texel_decoded(linear, texels[row * width + column]), weight);
        }
    }
    const Vec3 color = color_encode(vec3_scale(sum.color, 1 / maxf(sum.opacity, 1e-6f)));
    return byte_of(color.x) | byte_of(color.y) << 8 | byte_of(color.z) << 16 |
           byte_of(sum.opacity) << 24;
}

static void texture_pack(const StockPacking *packing, StockEntry *entry) {
    int width = entry->coating.width;
    int height = entry->coating.height;
    const size_t count = pyramid_texels(width, height);
    uint32_t *pyramid = memory_new(count, sizeof *pyramid);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        const uint8_t *bytes = entry->source + 4 * i;
        pyramid[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                     (uint32_t)bytes[3] << 24;
        entry->coating.is_cut |= bytes[3] < 255;
    }
    uint32_t *level = pyramid;
    for (; width + height > 2; width = texture_halved(width), height = texture_halved(height)) {
        uint32_t *next = level + width * height;
        const int columns = texture_halved(width);
        for (int i = 0; i < columns * texture_halved(height); i++) {
            next[i] = texel_merged(packing->linear, level, width, height, i % columns, i / columns);
        }
        level = next;
    }
    entry->mean = texel_decoded(packing->linear, *level | 0xff000000u).color;
    device_upload(packing->device, packing->texels + entry->coating.first_texel, pyramid,
                  count * sizeof *pyramid);
    free(pyramid);
}

static void coatings_pack(const StockPacking *packing, StockCoating *coatings) {
    for (int n = 0; n < packing->entry_count && device_is_live(packing->device); n++) {
        StockEntry *entry = &packing->entries[n];
        if (entry->original) {
            entry->mean = entry->original->mean;
            entry->coating.is_cut = entry->original->coating.is_cut;
        } else if (entry->source) {
            texture_pack(packing, entry);
        }
        device_upload(packing->device, coatings + n, &entry->coating, sizeof *coatings);
    }
}

static StockLevel level_pack(StockPacking *packing, const MaquetteLevel *level, int first_coating) {
    const Mesh *mesh = &level->mesh;
    StockVertex *vertices = memory_new(mesh->vertex_count + 1, sizeof *vertices);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vertices[i] = (StockVertex){.at = mesh->positions[i],
                                    .normal = mesh->normals ? mesh->normals[i] : vec3_all(0),
                                    .color = mesh->colors ? mesh->colors[i] : vec3_all(1),
                                    .u = mesh->uvs ? mesh->uvs[i].u : 0,
                                    .v = mesh->uvs ? mesh->uvs[i].v : 0};
    }
    StockTriangle *triangles = memory_new(mesh->triangle_count + 1, sizeof *triangles);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        for (int k = 0; k < 3; k++) {
            triangles[i].corners[k] =
                mesh->triangles[i].corners[k] + (uint32_t)packing->vertex_count;
        }
        triangles[i].coating = (uint32_t)first_coating + level->coatings[i];
    }
    device_upload(packing->device, packing->vertices + packing->vertex_count, vertices,
                  mesh->vertex_count * sizeof *vertices);
    device_upload(packing->device, packing->triangles + packing->triangle_count, triangles,
                  mesh->triangle_count * sizeof *triangles);
    free(vertices);
    free(triangles);
    const StockLevel packed = {.first_triangle = (int)packing->triangle_count,
                               .triangle_count = (int)mesh->triangle_count,
                               .error = level->error};
    packing->vertex_count += mesh->vertex_count;
    packing->triangle_count += mesh->triangle_count;
    return packed;
}

static Vec3 mean_color(const MaquetteLevel *level, const StockEntry *entries) {
    const Mesh *mesh = &level->mesh;
    Vec3d sum = {0};
    double total = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        const Vec3d first = vec3_widened(mesh->positions[corners[0]]);
        const double area =
            vec3d_length(vec3d_cross(vec3d_sub(vec3_widened(mesh->positions[corners[1]]), first),
                                     vec3d_sub(vec3_widened(mesh->positions[corners[2]]), first)));
        const StockEntry *entry = &entries[level->coatings[i]];
        const Vec3 color = vec3_mul(vec3_mul(entry->coating.color, entry->mean),
                                    mesh->colors ? mesh->colors[corners[0]] : vec3_all(1));
        sum = vec3d_step(sum, vec3_widened(color), area);
        total += area;
    }
    return vec3d_narrowed(vec3d_scale(sum, 1 / maxd(total, 1e-300)));
}

static StockModel model_pack(StockPacking *packing, const Maquette *maquette, int first_coating) {
    StockModel model = {0};
    if (!maquette->level_count || !maquette->levels[0].mesh.triangle_count) {
        return model;
    }
    for (; model.level_count < maquette->level_count; model.level_count++) {
        model.levels[model.level_count] =
            level_pack(packing, &maquette->levels[model.level_count], first_coating);
    }
    const MeshBounds bounds = mesh_bounds(&maquette->levels[0].mesh);
    model.half = vec3d_scale(vec3d_sub(vec3_widened(bounds.high), vec3_widened(bounds.low)), 0.5);
    model.middle = vec3d_add(vec3_widened(bounds.low), model.half);
    model.color = mean_color(&maquette->levels[0], packing->entries + first_coating);
    return model;
}

Stock *stock_begin(Device *device, const Maquette *const *maquettes, int count) {
    size_t vertices = 1;
    size_t triangles = 1;
    size_t coatings = 1;
    for (int n = 0; n < count; n++) {
        for (int k = 0; k < maquettes[n]->level_count; k++) {
            vertices += maquettes[n]->levels[k].mesh.vertex_count;
            triangles += maquettes[n]->levels[k].mesh.triangle_count;
        }
        coatings += (size_t)maquettes[n]->coating_count;
    }
    StockPacking packing = {.device = device, .entries = memory_new(coatings, sizeof(StockEntry))};
    for (int n = 0; n < count; n++) {
        for (int k = 0; k < maquettes[n]->coating_count; k++) {
            entry_add(&packing, &maquettes[n]->coatings[k]);
        }
    }
    for (int k = 0; k < SRGB_LEVELS; k++) {
        packing.linear[k] = linear_of_srgb((float)k / 255);
    }
    packing.vertices = DEVICE_NEW(device, StockVertex, vertices);
    packing.triangles = DEVICE_NEW(device, StockTriangle, triangles);
    packing.texels = DEVICE_NEW(device, uint32_t, packing.texel_count + 1);
    StockCoating *packed = DEVICE_NEW(device, StockCoating, coatings);
    float *linear = DEVICE_NEW(device, float, SRGB_LEVELS);
    device_upload(device, linear, packing.linear, sizeof packing.linear);
    coatings_pack(&packing, packed);

    Stock *stock = memory_new(1, sizeof *stock);
    *stock = (Stock){.view = {packing.vertices, packing.triangles, packed, packing.texels, linear},
                     .models = memory_new((size_t)count + 1, sizeof(StockModel))};
    for (int n = 0, first_coating = 0; n < count; first_coating += maquettes[n++]->coating_count) {
        stock->models[n] = model_pack(&packing, maquettes[n], first_coating);
    }
    free(packing.entries);
    return stock;
}

void stock_end(Stock *stock) {
    if (stock) {
        free(stock->models);
        free(stock);
    }
}
