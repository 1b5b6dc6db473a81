/* tellus render. */
#include "base/memory.h"
#include "base/path.h"
#include "command.h"
#include "sheet.h"

#include <stdlib.h>
#include <string.h>

static bool write_choose(Options *options, Error *error) {
    const bool piped = path_is_standard(options->output) && !options->format;
    const Format *format = format_choose(piped ? "png" : options->format, options->output, error);
    if (!format) {
        return false;
    }
    if (strcmp(format_name(format), "png") != 0 && strcmp(format_name(format), "exr") != 0) {
        return FAIL_INPUT(error, "%s: pictures are written as png or exr, not as %s",
                          options->output, format_name(format));
    }
    options->write.format = format;
    return write_options_check(&options->write, error);
}

static Frame frame_choose(const Options *options) {
    const SizeRequest size = options->resolution;
    return (Frame){.width = size.width ? size.width : FRAME_DEFAULT_WIDTH,
                   .height = size.height ? size.height : FRAME_DEFAULT_HEIGHT,
                   .samples = options->samples ? options->samples : FRAME_DEFAULT_SAMPLES,
                   .scale = (float)options->scale,
                   .style = options->style};
}

static bool sheet_check(const Options *options, Error *error) {
    if (options->path || options->length || options->frames.given) {
        return FAIL_INPUT(error, "--sheet is one picture; leave out --path, --length and --frames");
    }
    return strcmp(format_name(options->write.format), "png") == 0 ||
           FAIL_INPUT(error, "--sheet is written as a png");
}

/* The flags of a sequence go into the scene, after every --set, so a saved preset has them. */
static int sequence_run(Options *options, const PictureRequest *request, Error *error) {
    char *settings[SEQUENCE_FLAGS] = {
        options->path ? text_new("scene.path=%s", options->path) : NULL,
        options->length ? text_new("scene.length=%d", options->length) : NULL,
        options->fps > 0 ? text_new("scene.fps=%.9g", options->fps) : NULL};
    options->world.sets = options->sets;
    for (int i = 0; i < SEQUENCE_FLAGS; i++) {
        options->sets[options->world.set_count] = settings[i];
        options->world.set_count += settings[i] != NULL;
    }
    const int status = command_build(options, picture_make, request, error);
    for (int i = 0; i < SEQUENCE_FLAGS; i++) {
        free(settings[i]);
    }
    return status;
}

static int run(Options *options, Error *error) {
    if (!command_has_output(options, error) || !write_choose(options, error) ||
        (options->sheet && !sheet_check(options, error))) {
        return ERROR_INPUT;
    }
    const PictureRequest request = {.path = options->output,
                                    .write = options->write,
                                    .frame = frame_choose(options),
                                    .frames = options->frames};
    if (options->sheet) {
        return sheet_run(options, options->write.format, request.frame, error);
    }
    return sequence_run(options, &request, error);
}

const Command RENDER_COMMAND = {.name = "render",
                                .usage = "INPUT... -o FILE",
                                .help = "Draw a picture, or a sequence of frames, as PNG or EXR.",
                                .flags = FLAGS_JOB | FLAGS_RENDER,
                                .least_words = 1,
                                .most_words = MAX_WORDS,
                                .run = run};
