/* The release. Results keep their bytes within one. */
#pragma once

#define TELLUS_VERSION "0.1.0"

/* Of the sources that this program was built from. Results may change with it between releases. */
extern const char SOURCES_HASH[];
