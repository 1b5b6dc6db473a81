/* What all targets share: finding one, sizing the terrain for it, and its sidecar. */
#include "job/target.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/suggest.h"
#include "grid/reduce.h"
#include "io/codec.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TARGET_FORMAT = 1 };

/* An engine cannot scale heights by 0. */
static const double LEAST_RANGE_M = 1;
static const double SQUARE_WITHIN = 1e-6;

static const BakeTarget *const TARGETS[] = {&UNREAL_TARGET, &UNITY_TARGET, &GODOT_TARGET,
                                            &BLENDER_TARGET, &WEB_TARGET};

const BakeTarget *bake_target_at(int index) {
    return index < COUNT_OF(TARGETS) ? TARGETS[index] : NULL;
}

const BakeTarget *target_find(const char *name, Error *error) {
    Suggestion suggestion = {.wrong = name};
    for (int i = 0; i < COUNT_OF(TARGETS); i++) {
        if (strcasecmp(TARGETS[i]->name, name) == 0) {
            return TARGETS[i];
        }
        suggestion_offer(&suggestion, TARGETS[i]->name);
    }
    error_set(error, ERROR_INPUT, "unknown target \"%.40s\"; %s", name,
              suggestion_advice(&suggestion));
    return NULL;
}

static SizeRequest size_choose(const BakeTarget *target, const Preset *preset, bool sides_given,
                               Tiling tiling) {
    const int tiles[] = {maxi(tiling.columns, 1), maxi(tiling.rows, 1)};
    const int shared = tiling_shares_edges(tiling);
    const double *extent_m = preset->settings.extent_m;
    int sides[] = {preset->frame.width, preset->frame.height};
    const int longer = maxi(sides[0], sides[1]);
    if (target->legalise && !sides_given) {
        shape_sides(target->is_square ? (double)tiles[1] / tiles[0] : extent_m[1] / extent_m[0],
                    longer, &sides[0], &sides[1]);
    }
    const int across = tiles[sides[1] > sides[0]];
    for (int i = 0; i < 2; i++) {
        sides[i] = maxi((sides[i] - shared + tiles[i] / 2) / tiles[i], 1) + shared;
    }
    if (target->is_square && !sides_given) {
        sides[0] = sides[1] = maxi(sides[0], sides[1]);
    }
    if (target->legalise) {
        target->legalise(sides, across);
    }
    return (SizeRequest){(sides[0] - shared) * tiles[0] + shared,
                         (sides[1] - shared) * tiles[1] + shared};
}

static void frame_notice(const BakeTarget *target, const Preset *preset) {
    const Window frame = preset->frame;
    const double *extent_m = preset->settings.extent_m;
    if (frame.width < preset->width || frame.height < preset->height) {
        notice(
            "cropped for %s to the middle %.6g x %.6g m of %.6g x %.6g m; --fit pad%s keeps it all",
            target->name, frame.width * preset->frame_cell_x_m,
            frame.height * preset->frame_cell_y_m, extent_m[0], extent_m[1],
            target->needs_square_cells ? "" : " or stretch");
    }
}

bool target_resize(const BakeTarget *target, Preset *preset, bool sides_given, Tiling tiling,
                   Error *error) {
    const Window own = preset->frame;
    const SizeRequest size = size_choose(target, preset, sides_given, tiling);
    if (size.width > RASTER_MAX_SIDE || size.height > RASTER_MAX_SIDE) {
        return FAIL_INPUT(
            error,
            "tiles of a legal size for %s make %dx%d samples, but a side may have %d; "
            "use fewer tiles or a smaller --size",
            target->name, size.width, size.height, RASTER_MAX_SIDE);
    }
    const bool differs = size.width != own.width || size.height != own.height;
    if ((differs || target->legalise) && !preset_resize(preset, size, error)) {
        return false;
    }
    if (target->needs_square_cells &&
        fabs(preset->frame_cell_x_m / preset->frame_cell_y_m - 1) > SQUARE_WITHIN) {
        return FAIL_INPUT(error, "%s needs square cells, not %.7g x %.7g m; use --fit crop or pad",
                          target->name, preset->frame_cell_x_m, preset->frame_cell_y_m);
    }
    if (sides_given ? differs : maxi(size.width, size.height) != maxi(own.width, own.height)) {
        notice("%s gets %dx%d samples in place of %dx%d", target->name, size.width, size.height,
               own.width, own.height);
    }
    frame_notice(target, preset);
    return true;
}

bool target_writes(const BakeTarget *target, const MapType *map) {
    char *entry = text_new(",%s,", map->name);
    const bool listed = strstr(target->maps, entry);
    free(entry);
    return listed;
}

