/* Fills the tables of textures.h. */
#pragma once
#include "device/kernel.h"
#include "render/clouds/textures.h"

/* One item is one texel. */
typedef struct {
    uint8_t *heaps, *fractal;
} cloud_sheets_fill_args;

/* The same, with the block's slices one under another. */
typedef struct {
    uint8_t *billows;
} cloud_block_fill_args;

/* Gives each texel the bytes at its corners, which wrap within square slices. */
typedef struct {
    uint32_t *corners;
    const uint8_t *bytes;
    int side; /* a power of two */
} cloud_corners_pack_args;

extern const Kernel cloud_sheets_fill, cloud_block_fill, cloud_corners_pack;
