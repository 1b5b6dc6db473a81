/* tellus gen, and tellus erode, which is gen with simulations added to the stack. */
#include "base/memory.h"
#include "base/path.h"
#include "command.h"

#include <string.h>
#include <strings.h>

static int mesh_run(Options *options, const MeshRequest *mesh, Error *error) {
    const WriteOptions *write = &options->write;
    if (options->with_state || write->range.given || write->compression || write->as_rgb ||
        write->bits) {
        error_set(error, ERROR_INPUT,
                  "a mesh takes none of --with-state, --range, --compression, --rgb and --bits");
        return ERROR_INPUT;
    }
    options->world.wants_mesh = true;
    return command_build(options, mesh_make, mesh, error);
}

static bool state_check(const Options *options, Error *error) {
    if (!format_check(options->write.format, RASTER_VALUES, FIELD_COUNT, error)) {
        error_locate(error, "--with-state");
        return false;
    }
    return !options->write.as_rgb || FAIL_INPUT(error, "give --with-state or --rgb, not both");
}

static bool names_nrrd(const Options *options) {
    return options->format ? strcasecmp(options->format, "nrrd") == 0
                           : strcasecmp(path_extension(options->output), ".nrrd") == 0;
}

/* The kind is not known yet, and on standard output it decides between EXR and NRRD. */
static bool write_choose(Options *options, bool may_be_nrrd, Error *error) {
    if (names_nrrd(options)) {
        options->world.flag_only_for[KIND_VOLUME] = "NRRD";
        return true;
    }
    options->write.format = format_choose(options->format, options->output, error);
    if (!options->write.format) {
        text_append(error->message, sizeof error->message, "; a mesh takes ");
        mesh_formats_append(error->message, sizeof error->message);
        text_append(error->message, sizeof error->message, "; a volume takes nrrd");
        return false;
    }
    return (may_be_nrrd || write_options_check(&options->write, error)) &&
           (!options->with_state || state_check(options, error));
}

static int gen_run(Options *options, Error *error) {
    if (!command_has_output(options, error)) {
        return ERROR_INPUT;
    }
    const MeshRequest mesh =
        command_mesh(options, mesh_format_find(options->format, options->output));
    if (mesh.format) {
        return mesh_run(options, &mesh, error);
    }
    const bool may_be_nrrd =
        names_nrrd(options) || (path_is_standard(options->output) && !options->format);
    if (!write_choose(options, may_be_nrrd, error) || !command_mesh_flags_unused(options, error)) {
        return ERROR_INPUT;
    }
    const Format *format = options->write.format;
    const bool piped = path_is_standard(options->output) && format &&
                       strcmp(format_name(format), "exr") == 0 && !options->write.as_rgb;
    const HeightsRequest request = {.path = options->output,
                                    .write = options->write,
                                    .tiling = options->world.tiling,
                                    .with_state = options->with_state || piped,
                                    .may_be_nrrd = may_be_nrrd};
    options->world.selection.keeps_levels = request.with_state && options->world.selection.until;
    return command_build(options, heights_make, &request, error);
}

static int erode_run(Options *options, Error *error) {
    WorldRequest *world = &options->world;
    if (world->add_layers && world->add_simulations) {
        error_set(error, ERROR_INPUT, "give --layers or --preset, not both");
        return ERROR_INPUT;
    }
    world->erodes = true;
    return gen_run(options, error);
}

const Command GEN_COMMAND = {.name = "gen",
                             .usage = "INPUT... -o FILE",
                             .help = "Run a preset's layers and write the heights, a planet's "
                                     "tiles or a volume's density, or convert a height file.",
                             .flags = FLAGS_JOB | FLAGS_HEIGHTS,
                             .least_words = 1,
                             .most_words = MAX_WORDS,
                             .run = gen_run};

const Command ERODE_COMMAND = {.name = "erode",
                               .usage = "INPUT... -o FILE",
                               .help = "Run simulations on a height file, or on a preset's result.",
                               .flags = FLAGS_JOB | FLAGS_HEIGHTS | FLAGS_ERODE,
                               .least_words = 1,
                               .most_words = MAX_WORDS,
                               .run = erode_run};
