/* tellus render. */
#include "base/path.h"
#include "command.h"
#include "sheet.h"

static int run(Options *options, Error *error) {
    if (!command_has_output(options, error)) {
        return ERROR_INPUT;
    }
    const bool piped = path_is_standard(options->output) && !options->format;
    const Format *format = format_choose(piped ? "png" : options->format, options->output, error);
    if (!format || !format_check(format, RASTER_PICTURE, 0, error)) {
        return ERROR_INPUT;
    }
    const SizeRequest size = options->resolution;
    const PictureRequest request = {
        .path = options->output,
        .frame = {.width = size.width ? size.width : FRAME_DEFAULT_WIDTH,
                  .height = size.height ? size.height : FRAME_DEFAULT_HEIGHT,
                  .samples = options->samples ? options->samples : FRAME_DEFAULT_SAMPLES,
                  .style = options->style}};
    if (options->sheet) {
        return sheet_run(options, format, request.frame, error);
    }
    return command_build(options, picture_make, &request, error);
}

const Command RENDER_COMMAND = {.name = "render",
                                .usage = "INPUT... -o FILE.png",
                                .help = "Draw the terrain in sunlight.",
                                .flags = FLAGS_JOB | FLAGS_RENDER,
                                .least_words = 1,
                                .most_words = MAX_WORDS,
                                .run = run};
