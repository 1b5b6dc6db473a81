/* Each material's statements are gathered, and then settled as exporters mean them. Those that a
 * picture has no use for are passed over. */
#include "io/mtl_read.h"

#include "base/array.h"
#include "io/wavefront.h"

#include <string.h>
#include <strings.h>

/* Blender's, when it writes Ns from a roughness r as this × (1 - r)². */
static const float MOST_EXPONENT = 1000;
static const float BRIGHTEST = 1000;

typedef enum { KD, KE, KS, NS, PR, PM, D, TR, MEASURE_COUNT } MtlMeasure;

static const char *const MEASURES[MEASURE_COUNT] = {
    [KD] = "Kd", [KE] = "Ke", [KS] = "Ks", [NS] = "Ns",
    [PR] = "Pr", [PM] = "Pm", [D] = "d",   [TR] = "Tr"};

typedef struct {
    bool is_given[MEASURE_COUNT];
    Vec3 values[MEASURE_COUNT];
    bool has_glow_map;
} MtlMeasures;

/* One number stands for all three. A spectrum is passed over. */
static bool measure_read(Wavefront *text, MtlMeasure measure, MtlMeasures *measures) {
    if (wavefront_take(text, "spectral")) {
        return true;
    }
    wavefront_take(text, measure == D ? "-halo" : "xyz");
    double numbers[WAVEFRONT_MOST_NUMBERS] = {0};
    int count;
    const bool is_color = measure <= KS;
    if (!wavefront_numbers(text, numbers, &count) || count == 0 || (is_color && count == 2)) {
        return FAIL_INPUT(text->error, "%s needs %s, as in \"%s %s\"", MEASURES[measure],
                          is_color ? "red, green and blue" : "a number", MEASURES[measure],
                          is_color ? "0.8 0.5 0.2" : "0.5");
    }
    measures->is_given[measure] = true;
    measures->values[measure] = count < 3 ? vec3_all((float)numbers[0]) : wavefront_vector(numbers);
    return true;
}

/* Moves past a number only if it is a whole word, and not the last: a name may begin with one. */
static bool option_number_take(Wavefront *text, float *value) {
    Error unused;
    Wavefront ahead = *text;
    ahead.error = &unused;
    double number;
    ahead.at += strspn(ahead.at, " \t");
    if (!wavefront_number(&ahead, &number) || (*ahead.at != ' ' && *ahead.at != '\t')) {
        return false;
    }
    text->at = ahead.at;
    *value = (float)number;
    return true;
}

static bool option_take(Wavefront *text, MtlMap *map) {
    static const char *const WITH_A_WORD[] = {"-blendu", "-blendv",    "-cc",   "-clamp",
                                              "-bm",     "-imfchan",   "-type", "-texres",
                                              "-boost",  "-colorspace"};
    text->at += strspn(text->at, " \t");
    if (*text->at != '-') {
        return false;
    }
    for (int i = 0; i < COUNT_OF(WITH_A_WORD); i++) {
        if (wavefront_take(text, WITH_A_WORD[i])) {
            wavefront_find_word(text);
            text->at += strcspn(text->at, " \t\r\n");
            return true;
        }
    }
    Uv unused = {0};
    const bool is_pair = wavefront_take(text, "-mm");
    Uv *uv = is_pair || wavefront_take(text, "-t") ? &unused
             : wavefront_take(text, "-s")          ? &map->scale
             : wavefront_take(text, "-o")          ? &map->offset
                                                   : NULL;
    if (uv && option_number_take(text, &uv->u) && option_number_take(text, &uv->v) && !is_pair) {
        option_number_take(text, &unused.u);
    }
    return uv != NULL;
}

static void map_read(Wavefront *text, MtlMap *map) {
    free(map->name);
    *map = (MtlMap){.scale = {1, 1}};
    while (option_take(text, map)) {
    }
    char *name = wavefront_name(text);
    if (*name && strcmp(name, ".") != 0) {
        map->name = name;
    } else {
        free(name);
    }
}

static float brightest_of(Vec3 color) {
    return maxf(maxf(color.x, color.y), color.z);
}

static Vec3 color_clamped(Vec3 color, float most) {
    return vec3(clampf(color.x, 0, most), clampf(color.y, 0, most), clampf(color.z, 0, most));
}

