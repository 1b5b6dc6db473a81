/* A deck is a spherical shell of cloud or of fog. Its shape is a field, `inside`, that is positive
 * within it and is roughly the distance to its surface:
 *
 *   inside = min(weather(x, y) - taper(height) + billows, height over the base)
 *
 * The weather says where clouds stand and how tall, and four scales of billows displace them. The
 * density climbs from nothing to its full value over a thin skin. Lengths with no unit are in
 * features. Valid as C and as CUDA. */
#pragma once
#include "render/clouds/textures.h"
#include "render/globe.h"

enum { DECK_SCALES = 4 };

#define DECK_SYSTEMS 7000.f /* the period of the largest weather, */
#define DECK_FRONTS 500.f   /* and of the fronts in it */
#define DECK_FRONTS_FROM 16.f
#define DECK_PLANET_FRONTS 230.f
#define DECK_GROUP 4.3f        /* the size of a group of heaps */
#define DECK_BILLOW 0.33f      /* the size of the largest billows */
#define DECK_SCALE_STEP 4.1f   /* from each scale of them to the next */
#define DECK_BASE_RELIEF 0.45f /* the share of the billows that shows in the base */

/* It holds floats alone. */
typedef struct {
    float extinction; /* per metre at full density; 0 if there is no deck */
    float base_m, top_m;
    float feature_m, per_feature;
    /* A point's level is h (1 + h / 2R) at height h, which along a ray is a plain quadratic. */
    float half_curvature, base_level_m, per_thickness;
    /* The weather is the sum of a bias and of noise at four scales, pressed under a ceiling. */
    float bias, heaps, groups, fronts, per_ceiling;
    float least;                            /* and held above this, which closes an overcast sky */
    float per_reach2;                       /* it clears towards 1 / sqrt of this from the origin */
    float clearing, per_clearing2;          /* and by so much round the camera, */
    float camera_x, camera_y;               /* which is here */
    Vec3 heap_shift, group_shift, churning; /* of the noise, by seed and time */
    Vec3 front_shift;                       /* on a planet */
    float lean_x, lean_y;                   /* of the tops, downwind */
    float taper, dome;                      /* the terms in height, from 0 to 1, and its square */
    float base_rise, base_lift;             /* the base's field is rise × height + lift */
    float billow;                           /* the height of the largest */
    float ragged_roughness, firm_roughness; /* each scale's height over the last's */
    float ragged_skin, firm_skin;
    float veil;  /* on a planet: the skin of heaps that are too small to see */
    float sheet; /* from 0 for heaps that are lit from all sides, to 1 for an unbroken layer */
} Deck;

typedef struct {
    float inside;
    float body, base; /* the two that it is the less of */
    float skin;       /* the depth at which the density is full */
    float height;     /* from 0 at the base to 1 at the top of the deck */
    float bulge;      /* positive on the billows, and negative in the creases between them */
} DeckSample;

INLINE float deck_level_m(const Deck *deck, Vec3 at_m) {
    return fmaf(fmaf(at_m.x, at_m.x, fmaf(at_m.y, at_m.y, at_m.z * at_m.z)), deck->half_curvature,
                at_m.z);
}

/* Where a point lies in each texture. They are turned and tilted against each other, so that their
 * sum never repeats. */
INLINE Vec3 deck_heap_spot(float x, float y) {
    return vec3_scale(vec3(x, y, 0), 1.0f / HEAPS_A_PERIOD);
}

INLINE Vec3 deck_group_spot(float x, float y) {
    return vec3_scale(vec3(fmaf(0.83f, x, 0.56f * y), fmaf(0.83f, y, -0.56f * x), 0),
                      1 / (DECK_GROUP * HEAPS_A_PERIOD));
}

INLINE Vec3 deck_billow_spot(float x, float y, float z) {
    return vec3_scale(vec3(fmaf(0.788f, x, fmaf(-0.461f, y, 0.408f * z)),
                           fmaf(0.577f, x, fmaf(0.784f, y, -0.229f * z)),
                           fmaf(-0.214f, x, fmaf(0.416f, y, 0.884f * z))),
                      1 / (DECK_BILLOW * BILLOWS_A_PERIOD));
}

INLINE Vec3 deck_front_spot(float x, float y) {
    return vec3_scale(vec3(fmaf(0.94f, x, -0.34f * y), fmaf(0.94f, y, 0.34f * x), 0),
                      1 / DECK_PLANET_FRONTS);
}

