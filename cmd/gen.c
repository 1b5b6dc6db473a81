/* tellus gen, and tellus erode, which is gen with simulations added to the stack. */
#include "base/path.h"
#include "command.h"
#include "job/state.h"

#include <string.h>

static int gen_run(Options *options, Error *error) {
    if (!command_has_output(options, error)) {
        return ERROR_INPUT;
    }
    const MeshRequest mesh =
        command_mesh(options, mesh_format_find(options->format, options->output));
    if (mesh.format && (options->with_state || options->range.given)) {
        error_set(error, ERROR_INPUT, "a mesh takes neither --with-state nor --range");
        return ERROR_INPUT;
    }
    if (mesh.format) {
        return command_build(options, mesh_make, &mesh, error);
    }
    const Format *format = format_choose(options->format, options->output, error);
    if (!format) {
        return ERROR_INPUT;
    }
    if (options->with_state && !format_check(format, RASTER_VALUES, FIELD_COUNT, error)) {
        error_locate(error, "--with-state");
        return ERROR_INPUT;
    }
    const bool piped =
        path_is_standard(options->output) && strcmp(format_extension(format), "exr") == 0;
    const HeightsRequest request = {.path = options->output,
                                    .write = {format, options->range},
                                    .with_state = options->with_state || piped};
    options->world.selection.keeps_levels = request.with_state && options->world.selection.until;
    return command_build(options, request.with_state ? state_make : heights_make, &request, error);
}

static int erode_run(Options *options, Error *error) {
    WorldRequest *world = &options->world;
    if (world->add_layers && world->add_simulations) {
        error_set(error, ERROR_INPUT, "give --layers or --preset, not both");
        return ERROR_INPUT;
    }
    if (!world->add_layers && !world->add_simulations) {
        world->add_layers = "stream_power,droplet,thermal";
    }
    return gen_run(options, error);
}

const Command GEN_COMMAND = {
    .name = "gen",
    .usage = "INPUT -o FILE",
    .help = "Run a preset's layers and write the heights, or convert a height file.",
    .flags = FLAGS_JOB | FLAGS_HEIGHTS,
    .least_words = 1,
    .most_words = 1,
    .run = gen_run};

const Command ERODE_COMMAND = {.name = "erode",
                               .usage = "INPUT -o FILE",
                               .help = "Run simulations on a height file, or on a preset's result.",
                               .flags = FLAGS_JOB | FLAGS_HEIGHTS | FLAGS_ERODE,
                               .least_words = 1,
                               .most_words = 1,
                               .run = erode_run};
