/* tellus render, and tellus orbit, which also writes states. */
#include "base/array.h"
#include "base/memory.h"
#include "base/path.h"
#include "command.h"
#include "job/states.h"
#include "sheet.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool write_choose(Options *options, Error *error) {
    const bool piped = path_is_standard(options->output) && !options->format;
    const Format *format = format_choose(piped ? "png" : options->format, options->output, error);
    if (!format ||
        (strcmp(format_name(format), "png") != 0 && strcmp(format_name(format), "exr") != 0)) {
        return FAIL_INPUT(error,
                          "%s: pictures are written as png or exr; for video, pipe -o - to ffmpeg",
                          options->output);
    }
    options->write.format = format;
    return write_options_check(&options->write, error);
}

static Frame frame_choose(const Options *options) {
    const SizeRequest size = options->resolution;
    return (Frame){.width = size.width ? size.width : FRAME_DEFAULT_WIDTH,
                   .height = size.height ? size.height : FRAME_DEFAULT_HEIGHT,
                   .samples = options->samples ? options->samples : FRAME_DEFAULT_SAMPLES,
                   .scale = (float)options->scale};
}

static bool sheet_check(const Options *options, Error *error) {
    if (options->path || options->length || options->frames.given) {
        return FAIL_INPUT(error, "--sheet is one picture; leave out --path, --length and --frames");
    }
    return strcmp(format_name(options->write.format), "png") == 0 ||
           FAIL_INPUT(error, "--sheet is written as a png");
}

static int draw(Options *options, Error *error) {
    const PictureRequest request = {.path = options->output,
                                    .write = options->write,
                                    .frame = frame_choose(options),
                                    .frames = options->frames};
    const OrbitRequest orbit = {options->states, options->every_s, &request, options->plot};
    if (options->world.volume.orbits) {
        return command_build(options, orbit_make, &orbit, error);
    }
    return options->sheet ? sheet_run(options, request.frame, error)
                          : command_build(options, picture_make, &request, error);
}

/* The flags of a sequence and the style go into the scene, after every --set, so a saved preset has
 * them. */
static int run(Options *options, Error *error) {
    if (!command_has_output(options, error) || !write_choose(options, error) ||
        (options->sheet && !sheet_check(options, error))) {
        return ERROR_INPUT;
    }
    const SceneFlag flags[] = {
        {"--path", options->path ? text_new("scene.path=%s", options->path) : NULL},
        {"--length", options->length ? text_new("scene.length=%d", options->length) : NULL},
        {"--fps", options->fps > 0 ? text_new("scene.fps=%.9g", options->fps) : NULL},
        {"--style", options->style ? text_new("scene.style.name=%s", options->style) : NULL}};
    options->draws = true;
    options->world.scene_flags = flags;
    options->world.scene_flag_count = COUNT_OF(flags);
    options->world.has_one_style = options->style;
    const int status = draw(options, error);
    options->world.scene_flags = NULL;
    options->world.scene_flag_count = 0;
    for (int i = 0; i < COUNT_OF(flags); i++) {
        free(flags[i].assignment);
    }
    return status;
}

const Command RENDER_COMMAND = {.name = "render",
                                .usage = "INPUT... -o FILE",
                                .help = "Draw a picture, or a sequence of frames, as PNG or EXR.",
                                .flags = FLAGS_JOB | FLAGS_RENDER,
                                .least_words = 1,
                                .most_words = MAX_WORDS,
                                .run = run};

static bool orbit_check(const Options *options, Error *error) {
    if (options->sheet) {
        return FAIL_INPUT(error, "--sheet is for tellus render");
    }
    if (!options->states && options->every_s > 0) {
        return FAIL_INPUT(
            error, "--every is for --states; frames have --fps, and --plot chooses its own times");
    }
    if (!options->output) {
        const bool is_drawn = options->resolution.width || options->samples || options->style ||
                              options->frames.given || options->length || options->fps > 0 ||
                              options->path || options->scale > 0 || options->format ||
                              options->write.bits || options->write.compression;
        return !is_drawn ||
               FAIL_INPUT(error, "the flags of pictures need -o, as in -o frames/%%04d.png");
    }
    const char *suffix = strrchr(options->output, '.');
    if (suffix && strcasecmp(suffix, ".csv") == 0) {
        return FAIL_INPUT(error, "-o %s: -o is for frames; give --states for a table",
                          options->output);
    }
    return !options->states || !path_same(options->states, options->output) ||
           FAIL_INPUT(error, "--states and -o both name %s", options->output);
}

static bool plot_check(const Options *options, Error *error) {
    if (path_is_standard(options->plot)) {
        return !(path_is_standard(options->states) || path_is_standard(options->output) ||
                 path_is_standard(options->job.report_path) ||
                 path_is_standard(options->job.preset_path)) ||
               FAIL_INPUT(error, "--plot - needs standard output to itself");
    }
    if (strcasecmp(path_extension(options->plot), ".png") != 0 && !file_is_stream(options->plot)) {
        return FAIL_INPUT(error, "--plot %s: it is written as a png", options->plot);
    }
    const bool is_states = options->states && path_same(options->plot, options->states);
    return !(is_states || (options->output && path_same(options->plot, options->output))) ||
           FAIL_INPUT(error, "--plot and %s both name %s", is_states ? "--states" : "-o",
                      options->plot);
}

/* With no output named, the states go to standard output. */
static int orbit_run(Options *options, Error *error) {
    const JobOptions *job = &options->job;
    options->world.volume.orbits = true;
    options->states = options->states || options->output || options->plot ? options->states : "-";
    if (!orbit_check(options, error) || (options->plot && !plot_check(options, error))) {
        return ERROR_INPUT;
    }
    if (path_is_standard(options->states) &&
        (path_is_standard(job->report_path) || path_is_standard(job->preset_path))) {
        error_set(error, ERROR_INPUT,
                  "only one of --states, --report and --save-preset can be standard output");
        return ERROR_INPUT;
    }
    if (options->output) {
        return run(options, error);
    }
    options->output = options->states ? options->states : options->plot;
    return command_build(options, orbit_make,
                         &(OrbitRequest){options->states, options->every_s, NULL, options->plot},
                         error);
}

const Command ORBIT_COMMAND = {
    .name = "orbit",
    .usage = "INPUT [--states FILE.csv] [--plot FILE.png] [-o FRAMES]",
    .help = "Move a system or a volume's story, or circle any world, and write states or frames.",
    .flags = FLAGS_JOB | FLAGS_RENDER | FLAGS_ORBIT,
    .least_words = 1,
    .most_words = 1,
    .run = orbit_run};
