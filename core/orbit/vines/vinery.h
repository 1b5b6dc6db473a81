/* All of a volume's vines that sway, on the host. Their state at a time depends on that time alone.
 * They keep clear of the solid as it was before any edit. */
#pragma once
#include "orbit/vines/stir.h"
#include "orbit/vines/tendril.h"
#include "volume/volume.h"

typedef struct Vinery Vinery;

/* NULL if no layer asks for vines that sway. The volume and the stir must outlast it. */
Vinery *vinery_begin(const Volume *volume, const Stir *stir);
void vinery_end(Vinery *vinery);

/* An attractor that follows someone must be told where their eye is at each tick, before any later
 * time is sought. The first gives the time that is wanted next, or infinity. */
double vinery_next_sighting_s(const Vinery *vinery);
void vinery_sight(Vinery *vinery, Vec3d eye_m);

/* The sightings, which are all that it carries from one span to the next. */
void vinery_visit(Folio *folio, Vinery *vinery);
void vinery_forget(Vinery *vinery);

/* Refuses a time by which there would be too many of those. */
bool vinery_reaches(const Vinery *vinery, double time_s, Error *error);

/* To any time from 0, in any order. None costs much more than two minutes of ticks. */
void vinery_seek(Vinery *vinery, double time_s);

/* Even while planning, when there are none. */
int vinery_most_tendrils(const Vinery *vinery);

/* Gives how many it wrote. What a dig has cut off is left out. */
int vinery_tendrils(const Vinery *vinery, Tendril *tendrils);

typedef struct {
    const char *layer;
    int number; /* within that, from 1 */
    Vec3d at_m, velocity_m_s;
    bool touches; /* the solid */
    bool is_gone; /* a dig has taken the whole vine */
} VineTip;

int vinery_count(const Vinery *vinery);
VineTip vinery_tip(const Vinery *vinery, int vine);