/* On a planet they lie everywhere, within its systems. Those bend them, so they never repeat. */
INLINE float deck_fronts_on_planet(const Deck *deck, const Textures *textures, float system,
                                   float x, float y, float width) {
    const Vec3 spot = vec3_add(deck->front_shift, deck_front_spot(x, y));
    const float front =
        sheet_at(textures->fractal, fmaf(system, 0.12f, spot.x), fmaf(system, 0.07f, spot.y));
    return deck->fronts * fmaf(0.65f / fmaf(width, 0.12f, 1), front, system);
}

/* Fronts set in with distance, so that the cover over the subject is what was asked for; and beyond
 * them, the systems that are seen from space. */
INLINE float deck_fronts(const Deck *deck, const Textures *textures, float x, float y, float out2) {
    const float far = fmaf(out2, 1 / (DECK_FRONTS_FROM * DECK_FRONTS_FROM), -0.1f);
    if (far <= 0 || deck->fronts <= 0) {
        return 0;
    }
    const float further = saturate(fmaf(far, 0.01f, -0.1f));
    const float system =
        further > 0 ? further * sheet_at(textures->fractal,
                                         fmaf(x + y, 0.5f / DECK_SYSTEMS, deck->heap_shift.z),
                                         fmaf(y - x, 0.8f / DECK_SYSTEMS, deck->group_shift.z))
                    : 0;
    const float front = sheet_at(textures->fractal,
                                 fmaf(x, 1 / DECK_FRONTS, fmaf(system, 0.4f, deck->group_shift.z)),
                                 fmaf(y, 1 / DECK_FRONTS, fmaf(system, 0.3f, deck->heap_shift.z)));
    return deck->fronts * fmaf(minf(far, 1 - 0.4f * further), front, 1.3f * system);
}

/* `lost` is the share of the heaps that is too small to see. A planet is seen from so far that the
 * groups go too, and then what they would have covered begins as a veil. */
INLINE float deck_weather(const Deck *deck, const Textures *textures, float system, float x,
                          float y, float width, float lost) {
    const Vec3 in_heaps = vec3_add(deck->heap_shift, deck_heap_spot(x, y));
    const Vec3 in_groups = vec3_add(deck->group_shift, deck_group_spot(x, y));
    const float heap = mix(sheet_at(textures->heaps, in_heaps.x, in_heaps.y), 0.3f, lost);
    const float group = sheet_at(textures->heaps, in_groups.x, in_groups.y);
    const float out2 = fmaf(x, x, y * y);
    float weather;
    if (textures->systems.samples) {
        const float seen = mix(group, 0.25f, width / (width + DECK_GROUP * 0.5f));
        weather = fmaf(heap, deck->heaps, fmaf(seen, deck->groups, deck->bias)) +
                  deck_fronts_on_planet(deck, textures, system, x, y, width);
    } else {
        weather =
            fmaf(heap, deck->heaps, fmaf(group * fmaf(lost, -0.7f, 1), deck->groups, deck->bias)) +
            deck_fronts(deck, textures, x, y, out2);
    }
    weather = maxf(weather, mix(deck->least, weather, 0.15f));
    const float east = x - deck->camera_x;
    const float north = y - deck->camera_y;
    weather -= deck->clearing * maxf(1 - fmaf(east, east, north * north) * deck->per_clearing2, 0);
    /* It thins out from two thirds of its reach. */
    weather -= saturate(fmaf(out2 * deck->per_reach2, 1.2f, -0.5f)) * (maxf(weather, 0) + 0.5f);
    const float pressed = maxf(weather, 0) * deck->per_ceiling;
    return pressed > 0 ? weather / length2(pressed, 1) : weather;
}

/* Detail finer than `width` is left out. If `is_hasty`, so is all that cannot bring the surface
 * here, which leaves the density as it is but makes the field jump. */
