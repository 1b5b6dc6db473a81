/* A volume for tests, from a preset's text. */
#pragma once
#include "volume/volume.h"

typedef struct {
    Preset preset;
    Design design;
    Device *device;
    Volume volume;
} TestVolume;

/* Reads JSON with ' for ", which need not name its kind. Close it even if this fails. */
bool test_design_read(TestVolume *test, const char *text, Error *error);

/* The same, and begins the volume on a test device with so much memory, or fails the test. */
void test_volume_open(TestVolume *test, const char *text, size_t bytes);
void test_volume_close(TestVolume *test);
