/* Each plane is a head, a name and samples. A foot ends them all, and the file. */
#include "io/appendix.h"

#include "io/codec.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t width, height, name_bytes;
} Head;

typedef struct {
    uint64_t planes_bytes, digest;
    char magic[8];
} Foot;

static const char MAGIC[] = "TELLUS+1";

/* Far beyond any height, and short of what would overflow in a kernel. */
static const float LARGEST = 1e30f;

void appendix_write(FileOutput *output, const Raster *raster) {
    Foot foot = {.digest = raster_extras_digest(raster)};
    memcpy(foot.magic, MAGIC, sizeof foot.magic);
    for (int i = 0; i < raster->extra_count; i++) {
        const Plane *plane = &raster->extras[i];
        const Head head = {(uint32_t)plane->width, (uint32_t)plane->height,
                           (uint32_t)strlen(plane->name)};
        file_output_write(output, &head, sizeof head);
        file_output_write(output, plane->name, head.name_bytes);
        file_output_write(output, plane->samples, plane_bytes(plane));
        foot.planes_bytes += sizeof head + head.name_bytes + plane_bytes(plane);
    }
    file_output_write(output, &foot, raster->extra_count ? sizeof foot : 0);
}

/* NULL if fewer are left. */
static const void *bytes_take(Bytes *rest, size_t size) {
    if (size > rest->size) {
        return NULL;
    }
    rest->data += size;
    rest->size -= size;
    return rest->data - size;
}

static bool plane_read(Bytes *rest, Raster *raster, Error *error) {
    Head head = {0};
    const void *start = bytes_take(rest, sizeof head);
    if (start) {
        memcpy(&head, start, sizeof head);
    }
    Raster size = {0};
    const char *name = bytes_take(rest, head.name_bytes);
    const void *samples = name && raster_set_size(&size, head.width, head.height, error)
                              ? bytes_take(rest, sizeof(float) * raster_cell_count(&size))
                              : NULL;
    if (!samples) {
        return FAIL_DAMAGED(error, "a plane after its heights is incomplete");
    }
    char *text = strndup(name, head.name_bytes);
    float *to = raster_add_extra(raster, text ? text : "", size.width, size.height, error);
    free(text);
    if (!to) {
        return false;
    }
    memcpy(to, samples, sizeof(float) * raster_cell_count(&size));
    bool sound = true;
    for (size_t i = 0; i < raster_cell_count(&size); i++) {
        sound &= fabsf(to[i]) <= LARGEST;
    }
    return sound || FAIL_DAMAGED(error, "a plane after its heights holds what is no number");
}

bool appendix_read(const Bytes *bytes, Raster *raster, Error *error) {
    Foot foot = {0};
    const size_t end = bytes->size - sizeof foot;
    if (bytes->size > sizeof foot) {
        memcpy(&foot, bytes->data + end, sizeof foot);
    }
    if (memcmp(foot.magic, MAGIC, sizeof foot.magic) != 0) {
        return true;
    }
    Bytes rest = {0};
    if (foot.planes_bytes <= end) {
        rest = (Bytes){.data = bytes->data + (end - foot.planes_bytes), .size = foot.planes_bytes};
    }
    while (rest.size > 0) {
        if (!plane_read(&rest, raster, error)) {
            return false;
        }
    }
    return raster_extras_digest(raster) == foot.digest ||
           FAIL_DAMAGED(error, "the planes after its heights fail their check");
}
