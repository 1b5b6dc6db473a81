/* tellus diff. */
#include "base/memory.h"
#include "base/path.h"
#include "command.h"
#include "io/panels.h"
#include "io/table_compare.h"
#include "sampled.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef enum { SAME = 0, DIFFERENT = 1, TROUBLE = 2 } Verdict;

typedef struct {
    const Options *options;
    cJSON *rows;
    FileBatch *batch;
    char *stale_panel; /* one that an earlier run may have drawn and this one does not; or NULL */
    Error *error;
} Diff;

static bool is_within(Tolerance tolerance, double size, double share) {
    return !tolerance.given || (tolerance.is_share ? share : size) <= tolerance.value;
}

static bool acceptable(const Options *options, Difference difference) {
    if (!difference.same_shape || difference.nodata_mismatches > 0) {
        return false;
    }
    if (!options->max_abs.given && !options->rms.given) {
        return difference.differing_cells == 0;
    }
    return is_within(options->max_abs, difference.max_abs, difference.max_share) &&
           is_within(options->rms, difference.rms, difference.rms_share);
}

static cJSON *row_add(const Diff *diff, const char *a, const char *b, bool same,
                      const char *finding) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "a", a);
    cJSON_AddStringToObject(row, "b", b);
    cJSON_AddBoolToObject(row, "same", same);
    cJSON_AddStringToObject(row, "finding", finding);
    cJSON_AddItemToArray(diff->rows, row);
    return row;
}

static void shape_append(char *text, size_t size, const Sampled *file) {
    const Raster *raster = &file->raster;
    const Nrrd *grid = &file->grid;
    if (grid->samples) {
        text_append(text, size, "%d x %d x %d in %d", grid->size[0], grid->size[1], grid->size[2],
                    grid->parts);
    } else {
        text_append(text, size, "%d x %d in %d", raster->width, raster->height,
                    raster->pixels ? 3 : raster->channel_count);
    }
}

/* `mismatch` says how their shapes differ, if they do. */
static cJSON *difference_add(const Diff *diff, const char *const paths[2], const char *mismatch,
                             Difference difference) {
    const bool same = acceptable(diff->options, difference);
    char finding[200] = "";
    if (!difference.same_shape) {
        text_append(finding, sizeof finding, "%s", mismatch);
    } else if (difference.differing_cells == 0) {
        text_append(finding, sizeof finding, "identical");
    } else {
        text_append(finding, sizeof finding,
                    "%" PRId64 " cells differ (%" PRId64 " in no-data), max %.6g, rms %.6g%s",
                    difference.differing_cells, difference.nodata_mismatches, difference.max_abs,
                    difference.rms, same ? ": within tolerance" : "");
    }
    cJSON *row = row_add(diff, paths[0], paths[1], same, finding);
    if (difference.same_shape) {
        cJSON_AddNumberToObject(row, "cells", (double)difference.cells);
        cJSON_AddNumberToObject(row, "differing_cells", (double)difference.differing_cells);
        cJSON_AddNumberToObject(row, "nodata_mismatches", (double)difference.nodata_mismatches);
        cJSON_AddNumberToObject(row, "max_abs", difference.max_abs);
        cJSON_AddNumberToObject(row, "rms", difference.rms);
        cJSON_AddNumberToObject(row, "max_share", difference.max_share);
        cJSON_AddNumberToObject(row, "rms_share", difference.rms_share);
    }
    return row;
}

static bool table_pair_compare(const Diff *diff, const char *const paths[2]) {
    TableDifference table;
    if (!table_files_compare(paths, &table, diff->error)) {
        return false;
    }
    cJSON *row = difference_add(diff, paths, table.mismatch, table.total);
    cJSON *columns = table.total.same_shape ? cJSON_AddArrayToObject(row, "columns") : NULL;
    for (int i = 0; columns && i < table.column_count; i++) {
        const ColumnDifference *column = &table.columns[i];
        if (column->max_abs > 0) {
            cJSON *entry = cJSON_CreateObject();
            cJSON_AddStringToObject(entry, "name", column->name);
            cJSON_AddNumberToObject(entry, "line", column->line);
            cJSON_AddNumberToObject(entry, "a", column->a);
            cJSON_AddNumberToObject(entry, "b", column->b);
            cJSON_AddNumberToObject(entry, "max_abs", column->max_abs);
            cJSON_AddNumberToObject(entry, "max_share", column->max_abs / column->size);
            cJSON_AddItemToArray(columns, entry);
        }
    }
    return true;
}

