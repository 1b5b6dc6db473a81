/* The table of mesh formats, and what surrounds each: names, the sidecar and the hash. */
#include "io/mesh_codec.h"

#include "base/array.h"
#include "base/digest.h"
#include "base/json_file.h"
#include "base/memory.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SIDECAR_FORMAT = 1, RUN_BYTES = 1 << 20 };

static const MeshFormat *const FORMATS[] = {&GLB_FORMAT, &PLY_FORMAT, &OBJ_FORMAT, &STL_FORMAT};

/* Names that a format, or a program that reads it, takes for something else. */
static const char *const RESERVED[] = {
    "x",     "y",     "z",      "nx",       "ny",        "nz",        "s",         "t",
    "u",     "v",     "r",      "g",        "b",         "red",       "green",     "blue",
    "alpha", "color", "normal", "position", "texture_u", "texture_v", "end_header"};

const MeshFormat *mesh_format_at(int index) {
    return index < COUNT_OF(FORMATS) ? FORMATS[index] : NULL;
}

const MeshFormat *mesh_format_find(const char *name, const char *path) {
    const char *dot = name ? NULL : strrchr(path, '.');
    const char *wanted = dot ? dot + 1 : name;
    for (int i = 0; i < COUNT_OF(FORMATS) && wanted; i++) {
        if (strcasecmp(FORMATS[i]->extension, wanted) == 0) {
            return FORMATS[i];
        }
    }
    return NULL;
}

void mesh_formats_append(char *text, size_t size) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        text_append(text, size, "%s%s", i ? ", " : "", FORMATS[i]->extension);
    }
}

const MeshFormat *mesh_format_choose(const char *name, Error *error) {
    const MeshFormat *format = mesh_format_find(name, "");
    if (!format) {
        char known[64] = "";
        mesh_formats_append(known, sizeof known);
        error_set(error, ERROR_INPUT, "unknown mesh format \"%.40s\"; use one of %s", name, known);
    }
    return format;
}

void mesh_records_write(FileOutput *output, MeshRecord *record, const void *source, size_t count,
                        size_t most_bytes) {
    const size_t run = RUN_BYTES / most_bytes + 1;
#pragma omp parallel if (count > run)
    {
        char *bytes = memory_new(run < count ? run : count, most_bytes);
#pragma omp for ordered schedule(dynamic)
        for (size_t first = 0; first < count; first += run) {
            char *end = bytes;
            for (size_t i = first; i < first + run && i < count; i++) {
                end = record(source, i, end);
            }
#pragma omp ordered
            file_output_write(output, bytes, (size_t)(end - bytes));
        }
        free(bytes);
    }
}

void mesh_text_write(FileOutput *output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_new_from(format, arguments);
    va_end(arguments);
    file_output_write(output, text, strlen(text));
    free(text);
}

static bool is_among(const char *name, const char *const *names, int count) {
    for (int i = 0; i < count; i++) {
        if (strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* One that is taken gets a number. */
static char *name_make_plain(const char *given, const char *const *earlier, int count) {
    char *plain = text_new("%s", *given ? given : "_");
    json_fold_word(plain);
    for (char *c = plain; *c; c++) {
        if (!(*c >= 'a' && *c <= 'z') && !(*c >= '0' && *c <= '9')) {
            *c = '_';
        }
    }
    char *name = text_new("%s", plain);
    for (int number = 2;
         is_among(name, RESERVED, COUNT_OF(RESERVED)) || is_among(name, earlier, count); number++) {
        free(name);
        name = text_new("%s_%d", plain, number);
    }
    free(plain);
    return name;
}

static cJSON *description_new(const MeshFile *file, char *const *names, const char *hash) {
    const Mesh *mesh = file->mesh;
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", SIDECAR_FORMAT);
    cJSON_AddStringToObject(root, "file_format", file->format->extension);
    cJSON_AddStringToObject(root, "hash", hash);
    cJSON_AddStringToObject(root, "up_axis", file->format->up_axis);
    cJSON_AddNumberToObject(root, "vertices", (double)mesh->vertex_count);
    cJSON_AddNumberToObject(root, "triangles", (double)mesh->triangle_count);
    cJSON *attributes = cJSON_AddArrayToObject(root, "attributes");
    for (int i = 0; i < mesh->attribute_count && file->format->holds_vertex_data; i++) {
        cJSON_AddItemToArray(attributes, cJSON_CreateString(names[i]));
    }
    const cJSON *fact;
    cJSON_ArrayForEach (fact, file->facts) {
        cJSON_AddItemToObject(root, fact->string, cJSON_Duplicate(fact, true));
    }
    return root;
}

static bool encode(MeshEncoding encoding, Error *error) {
    const MeshFormat *format = encoding.file->format;
    const Mesh *mesh = encoding.mesh;
    const MeshSize size = {mesh->vertex_count, mesh->triangle_count, mesh->attribute_count};
    if (format->check && !format->check(size, error)) {
        error_locate(error, "%s", encoding.file->path);
        return false;
    }
    encoding.output = file_batch_open(encoding.batch, encoding.file->path, error);
    if (!encoding.output) {
        return false;
    }
    if (!format->encode(&encoding, error)) {
        file_output_discard(encoding.output);
        error_locate(error, "%s", encoding.file->path);
        return false;
    }
    return file_output_close(encoding.output, error);
}

static bool description_write(const MeshEncoding *encoding, Error *error) {
    char *path = text_new("%s.json", encoding->file->path);
    const bool written = json_file_write(encoding->batch, path, encoding->description, error);
    free(path);
    return written;
}

bool mesh_write(FileBatch *batch, const MeshFile *file, char hash[HASH_TEXT_SIZE], Error *error) {
    const Mesh *mesh = file->mesh;
    char **names = memory_new((size_t)mesh->attribute_count, sizeof *names);
    for (int i = 0; i < mesh->attribute_count; i++) {
        names[i] = name_make_plain(mesh->attributes[i].name, (const char *const *)names, i);
    }
    digest_print(hash, mesh_digest(mesh));
    cJSON *description = description_new(file, names, hash);
    const MeshEncoding encoding = {
        .file = file, .mesh = mesh, .names = names, .description = description, .batch = batch};
    const bool written = encode(encoding, error) &&
                         (file_is_stream(file->path) || description_write(&encoding, error));
    cJSON_Delete(description);
    for (int i = 0; i < mesh->attribute_count; i++) {
        free(names[i]);
    }
    free(names);
    return written;
}