Range target_range(const Baking *heights, const Terrain *other) {
    if (heights->write.range.given) {
        return heights->write.range;
    }
    Range range = {true, HUGE_VAL, -HUGE_VAL};
    const Terrain *terrains[] = {heights->terrain, other};
    for (int i = 0; i < COUNT_OF(terrains) && terrains[i]; i++) {
        const Extremes own = field_extremes(heights->job->device, terrains[i]->fields[FIELD_HEIGHT],
                                            grid_cells(terrains[i]->grid));
        range.low = fmin(range.low, (double)own.low);
        range.high = fmax(range.high, (double)own.high);
    }
    range.high = range.high > range.low ? range.high : range.low + LEAST_RANGE_M;
    return range;
}

Baking target_pictures(const Baking *heights, int bits) {
    Baking pictures = *heights;
    pictures.write = (WriteOptions){.format = &PNG_FORMAT, .bits = bits};
    pictures.voids = VOIDS_FILLED;
    return pictures;
}

static Baking heights_baking(const BakeTarget *target, const Baking *baking) {
    Error unused;
    const char *asked = format_name(baking->write.format);
    const bool is_other = target->formats[1] && strcmp(target->formats[1], asked) == 0;
    const Format *format = format_choose(target->formats[is_other], "", &unused);
    Baking heights = *baking;
    heights.write = (WriteOptions){
        .format = format,
        .range = baking->write.range,
        .compression = format == baking->write.format ? baking->write.compression : NULL,
        .as_rgb = target->as_rgb,
        .south_first = target->south_first};
    heights.voids = VOIDS_MASKED;
    heights.green_down = target->green_down;
    return heights;
}

static void facts_add(const Landscape *landscape, const Terrain *terrain, cJSON *facts) {
    const Tiling tiling = landscape->tiling;
    cJSON_AddStringToObject(facts, "heights", landscape->heights);
    cJSON_AddNumberToObject(facts, "width", landscape->width);
    cJSON_AddNumberToObject(facts, "height", landscape->height);
    json_put(facts, "tiles", json_new_pair(maxi(tiling.columns, 1), maxi(tiling.rows, 1)));
    cJSON_AddBoolToObject(facts, "tiles_share_edges", tiling_shares_edges(tiling));
    cJSON_AddNumberToObject(facts, "cell_x_m", landscape->cell_x_m);
    cJSON_AddNumberToObject(facts, "cell_y_m", landscape->cell_y_m);
    cJSON_AddNumberToObject(facts, "span_x_m", (landscape->width - 1) * landscape->cell_x_m);
    cJSON_AddNumberToObject(facts, "span_y_m", (landscape->height - 1) * landscape->cell_y_m);
    json_put(facts, "range_m", json_new_pair(landscape->range_m.low, landscape->range_m.high));
    if (terrain->grid.sea.present) {
        cJSON_AddNumberToObject(facts, "sea_m", (double)terrain->grid.sea.level_m);
    }
}

static bool sidecar_bake(const BakeTarget *target, const Baking *heights, cJSON *facts,
                         Error *error) {
    Job *job = heights->job;
    const Preset *preset = &job->world->preset;
    const Window tile =
        tiling_window(heights->tiling, preset->frame.width, preset->frame.height, 0);
    char *path = baking_path(heights, "height", true, format_suffix(heights->write.format));
    const Landscape landscape = {.width = tile.width,
                                 .height = tile.height,
                                 .tiling = heights->tiling,
                                 .cell_x_m = preset->frame_cell_x_m,
                                 .cell_y_m = preset->frame_cell_y_m,
                                 .range_m = heights->write.range,
                                 .heights = path_name(path)};
    facts_add(&landscape, heights->terrain, facts);
    free(job->summary);
    job->summary = target->describe(&landscape, facts);
    cJSON *files = cJSON_AddArrayToObject(facts, "files");
    for (const cJSON *written = heights->paths->child; written; written = written->next) {
        cJSON_AddItemToArray(files, cJSON_CreateString(path_name(written->valuestring)));
    }
    job_add_recipe(job, facts, path);
    free(path);
    return baking_write_text(heights, target->name, "json", json_print(facts), error);
}

bool target_bake(const BakeTarget *target, const Baking *baking, Error *error) {
    Baking heights = heights_baking(target, baking);
    cJSON *facts = cJSON_CreateObject();
    cJSON_AddNumberToObject(facts, "format", TARGET_FORMAT);
    cJSON_AddStringToObject(facts, "target", target->name);
    const bool baked =
        target->write(&heights, facts, error) && sidecar_bake(target, &heights, facts, error);
    cJSON_Delete(facts);
    return baked;
}
