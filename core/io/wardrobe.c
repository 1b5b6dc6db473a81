/* Finds each library and picture, and joins a picture, a mask and an opacity into one texture. */
#include "io/wardrobe.h"

#include "base/memory.h"
#include "base/path.h"
#include "io/companion.h"
#include "io/decal.h"

#include <string.h>
#include <sys/stat.h>

enum { MOST_LIBRARY_BYTES = 1 << 26 };

/* What a texture is made of. The paths are the maquette's, or NULL. */
typedef struct {
    const char *picture, *mask;
    float opacity;
} Layering;

typedef struct {
    const char *obj_path;
    Maquette *maquette;
    List materials;
    Layering *layerings; /* of each coating */
    bool lacks_library;
    Error *error;
} Wardrobe;

/* Takes the path over, and returns the maquette's own copy. NULL stays NULL. */
static const char *path_keep(Maquette *maquette, char *path) {
    char **paths = maquette->paths.items;
    for (size_t i = 0; path && i < maquette->paths.count; i++) {
        if (strcmp(paths[i], path) == 0) {
            free(path);
            return paths[i];
        }
    }
    if (path) {
        LIST_ADD(&maquette->paths, char *) = path;
    }
    return path;
}

/* As it stands, and then without a comment or quotes; beside its owner, and then beside the OBJ. */
static const char *file_find(const Wardrobe *wardrobe, const char *owner, const char *name) {
    const size_t length = wavefront_uncommented(name);
    const size_t quotes = length >= 2 && name[0] == '"' && name[length - 1] == '"';
    char *bare = text_new("%.*s", (int)(length - 2 * quotes), name + quotes);
    char *found = NULL;
    for (int i = 0; i < 4 && !found; i++) {
        found = companion_find(i < 2 ? owner : wardrobe->obj_path, i % 2 ? bare : name);
    }
    free(bare);
    return path_keep(wardrobe->maquette, found);
}

static bool library_read(Wardrobe *wardrobe, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size == 0) {
        return true;
    }
    Bytes bytes;
    const bool is_read = file_read(path, MOST_LIBRARY_BYTES, &bytes, wardrobe->error) &&
                         mtl_decode(path, &bytes, &wardrobe->materials, wardrobe->error);
    bytes_free(&bytes);
    return is_read;
}

/* Blanks part names, but names hold them too. So one ends only at ".mtl" or at its quote. */
static size_t library_name_length(const char *names) {
    const char *end = *names == '"' ? strchr(names + 1, '"') : NULL;
    for (const char *at = names; !end && (at = strcasestr(at, ".mtl")); at++) {
        end = wavefront_is_blank(at[strlen(".mtl")]) ? at + strlen(".mtl") - 1 : NULL;
    }
    return end ? (size_t)(end + 1 - names) : strlen(names);
}

/* A model that has been renamed often has its library renamed with it. */
static const char *namesake_find(const Wardrobe *wardrobe) {
    const char *own = path_name(wardrobe->obj_path);
    char *name = text_new("%.*s.mtl", (int)(path_extension(own) - own), own);
    const char *path = path_keep(wardrobe->maquette, companion_find(wardrobe->obj_path, name));
    free(name);
    return path;
}

static bool libraries_read(Wardrobe *wardrobe, const char *names) {
    bool is_read = true;
    while (is_read && *names && *names != '#') {
        const size_t length = library_name_length(names);
        char *name = text_new("%.*s", (int)length, names);
        const size_t known = wardrobe->maquette->paths.count;
        const char *path = file_find(wardrobe, wardrobe->obj_path, name);
        if (!path) {
            path = namesake_find(wardrobe);
            notice("%s: cannot find %s, so %s%s", wardrobe->obj_path, name,
                   path ? "it takes " : "its materials are plain grey", path ? path : "");
            wardrobe->lacks_library |= !path;
        }
        is_read = !path || wardrobe->maquette->paths.count == known || library_read(wardrobe, path);
        free(name);
        names += length + strspn(names + length, " \t");
    }
    return is_read;
}

static const char *map_find(const Wardrobe *wardrobe, const MtlMaterial *material,
                            const MtlMap *map) {
    const char *path = map->name ? file_find(wardrobe, material->library, map->name) : NULL;
    if (map->name && !path) {
        notice("%s: cannot find %s, so \"%s\" goes without it", material->library, map->name,
               material->name);
    }
    return path;
}

static bool layer_read(const char *path, Decal *decal, Error *error) {
    if (path && !decal_read(path, decal, error)) {
        return false;
    }
    if (path && !decal->texels) {
        notice("%s: is left out, since it is no PNG, JPEG, TGA or TIFF; save it as one", path);
    }
    return true;
}

