/* Drives libjpeg, in the one way that gives the same bytes on every processor: its accurate integer
 * transform, with colours repeated and not interpolated, and no smoothing of blocks. */
#include "io/decal.h"

#include "io/codec.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* Huffman codes spend a bit on each block at the least, which with subsampling is 32x32. */
enum { MOST_PIXELS_A_BYTE = 8 * 32 * 32 };

/* libjpeg reports an error by longjmp, so all that must be freed is in the caller's hands. */
typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    Error *error;
} JpegReader;

static void reading_fail(j_common_ptr jpeg) {
    JpegReader *reader = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    (void)FAIL_DAMAGED(reader->error, message);
    longjmp(reader->escape, 1);
}

/* After a warning of lost data, libjpeg would make the rest up. */
static void warning_judge(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)) {
        reading_fail(jpeg);
    }
}

static bool rows_read(j_decompress_ptr jpeg, const Bytes *bytes, Decal *decal, Error *error) {
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, bytes->data, bytes->size);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->num_components != 1 && jpeg->num_components != 3) {
        return FAIL_INPUT(error, "is in CMYK; save it as RGB");
    }
    const size_t most_texels = jpeg->arith_code ? SIZE_MAX : bytes->size * MOST_PIXELS_A_BYTE;
    if (!decal_check_size(jpeg->image_width, jpeg->image_height, most_texels, error) ||
        !decal_begin(decal, jpeg->image_width, jpeg->image_height, error)) {
        return false;
    }
    jpeg->dct_method = JDCT_ISLOW;
    jpeg->do_fancy_upsampling = FALSE;
    jpeg->do_block_smoothing = FALSE;
    jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
    const size_t width = (size_t)decal->width;
    for (int y = 0; y < decal->height; y++) {
        JSAMPROW row = decal->texels + 4 * width * (size_t)y;
        jpeg_read_scanlines(jpeg, &row, 1);
        for (size_t i = 4 * width; i-- > 0;) {
            row[i] = i % 4 == 3 ? UINT8_MAX : row[i - i / 4];
        }
    }
    return true;
}

static bool reading_try(JpegReader *reader, const Bytes *bytes, Decal *decal) {
    if (setjmp(reader->escape)) {
        return false;
    }
    return rows_read(&reader->jpeg, bytes, decal, reader->error);
}

bool decal_decode_jpeg(const Bytes *bytes, Decal *decal, Error *error) {
    JpegReader reader = {.error = error};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.jpeg.client_data = &reader;
    reader.errors.error_exit = reading_fail;
    reader.errors.emit_message = warning_judge;
    const bool is_read = reading_try(&reader, bytes, decal);
    jpeg_destroy_decompress(&reader.jpeg);
    return is_read;
}
