/* Makes the list of bright stars, and sorts it by tier and cell. */
#include "render/heavens/star_list.h"

#include "base/memory.h"
#include "render/heavens/star_shelf.h"

#include <stdlib.h>
#include <string.h>

/* As in the real sky, there are 9000 stars down to the first hashed tier, and 3.1 times as many
 * with each magnitude. */
enum { PROCEDURAL_STARS = 9000, MANY_STARS = 30000 };
static const float MAGNITUDES_A_DOUBLING = 0.614f;
static const float PROCEDURAL_EVEN_SHARE = 0.55f; /* the rest crowd to the plane */
static const float PROCEDURAL_CROWD_Z = 0.3f;

static const float SUN_MAGNITUDE_AT_1_PC = -0.17f;
/* A star within 200 au is the scene's own sun. */
static const float OWN_SUN_PC = 0.001f;
static const float STAR_MOST_LUX = 1e6f;

static const float GALAXY_BRIGHTEST_CD_M2 = 2e-3f;
static const float SPOT_PEAK = 0.5625f;

static const struct {
    float faintest; /* magnitude */
    int side;
    float halo;
} TIERS[STARS_LISTED_TIERS] = {{2.5f, 24, 24}, {5, 48, 10}, {99, 64, 4}};

/* In the equatorial axes of J2000. */
static const Axes GALACTIC = {{-0.0548756f, -0.8734371f, -0.4838350f},
                              {0.4941094f, -0.4448296f, 0.7469822f},
                              {-0.8676661f, -0.1980764f, 0.4559838f}};

/* The Sun may join a catalogue's stars. */
static int room_for(const StarCatalog *catalog) {
    return catalog ? catalog->count + 1 : PROCEDURAL_STARS;
}

/* Of a list with room for so many. The tier after the last begins where the cells end. */
static StarTier tier_of(int room, int number) {
    StarTier tier = {0};
    for (int n = 0; n <= number; n++) {
        tier.first_cell += SKY_FACES * tier.side * tier.side;
        if (n < STARS_LISTED_TIERS) {
            tier.side = TIERS[n].side << (n == STARS_LISTED_TIERS - 1 && room > MANY_STARS);
            tier.halo = TIERS[n].halo;
        }
    }
    return tier;
}

StarList star_list_new(Device *device, const SceneStars *scene) {
    StarList list = {.room = maxi(room_for(scene->loaded), PROCEDURAL_STARS)};
    for (int i = 0; scene->shelf && i < scene->shelf->count; i++) {
        list.room = maxi(list.room, room_for(scene->shelf->entries[i].catalog));
    }
    list.stars = DEVICE_NEW(device, Star, list.room);
    list.starts = DEVICE_NEW(device, int, tier_of(list.room, STARS_LISTED_TIERS).first_cell + 1);
    return list;
}

static int stars_invent(Star *stars, int count, uint32_t seed) {
    const float widest = math_atan(1 / PROCEDURAL_CROWD_Z);
    for (int n = 0; n < count; n++) {
        float chances[5];
        for (int i = 0; i < 5; i++) {
            chances[i] = hash_unit(hash2(hash_mix(seed), n, i));
        }
        const float even = 2 * chances[0] - 1;
        const float z = chances[1] < PROCEDURAL_EVEN_SHARE
                            ? even
                            : PROCEDURAL_CROWD_Z * math_tan(widest * even);
        const float rank = ((float)n + 0.7f + 0.6f * chances[2]) / PROCEDURAL_STARS;
        stars[n] =
            (Star){vec3_bearing(2 * MATH_PI * chances[3], math_asin(clampf(z, -1, 1))),
                   star_lux(HASHED_FIRST_MAGNITUDE + MAGNITUDES_A_DOUBLING * math_log2(rank)),
                   star_kelvin(chances[4])};
    }
    return count;
}

/* A star of unknown distance is taken to be too far away to move. */
static int stars_observe(Star *stars, const StarCatalog *catalog, Vec3 observer_pc) {
    int count = 0;
    for (int n = 0; n < catalog->count; n++) {
        const CatalogStar *entry = &catalog->stars[n];
        Star star = {entry->toward, star_lux(entry->magnitude), entry->kelvin};
        if (entry->distance_pc > 0) {
            const Vec3 away_pc =
                vec3_sub(vec3_scale(entry->toward, entry->distance_pc), observer_pc);
            const float distance_pc = vec3_length(away_pc);
            if (distance_pc < OWN_SUN_PC) {
                continue;
            }
            star.toward = vec3_unit(away_pc);
            star.lux *= entry->distance_pc * entry->distance_pc / (distance_pc * distance_pc);
        }
        star.lux = minf(star.lux, STAR_MOST_LUX);
        star.toward = axes_into(&GALACTIC, star.toward);
        stars[count++] = star;
    }
    const float home_pc = vec3_length(observer_pc);
    if (catalog->has_distances && home_pc >= OWN_SUN_PC) {
        stars[count++] = (Star){axes_into(&GALACTIC, vec3_scale(observer_pc, -1 / home_pc)),
                                star_lux(SUN_MAGNITUDE_AT_1_PC) / (home_pc * home_pc), SUN_KELVIN};
    }
    return count;
}

static int cell_of(const StarTier *tier, Vec3 toward) {
    int face = 0;
    for (int other = 1; other < SKY_FACES; other++) {
        face = sky_face_into(other, toward).z > sky_face_into(face, toward).z ? other : face;
    }
    const Vec3 on = sky_face_into(face, toward);
    return tier->first_cell + cube_line(on.x / on.z, tier->side) +
           (face * tier->side + cube_line(on.y / on.z, tier->side)) * tier->side;
}