static float gloss_of(const MtlMeasures *measures) {
    const Vec3 *values = measures->values;
    const float shine = measures->is_given[KS] ? saturate(2 * brightest_of(values[KS])) : 1;
    const float gloss = measures->is_given[PR]
                            ? 1 - saturate(values[PR].x)
                            : shine * sqrtf(saturate(values[NS].x / MOST_EXPONENT));
    return mix(gloss, 1, saturate(values[PM].x) / 2);
}

static void material_settle(MtlMaterial *material, const MtlMeasures *measures) {
    const Vec3 *values = measures->values;
    const float brightest = brightest_of(values[KD]);
    /* Where a picture gives the colour, Maya writes black and Blender nothing. */
    if (material->picture.name && brightest <= 0) {
        material->color = vec3_all(1);
    } else if (measures->is_given[KD]) {
        material->color = color_clamped(vec3_scale(values[KD], brightest >= 2 ? 1.0F / 255 : 1), 1);
    }
    /* Without its map, the whole surface would glow. */
    material->glow = color_clamped(values[KE], measures->has_glow_map ? 0 : BRIGHTEST);
    material->gloss = gloss_of(measures);
    /* Some write Tr as if it were d, so that 1 means solid. */
    material->opacity = measures->is_given[D] ? saturate(values[D].x)
                        : values[TR].x < 1    ? 1 - saturate(values[TR].x)
                                              : 1;
}

static bool statement_read(Wavefront *text, MtlMaterial *material, MtlMeasures *measures) {
    for (MtlMeasure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (wavefront_take(text, MEASURES[measure])) {
            return measure_read(text, measure, measures);
        }
    }
    if (wavefront_take(text, "map_Kd")) {
        map_read(text, &material->picture);
    } else if (wavefront_take(text, "map_d")) {
        map_read(text, &material->mask);
    } else if (wavefront_take(text, "map_Ke")) {
        measures->has_glow_map = true;
    }
    return true;
}

static bool materials_read(Wavefront *text, const char *path, List *materials) {
    MtlMaterial *material = NULL;
    MtlMeasures measures = {0};
    for (; text->at < text->end; wavefront_next_line(text)) {
        if (wavefront_take(text, "newmtl")) {
            material = list_add(materials, sizeof *material);
            *material = (MtlMaterial){.name = wavefront_name(text),
                                      .library = path,
                                      .color = vec3_all(MTL_PLAIN_GREY),
                                      .opacity = 1};
            measures = (MtlMeasures){0};
        } else if (material) {
            if (!statement_read(text, material, &measures)) {
                return false;
            }
            material_settle(material, &measures);
        }
    }
    return true;
}

bool mtl_decode(const char *path, const Bytes *bytes, List *materials, Error *error) {
    size_t size;
    char *decoded = wavefront_decode(bytes->data, bytes->size, &size);
    Wavefront text = {.at = decoded, .end = decoded + size, .line = 1, .error = error};
    const bool is_read = materials_read(&text, path, materials);
    if (!is_read) {
        error_locate(error, "%s:%zu", path, text.line);
    }
    free(decoded);
    return is_read;
}

const MtlMaterial *mtl_find(const List *materials, const char *name) {
    const MtlMaterial *all = materials->items;
    const MtlMaterial *alike = NULL;
    const size_t length = wavefront_uncommented(name);
    for (size_t i = materials->count; i-- > 0;) {
        const char *other = all[i].name;
        if (strcmp(other, name) == 0) {
            return &all[i];
        }
        /* "Material #25" is not "Material #26" with a comment. */
        const bool differ_by_number = name[length] && other[wavefront_uncommented(other)] &&
                                      strspn(strchr(name + length, '#') + 1, "0123456789") > 0;
        if (!alike && wavefront_uncommented(other) == length &&
            strncasecmp(other, name, length) == 0 && !differ_by_number) {
            alike = &all[i];
        }
    }
    return alike;
}

void mtl_free(List *materials) {
    MtlMaterial *all = materials->items;
    for (size_t i = 0; i < materials->count; i++) {
        free(all[i].name);
        free(all[i].picture.name);
        free(all[i].mask.name);
    }
    free(all);
    *materials = (List){0};
}
