/* How a system's bodies are moved. */
#pragma once
#include <stdbool.h>

typedef enum {
    INTEGRATOR_AUTO,
    INTEGRATOR_LEAPFROG,
    INTEGRATOR_SYMPLECTIC,
    INTEGRATOR_RADAU,
    INTEGRATOR_HERMITE
} IntegratorKind;

typedef enum { GRAVITY_AUTO, GRAVITY_DIRECT, GRAVITY_TREE } GravityKind;

typedef struct {
    double G, duration;
    IntegratorKind integrator;
    double step;      /* of leapfrog and symplectic; NaN to have it chosen */
    double tolerance; /* of radau and hermite */
    GravityKind gravity;
    double theta;     /* the tree's opening angle */
    double softening; /* Plummer's length */
    bool merge;       /* bodies that touch become one */
} Laws;

enum { SYSTEM_MOST_VOLUMES = 8, SCHEME_MOST_STAGES = 15 };

/* A step as leapfrog steps (kick, drift, kick) in turn, each that share of it. */
typedef struct {
    int stages;
    double shares[SCHEME_MOST_STAGES];
} Scheme;

static inline bool integrator_adapts(IntegratorKind integrator) {
    return integrator == INTEGRATOR_RADAU || integrator == INTEGRATOR_HERMITE;
}

/* Of leapfrog or symplectic. */
const Scheme *scheme_of(IntegratorKind integrator);
