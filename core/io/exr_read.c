/* Reads OpenEXR: chooses the channels, and the library that can read them. */
#include "io/exr.h"

#include "io/appendix.h"
#include "io/description.h"

#include <string.h>

static bool has_channel(const ExrLayout *layout, int part, const char *name) {
    for (int c = 0; c < layout->channel_count; c++) {
        if (layout->channels[c].part == part && strcmp(layout->channels[c].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Another program may have dropped or renamed channels and kept the description. */
static bool has_channels(const ExrLayout *layout, int part, const Raster *described) {
    for (int c = 0; c < described->channel_count; c++) {
        for (int earlier = 0; earlier < c; earlier++) {
            if (strcmp(described->channels[earlier].name, described->channels[c].name) == 0) {
                return false;
            }
        }
        if (!has_channel(layout, part, described->channels[c].name)) {
            return false;
        }
    }
    return described->content == RASTER_VALUES
               ? described->channel_count > 0
               : described->content != RASTER_PICTURE && described->channel_count == 3;
}

static bool read_description(const ExrPart *part, Description *description, Error *error) {
    const bool parsed =
        !part->description ||
        description_parse(part->description, part->description_size, description, error);
    if (!parsed) {
        error_locate(error, "attribute \"%s\"", EXR_DESCRIPTION);
    }
    return parsed;
}

static ExrSelection select_described(int part, const Raster *described) {
    ExrSelection selection = {.part = part, .count = described->channel_count};
    for (int c = 0; c < selection.count; c++) {
        selection.names[c] = selection.new_names[c] = described->channels[c].name;
    }
    return selection;
}

static void put_row(void *canvas, int channel, int y, const float *row) {
    canvas_put_floats(canvas, channel, y, row);
}

static bool read_by_rows(ExrLibrary *library, Decoding *decoding, const ExrSelection *selection,
                         Raster *raster, Error *error) {
    Canvas *canvas = &decoding->canvas;
    for (int c = 0; c < selection->count; c++) {
        if (!canvas_add_channel(canvas, raster, selection->new_names[c], error)) {
            return false;
        }
    }
    const ExrRequest request = {.data = decoding->bytes->data,
                                .size = decoding->bytes->size,
                                .part = selection->part,
                                .width = raster->width,
                                .height = raster->height,
                                .channel_count = selection->count,
                                .names = selection->names,
                                .first_row = canvas->window.y,
                                .row_count = canvas->window.height,
                                .put = put_row,
                                .context = canvas};
    char reason[128] = "";
    const ExrOutcome outcome = library(&request, reason, sizeof reason);
    if (outcome == EXR_OUT_OF_MEMORY) {
        return FAIL_RUNNING(error, "out of memory");
    }
    reason[strcspn(reason, ".\n")] = '\0';
    return outcome == EXR_DONE || FAIL_DAMAGED(error, reason);
}

/* tinyexr decodes a file whole and its buffers become the raster's, so it leaves the canvas shut.
 * OpenEXR decodes only the window's rows, and so takes the files past the limit too. */
static bool read_samples(ExrLibrary *library, Decoding *decoding, const ExrLayout *layout,
                         const ExrSelection *selection, Raster *raster, Error *error) {
    const ExrPart *part = &layout->parts[selection->part];
    Canvas opened = decoding->canvas;
    if (!canvas_open(&opened, raster, part->width, part->height, error)) {
        return false;
    }
    const bool is_large = part->width > RASTER_MAX_SIDE || part->height > RASTER_MAX_SIDE;
    if (library && (*layout->obstacle || is_large)) {
        decoding->canvas = opened;
        return read_by_rows(library, decoding, selection, raster, error);
    }
    if (*layout->obstacle) {
        return FAIL_INPUT(error,
                          "%s, which this build cannot read; install libopenexr-dev and g++ and "
                          "build again, or save it as plain Y or RGB with ZIP or PIZ",
                          layout->obstacle);
    }
    return exr_read_tiny(decoding->bytes, selection, raster, error);
}

static bool read_chosen(ExrLibrary *library, Decoding *decoding, const ExrLayout *layout,
                        const ExrChannel *chosen, Raster *raster, Error *error) {
    Description description = {0};
    if (!read_description(&layout->parts[chosen->part], &description, error)) {
        return false;
    }
    Raster *described = &description.raster;
    const bool is_picked = decoding->options.channel != NULL;
    ExrSelection selection = {chosen->part, 1, {chosen->name}, {"Y"}};
    if (!is_picked && has_channels(layout, chosen->part, described)) {
        selection = select_described(chosen->part, described);
        raster->content = described->content;
    }
    /* The sea and the extra planes go with the heights. */
    described->has_sea &= !is_picked || strcmp(chosen->name, "Y") == 0;
    const bool read = read_samples(library, decoding, layout, &selection, raster, error) &&
                      (is_picked || appendix_read(decoding->bytes, raster, error));
    if (description_fits(&description, raster)) {
        decoding->is_own = described->width > 0;
        description_apply(&description, raster);
    }
    description_free(&description);
    return read;
}

bool exr_decode_with(ExrLibrary *library, Decoding *decoding, Raster *raster, Error *error) {
    ExrLayout layout;
    const ExrChannel *chosen = exr_check(decoding->bytes, &layout, error)
                                   ? exr_choose(&layout, decoding->options.channel, error)
                                   : NULL;
    const bool read = chosen && read_chosen(library, decoding, &layout, chosen, raster, error);
    exr_layout_free(&layout);
    return read;
}

bool exr_decode(Decoding *decoding, Raster *raster, Error *error) {
    return exr_decode_with(exr_library_read, decoding, raster, error);
}
