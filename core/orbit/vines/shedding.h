/* A vine's leaves. Each in its turn lets go, whirls down the wind, shrinks to nothing, and grows
 * again. Times are in ticks. */
#pragma once
#include "orbit/vines/vine.h"

/* These three are for those of vine.h. */
void shedding_begin(Vine *vine, const Trim *trims, int count, uint32_t luck);
void shedding_rest(Vine *vine, double tick);
void shedding_step(Vine *vine, const Outdoors *outdoors);

/* A leaf where it hangs, and where it flies, at that share of the step that ended at `tick`. False
 * if there is none there. */
bool leaf_on_vine(const Vine *vine, const VineLeaf *leaf, double tick, double share, Sprig *sprig);
bool leaf_in_air(const Vine *vine, const VineLeaf *leaf, double tick, double share, Sprig *sprig);