/* That along the last axis in which two grids of one shape differ most, or else the middle one. */
static int slice_choose(const Nrrd *a, const Nrrd *b) {
    int chosen = a->size[2] / 2;
    double worst = 0;
    for (int z = 0; z < a->size[2]; z++) {
        const Raster slices[2] = {nrrd_slices(a, z, 1), nrrd_slices(b, z, 1)};
        const Difference difference = raster_compare(&slices[0], &slices[1]);
        const double size = difference.nodata_mismatches ? HUGE_VAL : difference.max_abs;
        chosen = size > worst ? z : chosen;
        worst = maxd(worst, size);
    }
    return chosen;
}

/* Of two grids, it takes one slice of each. Returns which, or -1 for rasters. */
static int shown_choose(const Sampled files[2], bool same_shape, Raster shown[2]) {
    const int z =
        same_shape && files[0].grid.samples ? slice_choose(&files[0].grid, &files[1].grid) : -1;
    for (int side = 0; side < 2; side++) {
        const Nrrd *grid = &files[side].grid;
        shown[side] = grid->samples ? nrrd_slices(grid, z >= 0 ? z : grid->size[2] / 2, 1)
                                    : files[side].raster;
    }
    return z;
}

static bool is_input(const char *path, const char *const inputs[2]) {
    return !path_is_standard(path) && (path_same(path, inputs[0]) || path_same(path, inputs[1]));
}

static bool png_write(const Diff *diff, const char *const inputs[2], const Raster *picture,
                      const char *path) {
    if (is_input(path, inputs)) {
        return FAIL_INPUT(diff->error, "%s: would replace an input; draw it elsewhere", path);
    }
    char hash[HASH_TEXT_SIZE];
    const WriteOptions write = {.format = format_choose("png", path, diff->error)};
    return raster_write(diff->batch, path, picture, &write, hash, diff->error);
}

static bool picture_write(const Diff *diff, const char *const paths[2], const Raster shown[2],
                          int slice, const char *path) {
    if (slice >= 0) {
        notice("%s: shows slice %d, counted from 0", path, slice);
    }
    Raster picture = {0};
    const bool written = raster_difference_picture(&shown[0], &shown[1], &picture, diff->error) &&
                         png_write(diff, paths, &picture, path);
    raster_free(&picture);
    return written;
}

static bool panels_write(Diff *diff, const char *const paths[2], const Raster shown[2],
                         bool are_ground) {
    static const char *const NAMES[PANEL_COUNT] = {"before", "after", "difference"};
    Raster panels[PANEL_COUNT];
    bool fine = raster_panels(&shown[0], &shown[1], are_ground, panels, diff->error);
    for (int i = 0; i < PANEL_COUNT; i++) {
        char *path = text_new("%s/%s.png", diff->options->panels, NAMES[i]);
        fine = fine && (!panels[i].pixels || png_write(diff, paths, &panels[i], path));
        if (i == PANEL_DIFFERENCE && !panels[i].pixels && !is_input(path, paths) &&
            !file_is_stream(path)) {
            diff->stale_panel = text_new("%s", path);
        }
        raster_free(&panels[i]);
        free(path);
    }
    return fine;
}

static bool sampled_compare(Diff *diff, const char *const paths[2], const Sampled files[2],
                            const char *picture) {
    const Raster flat[2] = {sampled_flat(&files[0]), sampled_flat(&files[1])};
    const Difference difference = files[0].grid.size[2] == files[1].grid.size[2]
                                      ? raster_compare(&flat[0], &flat[1])
                                      : (Difference){.same_shape = false};
    char shapes[100] = "";
    shape_append(shapes, sizeof shapes, &files[0]);
    text_append(shapes, sizeof shapes, " channels, against ");
    shape_append(shapes, sizeof shapes, &files[1]);
    cJSON *row = difference_add(diff, paths, shapes, difference);
    if (!picture && !diff->options->panels) {
        return true;
    }
    Raster shown[2];
    const int slice = shown_choose(files, difference.same_shape, shown);
    if (slice >= 0) {
        cJSON_AddNumberToObject(row, "slice", slice);
    }
    return (!picture || !difference.same_shape ||
            picture_write(diff, paths, shown, slice, picture)) &&
           (!diff->options->panels || panels_write(diff, paths, shown, !files[0].grid.samples));
}

static bool are_tables(const char *const paths[2]) {
    return table_is_named_by(paths[0]) || table_is_named_by(paths[1]);
}

static bool files_compare(Diff *diff, const char *const paths[2], const char *picture) {
    if (are_tables(paths)) {
        return table_pair_compare(diff, paths);
    }
    const ReadOptions *read = &diff->options->world.read;
    Sampled files[2] = {0};
    const bool fine = sampled_read(paths[0], read, &files[0], diff->error) &&
                      sampled_read(paths[1], read, &files[1], diff->error) &&
                      sampled_compare(diff, paths, files, picture);
    sampled_free(&files[0]);
    sampled_free(&files[1]);
    return fine;
}

