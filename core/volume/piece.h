/* One step in the making of a solid: a form that is built or dug. Valid as C and as CUDA. */
#pragma once
#include "math/axes.h"
#include "volume/voxels.h"

/* For a large function that both host code and kernels call. */
#if defined(__CUDACC__)
#define OUTLINE static __host__ __device__ __noinline__ __attribute__((unused))
#else
#define OUTLINE static __attribute__((unused))
#endif

typedef enum { OP_BUILD, OP_DIG } PieceOp;

typedef enum { FORM_SPHERE, FORM_BOX, FORM_BODY, FORM_MODEL, FORM_THICKET } PieceForm;

typedef struct {
    PieceForm form;
    PieceOp op;
    Cuboid bounds;  /* of its own form, before any smoothing */
    float smooth_m; /* the width of its join with what came before */
    float density_kg_m3;
    Vec3 albedo;
    uint32_t seed;
    Vec3 center_m;
    Axes axes; /* its own, about that centre */
    Vec3 size_m;
    int data; /* where its further words begin in the sculpture's pool */
} Piece;

/* What a point of the surface looks like. */
typedef struct {
    Vec3 albedo;
    float water; /* the share that is open water */
} Skin;
