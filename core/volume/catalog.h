/* The layers and maps of volumes. */
#pragma once
#include "stack/layer.h"

/* Each of its layer types is the head of a ShapeType. */
extern const Catalog VOLUME_CATALOG;

/* Ends with a NULL name. */
extern const MapType VOLUME_MAPS[];
