/* The planet or the volume that a body of a system is: its own preset, and that made on a device.
 * All is in SI and in the body's own axes, about its centre of mass. */
#pragma once
#include "planet/planet.h"
#include "volume/volume.h"

typedef enum { GUISE_PLANET, GUISE_VOLUME } GuiseKind;
/* By kind: the body's key that names one, which is also its preset's kind. */
extern const char *const GUISE_KEYS[2];

typedef struct {
    GuiseKind kind;
    /* Its draft is borrowed: the root is the object that the name has become in the owner's tree,
     * with any `scene` as it was written, and the json is the owner's. */
    Preset preset;
    Body body;       /* of a planet */
    Design design;   /* of a volume */
    double mass_kg;  /* its own, which the body has unless it states another */
    double radius_m; /* a planet's, or that of a ball of the volume's room */
    double reach_m;  /* nothing solid lies farther out */
    Vec3d center_m;  /* a volume's centre of mass, in its own preset's axes */
} Guise;

/* `name` is the value of the key "planet" or "volume" in the `owner`: a built-in preset's name, a
 * path, or an object that may extend either; for a volume also an OBJ or a NRRD. It becomes an
 * object that states every value, and the files named in it become the owner's, which must outlive
 * the guise. `path` is for errors. Returns NULL on failure. */
Guise *guise_load(Preset *owner, cJSON *name, const char *path, GuiseKind kind, Error *error);
void guise_free(Guise *guise);

/* It points into itself, so it stays where it is begun. */
typedef struct {
    const Guise *guise;
    Planet planet;
    Volume volume; /* solved */
    PsiView view;  /* a volume's field, in its own preset's axes, for a kernel's arguments */
    const PsiView
        *host_field; /* a copy of that; NULL for a planet, and unless the device is live */
    PsiView host_view;
    float *host_values;
} Embodiment;

/* Allocates it. */
void embodiment_begin(Embodiment *embodiment, Device *device, const Guise *guise);
void embodiment_end(Embodiment *embodiment);
