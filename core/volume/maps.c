/* The names of a volume's maps. core/job/volume_files.c writes them. */
#include "volume/maps.h"

#include "volume/catalog.h"

#define MAP(name_, help_)                                                                          \
    { .name = (name_), .help = (help_) }

const MapType VOLUME_MAPS[VOLUME_MAP_COUNT + 1] = {
    [VOLUME_DENSITY] = MAP("density", "The mean density of each cell, in kg/m³, as a NRRD."),
    [VOLUME_MASS] =
        MAP("mass", "Mass, GM, volume, centre of mass, inertia and principal axes, as JSON."),
    [VOLUME_PSI] = MAP("psi", "ψ at the centre of each cell, as a NRRD."),
    [VOLUME_GRAVITY] = MAP("gravity", "The acceleration there, in m/s², as a NRRD of vectors."),
    [VOLUME_PSI_SLICES] = MAP(
        "psi_slices", "A picture of ψ in three planes through the centre of mass, with contours."),
    [VOLUME_GRAVITY_SLICES] =
        MAP("gravity_slices", "The same of the strength of gravity, with arrows."),
    [VOLUME_SURFACE_POINTS] =
        MAP("surface_points",
            "Points all over the surface, caves too, with area, gravity and slope, as CSV."),
    [VOLUME_RADIUS] =
        MAP("radius",
            "Metres from the centre of mass to the outermost surface, by latitude and longitude."),
    [VOLUME_POTENTIAL] = MAP("potential", "The potential there, with that of the spin, in J/kg."),
    [VOLUME_SURFACE_GRAVITY] =
        MAP("surface_gravity", "The gravity that is felt there, with the spin, in m/s²."),
    [VOLUME_SLOPE] = MAP("slope", "Degrees between that gravity and the inward normal."),
    [VOLUME_SURFACE_FIGURE] = MAP("surface_figure", "A picture of those four maps.")};