INLINE DeckSample deck_at(const Deck *deck, const Textures *textures, Vec3 at_m, float width,
                          bool is_hasty) {
    const float over_base_m = deck_level_m(deck, at_m) - deck->base_level_m;
    const float height = over_base_m * deck->per_thickness;
    /* Over a terrain it is nearly a stereographic map too, which keeps shapes round. */
    const bool on_planet = textures->systems.samples;
    const Vec3 map_m = on_planet ? systems_map_m(&textures->systems, at_m) : at_m;
    const float scale =
        (on_planet ? 1 : fmaf(-at_m.z, deck->half_curvature, 1)) * deck->per_feature;
    const float x = fmaf(map_m.x, scale, -deck->lean_x * height);
    const float y = fmaf(map_m.y, scale, -deck->lean_y * height);
    const float z = over_base_m * deck->per_feature;
    const float lost = on_planet ? smoothstep(0.12f, 0.9f, width) : saturate(width - 0.5f);
    const float system = on_planet && deck->fronts > 0 ? systems_at(&textures->systems, at_m) : 0;
    /* In the heart of a system, heaps merge into a softer sheet. */
    const float merged = on_planet ? smoothstep(0.1f, 0.7f, system) : 0;
    const float weather = deck_weather(deck, textures, system, x, y, width, lost);
    float body = weather - height * fmaf(fabsf(height), deck->dome, deck->taper);
    float base = fmaf(height, deck->base_rise, deck->base_lift);
    /* Tall heaps are firm. Low ones, and the skirts of all, are ragged. */
    const float firmness = saturate(fmaf(height, 2.4f, fmaf(weather, 1.5f, -0.35f)));

    Vec3 at = vec3_add(deck->churning, deck_billow_spot(x, y, z));
    float billow = deck->billow * fmaf(merged, -0.7f, 1);
    float bulge = 0;
    float coarseness = width * (1 / DECK_BILLOW);
    float skin =
        mix(deck->ragged_skin, deck->firm_skin, firmness * (2 - firmness)) + 0.15f * merged;
    /* Heaps too small to see become a thin sheet. */
    const float veil =
        on_planet ? lost * deck->veil * fmaf(-0.9f, smoothstep(0.4f, 0.7f, weather), 1) : 14;
    skin = maxf(skin, minf(0.6f * width, 0.04f)) + veil * lost * deck->heaps;
    const float roughness = mix(deck->ragged_roughness, deck->firm_roughness, firmness);
    for (int n = 0; n < DECK_SCALES; n++) {
        const float kept = texture_kept(coarseness);
        const float inside = minf(body, base);
        if (kept <= 0 || (is_hasty && (inside < -1.3f * billow || inside > skin + 1.4f * billow))) {
            break;
        }
        const float noise = kept * block_at(textures->billows, at);
        body = fmaf(n == 0 ? billow * mix(0.65f, 1, firmness) : billow, noise, body);
        base = fmaf(n == 0 ? DECK_BASE_RELIEF * billow : billow, noise, base);
        bulge += n == 1 ? noise : 0.6f * noise;
        /* What only the finer billows raise is a shred. */
        skin += n == 0 ? 2 * maxf(-body - 0.01f, 0) : 0;
        at = vec3_scale(vec3(at.y, at.z, at.x), DECK_SCALE_STEP);
        billow *= n == 2 ? deck->firm_roughness : roughness;
        coarseness *= DECK_SCALE_STEP;
    }
    const DeckSample sample = {minf(body, base), body, base, skin, height, bulge};
    return sample;
}

/* The mean density where the field runs evenly from one value to another. */
INLINE float deck_density_along(float from, float to, float skin) {
    const float high = maxf(from, to);
    if (high <= 0) {
        return 0;
    }
    const float low = minf(minf(from, to), high - 1e-5f * (1 + high));
    const float first = clampf(low, 0, skin);
    const float last = minf(high, skin);
    const float in_skin = 0.5f * (last - first) * (last + first);
    return saturate(fmaf(maxf(high - maxf(low, skin), 0), skin, in_skin) / (skin * (high - low)));
}

/* The mean density between two samples, taking body and base to be linear there. That finds a
 * surface between steps that are far longer than its skin, and a thin cloud between two outside. */
INLINE float deck_density_between(DeckSample from, DeckSample to) {
    const float skin = 0.5f * (from.skin + to.skin);
    const float lead = from.body - from.base;
    const float lag = to.body - to.base;
    if ((lead < 0) == (lag < 0)) {
        return deck_density_along(from.inside, to.inside, skin);
    }
    const float turn = lead / (lead - lag);
    const float there = mix(from.body, to.body, turn);
    return mix(deck_density_along(there, to.inside, skin),
               deck_density_along(from.inside, there, skin), turn);
}

/* How far a ray must go for the field to change by so much. `climb` is the cosine of its angle from
 * the zenith. */
INLINE float deck_distance_m(const Deck *deck, float change, float climb) {
    return change / fmaf(fabsf(climb), deck->per_thickness * (deck->taper + deck->dome),
                         fmaf(deck->billow, 6, 1.3f * deck->heaps) * deck->per_feature);
}

/* The optical depth of the deck over a sample. */
INLINE float deck_depth_over(const Deck *deck, float body) {
    return maxf(body, 0) * deck->extinction / (deck->per_thickness * (deck->taper + deck->dome));
}
