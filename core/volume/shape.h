/* What a type of volume layer tells the sculptor, and what it is told. */
#pragma once
#include "stack/preset.h"
#include "volume/piece.h"

typedef struct Sculptor Sculptor;
typedef struct ShapeType ShapeType;

/* One layer of one preset. */
typedef struct {
    const ShapeType *type;
    const Layer *layer;
    void *params;
    void *state; /* zeroed at first */
    uint32_t seed;
    size_t bulk_words; /* that `add` takes of the pool for a file or a planet; `load` sets it */
} ShapeLayer;

struct ShapeType {
    LayerType type; /* without `run` */
    size_t state_bytes;
    /* For a simple form, which can also be an edit. The type then needs none of the rest. */
    Piece (*piece)(const void *params);
    /* Reads the files that it names, once. `unload` follows even if it fails. Both may be NULL. */
    bool (*load)(ShapeLayer *shape, Preset *preset, Error *error);
    void (*unload)(ShapeLayer *shape);
    /* What holds all matter after it, given what held it before. If NULL, the same. */
    Cuboid (*bounds)(const ShapeLayer *shape, Cuboid before);
    /* Adds its pieces. How many, and how many words, may not depend on what it downloads. */
    void (*add)(const ShapeLayer *shape, Sculptor *sculptor);
};

/* The keys that most shapes share. A shape's parameters begin with them, as the member `stuff`. */
typedef struct {
    PieceOp op;
    float density_kg_m3, smooth_m;
    Substance material;
    float color[3]; /* NaN for the material's own */
} Stuff;

extern const char *const OP_NAMES[], *const SUBSTANCE_NAMES[];

#define STUFF_DENSITY "2500"
#define MOST_DENSITY_KG_M3 1e20

#define STUFF_PARAMS                                                                               \
    PARAM(Stuff, op, PARAM_CHOICE, "\"build\"", 0, 0, "",                                          \
          "Whether it adds matter or takes it away.", .choices = OP_NAMES),                        \
        PARAM(Stuff, density_kg_m3, PARAM_FLOAT, STUFF_DENSITY, 0, MOST_DENSITY_KG_M3, "kg/m³",    \
              "Of what it builds. With 0 that is solid and weighs nothing."),                      \
        PARAM(Stuff, smooth_m, PARAM_FLOAT, "0", 0, 1e9, "m",                                      \
              "The width of the rounded join with what is there."),                                \
        PARAM(Stuff, material, PARAM_CHOICE, "\"rock\"", 0, 0, "", "The look of what it builds.",  \
              .choices = SUBSTANCE_NAMES),                                                         \
        PARAM(Stuff, color, PARAM_COLOR, NULL, 0, 0, "", "In place of the material's own.")

/* A piece of that stuff, in the volume's own axes, with its form, size and bounds left to fill. */
Piece piece_of(const Stuff *stuff);

/* After turns about X, then Y, then Z. */
Axes axes_rotated(const float degrees[3]);

/* The least box that holds a simple form. */
Cuboid piece_bounds(const Piece *piece);

/* What holds all matter once the piece is built or dug, given what held it before. */
Cuboid piece_bounds_after(const Piece *piece, Cuboid before);

/* Half of the mean side, which layers scale their defaults to; 0 for an empty box. */
float cuboid_radius_m(Cuboid box);

/* A simple form that was described in other axes about another origin, in the volume's. */
Piece piece_placed(Piece piece, Vec3 origin_m, const Axes *axes);
