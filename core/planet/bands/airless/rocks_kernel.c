/* A stone of diameter D lies where its rarity × (1 + D / KNEE_M) is under the ground's stoniness.
 * So the count of those wider than D falls as D^-2 among pebbles and as D^-3 among boulders, near
 * the counts of the Surveyor and Viking landers. Stones that have faded leave their mean cover. */
#include "planet/bands/airless/rocks_kernel.h"

#include "planet/albedo.h"
#include "planet/bands/airless/ball_search.h"
#include "planet/bands/airless/block.h"
#include "planet/bands/airless/cheap_noise.h"
#include "planet/bands/airless/color.h"

#define KNEE_M 0.11
#define STONE_SHARE 0.5                     /* of its disc's width */
#define SEEN_RADII 1.1                      /* its size, as it fades */
#define FADED_BLURS (3 / (float)SEEN_RADII) /* the width at which it is half gone */
#define RUNG_COVER 0.078f                   /* what a rung of pebbles covers at a stoniness of 1 */
#define WADING_M 1.0f                       /* none lie deeper in water */
#define FILLET 0.025 /* the height of the soil banked against a stone, in its radii */

/* The width of a cluster, in those of the largest stones that it gathers. */
#define CLUSTER_STONES 14
enum { CLUSTER_RUNGS = 3 };

typedef struct {
    float stoniness[SPAN];
    double height_m[SPAN];
    float cover[SPAN], tone[SPAN], hue[SPAN]; /* of the highest stone */
    float most;                               /* stoniness */
} Scree;

typedef struct {
    Block block;
    Vec3d tops[3]; /* as the block's sides */
    double radius_m;
    double need; /* the stoniness at which it starts to show */
    double rounding;
    float tone, hue;
    uint32_t luck;
} Stone;

KERNEL_INLINE float site_stoniness(const Sites *sites, int i) {
    const float fresh = sites->cover[SITE_EJECTA][i];
    const float rugged = (float)saturated(sites->shape[SHAPE_RUGGED][i]);
    const float soft = sites->cover[SITE_SAND][i] + sites->cover[SITE_ICE][i] +
                       0.97f * (sites->cover[SITE_GRASS][i] + sites->cover[SITE_FOREST][i]) +
                       0.5f * sites->cover[SITE_TUNDRA][i];
    const float depth_m = site_depth_m(sites, i);
    return (1 + 24 * fresh * fresh * fresh + 3 * rugged * rugged + 3 * sites->cover[SITE_ROCK][i]) *
           maxf(1 - soft, 0.005f) * saturate(1 - depth_m * (1 / WADING_M));
}

/* Gathers this rung and the finer ones into fields, patches or nests, and keeps their mean. */
KERNEL_INLINE void scree_cluster(Scree *scree, const band_rocks_args *a, const Span *span,
                                 int rung) {
    const Solid solid = solid_new(hash1(~a->seed, rung),
                                  a->radius_m * (1 << rung) / (CLUSTER_STONES * a->largest_m));
    for (int pack = 0; pack < span->count; pack += PACK) {
        EACH_IN_PACK (k) {
            const float heap =
                1 + 0.9f * solid_tint(&solid, site_direction(&a->sites, span->first + pack + k));
            scree->stoniness[pack + k] *= 0.9f * heap * heap;
        }
    }
    scree->most = 0;
    for (int i = 0; i < span->count; i++) {
        scree->most = maxf(scree->most, scree->stoniness[i]);
    }
}

KERNEL_INLINE Stone stone_of_disc(const band_rocks_args *a, const Disc *disc, double need) {
    Stone stone;
    const double tall = luck_draw(disc->luck, 2);
    const double height = mixd(0.25, 0.65, tall);
    stone.block = block_of_disc(disc, fmad(1.2, tall, 0.8), 3.6);
    for (int n = 0; n < 3; n++) {
        const uint32_t luck = hash1(disc->luck, 5 + n);
        stone.tops[n] = vec3d(0.5 * hash_signed(luck), 0.35 * hash_signed(luck << 10),
                              height * fmad(0.15, hash_signed(luck << 20), 1));
    }
    stone.radius_m = disc->reach * a->radius_m;
    stone.need = need;
    stone.rounding = fmad(1.6 * a->rounding, luck_draw(disc->luck, 3), 0.03);
    const uint32_t luck = hash1(disc->luck, 4);
    stone.tone = (float)(0.26 * (hash_signed(luck) + hash_signed(luck << 10)));
    stone.hue = (float)(0.045 * hash_signed(luck << 20));
    stone.luck = luck;
    return stone;
}

