/* Keeps impacts in order of time. */
#include "orbit/collide/impacts.h"

#include "base/memory.h"

static void impact_free(const Impact *impact) {
    free((void *)impact->one);
    free((void *)impact->other);
}

bool impacts_would_keep(const Impacts *impacts, double time) {
    const Impact *kept = impacts->kept.items;
    return impacts->kept.count < IMPACTS_MOST_KEPT || time < kept[IMPACTS_MOST_KEPT - 1].time;
}

void impacts_add(Impacts *impacts, Impact impact) {
    impacts->count++;
    if (!impacts_would_keep(impacts, impact.time)) {
        return;
    }
    if (impacts->kept.count == IMPACTS_MOST_KEPT) {
        impact_free((Impact *)impacts->kept.items + --impacts->kept.count);
    }
    Impact *place = list_add(&impacts->kept, sizeof impact);
    for (; place > (Impact *)impacts->kept.items && place[-1].time > impact.time; place--) {
        *place = place[-1];
    }
    *place = impact;
    place->one = text_new("%s", impact.one);
    place->other = text_new("%s", impact.other);
}

void impacts_free(Impacts *impacts) {
    for (size_t i = 0; i < impacts->kept.count; i++) {
        impact_free((Impact *)impacts->kept.items + i);
    }
    free(impacts->kept.items);
    *impacts = (Impacts){0};
}

void impacts_visit(Folio *folio, Impacts *impacts) {
    int kept = (int)impacts->kept.count;
    int64_t count = impacts->count;
    folio_prefix(folio, "impact.");
    folio_int(folio, "kept", &kept, 0, IMPACTS_MOST_KEPT);
    for (int i = 0; i < kept; i++) {
        Impact impact = folio_saves(folio) ? ((Impact *)impacts->kept.items)[i] : (Impact){0};
        int kind = (int)impact.kind;
        FOLIO_DOUBLES(folio, "time", impact.time);
        folio_int(folio, "kind", &kind, IMPACT_MERGE, IMPACT_BREAK);
        folio_text(folio, "one", &impact.one);
        folio_text(folio, "other", &impact.other);
        FOLIO_DOUBLES(folio, "at", impact.at);
        FOLIO_DOUBLES(folio, "speed", impact.speed);
        FOLIO_DOUBLES(folio, "load", impact.load);
        if (folio_loads(folio)) {
            impact.kind = (ImpactKind)kind;
            impacts_add(impacts, impact);
        }
    }
    folio_count(folio, "count", &count);
    folio_require(folio, count >= kept);
    impacts->count = count;
}
