/* The tracer of volumes: rays that ψ bends, up to where they meet matter. It turns each beam that
 * meets nothing to the direction in which it leaves, so that the sky is seen through the field. */
#pragma once
#include "orbit/story.h"
#include "render/subject.h"

typedef struct {
    const Story *story;
    /* World space in the volume's axes, which its owner sets before each shot: the point p of world
     * space is origin_m + basis_out_of(basis, p). */
    Vec3d origin_m;
    Basis basis;
} Lens;

/* Allocates what lasts from shot to shot. */
Lens lens_new(const Story *story);

/* Its bounds are left for the caller to fill. */
Subject lens_subject(Lens *lens);
