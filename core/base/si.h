/* Physical constants, in SI. */
#pragma once

/* Of gravitation, in m³/(kg s²). */
#define SI_G 6.6743e-11
