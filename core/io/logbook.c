/* A position is a time in whole grains, and the block "time" has the time itself. */
#include "io/logbook.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>

static const double GRAINS_A_SPAN = 0x1p32, MOST_POSITION = 0x1p62;

/* A way forwards that is less than this share of the whole is not worth a look at the folder. So a
 * run of many short seeks looks only some dozens of times. */
static const double FAR_SHARE = 1.0 / 32;

Logbook logbook_new(CheckpointStore *store, Device *device, double span, LogbookKeeper keeper,
                    const char *series) {
    const double grain = span / GRAINS_A_SPAN;
    Logbook logbook = {.store = store,
                       .device = device,
                       .grain = isnormal(grain) ? grain : 1 / GRAINS_A_SPAN,
                       .keeper = keeper};
    snprintf(logbook.series, sizeof logbook.series, "%s", series);
    return logbook;
}

Logbook logbook_beside(const Logbook *mover, LogbookKeeper keeper, const char *format, ...) {
    Logbook rider = {.store = mover->store,
                     .device = mover->device,
                     .grain = mover->grain,
                     .keeper = keeper,
                     .is_rider = true};
    va_list arguments;
    va_start(arguments, format);
    char *own = text_new_from(format, arguments);
    va_end(arguments);
    text_append(rider.series, sizeof rider.series, "%s; %s", mover->series, own);
    free(own);
    return rider;
}

void logbook_board(Logbook *mover, Logbook *rider) {
    rider->rider = mover->rider;
    mover->rider = rider;
}

void logbook_alight(Logbook *mover, const Logbook *rider) {
    for (Logbook *carrier = mover; carrier; carrier = carrier->rider) {
        if (carrier->rider == rider) {
            carrier->rider = rider->rider;
        }
    }
}

bool logbook_is_open(const Logbook *logbook) {
    return logbook->store && device_is_live(logbook->device);
}

static int64_t position_of(const Logbook *logbook, double time) {
    return (int64_t)fmin(time / logbook->grain, MOST_POSITION);
}

static FolioOrder order_of(const Logbook *logbook, double time) {
    return (FolioOrder){logbook->device, time, logbook->keeper.visit, logbook->keeper.subject};
}

static void entry_write(Logbook *logbook, double time) {
    CheckpointWriter *writer = checkpoint_begin(logbook->store, logbook->device, logbook->series,
                                                position_of(logbook, time));
    if (writer) {
        const FolioOrder order = order_of(logbook, time);
        checkpoint_put(writer, "time", &time, sizeof time);
        folio_save(&order, writer);
        (logbook->keeps_only_latest ? checkpoint_end_latest : checkpoint_end)(writer);
        logbook->is_used = true;
    }
}

/* The mover comes last, so that a kill never leaves it only checkpoints that are past its notes. */
void logbook_tend(Logbook *logbook, double time) {
    if (time > 0 && checkpoint_is_due(logbook->store, logbook->device)) {
        for (Logbook *rider = logbook->rider; rider; rider = rider->rider) {
            entry_write(rider, time);
        }
        entry_write(logbook, time);
    }
}

void logbook_conclude(Logbook *rider, double time) {
    if (rider->is_used && logbook_is_open(rider)) {
        entry_write(rider, time);
    }
}

/* False if it is past that time. */
static bool entry_read(Logbook *logbook, const Checkpoint *checkpoint, double wanted) {
    const double *time = checkpoint_sized(checkpoint, "time", sizeof *time);
    const bool has_time = time && *time > 0 && isfinite(*time) &&
                          position_of(logbook, *time) == checkpoint_position(checkpoint);
    if (has_time && *time > wanted) {
        return false;
    }
    const FolioOrder order = order_of(logbook, has_time ? *time : 0);
    if (!has_time || !folio_load(&order, checkpoint)) {
        checkpoint_refuse(checkpoint);
        logbook->is_distrusted = true;
        logbook->keeper.restart(logbook->keeper.subject);
        return true;
    }
    if (!logbook->is_used && !logbook->is_rider) {
        notice("going on from the checkpoint at time %g", order.time);
    }
    logbook->is_used = true;
    return true;
}

void logbook_recall(Logbook *logbook, double now, double wanted) {
    const bool is_near = wanted >= now && now >= wanted * (1 - FAR_SHARE);
    if (is_near || !(wanted > 0) || logbook->is_distrusted || !logbook_is_open(logbook)) {
        return;
    }
    const int64_t least = wanted < now || now == 0 ? 0 : position_of(logbook, now) + 1;
    for (int64_t most = position_of(logbook, wanted); most >= least;) {
        Checkpoint *checkpoint =
            checkpoint_load_within(logbook->store, logbook->series, least, most);
        most = !checkpoint || entry_read(logbook, checkpoint, wanted)
                   ? -1
                   : checkpoint_position(checkpoint) - 1;
        checkpoint_free(checkpoint);
    }
}

void logbook_recall_latest(Logbook *rider) {
    rider->keeps_only_latest = true;
    logbook_recall(rider, 0, INFINITY);
}
