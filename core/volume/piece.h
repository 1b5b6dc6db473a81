/* One step in the making of a solid: a form that is built or dug. Valid as C and as CUDA. */
#pragma once
#include "math/axes.h"
#include "volume/voxels.h"

/* For a large function that both host code and kernels call. The second is for one in a ray's loop,
 * where a GPU pays more for a call than a CPU does for its caller's larger frame. */
#if defined(__CUDACC__)
#define OUTLINE static __host__ __device__ __noinline__ __attribute__((unused))
#define CPU_OUTLINE INLINE
#else
#define OUTLINE static __attribute__((unused))
#define CPU_OUTLINE static __attribute__((unused, noinline))
#endif

typedef enum { OP_BUILD, OP_DIG } PieceOp;

typedef enum {
    /* Simple forms, which have no words in the pool. */
    FORM_SPHERE,    /* `size_m` is its radius, thrice */
    FORM_ELLIPSOID, /* its three radii */
    FORM_BOX,       /* its whole sides */
    FORM_CAPSULE,   /* its radius at the centre, that at the other end, and its length along z */
    FORM_SLAB,      /* a triangle with corners at the centre, at (x, 0, 0) and at (y, z, 0) */
    /* Other solids. */
    FORM_BODY,
    FORM_MODEL,
    FORM_LUMP,
    FORM_THICKET,
    FORM_PLANET,
    /* Those whose form depends on what came before. */
    FORM_SEA,
    FORM_BOULDERS,
    FORM_TREES,
    /* Those that only move or cut the surface, and bring no matter of their own. */
    FORM_NOISE,
    FORM_CRATERS,
    FORM_CAVES,
} PieceForm;

/* What matter looks like. */
typedef enum {
    SUBSTANCE_ROCK,
    SUBSTANCE_REGOLITH,
    SUBSTANCE_SOIL,
    SUBSTANCE_GRASS,
    SUBSTANCE_SAND,
    SUBSTANCE_SNOW,
    SUBSTANCE_ICE,
    SUBSTANCE_WATER,
    SUBSTANCE_WOOD,
    SUBSTANCE_BRICK,
    SUBSTANCE_MASONRY,
    SUBSTANCE_METAL,
    SUBSTANCE_PLAIN,
} Substance;

typedef struct __attribute__((aligned(16))) {
    PieceForm form;
    PieceOp op;
    float smooth_m; /* the width of its join with what came before */
    int data;       /* where its further words begin in the sculpture's pool */
    Cuboid bounds;  /* of its own form, before any smoothing */
    float density_kg_m3;
    int is_even; /* it has that density throughout, even if its form has densities of its own */
    Substance material;
    Vec3 albedo;
    uint32_t seed;
    Vec3 center_m;
    Axes axes; /* its own, about that centre */
    Vec3 size_m;
    float round_m; /* the radius of a box's edges, or half of a slab's thickness */
} Piece;

/* How a distance is to be measured. */
typedef struct {
    float blur_m;   /* noise, craters and leaves that are under two blurs across are left out */
    float ahead_m;  /* how far to look for thin things, though other matter is nearer */
    bool is_likely; /* a step so long may end a little within matter */
} Ruler;

INLINE Ruler ruler_safe(float blur_m) {
    const Ruler ruler = {blur_m, 0, false};
    return ruler;
}

INLINE bool piece_is_simple(const Piece *piece) {
    return piece->form < FORM_BODY;
}

INLINE bool piece_is_ball(const Piece *piece) {
    return piece->form == FORM_SPHERE || piece->form == FORM_BODY || piece->form == FORM_PLANET;
}

/* A struct of 32-bit members that lies in the pool. */
#define PIECE_WORDS(Type, piece, pool) ((const Type *)(const void *)((pool) + (piece)->data))

/* What a point of the surface looks like. */
typedef struct {
    Vec3 albedo;
    float water; /* the share that is open water */
} Skin;
