/* The bodies and ships that have trails or labels, and how each looks on a picture. */
#pragma once
#include "draw/shapes_kernel.h"
#include "render/orrery/actor.h"
#include "render/orrery/cinema.h"

typedef enum { CREDIT_TRAIL, CREDIT_LABEL } CreditKind;

enum { CREDITS_MOST = 512 };

typedef struct {
    Actor actors[CREDITS_MOST];
    int count;
} Credits;

/* Where there are too many, each cohort gives its first few. */
void credits_list(Credits *credits, const Charter *charter, CreditKind kind);

/* Its colour, made light or dark enough to be read on that backdrop, as a print holds it. */
Vec3 credit_color(const Charter *charter, Actor actor, bool is_pale);

/* A viewpoint on a print. */
typedef struct {
    const Viewpoint *viewpoint;
    double focal; /* the pixels in a unit of a screen at unit distance */
    double width, height;
    double scale; /* of lines and letters: 1 at 1920 × 1080 */
} Perspective;

Perspective perspective_of(const Viewpoint *viewpoint, Print print);

/* In the viewpoint's axes, from its place. */
Vec3d perspective_seen(const Perspective *perspective, Vec3d at);

/* Of what is seen in front of it. Far outside the print, it is brought nearer. */
Dot perspective_dot(const Perspective *perspective, Vec3d seen);
