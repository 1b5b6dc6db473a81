/* All that belongs to one rope of a cruise, and how its ends are held. */
#pragma once
#include "orbit/ships/cruise.h"

typedef struct {
    const Tether *tether;
    const Cordage *cordage;
    Mote *motes;
    const Emplacement *trials;
    KnotStrain *strains;
    int last;              /* of its knots */
    int rigids[2], ground; /* that it is tied to, or -1 */
    double link;
} Cable;

Cable cable_of(const Cruise *cruise, int index);
/* That of which this Mote is a knot. */
Cable cable_with(const Cruise *cruise, int mote);
/* The last knot of the piece that begins at `first`. */
int cable_piece_end(const Cable *cable, int first);

/* Of the links on either side of a knot, as they last pulled. */
Vec3d cable_force(const Cable *cable, int knot);
/* An impulse on a knot, or on the ship that it is tied to. */
void cable_push(Cruise *cruise, const Cable *cable, int knot, Vec3d impulse);
/* How a unit of impulse along the rope moves a knot, or what that is tied to. */
double cable_lightness(const Cruise *cruise, const Cable *cable, int knot);
/* The same with all that is linked to what holds it. The restraints must be prepared. */
double cable_linked_lightness(Cruise *cruise, const Cable *cable, int knot);
/* Puts its tied knots where they belong. */
void cable_tie(Cruise *cruise, int index);
