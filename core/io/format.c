/* The table of formats, and the ways to pick one from it. */
#include "io/format.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/path.h"
#include "io/codec.h"
#include "io/sidecar.h"

#include <string.h>
#include <strings.h>

static const Format *const FORMATS[] = {
    &EXR_FORMAT,  &PNG_FORMAT,   &TIFF_FORMAT, &R32_FORMAT,         &R16_FORMAT,
    &RAW_FORMAT,  &R16BE_FORMAT, &R8_FORMAT,   &TERRAIN_RGB_FORMAT, &TERRARIUM_FORMAT,
    &RG16_FORMAT, &ASC_FORMAT,   &HGT_FORMAT,  &DTED_FORMAT,
};

const Format *format_at(int index) {
    return index < COUNT_OF(FORMATS) ? FORMATS[index] : NULL;
}

typedef struct {
    char text[256];
} NameList;

static bool can_hold(const Format *format, RasterContent content, int channel_count) {
    return (format->contents & CONTENT_BIT(content)) &&
           (content != RASTER_VALUES || channel_count <= 1 || format->holds_many_values);
}

static NameList list_holding(RasterContent content, int channel_count) {
    NameList list = {{0}};
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        if (can_hold(FORMATS[i], content, channel_count)) {
            text_append(list.text, sizeof list.text, "%s%s", *list.text ? ", " : "",
                        format_name(FORMATS[i]));
        }
    }
    return list;
}

static const Format *find_named(const char *name) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        for (int e = 0; e < COUNT_OF(FORMATS[i]->extensions); e++) {
            if (FORMATS[i]->extensions[e] && strcasecmp(FORMATS[i]->extensions[e], name) == 0) {
                return FORMATS[i];
            }
        }
    }
    return NULL;
}

static const char *extension_of(const char *path) {
    const char *extension = path_extension(path);
    return extension + (*extension == '.');
}

const Format *format_choose(const char *name, const char *path, Error *error) {
    if (!name && path_is_standard(path)) {
        return &EXR_FORMAT;
    }
    const Format *format = find_named(name ? name : extension_of(path));
    if (format && format->encode) {
        return format;
    }
    const NameList known = list_holding(RASTER_VALUES, 1);
    if (format) {
        error_set(error, ERROR_INPUT, "%s: %s can be read but not written; use one of %s", path,
                  name ? name : extension_of(path), known.text);
    } else if (name) {
        error_set(error, ERROR_INPUT, "unknown format \"%s\"; use one of %s", name, known.text);
    } else {
        error_set(error, ERROR_INPUT,
                  "%s: the extension names no format; use one of %s, or give --format", path,
                  known.text);
    }
    return NULL;
}

const char *format_name(const Format *format) {
    return format->extensions[0];
}

const char *format_suffix(const Format *format) {
    return format->packing ? "png" : format_name(format);
}

bool format_takes_range(const Format *format) {
    return format->is_integer && !(format->packing && format->packing->range_m.given);
}

bool format_check(const Format *format, RasterContent content, int channel_count, Error *error) {
    static const char *const PHRASES[] = {
        [RASTER_VALUES] = "these values",
        [RASTER_VECTORS] = "vectors",
        [RASTER_COLOR] = "colour",
        [RASTER_PICTURE] = "a picture",
    };
    if (can_hold(format, content, channel_count)) {
        return true;
    }
    const bool too_many = can_hold(format, content, 1);
    const NameList able = list_holding(content, channel_count);
    return FAIL_INPUT(error, "%s cannot hold %s; use %s%s", format_name(format),
                      too_many ? "several channels of values" : PHRASES[content],
                      strchr(able.text, ',') ? "one of " : "", able.text);
}

static bool is_raw(const Format *format) {
    return format && format->decode && !format->has_signature &&
           !packing_named(format_name(format));
}

static NameList list_readable(void) {
    NameList list = {{0}};
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        if (FORMATS[i]->decode && !packing_named(format_name(FORMATS[i]))) {
            text_append(list.text, sizeof list.text, "%s, ", format_name(FORMATS[i]));
        }
    }
    for (int i = 0; i < PACKING_COUNT; i++) {
        text_append(list.text, sizeof list.text, "%s%s", i ? ", " : "", PACKINGS[i].name);
    }
    return list;
}

/* --format writes a raw file under any name, and then only its sidecar knows what it is. One with
 * a hash may be stale, so a raw format's extension outranks it. */
static const Format *find_raw(const char *path) {
    const Format *by_extension = find_named(extension_of(path));
    Description sidecar;
    Error ignored;
    bool found = false;
    const bool readable = sidecar_read(path, &sidecar, &found, &ignored);
    const Format *stated = readable ? find_named(sidecar.storage.file_format) : NULL;
    const bool is_typed = !sidecar.storage.hash[0];
    description_free(&sidecar);
    if (is_raw(stated) && (is_typed || !is_raw(by_extension))) {
        return stated;
    }
    return is_raw(by_extension) ? by_extension : NULL;
}

static const Format *find_by_signature(const Bytes *bytes) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        if (FORMATS[i]->has_signature && FORMATS[i]->has_signature(bytes)) {
            return FORMATS[i];
        }
    }
    return NULL;
}

static const Format *find_packed(const char *name, const char *path, const Bytes *bytes,
                                 Error *error) {
    const Format *format = find_by_signature(bytes);
    if (format != &PNG_FORMAT && format != &TIFF_FORMAT) {
        error_set(error, ERROR_INPUT, "%s: is neither PNG nor TIFF, so it cannot be read as %s",
                  file_input_name(path), name);
        return NULL;
    }
    return format;
}

const Format *format_detect(const char *name, const char *path, const Bytes *bytes, Error *error) {
    if (packing_named(name)) {
        return find_packed(name, path, bytes, error);
    }
    const Format *named = find_named(name ? name : extension_of(path));
    if (name && !(named && named->decode)) {
        const NameList known = list_readable();
        error_set(error, ERROR_INPUT, "%s: unknown --input-format \"%s\"; use one of %s",
                  file_input_name(path), name, known.text);
        return NULL;
    }
    const Format *format = name && is_raw(named) ? named : find_by_signature(bytes);
    format = format || name ? format : find_raw(path);
    if (!format && named) {
        error_set(error, ERROR_INPUT,
                  "%s: is cut off or damaged (it does not begin as %s files do)",
                  file_input_name(path), format_name(named));
    } else if (!format) {
        const NameList known = list_readable();
        error_set(error, ERROR_INPUT,
                  "%s: is in none of the formats %s; --input-format names a raw one",
                  file_input_name(path), known.text);
    }
    return format;
}

bool format_is_named_by(const char *path) {
    return find_named(extension_of(path)) != NULL;
}

/* A damaged file with a raster's extension counts, so that its error speaks of rasters. */
bool format_recognises(const char *path, const Bytes *bytes) {
    Error ignored;
    return format_is_named_by(path) || format_detect(NULL, path, bytes, &ignored);
}
