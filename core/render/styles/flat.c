/* The style pixel, which is pixel art. */
#include "draw/color.h"
#include "render/styles/flat_kernel.h"
#include "render/styles/lamps.h"

enum { PIXELS_ACROSS = 320, LEAST_PIXEL_SIZE = 2 };

/* The sine of half the angle between two of a pixel's eight neighbours. */
static const float HALF_OCTANT = 0.3827f;

/* Shadows lean to violet and lights to yellow. Water's outline is its foam. */
static const struct {
    uint32_t albedo;
    uint32_t tones[TONES];
} PALETTE[PIGMENT_SKY] = {
    {0x526236, {0x1c2b33, 0x27483f, 0x336646, 0x5a9a48, 0x8cc152, 0xcde67a}}, /* grass */
    {0x2f3f25, {0x152b33, 0x1a3a3f, 0x1f4c45, 0x27664a, 0x3f8a4d, 0x8cc152}}, /* forest */
    {0x6f6843, {0x2b2433, 0x45443f, 0x595c48, 0x8f9150, 0xbdb765, 0xe8df94}}, /* heath */
    {0x6f6f6b, {0x241f36, 0x3b3a58, 0x535575, 0x8a8496, 0xb8adab, 0xe6dccb}}, /* rock */
    {0x363333, {0x17141f, 0x252238, 0x35324a, 0x544c5e, 0x786b73, 0xab9b96}}, /* ash */
    {0xc4c8cf, {0x3b3a58, 0x7585b8, 0x98acd9, 0xcfdcf2, 0xf7f7f2, 0xffffff}}, /* snow */
    {0xb3a27f, {0x453347, 0x75617a, 0x948088, 0xcdb592, 0xeddbab, 0xfff6d6}}, /* chalk */
    {0xb98250, {0x45243b, 0x784050, 0x9e5a50, 0xdb9455, 0xf5bf70, 0xffe6a3}}, /* sand */
    {0x874a33, {0x2e1830, 0x522542, 0x753447, 0xb5543f, 0xde7f4b, 0xf5bf70}}, /* red earth */
    [PIGMENT_SHALLOWS] = {0x35625f, {0xa8ebed, 0x21698f, 0x2884a3, 0x3db0c2, 0x6cc4d9, 0x8fe0db}},
    [PIGMENT_SEA] = {0x183345, {0xb5e3ed, 0x1b3a73, 0x214c8c, 0x2c6cb3, 0x4a8ccc, 0x6cc4d9}},
    [PIGMENT_FAR] = {0, {0x46598c, 0x536c9e, 0x5d7aab, 0x7094ba, 0x8aafc7, 0xb3d1d9}},
    [PIGMENT_FARTHEST] = {0, {0x93b2d9, 0x93b2d9, 0x93b2d9, 0x9fbfe0, 0x9fbfe0, 0x9fbfe0}},
};

/* From full light to the shade of the nearest bank, before the sky tints them. */
static const uint32_t CLOUD_TONES[TONES] = {0xfff6e3, 0xfbe6dc, 0xe6d7e6,
                                            0xcdc5e6, 0xb4b2e0, 0x9c9fd6};

_Static_assert((int)MOST_PIGMENTS == LAND_PIGMENTS && (int)PIGMENT_TONES == TONES,
               "a scene's palette fits");

static void light(Sitting *sitting) {
    lamps_light(sitting, (Lamp){.lowest_deg = 8});
}

static int pixel_size(const SceneStyle *keys, int width, int height) {
    const int usual = (maxi(width, height) + PIXELS_ACROSS / 2) / PIXELS_ACROSS;
    return keys->pixel_size ? keys->pixel_size : maxi(usual, LEAST_PIXEL_SIZE);
}

static void pixel_expose(const Sitting *sitting, Batch batch) {
    pixel_sort_args args = {.easel = easel_of(sitting, batch)};
    const SceneStyle *keys = &sitting->setting.shot->scene.style;
    args.land_pigments = keys->pigment_count ? keys->pigment_count : USUAL_PIGMENTS;
    args.clouds = keys->clouds;
    for (int k = 0; k <= PIGMENT_SEA; k++) {
        args.matches[k] = oklab_of_linear(k < keys->pigment_count
                                              ? vec3_from(keys->palette[k].albedo)
                                              : color_decode(color_of_hex(PALETTE[k].albedo)));
    }
    device_run(sitting->device, &pixel_sort, &args, batch.width, batch.rows);
}

/* A light straight ahead or behind counts as above. */
static Hop hop_towards(const Camera *camera, Vec3 toward) {
    const float right = vec3_dot(toward, camera->right);
    const float up = vec3_dot(toward, camera->up);
    const float least = HALF_OCTANT * length2(right, up);
    const int x = (right > least) - (right < -least);
    return (Hop){x, up < -least ? 1 : up > least || x == 0 ? -1 : 0};
}

static void pixel_finish(const Sitting *sitting) {
    const Film *film = sitting->film;
    const Setting *setting = &sitting->setting;
    Vec3 *sorted = DEVICE_NEW(sitting->device, Vec3, film->width * film->height);
    device_copy(sitting->device, sorted, film->light, 3 * film->width * film->height);
    pixel_paint_args args = {.film = *film,
                             .sorted = sorted,
                             .sunward =
                                 hop_towards(setting->camera, setting->lighting->key.toward)};
    const SceneStyle *keys = &setting->shot->scene.style;
    const Vec3 top = color_encode(vec3_from(keys->sky));
    /* Clouds need a deeper sky to stand against. */
    const Vec3 horizon = keys->clouds > 0 ? vec3_mix(top, vec3(0.76f, 0.98f, 0.93f), 0.8f)
                                          : vec3_mix(top, vec3(0.96f, 1, 0.98f), 0.8f);
    for (int tone = 0; tone < TONES; tone++) {
        for (int k = 0; k < PIGMENT_SKY; k++) {
            args.colors[k][tone] = k < keys->pigment_count
                                       ? vec3_from(keys->palette[k].tones[tone])
                                       : color_decode(color_of_hex(PALETTE[k].tones[tone]));
        }
        args.colors[PIGMENT_CLOUD][tone] =
            color_decode(vec3_mix(color_of_hex(CLOUD_TONES[tone]), top, 0.05f * (float)tone));
        args.colors[PIGMENT_SKY][tone] =
            color_decode(vec3_mix(top, horizon, (float)tone / (TONES - 1)));
    }
    device_run(sitting->device, &pixel_paint, &args, film->width, film->height);
}

const Style PIXEL_STYLE = {.name = "pixel",
                           .is_sharp = true,
                           .pixel_size = pixel_size,
                           .light = light,
                           .aim = beams_broaden,
                           .expose = pixel_expose,
                           .finish = pixel_finish};
