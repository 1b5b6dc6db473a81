/* The tracer of volumes: rays that ψ bends, up to where they meet matter, a vine or a bead.
 *
 * It leaves each beam's origin and width alone, and changes its direction:
 *   - One that meets nothing has the direction in which it leaves for good, so that the sky is seen
 *     through the field.
 *   - One that meets something points straight at it, and `distance_m` is that chord, so that the
 *     beam's ray leads to the true place. Water's `ripple` is tilted to make up for that, and
 *     mirrors the chord as the true surface would the arriving ray.
 *   - One that is captured meets black ground.
 * `facing` and `unshaded` are for the key light as it arrives, bent. `openness` is the share of a
 * surface's own hemisphere that no matter hides. */
#pragma once
#include "orbit/story.h"
#include "render/lens/tendrils_kernel.h"
#include "render/subject.h"

typedef struct {
    const Story *story;
    /* World space in the volume's axes, which its owner sets before each shot: the point p of world
     * space is origin_m + basis_out_of(basis, p). */
    Vec3d origin_m;
    Basis basis;

    int version; /* of the volume, when the solid was charted and its patches found */
    bool has_told_of_rock;
    lens_find_args shot; /* all but the batch */
    TendrilTree tendrils;
} Lens;

/* Allocates what lasts from shot to shot. */
Lens lens_new(const Story *story);

/* Its bounds are left for the caller to fill. */
Subject lens_subject(Lens *lens);
