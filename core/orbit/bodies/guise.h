/* The planet or the volume that a body of a system is: its own preset, and that made on a device.
 * All is in SI and in the body's own axes, about its centre of mass. */
#pragma once
#include "planet/planet.h"
#include "volume/volume.h"

typedef enum { GUISE_PLANET, GUISE_VOLUME } GuiseKind;

typedef struct {
    GuiseKind kind;
    Preset preset;
    Body body;       /* of a planet */
    Design design;   /* of a volume */
    double mass_kg;  /* its own, which the body has unless it states another */
    double radius_m; /* a planet's, or that of a ball of the volume's room */
    double reach_m;  /* nothing solid lies farther out */
    Vec3d center_m;  /* a volume's centre of mass, in its own preset's axes */
} Guise;

/* `name` is the value of the key "planet" or "volume" in the `owner`. Returns NULL on failure. */
Guise *guise_load(Preset *owner, cJSON *name, const char *path, GuiseKind kind, Error *error);
void guise_free(Guise *guise);

/* It points into itself, so it stays where it is begun. */
typedef struct {
    const Guise *guise;
    Planet planet;
    Volume volume; /* solved */
    /* A volume's field, in its own preset's axes: for kernels, and a copy for the host. Both are
     * NULL for a planet, and the copy is also NULL unless the device is live. */
    const PsiView *field, *host_field;
} Embodiment;

/* Allocates it. */
void embodiment_begin(Embodiment *embodiment, Device *device, const Guise *guise);
void embodiment_end(Embodiment *embodiment);
