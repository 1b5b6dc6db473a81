/* Carries a system's camera with what it follows. */
#pragma once
#include "render/orrery/gathering.h"
#include "render/orrery/outlook.h"
#include "render/orrery/viewpoint.h"

/* What shows all that matters. */
typedef struct {
    double distance;
    double right, up; /* from the centre to the middle of the picture */
    double azimuth_deg;
} Overview;

typedef struct {
    System *system;
    const Outlook *outlook;
    const Gathering *gathering;
    Orbiter *first_ships; /* their states at time 0 */
    int width, height;
    Overview overview; /* for its owner to set, before the first placing */
} Dolly;

/* The system is at time 0. */
Dolly dolly_new(System *system, const Outlook *outlook, const Gathering *gathering, int width,
                int height);
void dolly_free(Dolly *dolly);

/* What a camera's keys come to at the system's time. */
typedef struct {
    Vec3d origin;
    Basis axes;
    bool is_turning; /* with two bodies, or with what it follows */
    /* Those that it takes unless it is given others. NaN leaves one to the overview. */
    double distance, azimuth_deg, elevation_deg;
} Perch;

Perch dolly_perch(const Dolly *dolly, const SceneCamera *camera);

/* The right, forward and up of a camera that stands that way from what it looks at. */
Basis basis_looking_from(double azimuth_deg, double elevation_deg);

/* The tangent of half the angle of view across so many of the picture's pixels. */
double dolly_half_view(const Dolly *dolly, const SceneCamera *camera, int pixels);

/* At the system's time, and turned so far about z. */
Viewpoint dolly_place(const Dolly *dolly, const SceneCamera *camera, double turned_deg);
