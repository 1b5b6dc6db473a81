/* The moon's magnitude falls from full by 0.026 g + 4e-9 g⁴ at a phase angle of g degrees (Allen),
 * which leaves 0.09 at the quarters. Its lux is a sum over the very face that is drawn. */
#include "render/heavens/moonlight.h"

enum { LUNE_STEPS = 14, ROUGH_LUNE_STEPS = 3, ECLIPSE_RINGS = 256 };

/* The luminance of its highlands at full, in cd/m² for a lux of sunlight. */
static const float HIGHLANDS_AT_FULL = 0.039f;
/* What a full Earth gives it, as a share of sunlight. */
static const Vec3 EARTHLIGHT = {0.85e-4f, 1e-4f, 1.3e-4f};
/* Past this, in degrees, the law above is not known and the crescent only thins. */
static const float LAST_PHASE_DEG = 150;

static const float DIAMETER_KM = 3474.8f;

typedef struct {
    float latitude_deg, longitude_deg, diameter_km, extra;
} MoonFeature;

/* The last number is darkness. */
static const MoonFeature MARIA[MOON_MARIA] = {
    {34, -17, 1020, 0.35f}, /* Imbrium */
    {45, -32, 230, 0.3f},   /* Iridum */
    {27, 18, 640, 0.4f},    /* Serenitatis */
    {9, 28, 620, 1},        /* Tranquillitatis */
    {9, 38, 400, 0.9f},     /* its east */
    {-4, 27, 200, 0.5f},    /* Asperitatis */
    {17, 59, 490, 0.8f},    /* Crisium */
    {-3, 51, 540, 0.65f},   /* Fecunditatis */
    {-16, 52, 300, 0.4f},   /* its south */
    {-15, 35, 330, 0.4f},   /* Nectaris */
    {37, 30, 230, 0},       /* Somniorum */
    {13, 4, 260, 0.8f},     /* Vaporum */
    {11, -8, 290, 0.8f},    /* Aestuum */
    {1, 0, 190, 0.5f},      /* Medii */
    {-21, -15, 560, 0.6f},  /* Nubium */
    {-10, -22, 400, 0.6f},  /* Cognitum */
    {-24, -39, 380, 0.8f},  /* Humorum */
    {5, -27, 600, 0.5f},    /* Insularum */
    {-5, -42, 520, 0.8f},   /* Procellarum, from south to north */
    {5, -53, 620, 0.9f},    {20, -57, 780, 0.8f},     {20, -38, 520, 0.6f},
    {37, -57, 620, 0.5f},   {51, -50, 340, 0.2f}, /* Roris */
    {58, -30, 190, 0.1f},                         /* Frigoris, from west to east */
    {60, -13, 170, 0.1f},   {58, 3, 160, 0.1f},       {57, 17, 190, 0.1f},
    {55, 32, 180, 0},       {51.6f, -9.4f, 90, 0.8f}, /* Plato */
    {-5, -68, 170, 1},                                /* Grimaldi */
    {3, 87, 420, 0.4f},                               /* Smythii */
};

/* The last number is the length of the rays, in km. */
static const MoonFeature RAYED[MOON_RAYED] = {
    {-43.3f, -11.2f, 86, 1600}, /* Tycho */
    {9.6f, -20.1f, 96, 620},    /* Copernicus */
    {8.1f, -38, 32, 340},       /* Kepler */
    {23.7f, -47.5f, 44, 230},   /* Aristarchus */
    {16.1f, 46.9f, 28, 300},    /* Proclus */
    {-32.5f, 54.2f, 60, 600},   /* Stevinus */
    {-8.9f, 61, 110, 300},      /* Langrenus */
    {-24.6f, -63.8f, 24, 380},  /* Byrgius */
    {73.5f, -10, 52, 520},      /* Anaxagoras */
    {16.3f, 16, 27, 130},       /* Menelaus */
};

static MoonMark mark_of(MoonFeature feature, float extra_scale) {
    const Vec3 at = vec3_bearing(feature.longitude_deg * RADIANS_PER_DEGREE,
                                 feature.latitude_deg * RADIANS_PER_DEGREE);
    return (MoonMark){
        {at.x, at.z, at.y}, feature.diameter_km / DIAMETER_KM, feature.extra * extra_scale};
}

