/* Time is cut into spans. For each, the vines start from rest some seconds early, which is enough
 * for their damping to forget that start. So they are already swaying and shedding at time 0, one
 * span meets the next, and an hour costs no more to reach than a few minutes do. One that rubs on
 * the solid may not forget, so at the end of a span they go over gradually to those of the next. */
#include "orbit/vines/vinery.h"

#include "base/list.h"
#include "base/memory.h"
#include "io/folio.h"
#include "orbit/vines/shedding.h"

#include <stdlib.h>
#include <string.h>

enum { SPAN_TICKS = 4096, SETTLING_TICKS = 192, HANDOVER_TICKS = 96, MOST_SIGHTINGS = 1 << 21 };

/* The vines as they go through one span. */
typedef struct {
    Vine *vines;
    double span; /* its number, or -1 before any */
    double tick; /* that the last step ended at */
} VineRun;

struct Vinery {
    const Volume *volume;
    Stir stir;
    VineRun runs[2]; /* of the even spans and the odd */
    Vine *mixed;
    const Vine *vines; /* one of those */
    int count, most;
    int lead_ticks; /* before each span */
    double tick;    /* that the last step ended at */
    double share;   /* of that step, at the time that was sought */
    List eyes_m;    /* of Vec3d: what the attractor follows, at each tick */
};

/* The sculptor's pieces move when there is an edit, so this is not kept. */
static Sculpture first_solid(const Volume *volume) {
    Sculpture solid = sculptor_bare_on_host(&volume->sculptor);
    solid.count = volume->first_edit;
    return solid;
}

static void vines_plant(Vinery *vinery, const Hanging *hanging) {
    const Sculpture solid = first_solid(vinery->volume);
    const Growth *growth = &hanging->vines;
    for (int strand = 0, end = 0; strand < growth->strand_count; strand++) {
        const int first = end;
        while (end < growth->trim_count && growth->trims[end].strand == strand) {
            end++;
        }
        vine_begin(&vinery->mixed[vinery->count++], hanging, strand, growth->trims + first,
                   end - first, &solid);
    }
}

Vinery *vinery_begin(const Volume *volume, const Stir *stir) {
    const Hanging *first = volume->sculptor.hangings;
    if (!first) {
        return NULL;
    }
    Vinery *vinery = memory_new(1, sizeof *vinery);
    float scale_m = 0;
    float fall_s = 0;
    int grown = 0;
    for (const Hanging *hanging = first; hanging; hanging = hanging->next) {
        scale_m = maxf(scale_m, hanging->scale_m);
        fall_s = maxf(fall_s, hanging->habit.fall_s);
        grown += hanging->vines.strand_count;
        vinery->most += hanging->most;
    }
    vinery->volume = volume;
    vinery->stir = stir_settled(*stir, (double)scale_m);
    vinery->vines = vinery->mixed = memory_new((size_t)grown + 1, sizeof(Vine));
    vinery->lead_ticks = SETTLING_TICKS + (int)ceil((double)fall_s / VINE_TICK_S);
    for (const Hanging *hanging = first; hanging; hanging = hanging->next) {
        vines_plant(vinery, hanging);
    }
    for (int i = 0; i < 2; i++) {
        vinery->runs[i] = (VineRun){memory_new((size_t)grown + 1, sizeof(Vine)), .span = -1};
        memcpy(vinery->runs[i].vines, vinery->mixed, (size_t)grown * sizeof(Vine));
    }
    return vinery;
}

void vinery_end(Vinery *vinery) {
    if (vinery) {
        free(vinery->runs[0].vines);
        free(vinery->runs[1].vines);
        free(vinery->mixed);
        free(vinery->eyes_m.items);
        free(vinery);
    }
}

double vinery_next_sighting_s(const Vinery *vinery) {
    const bool follows = vinery->stir.lure.follows != FOLLOWS_NOTHING && vinery->count;
    const int count = (int)vinery->eyes_m.count;
    return follows && count < MOST_SIGHTINGS ? count * VINE_TICK_S : (double)INFINITY;
}

void vinery_sight(Vinery *vinery, Vec3d eye_m) {
    LIST_ADD(&vinery->eyes_m, Vec3d) = eye_m;
}

void vinery_visit(Folio *folio, Vinery *vinery) {
    const bool follows = vinery->stir.lure.follows != FOLLOWS_NOTHING;
    folio_prefix(folio, "vines.");
    folio_list(folio, "sighting_count", &vinery->eyes_m, sizeof(Vec3d),
               follows ? MOST_SIGHTINGS : 0);
    folio_doubles(folio, "eye_m", vinery->eyes_m.items, vinery->eyes_m.count * sizeof(Vec3d));
}

void vinery_forget(Vinery *vinery) {
    vinery->eyes_m.count = 0;
}

bool vinery_reaches(const Vinery *vinery, double time_s, Error *error) {
    const double most_s = MOST_SIGHTINGS * VINE_TICK_S;
    return vinery->stir.lure.follows == FOLLOWS_NOTHING || time_s <= most_s ||
           FAIL_INPUT(error,
                      "an attractor can follow for %g s, and not for %g s; ask for less time, or "
                      "give it places",
                      most_s, time_s);
}

