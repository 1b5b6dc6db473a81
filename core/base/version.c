/* Alone in its file, since any change to the sources rebuilds it. */
#include "base/version.h"

const char SOURCES_HASH[] =
#include "sources.inc"
    ;
