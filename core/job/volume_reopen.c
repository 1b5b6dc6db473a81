/* A recipe is not trusted, but run: on the CPU, which gives the bytes of any device. */
#include "job/volume_reopen.h"

#include "base/array.h"
#include "base/memory.h"
#include "volume/shapes/lump_words.h"
#include "volume/volume.h"

#include <stdlib.h>
#include <string.h>

/* A grid that is laid about a file's matter is so much wider, as a fitted one is. */
static const double ROOM = 1.5;
/* In cells. */
static const double SAME_PLACE = 1e-3;

static bool names_a_stream(const cJSON *node) {
    const char *file = json_text(node, "file");
    bool names = file && file_is_stream(file);
    for (const cJSON *child = node->child; child && !names; child = child->next) {
        names = names_a_stream(child);
    }
    return names;
}

static bool is_near(Vec3d a, Vec3d b, double cell_m) {
    return vec3d_length(vec3d_sub(a, b)) <= SAME_PLACE * cell_m;
}

static bool lies_as(const Nrrd *nrrd, Voxels voxels) {
    const double cell_m = (double)voxels.cell_m;
    const double side_m = cell_m * voxels.side;
    bool is_same = is_near(
        nrrd->origin_m,
        vec3d_step(vec3_widened(voxels.center_m), vec3d(1, 1, 1), (cell_m - side_m) / 2), cell_m);
    for (int k = 0; k < 3; k++) {
        is_same = is_same && nrrd->size[k] == voxels.side &&
                  is_near(vec3d_scale(nrrd->steps_m[k], voxels.side),
                          vec3d_scale(vec3d(k == 0, k == 1, k == 2), side_m), cell_m);
    }
    return is_same;
}

static bool weighs_as(Device *device, const Design *design, const Nrrd *nrrd) {
    Volume volume;
    volume_begin(&volume, device, design, 0);
    volume_weigh(&volume);
    const size_t count = (size_t)nrrd->size[0] * (size_t)nrrd->size[1];
    float *slice = memory_new(count, sizeof *slice);
    bool is_same = device_is_live(device);
    for (size_t first = 0; first < nrrd_cell_count(nrrd) && is_same; first += count) {
        device_download(device, slice, volume.density_kg_m3 + first, count * sizeof *slice);
        for (size_t i = 0; i < count; i++) {
            is_same &= slice[i] == nrrd->samples[first + i];
        }
    }
    free(slice);
    volume_end(&volume);
    return is_same;
}

/* A grid of a later time says so in its content, as in "density at 4 s". */
static bool difference_explain(const Nrrd *nrrd, Error *error) {
    const char *when = nrrd->content ? strstr(nrrd->content, " at ") : NULL;
    return when ? FAIL_INPUT(error,
                             "it was written%.40s, and the recipe gives the volume at time 0, "
                             "before its edits",
                             when)
                : FAIL_INPUT(error, "its densities are not those that the recipe makes, so it or a "
                                    "file that the recipe reads has changed");
}

static bool design_gives(const Design *design, const Nrrd *nrrd, int threads, Error *error) {
    if (!lies_as(nrrd, design->voxels)) {
        return FAIL_INPUT(error, "its cells do not lie where the recipe puts them");
    }
    Device *planner = device_open_planner();
    weighs_as(planner, design, nrrd);
    const bool is_planned = device_finish(planner, error);
    const DeviceOptions options = {
        .choice.kind = DEVICE_CPU, .threads = threads, .plan = device_record(planner).used};
    device_close(planner);
    Device *device = is_planned ? device_open(&options, error) : NULL;
    if (!device) {
        return false;
    }
    const bool is_same = weighs_as(device, design, nrrd);
    const bool is_done = device_finish(device, error);
    device_close(device);
    return is_done && (is_same || difference_explain(nrrd, error));
}

static bool recipe_holds(const Draft *draft, int threads, Error *error) {
    Preset preset = {0};
    Design design = {0};
    const bool was_muted = notice_mute(true);
    const bool holds =
        draft_parse(&preset.draft, draft->input_path, draft->grid.recipe, error) &&
        (!names_a_stream(preset.draft.root) || FAIL_INPUT(error, "its input came from a pipe")) &&
        design_read(&design, &preset, error) && design_gives(&design, &draft->grid, threads, error);
    notice_mute(was_muted);
    design_free(&design);
    preset_free(&preset);
    return holds;
}

