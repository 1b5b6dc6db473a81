/* Keeps strands and trims, and turns them into forms. */
#include "volume/shapes/overgrowth/growth.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

Growth growth_new(int most_parts) {
    const size_t most = (size_t)most_parts + 1;
    return (Growth){.strands = memory_new(most / 2 + 1, sizeof(Strand)),
                    .knots = memory_new(most, sizeof(StrandKnot)),
                    .trims = memory_new(most, sizeof(Trim))};
}

void growth_free(Growth *growth) {
    free(growth->strands);
    free(growth->knots);
    free(growth->trims);
}

int growth_add_strand(Growth *growth, Strand strand, const StrandKnot *knots) {
    strand.first = growth->knot_count;
    memcpy(growth->knots + strand.first, knots, (size_t)strand.count * sizeof *knots);
    growth->knot_count += strand.count;
    growth->strands[growth->strand_count] = strand;
    return growth->strand_count++;
}

void growth_add_trim(Growth *growth, int strand, Sprig sprig) {
    growth->trims[growth->trim_count++] = (Trim){sprig, strand};
}

StrandKnot strand_at(const Growth *growth, int strand, float along, Vec3 *direction) {
    const int before = clampi(floor_to_int(along), 0, growth->strands[strand].count - 2);
    const StrandKnot *pair = growth->knots + growth->strands[strand].first + before;
    const float t = along - (float)before;
    *direction = vec3_unit(vec3_sub(pair[1].at_m, pair[0].at_m));
    return (StrandKnot){vec3_mix(pair[0].at_m, pair[1].at_m, t),
                        mix(pair[0].radius_m, pair[1].radius_m, t)};
}

Sprig *growth_sprigs(const Growth *growth, int *count) {
    Sprig *sprigs =
        memory_new((size_t)(growth->knot_count + growth->trim_count) + 1, sizeof(Sprig));
    *count = 0;
    for (int i = 0; i < growth->trim_count; i++) {
        sprigs[(*count)++] = growth->trims[i].sprig;
    }
    for (int i = 0; i < growth->strand_count; i++) {
        const Strand *strand = &growth->strands[i];
        const StrandKnot *knots = growth->knots + strand->first;
        for (int k = 1; k < strand->count; k++) {
            sprigs[(*count)++] = sprig_cone(knots[k - 1].at_m, knots[k - 1].radius_m, knots[k].at_m,
                                            knots[k].radius_m, strand->albedo);
        }
    }
    return sprigs;
}
