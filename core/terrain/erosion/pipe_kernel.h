/* The two halves of a step of shallow water, and the rare work around them. A step moves 76 bytes
 * a cell: pipe_flow reads 20 and writes 12, and pipe_carry reads 32 and writes 12. */
#pragma once
#include "grid/graph.h"
#include "terrain/erosion/ledger.h"

/* Each of a cell's eight pipes holds, in one byte, the share of the cell's water and load that
 * leaves through it in a step. Opposite links are equally long. */
enum { PIPES_A_WORD = 4, PIPE_WORDS = GRAPH_LINKS / PIPES_A_WORD, PIPE_AXES = GRAPH_LINKS / 2 };

typedef struct {
    uint32_t *words[PIPE_WORDS];
} Pipes;

typedef struct {
    float *height_m, *water_m;
    float *load_m; /* the ground that the water carries, as the depth that it would make */
} Runoff;

/* A cell's traits are its share of the rain and the softness of its rock, in 16 bits each. */
typedef struct {
    uint32_t *traits;
    const float *noise, *rain, *hardness;
    float rain_weight, hardness_weight; /* 1 to heed that field, and 0 not to */
    float softness;
    float patchiness; /* 0 for even rain, and 1 for rain only where the noise is high */
} pipe_prepare_args;

/* Starts with water in the rivers: scale × passed_m, up to most_m, where it rains. */
typedef struct {
    float *water_m;
    const float *passed_m;
    const uint32_t *traits;
    float scale, most_m;
} pipe_flood_args;

/* Updates the pipes. `wish_m` receives the depth of ground that the water has room for, or, as a
 * negative depth, the load that it drops. */
typedef struct {
    Pipes pipes;
    float *wish_m;
    Runoff now;
    Grid grid;
    float per_run[PIPE_AXES];   /* 1 over each link's length */
    float pull[PIPE_AXES];      /* the shortest link's length over each one's */
    float stretch_x, stretch_y; /* the cell's sides over the shorter one */
    float per_cell_m;           /* 1 over that side */
    float inertia;
    float rain_m, per_rain_m;            /* in a step */
    float by_discharge_m, by_velocity_m; /* one of them is 0 */
    float most_load_m, most_change_m;
    float erosion, deposition;
} pipe_flow_args;

/* Moves water and load through the pipes, and changes the ground. */
typedef struct {
    Runoff next, now;
    Pipes pipes;
    const float *wish_m;
    const float *bedrock_m; /* as of the last booking */
    const uint32_t *traits;
    Grid grid;
    float rock_drop_m[PIPE_AXES], loose_drop_m[PIPE_AXES]; /* the most that stands, by link */
    float rain_m, unevaporated;
    float side;              /* the weight of either neighbour in the spreading, along one axis */
    float cutting, scouring; /* scale the wear of bedrock, and of loose cover */
    float floor_m;           /* water cuts no lower */
    float carried;           /* 1 if what is cut joins the load, and 0 if the caller puts it back */
    float most_change_m;
} pipe_carry_args;

/* Books the change since `booked_m`, and `steps` steps of the present flow into `passed_m`. */
typedef struct {
    Ledger ledger;
    float *booked_m, *bedrock_m, *passed_m;
    Runoff now;
    Pipes pipes;
    float steps;
} pipe_book_args;

typedef struct {
    Runoff next;
    const float *height_m, *outside;
} pipe_spill_args;

extern const Kernel pipe_spill, pipe_prepare, pipe_flood, pipe_flow, pipe_carry, pipe_book;
