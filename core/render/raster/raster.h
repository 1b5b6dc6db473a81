/* Draws models, triangles, ropes and balls into the surfaces that a tracer has filled, so that
 * every style shades them as it does the ground. */
#pragma once
#include "device/device.h"
#include "mesh/maquette.h"
#include "render/raster/tableau.h"
#include "render/surface.h"

/* Models on the device, with all their levels and textures. */
typedef struct Stock Stock;

/* Allocates it. The maquettes are not needed afterwards. */
Stock *stock_begin(Device *device, const Maquette *const *maquettes, int count);
void stock_end(Stock *stock);

/* One tableau as one camera sees it. */
typedef struct Rasteriser Rasteriser;

/* Allocates it, by the tableau's counts and models alone, and makes its shadow maps. The camera is
 * of the film's size, and its position is not read. The stock may be NULL if there is no figurine.
 * The tableau's arrays on the host are not needed afterwards. */
Rasteriser *rasteriser_begin(Device *device, const Stock *stock, const Tableau *tableau,
                             const Camera *camera);
void rasteriser_end(Rasteriser *rasteriser);

/* Replaces each surface that lies behind something of the tableau. The batch is the film's own, not
 * a mirrored one; its beams are not read. It leaves nothing allocated. */
void rasteriser_merge(Rasteriser *rasteriser, Batch batch);

/* Lowers `unshaded` where the tableau shades the surfaces, which are taken to lie on the camera's
 * straight rays. Call it before rasteriser_merge. */
void rasteriser_shade(const Rasteriser *rasteriser, Batch batch);
