/* tellus bake. */
#include "base/array.h"
#include "base/path.h"
#include "command.h"
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

static void summary_print(const char *summary) {
    terminal_clear();
    puts(summary);
    fflush(stdout);
}

/* The numbers are data, unless standard output is taken. */
static bool target_choose(Options *options, Error *error) {
    JobOptions *job = &options->job;
    const BakeTarget *target = target_find(options->target, error);
    const bool taken = path_is_standard(options->output) || path_is_standard(job->report_path) ||
                       path_is_standard(job->preset_path);
    job->announce = taken ? (options->quiet ? NULL : terminal_say) : summary_print;
    options->world.target = target;
    options->world.tiling.abut |= target && target->tiles_abut && options->world.tiling.columns;
    return target && (!options->world.tiling.abut || !target->tiles_share ||
                      FAIL_INPUT(error, "tiles for %s must share their edges; leave out --abut",
                                 target->name));
}

static bool probe_check(const Options *options, Error *error) {
    const char *probe = options->world.volume.probe;
    const char *const outputs[] = {options->output, options->job.report_path,
                                   options->job.preset_path};
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        if (path_is_standard(outputs[i])) {
            return FAIL_INPUT(error, "--probe prints to standard output, so -o, --report and "
                                     "--save-preset cannot");
        }
        if (outputs[i] && path_same(outputs[i], probe)) {
            return FAIL_INPUT(error, "%s: an output would replace the points to probe", probe);
        }
    }
    if (path_is_standard(probe) && path_is_standard(options->words[0])) {
        return FAIL_INPUT(error, "only one of the input and --probe can be standard input");
    }
    return (!options->watch && options->seeds.count <= 1) ||
           FAIL_INPUT(error, "--probe prints one table, so it takes neither --watch nor --seeds");
}

static bool names_a_file(const char *path) {
    static const char *const OTHERS[] = {".nrrd", ".csv", ".json"};
    bool names = format_is_named_by(path) || mesh_format_find(NULL, path);
    for (int i = 0; i < COUNT_OF(OTHERS); i++) {
        names |= strcasecmp(path_extension(path), OTHERS[i]) == 0;
    }
    return names;
}

static bool folder_name_check(const char *path, Error *error) {
    return !names_a_file(path) || file_is_folder(path) ||
           FAIL_INPUT(error,
                      "-o %s: bake writes a folder; name one, or end this name with a slash. For "
                      "one map as a file, give --format and -o - >FILE",
                      path);
}

/* Probes alone need no folder. */
static bool outputs_check(const Options *options, Error *error) {
    const bool probes = options->world.volume.probe;
    const bool needs_folder = !probes || options->output || options->maps || options->mesh ||
                              options->format || options->write.compression;
    return (!probes || probe_check(options, error)) &&
           (!needs_folder ||
            (command_has_output(options, error) && folder_name_check(options->output, error)));
}

/* A volume's grids are NRRD whatever the format, so gzip is left for the kind to check. */
static bool write_choose(Options *options, Error *error) {
    const char *compression = options->write.compression;
    const char *usual = options->target && !compression ? "png" : "exr";
    const char *name = options->format ? options->format : usual;
    if (mesh_format_find(name, "")) {
        return FAIL_INPUT(error, "--format is for bake's maps; for a mesh, give --mesh %s", name);
    }
    if (strcasecmp(name, "nrrd") == 0) {
        options->world.flag_only_for[KIND_VOLUME] = "NRRD";
        name = usual;
    }
    options->write.format = format_choose(name, options->output, error);
    return options->write.format && ((compression && strcasecmp(compression, "gzip") == 0) ||
                                     write_options_check(&options->write, error));
}

static int run(Options *options, Error *error) {
    if (!outputs_check(options, error) || (options->target && !target_choose(options, error)) ||
        !write_choose(options, error)) {
        return ERROR_INPUT;
    }
    const MeshRequest mesh =
        command_mesh(options, options->mesh ? mesh_format_choose(options->mesh, error) : NULL);
    if (options->mesh ? !mesh.format : !command_mesh_flags_unused(options, error)) {
        return ERROR_INPUT;
    }
    const char *probe = options->world.volume.probe;
    Points probes = {0};
    if (probe && !points_read(probe, &probes, error)) {
        return (int)error->kind;
    }
    options->world.wants_mesh = mesh.format;
    const MapsRequest request = {.folder = options->output,
                                 .maps = options->maps,
                                 .write = options->write,
                                 .tiling = options->world.tiling,
                                 .target = options->world.target,
                                 .mesh = mesh,
                                 .probes = probe ? &probes : NULL};
    const int status = command_build(options, maps_make, &request, error);
    free(probes.at_m);
    return status;
}

const Command BAKE_COMMAND = {.name = "bake",
                              .usage = "INPUT... -o FOLDER",
                              .help = "Write maps, each as FOLDER/MAP.FORMAT, a mesh, or all that "
                                      "an engine needs; or probe a volume.",
                              .flags = FLAGS_JOB | FLAGS_BAKE,
                              .least_words = 1,
                              .most_words = MAX_WORDS,
                              .run = run};