/* A mask's own alpha counts if it has one, and otherwise its brightness. */
static void mask_apply(const Decal *decal, const Decal *mask) {
    size_t channel = 1;
    for (size_t i = 0; i < (size_t)mask->width * (size_t)mask->height; i++) {
        channel = mask->texels[4 * i + 3] < UINT8_MAX ? 3 : channel;
    }
    uint8_t *texel = decal->texels;
    for (int y = 0; y < decal->height; y++) {
        const int row = (2 * y + 1) * mask->height / (2 * decal->height);
        for (int x = 0; x < decal->width; x++, texel += 4) {
            const int column = (2 * x + 1) * mask->width / (2 * decal->width);
            texel[3] = mask->texels[4 * (size_t)(row * mask->width + column) + channel];
        }
    }
}

static bool texture_make(Layering layering, Coating *coating, Error *error) {
    Decal decal = {0};
    Decal mask = {0};
    bool is_made =
        layer_read(layering.picture, &decal, error) && layer_read(layering.mask, &mask, error);
    if (is_made && !decal.texels && (mask.texels || layering.opacity < 1)) {
        is_made = decal_begin(&decal, maxi(mask.width, 1), maxi(mask.height, 1), error);
    }
    if (is_made && decal.texels && mask.texels) {
        mask_apply(&decal, &mask);
    }
    for (size_t i = 0; decal.texels && i < (size_t)decal.width * (size_t)decal.height; i++) {
        decal.texels[4 * i + 3] =
            (uint8_t)((float)decal.texels[4 * i + 3] * layering.opacity + 0.5F);
    }
    free(mask.texels);
    coating->texels = decal.texels;
    coating->width = decal.width;
    coating->height = decal.height;
    return is_made;
}

static bool coating_make(const Wardrobe *wardrobe, const MtlMaterial *material, int index) {
    Coating *coatings = wardrobe->maquette->coatings;
    Coating *coating = &coatings[index];
    *coating =
        (Coating){.color = material->color, .glow = material->glow, .gloss = material->gloss};
    Layering *layering = &wardrobe->layerings[index];
    layering->picture = map_find(wardrobe, material, &material->picture);
    layering->mask = map_find(wardrobe, material, &material->mask);
    layering->mask = layering->mask == layering->picture ? NULL : layering->mask;
    layering->opacity = material->opacity;
    for (int i = 0; i < index; i++) {
        const Layering *earlier = &wardrobe->layerings[i];
        if (coatings[i].texels && earlier->picture == layering->picture &&
            earlier->mask == layering->mask && earlier->opacity == layering->opacity) {
            coating->texels = coatings[i].texels;
            coating->width = coatings[i].width;
            coating->height = coatings[i].height;
            return true;
        }
    }
    return texture_make(*layering, coating, wardrobe->error);
}

static bool coatings_make(const Wardrobe *wardrobe, const ObjAttire *attire, MtlMap *maps) {
    char *const *names = attire->materials.items;
    const char *unknown = NULL;
    for (int i = 0; i < wardrobe->maquette->coating_count; i++) {
        const MtlMaterial *material = i ? mtl_find(&wardrobe->materials, names[i - 1]) : NULL;
        if (!material) {
            const bool is_colored = wardrobe->maquette->levels[0].mesh.colors;
            wardrobe->maquette->coatings[i].color = vec3_all(is_colored ? 1 : MTL_PLAIN_GREY);
            unknown = unknown || !i || !*names[i - 1] ? unknown : names[i - 1];
            continue;
        }
        if (!coating_make(wardrobe, material, i)) {
            return false;
        }
        maps[i] = material->picture.name ? material->picture : material->mask;
        maps[i].name = NULL;
    }
    if (unknown && !wardrobe->lacks_library) {
        notice("%s: no MTL file that it names has the material \"%s\", which is left plain",
               wardrobe->obj_path, unknown);
    }
    return true;
}

bool wardrobe_read(const char *obj_path, const ObjAttire *attire, Maquette *maquette, MtlMap *maps,
                   Error *error) {
    const size_t count = attire->materials.count + 1;
    maquette->coatings = memory_new(count, sizeof(Coating));
    maquette->coating_count = (int)count;
    Wardrobe wardrobe = {.obj_path = obj_path,
                         .maquette = maquette,
                         .layerings = memory_new(count, sizeof(Layering)),
                         .error = error};
    bool is_read = true;
    for (size_t i = 0; i < attire->libraries.count && is_read; i++) {
        is_read = libraries_read(&wardrobe, ((char **)attire->libraries.items)[i]);
    }
    is_read = is_read && coatings_make(&wardrobe, attire, maps);
    mtl_free(&wardrobe.materials);
    free(wardrobe.layerings);
    return is_read;
}
