/* The light of all styles but photo: one white key lamp and an even glow, with no air. */
#pragma once
#include "render/styles/easel.h"
#include "render/styles/style.h"

/* The lamp stands where the sun does, within limits. */
typedef struct {
    float lowest_deg; /* as the sun sinks under this, the lamp rises again */
    float least_radius_deg;
} Lamp;

/* Lights a shot, and gives the setting its lighting. */
void lamps_light(Sitting *sitting, Lamp lamp);

Easel easel_of(const Sitting *sitting, Batch batch);

/* An `aim` for styles of flat colours. Wider beams make the tracer leave fine detail out. */
void beams_broaden(const Sitting *sitting, Batch batch);