KERNEL_INLINE void stone_lay(Scree *scree, const Sites *sites, int first, int pack,
                             const Stone *stone, const double *out2) {
    const float per_m = 1 / (float)stone->radius_m;
    EACH_IN_PACK (k) {
        const int i = pack + k;
        const Vec3d place = block_place(&stone->block, site_direction(sites, first + k));
        const float blur = sites->blur_m[first + k] * per_m;
        const double top =
            mind(mind(vec3d_dot(stone->tops[0], place), vec3d_dot(stone->tops[1], place)),
                 vec3d_dot(stone->tops[2], place));
        /* The sides are unrolled outwards, or their marks would be drawn out into streaks. */
        const double walls = block_height(&stone->block, place);
        const Vec3d skin = vec3d_scale(place, fmad(1.4, clampd(top - walls, 0, 1), 1));
        const double breaks =
            eased((double)fmaf(-3, blur, 2)) *
            flat_noise(stone->luck, fmad(skin.x, 1.7, 0.4), fmad(skin.y, 1.4, 0.3));
        const double grains = eased((double)fmaf(-30, blur, 2)) *
                              flat_noise(stone->luck + 1, fmad(skin.x, 13, -5 * skin.y),
                                         fmad(skin.y, 13, 5 * skin.x));
        const double pits =
            0.45 * grains +
            eased((double)fmaf(-10, blur, 2)) *
                flat_noise(~stone->luck, fmad(skin.x, 4, 3 * skin.y), fmad(skin.y, 4, -3 * skin.x));
        const double chips = fmad(0.035, pits, 0.13 * (fabs(breaks) - 0.2));
        const double sides = fmad(0.3, breaks, fmad(0.08, pits, walls));
        const double height =
            mind(smooth_mind(sides, top + chips, stone->rounding), 6 * (0.96 - out2[k]) - 0.05);
        const double shown = out2[k] < 1
                                 ? site_keeps(sites, first + k, SEEN_RADII * stone->radius_m) *
                                       eased(fmad((double)scree->stoniness[i], 3 / stone->need, -3))
                                 : 0;
        const double height_m = shown * stone->radius_m * smooth_maxd(height, 0, 4 * FILLET);
        const float cover =
            (float)(shown * eased(fmad(height - FILLET, (double)(0.3f / (blur + 0.02f)), 0.3)));
        const bool is_highest = height_m > scree->height_m[i];
        scree->height_m[i] = maxd(height_m, scree->height_m[i]);
        scree->cover[i] = maxf(cover, scree->cover[i]);
        scree->tone[i] = mix(scree->tone[i], stone->tone + (float)fmad(0.35, pits, 0.25 * breaks),
                             is_highest ? cover : 0);
        scree->hue[i] = mix(scree->hue[i], stone->hue, is_highest ? cover : 0);
    }
}

/* False if the rung has faded out. */
KERNEL_INLINE bool rung_strew(Scree *scree, const band_rocks_args *a, const Span *span, int rung) {
    const double cell_m = a->largest_m / (STONE_SHARE * (1 << rung));
    BallSearch search;
    Disc disc = ZEROED;
    if (!search_begin(&search, span,
                      lattice_of_balls(hash1(a->seed, rung), a->radius_m / cell_m, 1),
                      SEEN_RADII * STONE_SHARE * a->radius_m, 0)) {
        return false;
    }
    if (rung % CLUSTER_RUNGS == 0) {
        scree_cluster(scree, a, span, rung);
    }
    /* No stone that is rarer than this can show in the span. */
    search.lattice.bar =
        lattice_bar(1.01 * (double)scree->most / fmad(0.45 * STONE_SHARE, cell_m / KNEE_M, 1));
    search.shrink = STONE_SHARE;
    while (search_next(&search, &disc)) {
        const double need = (disc.rarity + 1e-5) * fmad(disc.reach, 2 * a->radius_m / KNEE_M, 1);
        const Stone stone = stone_of_disc(a, &disc, need);
        for (int run = search.from; run < search.to; run++) {
            double out2[PACK];
            if (run_within(&search, run, &a->sites, &disc, out2)) {
                const int pack = pack_of(span->from[run]);
                stone_lay(scree, &a->sites, span->first + pack, pack, &stone, out2);
            }
        }
    }
    return true;
}

KERNEL_INLINE void scree_settle(const Scree *scree, const band_rocks_args *a, int first, int pack,
                                const float *unseen) {
    const Sites *sites = &a->sites;
    EACH_IN_PACK (k) {
        const int i = first + pack + k;
        const float cover = scree->cover[pack + k];
        const float tone = 1 + scree->tone[pack + k];
        const float hue = scree->hue[pack + k];
        const Vec3 own = vec3_mul(site_color(sites, SITE_STONE, i),
                                  vec3(tone * (1 + hue), tone, tone * (1 - hue)));
        const float rock = mix(unseen[pack + k], 1, cover);
        const Vec3 stone = vec3_mix(own, site_color(sites, SITE_SOIL, i), a->dust * rock);
        site_paint(sites, SITE_STONE, i, color_bounded(stone));
        sites->shape[SHAPE_HEIGHT][i] += scree->height_m[pack + k];
        sites->cover[SITE_ROCK][i] = mix(sites->cover[SITE_ROCK][i], 1, rock);
    }
}

PACK_KERNEL(band_rocks, 60) {
    const Sites *sites = &a->sites;
    Span span;
    if (!span_begin(&span, sites, first)) {
        return;
    }
    first = span.first;
    const float largest_m = (float)a->largest_m;
    const float smallest_m = largest_m / (float)(1 << a->rungs);
    Scree scree;
    float unseen[SPAN];
    scree.most = 0;
    for (int pack = 0; pack < span.count; pack += PACK) {
        EACH_IN_PACK (k) {
            const int i = pack + k;
            const float stoniness = a->abundance * site_stoniness(sites, first + i);
            const float faded_m =
                clampf(FADED_BLURS * sites->blur_m[first + i], smallest_m, largest_m);
            const float rungs =
                math_log2((1 + (float)KNEE_M / smallest_m) / (1 + (float)KNEE_M / faded_m));
            unseen[i] = RUNG_COVER * rungs * stoniness / fmaf(0.45f, stoniness, 1);
            scree.stoniness[i] = stoniness;
            scree.height_m[i] = 0;
            scree.cover[i] = scree.tone[i] = scree.hue[i] = 0;
        }
    }
    span_cut(&span, sites, a->radius_m, a->largest_m);
    int rung = 0;
    while (rung < a->rungs && rung_strew(&scree, a, &span, rung)) {
        rung++;
    }
    for (int pack = 0; pack < span.count; pack += PACK) {
        scree_settle(&scree, a, first, pack, unseen);
    }
}
