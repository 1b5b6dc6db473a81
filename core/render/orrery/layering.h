/* Exposes one film of a system. */
#pragma once
#include "render/orrery/billing.h"
#include "render/orrery/props.h"

typedef struct {
    Studio *studio;
    System *system;
    Billing *billing;
    Props *props;
    Heavens *heavens;
    const Scene *scene; /* of this frame, whose sun has its angles */
    const Viewpoint *viewpoint;
    double unit_m;
} Layering;

/* It leaves nothing allocated. */
void layering_expose(const Layering *layering, const Film *film);
