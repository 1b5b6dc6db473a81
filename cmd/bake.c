/* tellus bake. */
#include "base/path.h"
#include "command.h"

static int run(Options *options, Error *error) {
    if (path_is_standard(options->output)) {
        error_set(error, ERROR_INPUT, "bake writes several files; give -o a folder");
        return ERROR_INPUT;
    }
    if (!command_has_output(options, error)) {
        return ERROR_INPUT;
    }
    const Format *format =
        format_choose(options->format ? options->format : "exr", options->output, error);
    const MeshRequest mesh =
        command_mesh(options, options->mesh ? mesh_format_choose(options->mesh, error) : NULL);
    if (options->mesh && !mesh.format) {
        return ERROR_INPUT;
    }
    const MapsRequest request = {.folder = options->output,
                                 .mesh = mesh,
                                 .maps = options->maps,
                                 .write = {format, options->range}};
    return format ? command_build(options, maps_make, &request, error) : ERROR_INPUT;
}

const Command BAKE_COMMAND = {.name = "bake",
                              .usage = "INPUT -o FOLDER",
                              .help =
                                  "Write data maps and a colour map, each as FOLDER/MAP.FORMAT.",
                              .flags = FLAGS_JOB | FLAGS_BAKE,
                              .least_words = 1,
                              .most_words = 1,
                              .run = run};
