/* A night that the film can hold together with the day: `film.night`. At 0, both do nothing. */
#pragma once
#include "render/heavens/heavens.h"

/* The lights of prepared heavens, with the moon and the night sky raised. */
Luminaries night_raised(const Heavens *heavens, const Scene *scene);

/* Fits the stars and the moon's disc to a grey card, and returns the luminance to expose for.
 * `sunlit` is that of the sky over the camera, which hides the stars. All are in cd/m². */
float night_adapt(Heavens *heavens, const Scene *scene, float card, float sunlit);
