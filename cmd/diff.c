/* tellus diff. */
#include "base/memory.h"
#include "base/path.h"
#include "command.h"
#include "io/compare.h"
#include "sampled.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum { SAME = 0, DIFFERENT = 1, TROUBLE = 2 } Verdict;

typedef struct {
    const Options *options;
    cJSON *rows;
    FileBatch *batch;
    Error *error;
} Diff;

static bool acceptable(const Options *options, Difference difference) {
    if (!difference.same_shape || difference.nodata_mismatches > 0) {
        return false;
    }
    if (!options->max_abs.given && !options->rms.given) {
        return difference.differing_cells == 0;
    }
    return (!options->max_abs.given || difference.max_abs <= options->max_abs.value) &&
           (!options->rms.given || difference.rms <= options->rms.value);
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

static void difference_add(const Diff *diff, const char *const paths[2], const Sampled files[2],
                           Difference difference) {
    const bool same = acceptable(diff->options, difference);
    char finding[200] = "";
    if (!difference.same_shape) {
        shape_append(finding, sizeof finding, &files[0]);
        text_append(finding, sizeof finding, " channels, against ");
        shape_append(finding, sizeof finding, &files[1]);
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
        cJSON_AddNumberToObject(row, "differing_cells", (double)difference.differing_cells);
        cJSON_AddNumberToObject(row, "nodata_mismatches", (double)difference.nodata_mismatches);
        cJSON_AddNumberToObject(row, "max_abs", difference.max_abs);
        cJSON_AddNumberToObject(row, "rms", difference.rms);
    }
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

static bool picture_write(const Diff *diff, const Sampled files[2], const char *path) {
    Raster shown[2] = {files[0].raster, files[1].raster};
    if (files[0].grid.samples) {
        const int z = slice_choose(&files[0].grid, &files[1].grid);
        shown[0] = nrrd_slices(&files[0].grid, z, 1);
        shown[1] = nrrd_slices(&files[1].grid, z, 1);
        notice("%s: shows slice %d, counted from 0", path, z);
    }
    Raster picture = {0};
    char hash[HASH_TEXT_SIZE];
    const WriteOptions write = {.format = format_choose("png", path, diff->error)};
    const bool written = raster_difference_picture(&shown[0], &shown[1], &picture, diff->error) &&
                         raster_write(diff->batch, path, &picture, &write, hash, diff->error);
    raster_free(&picture);
    return written;
}

static bool files_compare(const Diff *diff, const char *const paths[2], const char *picture) {
    const ReadOptions *read = &diff->options->world.read;
    Sampled files[2] = {0};
    bool fine = sampled_read(paths[0], read, &files[0], diff->error) &&
                sampled_read(paths[1], read, &files[1], diff->error);
    if (fine) {
        const Raster flat[2] = {sampled_flat(&files[0]), sampled_flat(&files[1])};
        const Difference difference = files[0].grid.size[2] == files[1].grid.size[2]
                                          ? raster_compare(&flat[0], &flat[1])
                                          : (Difference){.same_shape = false};
        difference_add(diff, paths, files, difference);
        fine = !picture || !difference.same_shape || picture_write(diff, files, picture);
    }
    sampled_free(&files[0]);
    sampled_free(&files[1]);
    return fine;
}

static bool folders_compare(const Diff *diff, const char *const folders[2], const char *pictures);

/* Only rasters and NRRDs count: sidecars and reports are passed over. What both folders have is
 * compared from the first one's side. */
static bool entry_compare(const Diff *diff, const char *const folders[2], int side,
                          const char *name, const char *pictures) {
    char *a = text_new("%s/%s", folders[0], name);
    char *b = text_new("%s/%s", folders[1], name);
    const char *const paths[2] = {a, b};
    const bool folder = file_is_folder(paths[side]);
    char *picture = pictures ? text_new("%s/%s%s", pictures, name, folder ? "" : ".png") : NULL;
    bool fine = true;
    if (name[0] != '.' && (folder || format_is_named_by(name) || nrrd_recognises(name, NULL))) {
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

static bool folders_compare(const Diff *diff, const char *const folders[2], const char *pictures) {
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

static int run(Options *options, Error *error) {
    const Diff diff = {options, cJSON_CreateArray(), file_batch_begin(), error};
    const bool folders = file_is_folder(options->words[0]);
    bool fine = (folders ? folders_compare : files_compare)(&diff, options->words, options->output);
    if (fine && !diff.rows->child) {
        fine = FAIL_INPUT(error, "neither %s nor %s holds a file to compare", options->words[0],
                          options->words[1]);
    }
    fine = fine && file_batch_commit(diff.batch, error);
    const Verdict verdict = fine ? verdict_print(options, diff.rows, folders) : TROUBLE;
    file_batch_end(diff.batch);
    cJSON_Delete(diff.rows);
    return (int)verdict;
}

const Command DIFF_COMMAND = {
    .name = "diff",
    .usage = "A B",
    .help = "Compare the samples of two files or folders; -o draws where they differ.",
    .flags = FLAGS_READ | FLAGS_JSON | FLAGS_DIFF | FLAGS_OUTPUT,
    .least_words = 2,
    .most_words = 2,
    .run = run};