/* The file's own grid, if that is one of ours and its matter is clear of the edge. Otherwise a cube
 * about the matter, of the file's finest step, with its walls on the file's as far as they can be.
 */
static void grid_choose(cJSON *root, const Nrrd *nrrd, CellBlock block, double scale) {
    double cell_m = INFINITY;
    bool is_clear = true;
    int longest = 0;
    Vec3d own_m = nrrd->origin_m;
    Vec3d middle_m = nrrd->origin_m;
    Vec3d span_m = {0};
    for (int k = 0; k < 3; k++) {
        const Vec3d step = nrrd->steps_m[k];
        const int count = block.last[k] - block.first[k] + 1;
        const int wall = block.first[k] + count / 2;
        cell_m = mind(cell_m, vec3d_length(step));
        is_clear &= block.first[k] > 0 && block.last[k] < nrrd->size[k] - 1;
        longest = maxi(longest, nrrd->size[k]);
        own_m = vec3d_step(own_m, step, 0.5 * (nrrd->size[k] - 1));
        middle_m = vec3d_step(middle_m, step, wall - 0.5);
        span_m = vec3d_step(span_m, vec3d(fabs(step.x), fabs(step.y), fabs(step.z)), count);
    }
    const bool is_own = (is_clear || nrrd->recipe) && longest >= VOXELS_LEAST_SIDE &&
                        longest <= VOXELS_MOST_SIDE &&
                        lies_as(nrrd, (Voxels){vec3d_narrowed(own_m), (float)cell_m, longest});
    const double wanted = ROOM * maxd(maxd(span_m.x, span_m.y), span_m.z) / cell_m;
    const double side =
        is_own ? longest : maxd(2 * ceil(wanted / 2 - SAME_PLACE), VOXELS_LEAST_SIDE);
    const double most = clampd(2 * ceil(ROOM * longest / 2), 256, VOXELS_MOST_SIDE);
    const Vec3d center_m = is_own ? own_m : middle_m;
    if (!json_member(root, "size")) {
        json_put(root, "size", json_new_number(mind(side, most)));
    }
    json_put(root, "extent_m", json_new_number(side * cell_m * scale));
    cJSON *center = json_new_pair(center_m.x * scale, center_m.y * scale);
    cJSON_AddItemToArray(center, json_new_number(center_m.z * scale));
    json_put(root, "center_m", center);
}

void volume_grid_choose(Draft *draft) {
    cJSON *root = draft->root;
    const cJSON *layers = json_member(root, "layers");
    const cJSON *layer = cJSON_GetArraySize(layers) == 1 ? layers->child : NULL;
    const char *file = json_text(layer, "file");
    if (!draft->grid.samples || !file || strcmp(file, draft->input_path) != 0 ||
        json_member(root, "extent_m") || json_member(root, "center_m") ||
        json_member(layer, "center_m")) {
        return;
    }
    const CellBlock block = nrrd_matter_block(&draft->grid);
    const cJSON *scale = json_member(layer, "scale");
    if (block.last[0] >= 0 && (!scale || cJSON_GetNumberValue(scale) > 0)) {
        grid_choose(root, &draft->grid, block, scale ? scale->valuedouble : 1);
    }
}

bool volume_reopen(Draft *draft, int threads, Error *error) {
    static const char *const KEPT[] = {"seed", "G", "c", "field", "spin_period_s"};
    Nrrd *nrrd = &draft->grid;
    const char *name = file_input_name(draft->input_path);
    if (!nrrd_check_density(nrrd, error)) {
        error_locate(error, "%s", name);
        return false;
    }
    Error reason;
    cJSON *recipe =
        nrrd->recipe ? json_parse(&draft->json, name, nrrd->recipe, strlen(nrrd->recipe), &reason)
                     : NULL;
    if (recipe && recipe_holds(draft, threads, &reason)) {
        cJSON_Delete(draft->root);
        draft->root = recipe;
        nrrd_free(nrrd);
        free(draft->input_path);
        draft->input_path = NULL;
        return true;
    }
    if (nrrd->recipe) {
        notice("%s: is taken cell by cell, without its recipe: %s", name, reason.message);
    }
    for (int i = 0; i < COUNT_OF(KEPT); i++) {
        json_move(draft->root, recipe, KEPT[i]);
    }
    cJSON_Delete(recipe);
    return true;
}
