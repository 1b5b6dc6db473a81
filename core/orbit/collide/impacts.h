/* What hit what, and when. */
#pragma once
#include "base/list.h"
#include "io/folio.h"
#include "math/precise.h"

enum { IMPACTS_MOST_KEPT = 10000 };

typedef enum { IMPACT_MERGE, IMPACT_HIT, IMPACT_LANDING, IMPACT_BREAK } ImpactKind;

typedef struct {
    double time;
    ImpactKind kind;
    /* Of a merge, the one that is gone and the one that took it in. Of a landing, a part and a
     * body. Of a break, the ends of the link or the rope. */
    const char *one, *other;
    Vec3d at;
    double speed; /* at which they closed */
    double load;  /* that broke it */
} Impact;

/* Zeros are an empty one. It keeps the earliest, in order of time and then of their adding. */
typedef struct {
    List kept;
    long long count; /* of all */
} Impacts;

/* Copies the names. */
void impacts_add(Impacts *impacts, Impact impact);

/* Whether one at that time would be kept. If not, adding to `count` will do. */
bool impacts_would_keep(const Impacts *impacts, double time);

void impacts_free(Impacts *impacts);

/* It loads into an empty one. */
void impacts_visit(Folio *folio, Impacts *impacts);
