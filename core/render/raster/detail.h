/* How finely each figurine is drawn, by its size in the picture. */
#pragma once
#include "render/raster/ensemble.h"
#include "render/raster/stock.h"

/* All the figurines of a picture have no more. */
enum { DETAIL_MOST_TRIANGLES = 1 << 26 };

typedef struct {
    int level;     /* below 0 if it has no triangles */
    Cord stand_in; /* of no radius if it needs none */
} Detail;

/* It has the coarsest level that strays by under half a pixel and has at most `most_triangles`.
 * Once it is thinner than a pixel it is a cord, which ends as one pixel. */
Detail detail_of(const StockModel *model, const Figurine *figurine, const Viewport *viewport,
                 int most_triangles);
