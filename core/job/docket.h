/* What a run has still to do. A job's files fall into units that are done or not as one: each item
 * of its series, which is its frames or its planet's tiles, and the rest. A unit is due if it is
 * this shard's and has not been done, by an earlier run or on a device that has since failed. */
#pragma once
#include "base/file.h"
#include "job/shard.h"

#include <cjson/cJSON.h>

/* The number of the unit that is no item. */
enum { UNIT_REST = -1 };

/* Any thread may call these, and any may be NULL. */
typedef struct {
    void (*output)(const cJSON *entry); /* of the report, once its file is in place or is skipped */
    void (*fault)(const char *path);    /* a file that makes its unit due after all */
} DocketListener;

typedef struct {
    uint64_t series_key, rest_key; /* digests of all that their files depend on */
    Shard shard;
    bool trusts_receipts;
    bool keeps_outputs; /* for docket_outputs */
    DocketListener listener;
} DocketOptions;

typedef struct Docket Docket;

Docket *docket_new(const DocketOptions *options);
void docket_free(Docket *docket);

/* One of the files of that item, which the caller frees; NULL if that cannot be said. */
typedef char *ItemName(const void *context, int64_t number);

/* States the series, of which only the first call takes note, and returns the least span that holds
 * all that is due. */
ItemSpan docket_list(Docket *docket, ItemSpan items, ItemName *name, const void *context);

/* Names one of the files of the rest. Only the first call counts. */
void docket_claim(Docket *docket, const char *path);
const char *docket_claimed(const Docket *docket);

/* The rest is judged when it is first asked about. */
bool docket_is_due(Docket *docket, int64_t unit);
int64_t docket_count_due(const Docket *docket, ItemSpan items);

/* For a job that has been planned: whether any unit is due, and whether any is this shard's. */
bool docket_has_work(Docket *docket);
bool docket_has_share(const Docket *docket);

/* A unit's files, whole but not yet in place, with their entries for the report. */
typedef struct Lot {
    int64_t unit;
    FileBatch *batch;
    cJSON *outputs;
    struct Lot *next;
} Lot;

Lot *lot_new(int64_t unit);

/* With all that follow it. What was not committed is removed. */
void lots_free(Lot *lot);

/* Sealing issues its receipts and lists its outputs; later files of the batch are no part of it.
 * Committing puts the batch in place. Threads may do either, each for a lot of its own. */
bool docket_seal(Docket *docket, const Lot *lot, Error *error);
bool docket_commit(Docket *docket, const Lot *lot, Error *error);

/* Those of the sealed and the skipped units, in order. The caller frees the list. */
cJSON *docket_outputs(const Docket *docket);
