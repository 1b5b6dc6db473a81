/* The checkpoints of something that moves through time, and whose state depends on that time alone.
 *
 * What takes notes as it moves, such as a table or a trail, has a logbook of its own, which rides
 * on the mover's and is written at the same moments. Each is loaded by itself: the notes go on from
 * where they were, and then the mover from its last checkpoint before the time that they ask for.
 */
#pragma once
#include "io/folio.h"

enum { LOGBOOK_SERIES_SIZE = 256 };

typedef struct {
    FolioVisit *visit;
    void (*restart)(void *subject); /* puts it back at its start, after a visit that did not fit */
    void *subject;
} LogbookKeeper;

/* Zeros are one that keeps nothing. */
typedef struct Logbook {
    CheckpointStore *store;
    Device *device;
    char series[LOGBOOK_SERIES_SIZE];
    double grain; /* the time of one position */
    LogbookKeeper keeper;
    struct Logbook *rider; /* which may have one too */
    bool is_used;          /* it has been written or loaded */
    bool is_distrusted;
    bool is_rider, keeps_only_latest;
} Logbook;

/* `span` is roughly the time that the mover will cover. A series says all that the state depends on
 * and the recipe does not. */
Logbook logbook_new(CheckpointStore *store, Device *device, double span, LogbookKeeper keeper,
                    const char *series);

/* For notes on that mover. Its series follows the mover's. */
Logbook logbook_beside(const Logbook *mover, LogbookKeeper keeper, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* A rider stays where it is until it has alighted, which it may do more than once. */
void logbook_board(Logbook *mover, Logbook *rider);
void logbook_alight(Logbook *mover, const Logbook *rider);

/* Whether it keeps any, on a device that is live. */
bool logbook_is_open(const Logbook *logbook);

/* The mover's state serves any time from this one on. Writes it and its riders, if that is due. */
void logbook_tend(Logbook *logbook, double time);

/* Writes a rider's finished notes, if they took long enough to be written before. */
void logbook_conclude(Logbook *rider, double time);

/* Loads the checkpoint that is nearest before `wanted`, if that saves much on going there from
 * `now`. */
void logbook_recall(Logbook *logbook, double now, double wanted);

/* For notes that are taken once from start to end, of which only the latest are then kept. */
void logbook_recall_latest(Logbook *rider);
