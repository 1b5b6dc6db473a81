/* Chooses the exposure. It follows the light that falls on the subject, so it is steady while that
 * is, with a bias for what is in view, which a sequence takes from a few frames and then keeps. */
#pragma once
#include "render/film/develop.h"
#include "render/subject.h"

/* The bias in stops, from a small exposed film. `incident` is a grey card's luminance. */
float meter_bias(Device *device, const Film *probe, float incident, Bounds bounds);

Tone meter_tone(const Scene *scene, float incident, float bias);

/* The exposure value at ISO 100 that a tone stands for. */
float tone_ev100(Tone tone);
