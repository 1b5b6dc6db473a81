/* The weights are chosen by eye. */
#include "render/film/meter.h"

#include "base/memory.h"
#include "base/sort.h"
#include "render/light.h"

#include <stdlib.h>

static const float GREY = 0.23f; /* AgX is kind to highlights, so a card is exposed a little up */
static const float WHITE_AT_EV0 = 1.2f; /* cd/m² */

/* The eye adapts no further than this, in cd/m². */
static const float DARKEST_CARD = 1e-4f;

/* Pictures of dusk and night are darker than those of day. These are log10 of a card's cd/m². */
static const float DAY = 3.4f;
static const float SUNSET = 2;
static const float DUSK = 0.5f;
static const float NIGHT = -3;
static const float DUSK_STOPS = -0.8f;
static const float NIGHT_STOPS = -2;
static const float NIGHT_BLUE = 0.55f;

/* The middle of a view is drawn this share of the way to grey, and its highlights, which leave out
 * the sun and its glint, are kept within so many stops of that. */
static const float MIDDLE_PULL = 0.35f;
static const float HIGHLIGHT_SHARE = 0.93f;
static const float HIGHLIGHT_STOPS = 2.5f;
static const float HIGHLIGHT_PULL = 0.8f;
static const float MOST_BIAS = 6;

/* Round a planet, space and the night side are meant to be black, and do not count. */
static const float BLACK_STOPS = -5;

/* Its ground may be as dark as coal, and is drawn further up; its clouds must keep their shading.
 */
static const float PLANET_LIFT = 0.35f;
static const float PLANET_MIDDLE = 0.5f;
static const float PLANET_HIGHLIGHT_STOPS = 1.8f;

/* What is dazzling, as the moon is through a long lens, becomes the subject if it fills this share.
 */
static const float DAZZLING_SHARE = 0.012f;
static const float DAZZLING_STOPS = 10;
static const float DAZZLING_PULL = 2.5f;

/* Round a volume, all that is not black may be a speck or the sun, which is then no subject. */
static const float SPECK_SHARE = 0.01f;
static const float SUBJECT_SHARE = 0.05f;

float meter_bias(Device *device, const Film *probe, float incident, Bounds bounds) {
    const bool of_planet = bounds.planet_m > 0 || bounds.is_adrift;
    const size_t pixels = (size_t)probe->width * (size_t)probe->height;
    Vec3 *light = memory_new(pixels, sizeof *light);
    float *stops = memory_new(pixels, sizeof *stops);
    device_download(device, light, probe->light, pixels * sizeof *light);
    const float card = (incident + DARKEST_CARD) * (float)probe->samples;
    float sum = 0;
    size_t count = 0;
    for (size_t i = 0; i < pixels; i++) {
        stops[count] = math_log2(luminance_of(light[i]) / card);
        if (!of_planet || stops[count] > BLACK_STOPS || (count == 0 && i + 1 == pixels)) {
            sum += clampf(stops[count++], -3, MOST_BIAS);
        }
    }
    floats_sort(stops, count);
    const float lift = of_planet ? PLANET_LIFT * maxf(PLANET_MIDDLE - sum / (float)count, 0) : 0;
    const float bias = -MIDDLE_PULL * sum / (float)count + lift;
    const float excess = stops[(size_t)(HIGHLIGHT_SHARE * (float)count)] + bias -
                         (of_planet ? PLANET_HIGHLIGHT_STOPS : HIGHLIGHT_STOPS);
    const float peak = stops[(size_t)((1 - DAZZLING_SHARE) * (float)count)];
    free(light);
    free(stops);
    const float usual = maxf(bias - HIGHLIGHT_PULL * maxf(excess, 0), -MOST_BIAS);
    const float trust =
        bounds.is_adrift ? smoothstep(SPECK_SHARE, SUBJECT_SHARE, (float)count / (float)pixels) : 1;
    return trust *
           minf(usual, maxf(usual - DAZZLING_PULL * maxf(peak - DAZZLING_STOPS, 0), 1.5f - peak));
}

Tone meter_tone(const Scene *scene, float incident, float bias) {
    const SceneFilm *film = &scene->film;
    const float fixed = isnan(film->ev100) ? 0 : WHITE_AT_EV0 * math_exp2(film->ev100);
    const float card = fixed > 0 ? GREY * fixed : (incident + DARKEST_CARD) * math_exp2(-bias);
    const float level = math_log2(card) * 0.30103f;
    const float night = smoothstep(DUSK, NIGHT, level);
    const float mood = DUSK_STOPS * smoothstep(DAY, SUNSET, level) + NIGHT_STOPS * night;
    const float gain = fixed > 0 ? 1 / fixed : GREY / card * math_exp2(mood);
    return (Tone){.gain = gain * math_exp2(scene->exposure),
                  .glare = film->glare,
                  .contrast = film->contrast,
                  .saturation = film->saturation,
                  .night = NIGHT_BLUE * night};
}

float tone_ev100(Tone tone) {
    return -math_log2(WHITE_AT_EV0 * tone.gain);
}