static Vec3d lure_at_m(const Vinery *vinery, double tick) {
    const Vec3d own_m = lure_place_m(&vinery->stir.lure, tick * VINE_TICK_S);
    const Vec3d *eyes_m = vinery->eyes_m.items;
    const int count = (int)vinery->eyes_m.count;
    return count ? vec3d_add(own_m, eyes_m[(int)clampd(tick, 0, count - 1)]) : own_m;
}

/* No vine feels another, so each takes all its steps in turn. */
static Vine *run_seek(Vinery *vinery, double span) {
    VineRun *run = &vinery->runs[(int64_t)span & 1];
    const bool restarts = span != run->span || vinery->tick < run->tick;
    const double from = restarts ? span * SPAN_TICKS - vinery->lead_ticks : run->tick;
    const int ticks = (int)(vinery->tick - from);
    const Sculpture solid = first_solid(vinery->volume);
    Vec3d *lures_m = memory_new((size_t)ticks + 1, sizeof *lures_m);
    for (int n = 0; n < ticks; n++) {
        lures_m[n] = lure_at_m(vinery, from + n);
    }
#pragma omp parallel for schedule(dynamic) if (ticks > 0)
    for (int i = 0; i < vinery->count; i++) {
        if (restarts) {
            vine_rest(&run->vines[i], &solid, from);
        }
        for (int n = 0; n < ticks; n++) {
            vine_step(&run->vines[i], &(Outdoors){&solid, &vinery->stir, from + n, lures_m[n]});
        }
    }
    free(lures_m);
    run->span = span;
    run->tick = vinery->tick;
    return run->vines;
}

void vinery_seek(Vinery *vinery, double time_s) {
    const double ticks = mind(time_s / VINE_TICK_S, 0x1p52);
    const double span = floor(ticks / SPAN_TICKS);
    const double handed =
        smoothstepd(SPAN_TICKS - HANDOVER_TICKS, SPAN_TICKS, ticks - span * SPAN_TICKS);
    vinery->tick = ceil(ticks);
    vinery->share = 1 - (vinery->tick - ticks);
    vinery->vines = run_seek(vinery, span);
    if (handed > 0) {
        const Vine *next = run_seek(vinery, span + 1);
        for (int i = 0; i < vinery->count; i++) {
            vinery->mixed[i] = vinery->vines[i];
            vine_mix(&vinery->mixed[i], &next[i], handed);
        }
        vinery->vines = vinery->mixed;
    }
}

/* Those before the first that a later layer or an edit has dug away, where it grew. */
static int knots_left(const Vinery *vinery, const Vine *vine) {
    const Sculpture solid = sculptor_on_host(&vinery->volume->sculptor);
    int count = vine->strand->count;
    for (int i = vine->hanging->piece + 1; i < solid.count; i++) {
        for (int k = 0; k < count && solid.pieces[i].op == OP_DIG; k++) {
            const StrandKnot *knot = &vine->grown[k];
            const float gap_m =
                pieces_distance_m(&solid.pieces[i], 1, solid.pool, knot->at_m, -knot->radius_m, 0);
            count = gap_m > 0 ? k : count;
        }
    }
    return count;
}

int vinery_most_tendrils(const Vinery *vinery) {
    return vinery->most * VINE_SPRIGS;
}

static int vine_tendrils(const Vinery *vinery, int number, Tendril *tendrils) {
    const Vine *vine = &vinery->vines[number];
    const double share = vinery->share;
    const int links = knots_left(vinery, vine) - 1;
    Tendril next = {.piece = vine->hanging->piece};
    int count = 0;
    for (int k = 0; k < links; k++) {
        next.grain = number * VINE_KNOTS + k;
        next.sprig =
            sprig_cone(vec3d_narrowed(vine_knot_m(vine, k, share)), vine->grown[k].radius_m,
                       vec3d_narrowed(vine_knot_m(vine, k + 1, share)), vine->grown[k + 1].radius_m,
                       vine->strand->albedo);
        tendrils[count++] = next;
    }
    for (int i = 0; i < vine->leaf_count && vine->leaves[i].link < links; i++) {
        if (leaf_on_vine(vine, &vine->leaves[i], vinery->tick, share, &next.sprig)) {
            tendrils[count++] = next;
        }
        if (leaf_in_air(vine, &vine->leaves[i], vinery->tick, share, &next.sprig)) {
            tendrils[count++] = next;
        }
    }
    return count;
}

int vinery_tendrils(const Vinery *vinery, Tendril *tendrils) {
    int count = 0;
    for (int i = 0; i < vinery->count; i++) {
        count += vine_tendrils(vinery, i, tendrils + count);
    }
    return count;
}

int vinery_count(const Vinery *vinery) {
    return vinery->count;
}

VineTip vinery_tip(const Vinery *vinery, int vine) {
    const Vine *own = &vinery->vines[vine];
    const Sculpture solid = first_solid(vinery->volume);
    const int last = maxi(knots_left(vinery, own) - 1, 0);
    const Knot *knot = &own->knots[last];
    const Vec3d at_m = vine_knot_m(own, last, vinery->share);
    return (VineTip){
        .layer = own->hanging->layer,
        .number = (int)(own->strand - own->hanging->vines.strands) + 1,
        .at_m = at_m,
        .velocity_m_s = vec3d_scale(vec3d_sub(knot->at, knot->before), 1 / VINE_TICK_S),
        .touches = (double)sculpture_distance_m(&solid, vec3d_narrowed(at_m)) < own->berths_m[last],
        .is_gone = last == 0};
}
