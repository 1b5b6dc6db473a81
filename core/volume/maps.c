/* PLACEHOLDER */
#include "volume/catalog.h"

const MapType VOLUME_MAPS[] = {{0}};
