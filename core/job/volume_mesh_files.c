/* Names, describes and writes them. A file tells of the solid, and not of how it was come by. */
#include "job/volume_mesh_files.h"

#include "base/json_file.h"
#include "base/memory.h"
#include "base/path.h"
#include "job/volume_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = 48 };

/* Takes `path` over, and puts the text for each CHUNK_FIELD. */
static char *chunk_fill(char *path, const char *text) {
    for (const char *field; (field = strstr(path, CHUNK_FIELD));) {
        char *filled =
            text_new("%.*s%s%s", (int)(field - path), path, text, field + strlen(CHUNK_FIELD));
        free(path);
        path = filled;
    }
    return path;
}

static char *path_new(const MeshStage *stage, const char *chunk) {
    char *first =
        chunk_fill(path_fill(stage->request->path, EDIT_FIELD, (unsigned)stage->edit_count), chunk);
    char *path = mesh_level_path(first, stage->level);
    free(first);
    return path;
}

char *mesh_stage_path(const MeshStage *stage) {
    char *path = path_new(stage, "index");
    if (!strstr(stage->request->path, CHUNK_FIELD)) {
        return path;
    }
    char *index = text_new("%.*s.json", (int)(path_extension(path) - path), path);
    free(path);
    return index;
}

static void chunk_name(Chunk chunk, char name[NAME_SIZE]) {
    snprintf(name, NAME_SIZE, "%d_%d_%d_%d", chunk.level, chunk.x, chunk.y, chunk.z);
}

static void triple_put(cJSON *object, const char *key, Vec3 triple) {
    json_put(object, key, cJSON_CreateFloatArray((float[]){triple.x, triple.y, triple.z}, 3));
}

static cJSON *facts_new(const MeshStage *stage, const char *path) {
    const World *world = stage->job->world;
    const Trellis *trellis = &stage->cubes->style.trellis;
    cJSON *facts = cJSON_CreateObject();
    cJSON_AddNumberToObject(facts, "level", stage->level);
    cJSON_AddNumberToObject(facts, "edits", stage->edit_count);
    cJSON_AddNumberToObject(facts, "detail", trellis->side);
    cJSON_AddNumberToObject(facts, "cell_m", (double)trellis->cell_m);
    triple_put(facts, "corner_m", trellis_place_m(trellis, vec3_all(0)));
    if (world->asked.has_near) {
        json_put(facts, "near_m", cJSON_CreateDoubleArray(world->asked.near_m, 3));
    }
    cJSON_AddBoolToObject(facts, "blocky", stage->cubes->style.is_blocky);
    mesh_facts_finish(facts, stage->job, (Sea){0}, path);
    return facts;
}

/* Welds the patches into the file, whose facts it takes over. */
static bool patches_save(const MeshStage *stage, const ChunkPatch *patches, int count,
                         const char *stem, const char *path, cJSON *facts, Error *error) {
    const MeshRequest *request = stage->request;
    const CubesStyle *style = &stage->cubes->style;
    Mesh mesh;
    char *name =
        request->levels > 1 ? text_new("%s_LOD%d", stem, stage->level) : text_new("%s", stem);
    char *summary = text_new("a volume, in cells from %.6g m", (double)style->trellis.cell_m);
    const MeshFile file = {.path = path,
                           .format = request->format,
                           .mesh = &mesh,
                           .name = name,
                           .summary = summary,
                           .facts = facts};
    const bool saved = patches_weld(patches, count, style->trim, &mesh, error) &&
                       job_save_mesh(stage->job, &file, error);
    mesh_free(&mesh);
    free(summary);
    free(name);
    cJSON_Delete(facts);
    return saved;
}

/* Lists it among those `written`, as the index would name its file. */
static bool chunk_save(const MeshStage *stage, const ChunkPatch *patch, const char *index_path,
                       cJSON *written, Error *error) {
    const Chunk chunk = patch->chunk;
    char name[NAME_SIZE];
    chunk_name(chunk, name);
    char *path = path_new(stage, name);
    if (!job_check_volume_path(stage->job, path, error)) {
        free(path);
        return false;
    }
    char *relative = path_relative(index_path, path);
    char *stem = text_new("chunk_%s", name);
    cJSON_AddStringToObject(written, name, relative);
    cJSON *facts = cJSON_CreateObject();
    cJSON_AddNumberToObject(facts, "level", stage->level);
    cJSON_AddStringToObject(facts, "chunk", name);
    cJSON_AddNumberToObject(facts, "cell_m",
                            (double)stage->cubes->style.trellis.cell_m * (1 << chunk.level));
    const bool saved = patches_save(stage, patch, 1, stem, path, facts, error);
    free(stem);
    free(relative);
    free(path);
    return saved;
}

static bool chunks_save(const MeshStage *stage, const char *path, cJSON *index, Error *error) {
    const Cubes *cubes = stage->cubes;
    cJSON *written = cJSON_AddObjectToObject(index, "written");
    cJSON *emptied = cJSON_AddArrayToObject(index, "emptied");
    bool fine = true;
    for (int i = 0; i < cubes->patch_count && fine; i++) {
        fine = !cubes->patches[i].is_new ||
               chunk_save(stage, &cubes->patches[i], path, written, error);
    }
    for (int i = 0; i < cubes->emptied_count; i++) {
        char name[NAME_SIZE];
        chunk_name(cubes->emptied[i], name);
        cJSON_AddItemToArray(emptied, cJSON_CreateString(name));
    }
    fine = fine && json_file_write(stage->job->batch, path, index, error);
    cJSON_Delete(index);
    return fine;
}

bool mesh_stage_write(const MeshStage *stage, Error *error) {
    const Cubes *cubes = stage->cubes;
    char *path = mesh_stage_path(stage);
    cJSON *facts = facts_new(stage, path);
    device_step(stage->job->device, REPORT_WRITE_STEP);
    const bool written =
        strstr(stage->request->path, CHUNK_FIELD)
            ? chunks_save(stage, path, facts, error)
            : patches_save(stage, cubes->patches, cubes->patch_count, "volume", path, facts, error);
    free(path);
    return written;
}
