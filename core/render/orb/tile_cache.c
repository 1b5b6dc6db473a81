/* A hand goes round the slots, and gives away each that the present shot does not want. */
#include "render/orb/tile_cache.h"

#include "base/memory.h"
#include "math/hash.h"
#include "planet/maps.h"
#include "render/orb/tiles_kernel.h"

#include <stdlib.h>
#include <string.h>

enum { NO_SLOT = -1, TILES_A_SWEEP = 224 };

TileCache tile_cache_new(const Planet *planet, int capacity) {
    Device *device = planet->device;
    const size_t samples = (size_t)capacity * SLOT_SAMPLES;
    TileCache cache = {.planet = planet,
                       .capacity = capacity,
                       .tiles = memory_new((size_t)capacity, sizeof(Tile)),
                       .used = memory_new((size_t)capacity, sizeof(int)),
                       .index = memory_new(2 * (size_t)capacity, sizeof(int32_t)),
                       .index_size = 2 * capacity};
    cache.slots.anchors_m = DEVICE_NEW(device, double, capacity);
    cache.slots.heights_m = DEVICE_NEW(device, float, samples);
    cache.slots.trees = DEVICE_NEW(device, uint16_t, samples);
    cache.slots.depths_m = DEVICE_NEW(device, float, samples);
    cache.slots.albedos = DEVICE_NEW(device, uint32_t, samples);
    cache.slots.wets = DEVICE_NEW(device, uint8_t, samples);
    return cache;
}

void tile_cache_free(TileCache *cache) {
    free(cache->tiles);
    free(cache->used);
    free(cache->index);
}

/* The entry that holds the tile's slot, or else the empty one that would. */
static int32_t *index_entry(const TileCache *cache, Tile tile) {
    const uint32_t hash = hash2(hash1((uint32_t)tile.face, tile.level), tile.x, tile.y);
    int at = (int)(hash % (uint32_t)cache->index_size);
    while (cache->index[at] != NO_SLOT &&
           memcmp(&cache->tiles[cache->index[at]], &tile, sizeof tile) != 0) {
        at = (at + 1) % cache->index_size;
    }
    return &cache->index[at];
}

static void index_build(TileCache *cache) {
    for (int i = 0; i < cache->index_size; i++) {
        cache->index[i] = NO_SLOT;
    }
    for (int slot = 0; slot < cache->capacity; slot++) {
        if (cache->used[slot]) {
            *index_entry(cache, cache->tiles[slot]) = slot;
        }
    }
}

static int slot_take(TileCache *cache, Tile tile) {
    while (cache->used[cache->hand] == cache->round) {
        cache->hand = (cache->hand + 1) % cache->capacity;
    }
    cache->used[cache->hand] = cache->round;
    cache->tiles[cache->hand] = tile;
    return cache->hand;
}

typedef struct {
    const TileCache *cache;
    const Order *orders; /* on the device */
} Delivery;

static void sites_dye(const TileCache *cache, const Order *orders, const Sites *sites, int count) {
    Device *device = cache->planet->device;
    const int mark = device_mark(device);
    MapChart chart = {.map = cache->dye.map};
    chart_allocate(device, &chart, count);
    chart_draw(cache->planet, &chart, sites, count, SLOT_SIDE, 0);
    tiles_dye_args args = {.slots = cache->slots, .orders = orders, .dye = cache->dye};
    memcpy(args.planes, chart.planes, sizeof args.planes);
    device_run(device, &tiles_dye, &args, count, 1);
    device_release(device, mark);
}

static void sites_store(void *context, const Sites *sites, int first, int count) {
    const Delivery *delivery = context;
    const Planet *planet = delivery->cache->planet;
    const Order *orders = delivery->orders + first / SLOT_SAMPLES;
    RUN_LIST(planet->device, tiles_store, count, .slots = delivery->cache->slots, .sites = *sites,
             .orders = orders, .radius_m = planet->body.radius_m);
    if (delivery->cache->dye.map) {
        sites_dye(delivery->cache, orders, sites, count);
    }
}

static void tiles_make(const TileCache *cache, const Order *orders, int count) {
    Device *device = cache->planet->device;
    const int mark = device_mark(device);
    Tile tiles[TILES_A_SWEEP];
    for (int i = 0; i < count; i++) {
        tiles[i] = orders[i].tile;
    }
    Order *there = DEVICE_NEW(device, Order, count);
    device_upload(device, there, orders, sizeof *orders * (size_t)count);
    planet_sweep(cache->planet, layout_of_tiles(device, tiles, count, 1), sites_store,
                 &(Delivery){cache, there});
    device_release(device, mark);
}

/* A map always has the same scale. */
static void dye_change(TileCache *cache, Dye dye) {
    if (dye.map != cache->dye.map || dye.axis.low != cache->dye.axis.low ||
        dye.axis.high != cache->dye.axis.high) {
        memset(cache->used, 0, sizeof *cache->used * (size_t)cache->capacity);
        cache->dye = dye;
    }
}

void tile_cache_fetch(TileCache *cache, const Dye *dye, NodeList *list) {
    dye_change(cache, dye ? *dye : (Dye){0});
    index_build(cache);
    cache->round++;
    for (Node *node = list->nodes; node < list->nodes + list->count; node++) {
        node->slot = *index_entry(cache, node->tile);
        if (node->slot != NO_SLOT) {
            cache->used[node->slot] = cache->round;
        }
    }
    Order orders[TILES_A_SWEEP] = {0};
    int count = 0;
    for (Node *node = list->nodes; node < list->nodes + list->count; node++) {
        if (node->slot == NO_SLOT) {
            node->slot = slot_take(cache, node->tile);
            orders[count++] = (Order){node->tile, node->slot};
            cache->made++;
        }
        if (count == TILES_A_SWEEP) {
            tiles_make(cache, orders, count);
            count = 0;
        }
    }
    /* A plan does not know the ground, and so not how many tiles are missing. */
    count = device_is_live(cache->planet->device) ? count : TILES_A_SWEEP;
    if (count > 0) {
        tiles_make(cache, orders, count);
    }
}
