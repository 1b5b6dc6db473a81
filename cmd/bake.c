/* tellus bake. */
#include "base/path.h"
#include "command.h"
#include "terminal.h"

#include <stdio.h>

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

static int run(Options *options, Error *error) {
    if (!command_has_output(options, error) ||
        (options->target && !target_choose(options, error))) {
        return ERROR_INPUT;
    }
    const char *usual = options->target && !options->write.compression ? "png" : "exr";
    options->write.format =
        format_choose(options->format ? options->format : usual, options->output, error);
    if (!options->write.format || !write_options_check(&options->write, error)) {
        return ERROR_INPUT;
    }
    const MeshRequest mesh =
        command_mesh(options, options->mesh ? mesh_format_choose(options->mesh, error) : NULL);
    if (options->mesh ? !mesh.format : !command_mesh_flags_unused(options, error)) {
        return ERROR_INPUT;
    }
    options->world.wants_mesh = mesh.format;
    const MapsRequest request = {.folder = options->output,
                                 .maps = options->maps,
                                 .write = options->write,
                                 .tiling = options->world.tiling,
                                 .target = options->world.target,
                                 .mesh = mesh};
    return command_build(options, maps_make, &request, error);
}

const Command BAKE_COMMAND = {
    .name = "bake",
    .usage = "INPUT... -o FOLDER",
    .help = "Write maps, each as FOLDER/MAP.FORMAT, a mesh, or all that an engine needs.",
    .flags = FLAGS_JOB | FLAGS_BAKE,
    .least_words = 1,
    .most_words = MAX_WORDS,
    .run = run};
