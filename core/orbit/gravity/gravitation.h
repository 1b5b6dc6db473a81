/* The pull of a system's bodies on each other, on the device. */
#pragma once
#include "device/device.h"
#include "orbit/gravity/laws.h"
#include "orbit/gravity/pull.h"

typedef struct {
    Device *device;
    Laws laws; /* its gravity is direct or tree */
    int count;
    int source_count; /* of those that began with mass; no other can gain any */
    const int *order; /* on the device: the sources, then the rest, each in rising order */
    int most_visits;  /* to sources or cells, by one body in one launch; no result depends on it */
} Gravitation;

/* Allocates it, for bodies that are on the host. */
Gravitation gravitation_new(Device *device, const Laws *laws, const Orbiter *bodies, int count);

/* One for each body. Both arrays are on the device. It leaves nothing allocated. */
void gravitation_pull(const Gravitation *gravitation, const Orbiter *bodies, Pull *pulls);
