/* The statements vt, vn, s, usemtl and mtllib. */
#include "io/obj_attire.h"

#include "base/array.h"
#include "base/memory.h"
#include "mesh/polygon.h"

#include <string.h>
#include <strings.h>

/* Exporters print these for the normal of a face without area. */
static bool is_undefined(const char *word) {
    static const char *const SPELLINGS[] = {"nan", "inf", "1.#", "1,#"};
    word += *word == '-' || *word == '+';
    for (int i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if ((*word | ' ') == *SPELLINGS[i] && strncasecmp(word, SPELLINGS[i], 3) == 0) {
            return true;
        }
    }
    return false;
}

/* One that is undefined is zero. */
static bool vector_read(Wavefront *text, int least, const char *needs, Vec3 *vector) {
    double numbers[4] = {0};
    int count = 0;
    for (; wavefront_find_word(text); count += count < 3) {
        if (is_undefined(text->at)) {
            text->at += strcspn(text->at, "\r\n");
            *vector = vec3_all(0);
            return true;
        }
        if (!wavefront_number(text, &numbers[count])) {
            return false;
        }
    }
    *vector = wavefront_vector(numbers);
    return count >= least || FAIL_INPUT(text->error, "%s, and this has %d number%s", needs, count,
                                        count == 1 ? "" : "s");
}

static void smoothing_read(ObjAttire *attire, Wavefront *text) {
    if (wavefront_take(text, "off") || !wavefront_find_word(text)) {
        attire->smoothing = OBJ_SMOOTHING_OFF;
        return;
    }
    char *end;
    const uint32_t group = (uint32_t)strtoul(text->at, &end, 10) & INT32_MAX;
    attire->smoothing = end == text->at ? OBJ_SMOOTHING_FIRST : OBJ_SMOOTHING_OFF + group;
    text->at += strcspn(text->at, "\r\n");
}

static bool material_read(ObjAttire *attire, Wavefront *text) {
    char *name = wavefront_name(text);
    char **names = attire->materials.items;
    for (size_t i = 0; i < attire->materials.count; i++) {
        if (strcmp(names[i], name) == 0) {
            attire->material = (uint32_t)i + 1;
            free(name);
            return true;
        }
    }
    LIST_ADD(&attire->materials, char *) = name;
    attire->material = (uint32_t)attire->materials.count;
    return attire->material <= OBJ_MOST_MATERIALS ||
           FAIL_INPUT(text->error, "passes the limit of %d materials; join those that are alike",
                      OBJ_MOST_MATERIALS);
}

bool obj_attire_read(ObjAttire *attire, Wavefront *text) {
    if (wavefront_take(text, "vt")) {
        Vec3 uv = {0};
        const bool is_read = vector_read(text, 1, "a place on a texture needs u and v", &uv);
        LIST_ADD(&attire->uvs, Uv) = (Uv){uv.x, uv.y};
        return is_read;
    }
    if (wavefront_take(text, "vn")) {
        return vector_read(text, 3, "a normal needs x, y and z", &LIST_ADD(&attire->normals, Vec3));
    }
    if (wavefront_take(text, "usemtl")) {
        return material_read(attire, text);
    }
    if (wavefront_take(text, "mtllib")) {
        LIST_ADD(&attire->libraries, char *) = wavefront_name(text);
    } else if (wavefront_take(text, "s")) {
        smoothing_read(attire, text);
    }
    return true;
}

static uint32_t number_settle(int64_t number, size_t count) {
    const int64_t settled = number < 0 ? (int64_t)count + 1 + number : number;
    return (number < 0 && settled < 1) || settled > INT32_MAX ? UINT32_MAX : (uint32_t)settled;
}

ObjTrim obj_attire_trim(const ObjAttire *attire, int64_t uv, int64_t normal) {
    return (ObjTrim){number_settle(uv, attire->uvs.count),
                     number_settle(normal, attire->normals.count)};
}

void obj_attire_add_face(ObjAttire *attire, const ObjTrim trims[3]) {
    LIST_ADD(&attire->faces, ObjFace) =
        (ObjFace){{trims[0], trims[1], trims[2]}, attire->smoothing, attire->material};
}

/* A polygon may pass one vertex twice, so its corners are numbered afresh meanwhile. */
void obj_attire_untangle(ObjAttire *attire, Mesh *mesh, size_t first, size_t count) {
    Triangle *fan = mesh->triangles + first;
    ObjFace *faces = (ObjFace *)attire->faces.items + first;
    Vec3 *places = memory_new(count + 2, sizeof *places);
    struct {
        uint32_t vertex;
        ObjTrim trim;
    } *corners = memory_new(count + 2, sizeof *corners);
    for (uint32_t i = 0; i < count; i++) {
        const Triangle renumbered = {{0, i + 1, i + 2}};
        for (int k = 0; k < 3; k++) {
            const uint32_t corner = renumbered.corners[k];
            places[corner] = mesh->positions[fan[i].corners[k]];
            corners[corner].vertex = fan[i].corners[k];
            corners[corner].trim = faces[i].trims[k];
        }
        fan[i] = renumbered;
    }
    polygon_untangle(places, fan, count);
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k < 3; k++) {
            faces[i].trims[k] = corners[fan[i].corners[k]].trim;
            fan[i].corners[k] = corners[fan[i].corners[k]].vertex;
        }
    }
    free(places);
    free(corners);
}

static void names_free(List *names) {
    for (size_t i = 0; i < names->count; i++) {
        free(((char **)names->items)[i]);
    }
    free(names->items);
}

void obj_attire_free(ObjAttire *attire) {
    free(attire->uvs.items);
    free(attire->normals.items);
    free(attire->faces.items);
    names_free(&attire->libraries);
    names_free(&attire->materials);
    *attire = (ObjAttire){0};
}
