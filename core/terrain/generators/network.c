/* Grows streams by turns: find each node's lowest way to an outlet, given the slopes that the last
 * turn's areas allow, then add up the areas anew. A large stream is gentle and so draws others in,
 * and the result is the steady state of stream power, with no hollows. */
#include "terrain/generators/network.h"

#include "base/memory.h"
#include "math/elementary.h"
#include "math/hash.h"

#include <stdlib.h>

enum { LEAST_SIDE = 8, MOST_SIDE = 256, TURNS = 12 };

static const float JITTER = 0.45f;
static const float FIRST_AREA_OCTAVES = 4; /* areas start at random, over this many doublings */
static const float STRAIGHTENING = 0.5f;

static int side_of(float length_m, float spacing_m) {
    return clampi(floor_to_int(length_m / spacing_m + 1.5f), LEAST_SIDE, MOST_SIDE);
}

Network network_new(float width_m, float height_m, float spacing_m, uint32_t seed) {
    spacing_m = maxf(spacing_m, maxf(width_m, height_m) / (MOST_SIDE - 1));
    Network network = {.width = side_of(width_m, spacing_m),
                       .height = side_of(height_m, spacing_m)};
    network.spacing_x_m = width_m / (float)(network.width - 1);
    network.spacing_y_m = height_m / (float)(network.height - 1);
    const int count = network.width * network.height;
    network.nodes = memory_new((size_t)count, sizeof(Node));
    network.reaches = memory_new((size_t)count, sizeof(Reach));
    for (int n = 0; n < count; n++) {
        const int row = n / network.width;
        network.nodes[n].x =
            (float)(n % network.width) + mix(-JITTER, JITTER, hash_unit(hash2(seed, n, 0)));
        network.nodes[n].y = (float)row + mix(-JITTER, JITTER, hash_unit(hash2(seed, n, 1)));
    }
    return network;
}

float network_across(const Network *network, const Node *node) {
    return 2 * node->x / (float)(network->width - 1) - 1;
}

float network_along(const Network *network, const Node *node) {
    return 2 * node->y / (float)(network->height - 1) - 1;
}

/* A binary heap from place 1, of a level's rank over a node's index, so that no two are equal. */
typedef struct {
    uint64_t *keys;
    int count;
} NodeQueue;

static void queue_add(NodeQueue *queue, float level, int node) {
    const uint64_t key = (uint64_t)float_rank(level) << 32 | (uint32_t)node;
    int at = ++queue->count;
    for (; at > 1 && queue->keys[at / 2] > key; at /= 2) {
        queue->keys[at] = queue->keys[at / 2];
    }
    queue->keys[at] = key;
}

static uint64_t queue_take(NodeQueue *queue) {
    const uint64_t least = queue->keys[1];
    const uint64_t last = queue->keys[queue->count--];
    int at = 1;
    for (int child = 2; child <= queue->count; at = child, child *= 2) {
        child += child < queue->count && queue->keys[child + 1] < queue->keys[child];
        if (last < queue->keys[child]) {
            break;
        }
        queue->keys[at] = queue->keys[child];
    }
    queue->keys[at] = last;
    return least;
}

typedef struct {
    Network *network;
    NodeQueue queue;
    float *slopes;
    int *order; /* each node after its receiver */
    float guidance;
} NetworkGrowth;

static void neighbours_offer(NetworkGrowth *growth, int from) {
    const Network *network = growth->network;
    const Node *low = &network->nodes[from];
    const int column = from % network->width;
    const int row = from / network->width;
    for (int j = maxi(row - 1, 0); j <= mini(row + 1, network->height - 1); j++) {
        for (int i = maxi(column - 1, 0); i <= mini(column + 1, network->width - 1); i++) {
            const int n = j * network->width + i;
            Node *node = &network->nodes[n];
            const float length = length2(node->x - low->x, node->y - low->y);
            const float astray = maxf(length - (node->guide - low->guide), 0);
            const float level =
                fmaf(growth->slopes[n], fmaf(growth->guidance, astray, length), low->level);
            if (level < node->level) {
                node->level = level;
                node->receiver = from;
                queue_add(&growth->queue, level, n);
            }
        }
    }
}

