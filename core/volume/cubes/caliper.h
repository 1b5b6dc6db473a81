/* Asks a solid what a mesh needs to know of it, in batches of a fixed size on the device. */
#pragma once
#include "volume/cubes/caliper_kernel.h"
#include "volume/cubes/patch.h"
#include "volume/sculptor.h"

enum { CALIPER_CHUNKS = 1024, CALIPER_ITEMS = 1 << 17 };

typedef struct {
    Trellis trellis;
    VertexTrim trim;
    bool is_blocky;
} CubesStyle;

typedef struct {
    Device *device;
    CubesStyle style;
    Sculpture sculpture;
    Leeway leeway;
    int items;       /* in a batch, on this device */
    void *questions; /* these two are on the device */
    void *answers;
    void *host_questions, *host_answers;
    CubeCase cases[CUBE_CASES];
} Caliper;

/* The least share of an edge that floats can tell from its ends, with a little to spare. */
float trellis_margin(const Trellis *trellis);

/* Allocates it, for the sculptor's first pieces. */
void caliper_begin(Caliper *caliper, const Sculptor *sculptor, int piece_count, CubesStyle style);
void caliper_end(Caliper *caliper);

/* Drops the chunks, split or not, that can hold no surface. Returns how many are left. */
size_t caliper_sift(const Caliper *caliper, Chunk *chunks, size_t count);

/* Both take up to CALIPER_CHUNKS. The second gives the first's patches their vertices. */
void caliper_march(const Caliper *caliper, const Chunk *chunks, int count, ChunkPatch *patches);
void caliper_place(const Caliper *caliper, ChunkPatch *patches, int count);

/* Tells a planning device of the work that a usual solid would be. */
void caliper_plan(const Caliper *caliper);
