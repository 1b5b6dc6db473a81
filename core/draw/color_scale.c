/* Each scale is a path through Oklab: even steps of lightness, with a chroma and a hue that are
 * chosen by eye at a few knots. */
#include "draw/color_scale.h"

enum { KNOTS = 5 };

static const struct {
    float lightness[KNOTS], chroma[KNOTS], hue_deg[KNOTS];
} PATHS[SCALE_COUNT] = {
    [SCALE_LAND] = {{0.36f, 0.515f, 0.67f, 0.825f, 0.98f},
                    {0.08f, 0.085f, 0.125f, 0.115f, 0.015f},
                    {265, 200, 135, 80, 60}},
    [SCALE_DUSK] = {{0.26f, 0.435f, 0.61f, 0.785f, 0.96f},
                    {0.07f, 0.12f, 0.13f, 0.11f, 0.04f},
                    {275, 310, 365, 415, 455}},
    [SCALE_ICE] = {{0.46f, 0.59f, 0.72f, 0.85f, 0.98f},
                   {0.02f, 0.09f, 0.11f, 0.07f, 0.01f},
                   {285, 270, 245, 220, 200}},
    [SCALE_EMBER] = {{0.96f, 0.805f, 0.65f, 0.495f, 0.34f},
                     {0.035f, 0.125f, 0.165f, 0.16f, 0.1f},
                     {100, 72, 35, 0, -45}},
    [SCALE_WATER] = {{0.96f, 0.795f, 0.63f, 0.465f, 0.3f},
                     {0.025f, 0.075f, 0.105f, 0.135f, 0.12f},
                     {105, 180, 225, 255, 275}},
    [SCALE_LEAF] = {{0.95f, 0.81f, 0.67f, 0.53f, 0.39f},
                    {0.03f, 0.105f, 0.135f, 0.11f, 0.065f},
                    {85, 110, 135, 155, 180}},
    [SCALE_EARTH] = {{0.96f, 0.81f, 0.66f, 0.51f, 0.36f},
                     {0.012f, 0.09f, 0.125f, 0.115f, 0.075f},
                     {105, 88, 68, 48, 28}},
    [SCALE_DIVERGING] = {{0.44f, 0.7f, 0.96f, 0.7f, 0.44f},
                         {0.13f, 0.105f, 0, 0.125f, 0.15f},
                         {262, 238, 150, 48, 22}},
    [SCALE_CYCLIC] = {{0.52f, 0.69f, 0.86f, 0.69f, 0.52f},
                      {0.12f, 0.11f, 0.13f, 0.14f, 0.12f},
                      {275, 185, 95, 5, -85}},
};

static Vec3 path_at(ScaleName name, int knot, float t) {
    const float *lightness = PATHS[name].lightness + knot;
    const float *chroma = PATHS[name].chroma + knot;
    const float *hue_deg = PATHS[name].hue_deg + knot;
    /* Grey has no hue, so the way to it keeps that of its other end. */
    const float turn = chroma[0] == 0 ? 1 : chroma[1] == 0 ? 0 : t;
    return oklab_polar(mix(lightness[0], lightness[1], t), mix(chroma[0], chroma[1], t),
                       mix(hue_deg[0], hue_deg[1], turn));
}

ColorScale color_scale_named(ScaleName name) {
    ColorScale scale;
    for (int i = 0; i < SCALE_STOPS; i++) {
        const float along = (float)(i * (KNOTS - 1)) / (SCALE_STOPS - 1);
        const int knot = mini((int)along, KNOTS - 2);
        scale.stops[i] = color_encode(linear_of_oklab(path_at(name, knot, along - (float)knot)));
    }
    return scale;
}

/* Hues step by the golden angle, and lightness takes three values in turn. */
Vec3 color_of_class(int index) {
    const float lightness[] = {0.62f, 0.8f, 0.48f};
    const float hue_deg = (float)((30 + 137 * index) % 360);
    return color_encode(linear_of_oklab(oklab_polar(lightness[index % 3], 0.125f, hue_deg)));
}