/* Dijkstra's search from the outlets. */
static void streams_route(NetworkGrowth *growth) {
    Node *nodes = growth->network->nodes;
    const int count = growth->network->width * growth->network->height;
    for (int n = 0; n < count; n++) {
        nodes[n].receiver = n;
        nodes[n].level = nodes[n].steepness > 0 ? 1e30f : 0;
        nodes[n].area = 1;
        if (nodes[n].level == 0) {
            queue_add(&growth->queue, 0, n);
        }
    }
    int done = 0;
    while (growth->queue.count > 0) {
        const uint64_t key = queue_take(&growth->queue);
        const int n = (int)(uint32_t)key;
        if (key >> 32 == float_rank(nodes[n].level)) {
            growth->order[done++] = n;
            neighbours_offer(growth, n);
        }
    }
    while (done-- > 0) {
        const int n = growth->order[done];
        nodes[nodes[n].receiver].area += nodes[n].receiver != n ? nodes[n].area : 0;
    }
}

/* Takes the zigzag of the jitter out of each stream, by drawing a node towards the line from its
 * main source to its receiver. */
static void streams_straighten(const NetworkGrowth *growth) {
    const int width = growth->network->width;
    Node *nodes = growth->network->nodes;
    for (int k = 0; k < width * growth->network->height; k++) {
        const Node *source = &nodes[growth->order[k]];
        Node *node = &nodes[source->receiver];
        const Node *mouth = &nodes[node->receiver];
        if (node != mouth && 2 * source->area >= node->area) {
            const float column = (float)(source->receiver % width);
            const int row = source->receiver / width;
            node->x = clampf(mix(node->x, 0.5f * (source->x + mouth->x), STRAIGHTENING),
                             column - 0.5f, column + 0.5f);
            node->y = clampf(mix(node->y, 0.5f * (source->y + mouth->y), STRAIGHTENING),
                             (float)row - 0.5f, (float)row + 0.5f);
        }
    }
}

void network_grow(Network *network, float concavity, float guidance, uint32_t seed) {
    const int width = network->width;
    const int count = width * network->height;
    Node *nodes = network->nodes;
    /* A node enters the queue at most once from each of its eight neighbours. */
    NetworkGrowth growth = {.network = network,
                            .queue.keys = memory_new(8 * (size_t)count + 1, sizeof(uint64_t)),
                            .slopes = memory_new((size_t)count, sizeof(float)),
                            .order = memory_new((size_t)count, sizeof(int)),
                            .guidance = guidance};
    for (int n = 0; n < count; n++) {
        const bool on_edge =
            n < width || n >= count - width || n % width == 0 || n % width == width - 1;
        nodes[n].steepness = on_edge ? 0 : nodes[n].steepness;
        nodes[n].area = math_exp2(FIRST_AREA_OCTAVES * hash_unit(hash2(seed, n, 2)));
    }
    for (int turn = 0; turn < TURNS; turn++) {
        for (int n = 0; n < count; n++) {
            growth.slopes[n] = nodes[n].steepness * math_pow(nodes[n].area, -concavity);
        }
        streams_route(&growth);
    }
    streams_straighten(&growth);
    free(growth.queue.keys);
    free(growth.slopes);
    free(growth.order);
}

void network_set_reach(Network *network, int node, float bed, float receiver_bed, float wall) {
    const Node *from = &network->nodes[node];
    const float run_x = network->nodes[from->receiver].x - from->x;
    const float run_y = network->nodes[from->receiver].y - from->y;
    network->reaches[node] =
        (Reach){.x = from->x,
                .y = from->y,
                .run_x = run_x,
                .run_y = run_y,
                .per_squared = 1 / maxf(fmaf(run_x, run_x, run_y * run_y), 1e-6f),
                .bed = bed,
                .fall = receiver_bed - bed,
                .wall = wall};
}

Valleys network_valleys(const Network *network) {
    return (Valleys){.reaches = network->reaches,
                     .width = network->width,
                     .height = network->height,
                     .per_x_m = 1 / network->spacing_x_m,
                     .per_y_m = 1 / network->spacing_y_m};
}

Valleys network_upload(Device *device, Network *network) {
    Valleys valleys = network_valleys(network);
    const size_t bytes = sizeof(Reach) * (size_t)(network->width * network->height);
    Reach *reaches = device_alloc(device, bytes);
    device_upload(device, reaches, network->reaches, bytes);
    valleys.reaches = reaches;
    free(network->nodes);
    free(network->reaches);
    *network = (Network){0};
    return valleys;
}