/* By counting, which keeps the order within a cell. */
static void stars_upload_sorted(Device *device, StarList *list, const Star *stars, int count) {
    const int room = room_for(list->catalog);
    const int cells = tier_of(room, STARS_LISTED_TIERS).first_cell;
    int *starts = memory_new((size_t)cells + 1, sizeof *starts);
    int *homes = memory_new((size_t)room, sizeof *homes);
    Star *sorted = memory_new((size_t)room, sizeof *sorted);
    StarTier tiers[STARS_LISTED_TIERS];
    float least_lux[STARS_LISTED_TIERS];
    for (int tier = 0; tier < STARS_LISTED_TIERS; tier++) {
        tiers[tier] = tier_of(room, tier);
        least_lux[tier] = star_lux(TIERS[tier].faintest);
        list->brightest_lux[tier] = 0;
    }
    for (int n = 0; n < count; n++) {
        int tier = 0;
        while (tier < STARS_LISTED_TIERS - 1 && stars[n].lux < least_lux[tier]) {
            tier++;
        }
        list->brightest_lux[tier] = maxf(list->brightest_lux[tier], stars[n].lux);
        homes[n] = cell_of(&tiers[tier], stars[n].toward);
        starts[homes[n]]++;
    }
    for (int cell = 0; cell < cells; cell++) {
        starts[cell + 1] += starts[cell];
    }
    for (int n = count - 1; n >= 0; n--) {
        sorted[--starts[homes[n]]] = stars[n];
    }
    device_upload(device, list->stars, sorted, (size_t)room * sizeof *sorted);
    device_upload(device, list->starts, starts, ((size_t)cells + 1) * sizeof *starts);
    free(starts);
    free(homes);
    free(sorted);
}

static void leaders_find(Star leaders[STARS_FEW], const Star *stars, int count) {
    memset(leaders, 0, STARS_FEW * sizeof *leaders);
    for (int n = 0; n < count; n++) {
        for (int place = STARS_FEW - 1; place >= 0 && stars[n].lux > leaders[place].lux; place--) {
            leaders[mini(place + 1, STARS_FEW - 1)] = leaders[place];
            leaders[place] = stars[n];
        }
    }
}

void star_list_fill(Device *device, StarList *list, const SceneStars *scene) {
    const Vec3 observer_pc = vec3_from(scene->observer_pc);
    const bool is_held = list->is_filled && list->catalog == scene->loaded &&
                         list->seed == scene->seed && list->observer_pc.x == observer_pc.x &&
                         list->observer_pc.y == observer_pc.y &&
                         list->observer_pc.z == observer_pc.z;
    if (is_held || !device_is_live(device)) {
        return;
    }
    list->is_filled = true;
    list->catalog = scene->loaded;
    list->seed = scene->seed;
    list->observer_pc = observer_pc;
    Star *stars = memory_new((size_t)list->room, sizeof *stars);
    const int count = scene->loaded ? stars_observe(stars, scene->loaded, observer_pc)
                                    : stars_invent(stars, PROCEDURAL_STARS, scene->seed);
    leaders_find(list->leaders, stars, count);
    stars_upload_sorted(device, list, stars, count);
    free(stars);
}

static float gain_if_seen(float gain, float peak_cd_m2, float unseen_cd_m2) {
    return gain * smoothstep(1, 2, gain * peak_cd_m2 / maxf(unseen_cd_m2, 1e-12f));
}

Starfield star_list_field(const StarList *list, const SceneStars *scene, const Axes *equator,
                          float step, float unseen_cd_m2) {
    const float gain = scene->brightness;
    const float peak = SPOT_PEAK / (step * step);
    Starfield field = {
        .stars = list->stars,
        .starts = list->starts,
        .galactic = axes_within(equator, GALACTIC),
        .seed = hash_mix(scene->seed),
        .galaxy_gain = gain_if_seen(gain * scene->milky_way, GALAXY_BRIGHTEST_CD_M2, unseen_cd_m2)};
    for (int n = 0; n < STARS_LISTED_TIERS; n++) {
        field.listed[n] = tier_of(room_for(scene->loaded), n);
        field.listed[n].gain = gain_if_seen(gain, peak * list->brightest_lux[n], unseen_cd_m2);
    }
    bool has_faint = field.galaxy_gain > 0;
    /* A catalogue is taken to hold the brightest stars, and so to end in the tier that its number
     * of them would. */
    for (int n = 0; n < STARS_HASHED_TIERS; n++) {
        const int halfway = PROCEDURAL_STARS << (2 * n + 1);
        const float lux = star_lux(HASHED_FIRST_MAGNITUDE + HASHED_MAGNITUDES * (float)n);
        if (!scene->loaded || (scene->fill && scene->loaded->count < halfway)) {
            field.hashed_gains[n] =
                gain_if_seen(gain, peak * lux + stars_hashed_mean(n) / GALAXY_CROWD, unseen_cd_m2);
            has_faint |= field.hashed_gains[n] > 0;
        }
    }
    for (const Star *star = list->leaders; star < list->leaders + STARS_FEW; star++) {
        if (has_faint || gain_if_seen(gain, peak * star->lux, unseen_cd_m2) > 0) {
            field.few[field.few_count++] = axes_out_of(&field.galactic, star->toward);
        }
    }
    return field;
}