/* The law, over what the shape of a Lommel-Seeliger sphere accounts for. */
static float phase_dimming(float phase) {
    const float g = clampf(phase / RADIANS_PER_DEGREE, 0.01f, LAST_PHASE_DEG);
    const float half = 0.5f * g * RADIANS_PER_DEGREE;
    const float sphere = 1 + math_sin(half) * math_tan(half) * math_log(math_tan(0.5f * half));
    return math_pow(10, -0.4f * (0.026f * g + 4e-9f * g * g * g * g)) / sphere;
}

/* Of the part between two meridians of the sphere whose equator holds the eye and the sun. */
static Vec3 lune_lux(const Moon *moon, float from, float to, int steps) {
    const Axes lune = axes_facing(vec3(0, 0, 1), moon->to_sun);
    const float along = (to - from) / (float)steps;
    const float across = MATH_PI / (float)steps;
    Vec3 sum = vec3_all(0);
    for (int row = 0; row < steps; row++) {
        for (int column = 0; column < steps; column++) {
            const Vec3 on = vec3_bearing(from + along * ((float)column + 0.5f),
                                         across * ((float)row + 0.5f) - MATH_PI / 2);
            const Vec3 normal = axes_out_of(&lune, vec3(on.z, on.x, on.y));
            sum = vec3_step(sum, moon_luminance(moon, normal, 0.1f), on.y * length2(on.x, on.y));
        }
    }
    return vec3_scale(sum, along * across * moon->radius * moon->radius);
}

Moon moon_new(Vec3 toward, Axes body, float radius, const Sun *sun, bool is_rough) {
    Moon moon = {.view = axes_facing(vec3_scale(toward, -1), body.y), .radius = radius};
    moon.body = (Axes){axes_into(&moon.view, body.x), axes_into(&moon.view, body.y),
                       axes_into(&moon.view, body.z)};
    moon.to_sun = axes_into(&moon.view, sun->toward);
    for (int n = 0; n < MOON_MARIA; n++) {
        moon.marks.maria[n] = mark_of(MARIA[n], 1);
    }
    for (int n = 0; n < MOON_RAYED; n++) {
        moon.marks.rayed[n] = mark_of(RAYED[n], 2 / DIAMETER_KM);
    }
    /* The Earth is full there when the moon is new here, and wanes as a Lambert sphere. */
    const float phase = math_atan2(length2(moon.to_sun.x, moon.to_sun.y), moon.to_sun.z);
    const float earth = maxf(math_sin(phase) - phase * math_cos(phase), 0) / MATH_PI;
    moon.sunlight = vec3_all(HIGHLANDS_AT_FULL * sun->lux * phase_dimming(phase));
    moon.earthshine = vec3_scale(EARTHLIGHT, HIGHLANDS_AT_FULL * sun->lux * earth);
    const float terminator = phase - MATH_PI / 2;
    const int steps = is_rough ? ROUGH_LUNE_STEPS : LUNE_STEPS;
    moon.lux = vec3_add(lune_lux(&moon, -MATH_PI / 2, terminator, steps),
                        lune_lux(&moon, terminator, MATH_PI / 2, steps));
    return moon;
}

Vec3 moon_spares(const Moon *moon, const Sun *sun) {
    const float apart = vec3_length(vec3_add(moon->view.z, sun->toward)) / sun->radius;
    const float radius = moon->radius / sun->radius;
    if (radius <= 0 || apart >= 1 + radius) {
        return vec3_all(1);
    }
    Vec3 spared = vec3_all(0);
    for (int ring = 0; ring < ECLIPSE_RINGS; ring++) {
        const float r = ((float)ring + 0.5f) / ECLIPSE_RINGS;
        const float cosine = (r * r + apart * apart - radius * radius) / maxf(2 * r * apart, 1e-9f);
        const Vec3 light = vec3_sub(sun_light_outside((float)ring / ECLIPSE_RINGS),
                                    sun_light_outside((float)(ring + 1) / ECLIPSE_RINGS));
        spared = vec3_step(spared, light, math_acos(clampf(-cosine, -1, 1)) / MATH_PI);
    }
    return spared;
}