static bool folders_compare(Diff *diff, const char *const folders[2], const char *pictures);

/* Only rasters, NRRDs and tables count: sidecars and reports are passed over. What both folders
 * have is compared from the first one's side. */
static bool entry_compare(Diff *diff, const char *const folders[2], int side, const char *name,
                          const char *pictures) {
    char *a = text_new("%s/%s", folders[0], name);
    char *b = text_new("%s/%s", folders[1], name);
    const char *const paths[2] = {a, b};
    const bool folder = file_is_folder(paths[side]);
    char *picture = pictures ? text_new("%s/%s%s", pictures, name, folder ? "" : ".png") : NULL;
    bool fine = true;
    if (name[0] != '.' && (folder || format_is_named_by(name) || nrrd_recognises(name, NULL) ||
                           table_is_named_by(name))) {
        if (access(paths[!side], F_OK) != 0) {
            row_add(diff, a, b, false, side ? "only in the second" : "only in the first");
        } else if (side == 0) {
            fine = folder ? folders_compare(diff, paths, picture)
                          : files_compare(diff, paths, picture);
        }
    }
    free(picture);
    free(a);
    free(b);
    return fine;
}

static bool folders_compare(Diff *diff, const char *const folders[2], const char *pictures) {
    bool fine = true;
    for (int side = 0; side < 2 && fine; side++) {
        struct dirent **entries;
        const int count = scandir(folders[side], &entries, NULL, alphasort);
        if (count < 0) {
            return FAIL_INPUT(diff->error, "%s: cannot list it as a folder: %m", folders[side]);
        }
        for (int i = 0; i < count; i++) {
            fine = fine && entry_compare(diff, folders, side, entries[i]->d_name, pictures);
            free(entries[i]);
        }
        free(entries);
    }
    return fine;
}

/* One pair of files is its own JSON; folders have theirs under "files". */
static Verdict verdict_print(const Options *options, cJSON *rows, bool folders) {
    bool same = true;
    for (const cJSON *row = rows->child; row; row = row->next) {
        same &= cJSON_IsTrue(json_member(row, "same"));
        if (!options->json && !options->quiet && !path_is_standard(options->output)) {
            printf("%s, %s: %s\n", json_text(row, "a"), json_text(row, "b"),
                   json_text(row, "finding"));
        }
    }
    if (options->json && folders) {
        cJSON *root = cJSON_CreateObject();
        cJSON_AddBoolToObject(root, "same", same);
        cJSON_AddItemToObject(root, "files", cJSON_Duplicate(rows, true));
        command_print_json(root);
    } else if (options->json) {
        command_print_json(cJSON_DetachItemFromArray(rows, 0));
    }
    return same ? SAME : DIFFERENT;
}

static bool drawing_check(const Options *options, bool folders, Error *error) {
    if (folders) {
        return !options->panels || FAIL_INPUT(error, "--panels is for two files; -o draws folders");
    }
    return !are_tables(options->words) || !(options->output || options->panels) ||
           FAIL_INPUT(error, "tables have no picture; --json gives each column's difference");
}

static int run(Options *options, Error *error) {
    Diff diff = {.options = options,
                 .rows = cJSON_CreateArray(),
                 .batch = file_batch_begin(),
                 .error = error};
    const bool folders = file_is_folder(options->words[0]);
    bool fine = drawing_check(options, folders, error) &&
                (folders ? folders_compare : files_compare)(&diff, options->words, options->output);
    if (fine && !diff.rows->child) {
        fine = FAIL_INPUT(error, "neither %s nor %s holds a file to compare", options->words[0],
                          options->words[1]);
    }
    fine = fine && file_batch_commit(diff.batch, error);
    if (fine && diff.stale_panel) {
        unlink(diff.stale_panel);
    }
    const Verdict verdict = fine ? verdict_print(options, diff.rows, folders) : TROUBLE;
    file_batch_end(diff.batch);
    free(diff.stale_panel);
    cJSON_Delete(diff.rows);
    return (int)verdict;
}

const Command DIFF_COMMAND = {
    .name = "diff",
    .usage = "A B",
    .help = "Compare the samples of two files, CSV tables or folders; -o draws where they differ.",
    .flags = FLAGS_READ | FLAGS_JSON | FLAGS_DIFF | FLAGS_OUTPUT,
    .least_words = 2,
    .most_words = 2,
    .run = run};
