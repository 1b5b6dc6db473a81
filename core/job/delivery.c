/* Puts a job's lots in place. The first in its list is the rest, which is committed last. */
#include "base/path.h"
#include "job/job.h"

static void lot_enter(Job *job, const Lot *lot) {
    job->batch = lot->batch;
    job->outputs = lot->outputs;
}

void job_enter_lot(Job *job, int64_t item) {
    if (job->batch && !job->archives && !path_is_standard(job->options->output)) {
        Lot *last = job->lots;
        while (last->next) {
            last = last->next;
        }
        last->next = lot_new(item);
        lot_enter(job, last->next);
    }
}

void job_leave_lot(Job *job) {
    if (job->lots) {
        lot_enter(job, job->lots);
    }
}

typedef bool LotStep(const Job *job, const Lot *lot, Error *error);

static bool lot_seal(const Job *job, const Lot *lot, Error *error) {
    return job_check_lot(job, lot, error) && docket_seal(job->docket, lot, error);
}

static bool lot_commit(const Job *job, const Lot *lot, Error *error) {
    return docket_commit(job->docket, lot, error);
}

static bool lots_take(const Job *job, const Lot *first, LotStep *step, Error *error) {
    for (const Lot *lot = first; lot; lot = lot->next) {
        if (!step(job, lot, error)) {
            return false;
        }
    }
    return true;
}

bool job_deliver(Job *job, Error *error) {
    Lot *items = job->lots->next;
    if (!job_flush(job, error) || !lots_take(job, items, lot_seal, error) ||
        !lots_take(job, items, lot_commit, error)) {
        return false;
    }
    lots_free(items);
    job->lots->next = NULL;
    return true;
}

bool job_seal(const Job *job, Error *error) {
    return lots_take(job, job->lots, lot_seal, error);
}

bool job_commit(const Job *job, Error *error) {
    return lots_take(job, job->lots->next, lot_commit, error) && lot_commit(job, job->lots, error);
}
