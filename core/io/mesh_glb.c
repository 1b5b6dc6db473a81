/* Binary glTF 2.0: Y up, with V down, and the texture and the description inside. */
#include "base/encoding.h"
#include "base/memory.h"
#include "io/mesh_codec.h"

#include <stdlib.h>
#include <string.h>

enum {
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_LINEAR = 9729,
    GL_LINEAR_MIPMAP_LINEAR = 9987,
    GL_CLAMP_TO_EDGE = 33071,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963
};

enum { GLB_MAGIC = 0x46546c67, GLB_VERSION = 2, CHUNK_JSON = 0x4e4f534a, CHUNK_BINARY = 0x4e4942 };

/* Of the file and its two chunks; and the parts that are not attributes. */
enum { HEADER_BYTES = 12 + 8 + 8, ALIGNMENT = 4, MOST_FIXED_PARTS = 6 };

static const double GIB = 1 << 30;

/* One view of the binary chunk. */
typedef struct {
    const void *data;
    size_t bytes;
    bool turns; /* it holds vectors, with Z up */
} Part;

typedef struct {
    cJSON *root, *views, *accessors;
    Part *parts;
    int part_count;
    size_t bytes;
} GlbLayout;

static bool bytes_check(size_t bytes, Error *error) {
    return bytes <= UINT32_MAX ||
           FAIL_INPUT(error, "this needs %.2f GiB and a glb holds 4", (double)bytes / GIB);
}

static bool check(MeshSize size, Error *error) {
    const size_t vertex_bytes =
        3 * sizeof(Vec3) + sizeof(Uv) + sizeof(float) * (size_t)size.attributes;
    return bytes_check(size.vertices * vertex_bytes + size.triangles * sizeof(Triangle), error);
}

static size_t padding_after(size_t bytes) {
    return (ALIGNMENT - bytes % ALIGNMENT) % ALIGNMENT;
}

