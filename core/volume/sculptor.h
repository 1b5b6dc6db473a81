/* Turns a design's layers into a sculpture, and keeps it on the host and on the device. */
#pragma once
#include "volume/design.h"
#include "volume/sculpture.h"

typedef struct Hanging Hanging;

struct Sculptor {
    Device *device;
    const Design *design;
    Piece *pieces;
    float *pool;
    int count, words;
    int capacity; /* of pieces, on the device */
    float steepness;
    Cuboid bounds; /* of all matter so far, but for a bubble's body */
    Piece *device_pieces;
    float *device_pool;
    Hanging *hangings;                       /* the first of the layers whose vines sway, or NULL */
    Piece *bare_pieces, *device_bare_pieces; /* the same pieces, without those vines */
};

/* Allocates it, with room for `spare` more pieces. */
void sculptor_begin(Sculptor *sculptor, Device *device, const Design *design, int spare);
void sculptor_end(Sculptor *sculptor);

/* For a shape's `add`, or afterwards for one of the spare pieces. */
void sculptor_add(Sculptor *sculptor, Piece piece);

/* For a shape's `add`: appends zeroed words to the pool, which may move. Returns their place. */
int sculptor_reserve(Sculptor *sculptor, int words);

/* Pads the pool, so that what comes next can be read 16 bytes at a time. */
void sculptor_align(Sculptor *sculptor);

/* As sculptor_reserve, for a struct of 32-bit members, which it copies there. */
int sculptor_store(Sculptor *sculptor, const void *words, size_t bytes);

/* For a shape's `add` that moves the surface by up to `reach_m`, and tilts it by up to `slope`
 * without regard to how it lay. */
void sculptor_displace(Sculptor *sculptor, float reach_m, float slope);

/* Where shapes are strewn, and what their defaults scale to: the bounds so far, or the grid's first
 * place if they are empty. */
Cuboid sculptor_region(const Sculptor *sculptor);

/* The ball that the first piece is, or that best stands for it. */
Datum sculptor_datum(const Sculptor *sculptor);

/* The pieces so far. The first is for host code, and the second for kernels, once it has begun. */
Sculpture sculptor_on_host(const Sculptor *sculptor);
Sculpture sculptor_on_device(const Sculptor *sculptor);

/* The same without the vines that sway, for those who show them where they are, or pass through. */
Sculpture sculptor_bare_on_host(const Sculptor *sculptor);
Sculpture sculptor_bare_on_device(const Sculptor *sculptor);
