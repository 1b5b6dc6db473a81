/* A shared folder of checkpoints for tests, and the forging of what lies in it. */
#pragma once
#include "io/logbook.h"

typedef struct {
    char folder[32];
    CheckpointStore *eager;  /* writes at every chance */
    CheckpointStore *reader; /* never writes */
} TestShelf;

TestShelf test_shelf_open(void);
void test_shelf_close(TestShelf *shelf);

/* What is done to a block: it is given another name, or all its bytes are 0xff, or 0x7f. */
typedef enum { FORGE_MISSING, FORGE_NEGATIVE, FORGE_HUGE } Forgery;

/* Leaves only the last checkpoint. Then forges each of its blocks in each way, under a sound
 * checksum, and calls `trial` with that in its place. Notices are dropped meanwhile. */
void test_shelf_forge(const TestShelf *shelf, void (*trial)(void *context, Forgery forgery),
                      void *context);