static cJSON *object_append(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

/* Adds a list of one object, and returns that. */
static cJSON *only_add(cJSON *parent, const char *key) {
    return object_append(cJSON_AddArrayToObject(parent, key));
}

static cJSON *view_add(GlbLayout *layout, Part part) {
    cJSON *view = object_append(layout->views);
    cJSON_AddNumberToObject(view, "buffer", 0);
    cJSON_AddNumberToObject(view, "byteOffset", (double)layout->bytes);
    cJSON_AddNumberToObject(view, "byteLength", (double)part.bytes);
    layout->parts[layout->part_count++] = part;
    layout->bytes += part.bytes + padding_after(part.bytes);
    return view;
}

/* Each accessor has the view of its own number, which `owner` gets under `key`. */
static cJSON *accessor_add(GlbLayout *layout, cJSON *owner, const char *key, Part part,
                           int components, int component_type) {
    static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3"};
    const size_t count = part.bytes / sizeof(float) / (size_t)components;
    cJSON *accessor = object_append(layout->accessors);
    cJSON_AddNumberToObject(owner, key, layout->part_count);
    cJSON_AddNumberToObject(accessor, "bufferView", layout->part_count);
    cJSON_AddNumberToObject(accessor, "componentType", component_type);
    cJSON_AddNumberToObject(accessor, "count", (double)count);
    cJSON_AddStringToObject(accessor, "type", TYPES[components - 1]);
    cJSON_AddNumberToObject(view_add(layout, part), "target",
                            component_type == GL_FLOAT ? GL_ARRAY_BUFFER : GL_ELEMENT_ARRAY_BUFFER);
    return accessor;
}

static void bounds_add(cJSON *accessor, const Mesh *mesh) {
    const MeshBounds bounds = mesh_bounds(mesh);
    const Vec3 low = mesh_turn_y_up(bounds.low);
    const Vec3 high = mesh_turn_y_up(bounds.high);
    json_put(accessor, "min", cJSON_CreateFloatArray((float[]){low.x, low.y, high.z}, 3));
    json_put(accessor, "max", cJSON_CreateFloatArray((float[]){high.x, high.y, low.z}, 3));
}

static void attributes_add(GlbLayout *layout, cJSON *owner, const MeshEncoding *encoding) {
    const Mesh *mesh = encoding->mesh;
    const size_t bytes = sizeof(float) * mesh->vertex_count;
    const Part positions = {mesh->positions, 3 * bytes, true};
    bounds_add(accessor_add(layout, owner, "POSITION", positions, 3, GL_FLOAT), mesh);
    if (mesh->normals) {
        accessor_add(layout, owner, "NORMAL", (Part){mesh->normals, 3 * bytes, true}, 3, GL_FLOAT);
    }
    if (mesh->uvs) {
        accessor_add(layout, owner, "TEXCOORD_0", (Part){mesh->uvs, 2 * bytes, false}, 2, GL_FLOAT);
    }
    if (mesh->colors) {
        /* Viewers multiply a texture by COLOR_0, which would apply the colour twice. */
        accessor_add(layout, owner, encoding->file->texture.size ? "_COLOR" : "COLOR_0",
                     (Part){mesh->colors, 3 * bytes, false}, 3, GL_FLOAT);
    }
    for (int i = 0; i < mesh->attribute_count; i++) {
        char *key = text_new("_%s", encoding->names[i]);
        for (char *c = key; *c; c++) {
            *c = (char)(*c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
        }
        accessor_add(layout, owner, key, (Part){mesh->attributes[i].values, bytes, false}, 1,
                     GL_FLOAT);
        free(key);
    }
}

static void material_add(GlbLayout *layout, const MeshFile *file) {
    cJSON *material = only_add(layout->root, "materials");
    cJSON_AddStringToObject(material, "name", file->name);
    cJSON *surface = cJSON_AddObjectToObject(material, "pbrMetallicRoughness");
    cJSON_AddNumberToObject(surface, "metallicFactor", 0);
    cJSON_AddNumberToObject(surface, "roughnessFactor", 1);
    if (!file->texture.size) {
        return;
    }
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(surface, "baseColorTexture"), "index", 0);
    cJSON *texture = only_add(layout->root, "textures");
    cJSON_AddNumberToObject(texture, "sampler", 0);
    cJSON_AddNumberToObject(texture, "source", 0);
    cJSON *sampler = only_add(layout->root, "samplers");
    cJSON_AddNumberToObject(sampler, "magFilter", GL_LINEAR);
    cJSON_AddNumberToObject(sampler, "minFilter", GL_LINEAR_MIPMAP_LINEAR);
    cJSON_AddNumberToObject(sampler, "wrapS", GL_CLAMP_TO_EDGE);
    cJSON_AddNumberToObject(sampler, "wrapT", GL_CLAMP_TO_EDGE);
    cJSON *image = only_add(layout->root, "images");
    cJSON_AddStringToObject(image, "mimeType", "image/png");
    cJSON_AddNumberToObject(image, "bufferView", layout->part_count);
    view_add(layout, (Part){file->texture.data, file->texture.size, false});
}

static void layout_fill(GlbLayout *layout, const MeshEncoding *encoding) {
    cJSON *root = layout->root;
    cJSON *asset = cJSON_AddObjectToObject(root, "asset");
    cJSON_AddStringToObject(asset, "version", "2.0");
    cJSON_AddStringToObject(asset, "generator", "Tellus");
    json_put(asset, "extras", cJSON_Duplicate(encoding->description, true));
    cJSON_AddNumberToObject(root, "scene", 0);
    json_put(only_add(root, "scenes"), "nodes", cJSON_CreateIntArray((int[]){0}, 1));
    cJSON *node = only_add(root, "nodes");
    cJSON_AddStringToObject(node, "name", encoding->file->name);
    cJSON_AddNumberToObject(node, "mesh", 0);
    cJSON *mesh = only_add(root, "meshes");
    cJSON_AddStringToObject(mesh, "name", encoding->file->name);
    cJSON *primitive = only_add(mesh, "primitives");
    cJSON_AddNumberToObject(primitive, "material", 0);
    layout->accessors = cJSON_AddArrayToObject(root, "accessors");
    layout->views = cJSON_AddArrayToObject(root, "bufferViews");
    attributes_add(layout, cJSON_AddObjectToObject(primitive, "attributes"), encoding);
    const Part corners = {encoding->mesh->triangles,
                          sizeof(Triangle) * encoding->mesh->triangle_count, false};
    accessor_add(layout, primitive, "indices", corners, 1, GL_UNSIGNED_INT);
    material_add(layout, encoding->file);
    cJSON_AddNumberToObject(only_add(root, "buffers"), "byteLength", (double)layout->bytes);
}

static char *turned_record(const void *source, size_t index, char *to) {
    const Vec3 turned = mesh_turn_y_up(((const Vec3 *)source)[index]);
    return mempcpy(to, &turned, sizeof turned);
}

static bool chunks_write(FileOutput *output, const GlbLayout *layout, const char *json,
                         Error *error) {
    const size_t length = strlen(json);
    const size_t json_bytes = length + padding_after(length);
    const size_t total = HEADER_BYTES + json_bytes + layout->bytes;
    if (!bytes_check(total, error)) {
        return false;
    }
    const uint32_t first[] = {GLB_MAGIC, GLB_VERSION, (uint32_t)total, (uint32_t)json_bytes,
                              CHUNK_JSON};
    const uint32_t second[] = {(uint32_t)layout->bytes, CHUNK_BINARY};
    file_output_write(output, first, sizeof first);
    mesh_text_write(output, "%-*s", (int)json_bytes, json);
    file_output_write(output, second, sizeof second);
    for (int i = 0; i < layout->part_count; i++) {
        const Part part = layout->parts[i];
        if (part.turns) {
            mesh_records_write(output, turned_record, part.data, part.bytes / sizeof(Vec3),
                               sizeof(Vec3));
        } else {
            file_output_write(output, part.data, part.bytes);
        }
        file_output_write(output, (char[ALIGNMENT]){0}, padding_after(part.bytes));
    }
    return true;
}

static bool encode(const MeshEncoding *encoding, Error *error) {
    const size_t most_parts = MOST_FIXED_PARTS + (size_t)encoding->mesh->attribute_count;
    GlbLayout layout = {.root = cJSON_CreateObject(),
                        .parts = memory_new(most_parts, sizeof(Part))};
    layout_fill(&layout, encoding);
    char *json = json_print(layout.root);
    /* A recipe names files in whatever encoding they have, and glTF allows only UTF-8. */
    text_mend(json);
    const bool written = chunks_write(encoding->output, &layout, json, error);
    free(json);
    free(layout.parts);
    cJSON_Delete(layout.root);
    return written;
}

const MeshFormat GLB_FORMAT = {.extension = "glb",
                               .up_axis = "y",
                               .holds_vertex_data = true,
                               .holds_texture = true,
                               .check = check,
                               .encode = encode};
