/* The way to OpenEXR's own library, which reads what tinyexr cannot. Valid as C and as C++. */
#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const unsigned char *data;
    size_t size;
    int part, width, height;
    int channel_count;
    const char *const *names;
    int first_row, row_count; /* counted from the top of the data window */
    /* Gets each row of each channel, from the top. A subsampled channel's samples are repeated. */
    void (*put)(void *context, int channel, int y, const float *row);
    void *context;
} ExrRequest;

typedef enum { EXR_DONE, EXR_DAMAGED, EXR_OUT_OF_MEMORY } ExrOutcome;

/* `reason` receives the library's words about damage. */
typedef ExrOutcome ExrLibrary(const ExrRequest *request, char *reason, size_t reason_size);

/* Its address is NULL unless it is built in. */
ExrLibrary exr_library_read __attribute__((weak));

#ifdef __cplusplus
}
#endif
