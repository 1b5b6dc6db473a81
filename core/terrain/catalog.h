/* Every layer and map of a terrain. */
#pragma once
#include "stack/layer.h"

extern const MapType TERRAIN_MAPS[];
extern const Catalog TERRAIN_CATALOG;
