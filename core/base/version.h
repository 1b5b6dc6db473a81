/* The release. Results keep their bytes within one. */
#pragma once

#define TELLUS_VERSION "0.1.0"
