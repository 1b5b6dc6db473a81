/* What a surface that is not water may say of itself in its `fetch`, for pixel art to draw it by.
 */
#pragma once

/* It was built, and so may be as blue as the sea. */
#define FETCH_BUILT (-1.0f)
/* That, and it is too thin to have an outline. */
#define FETCH_WISP (-2.0f)
