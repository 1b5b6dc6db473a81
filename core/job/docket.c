/* Holds a flag and the report's entries for each of this shard's units. */
#include "job/docket.h"

#include "base/digest.h"
#include "base/memory.h"
#include "job/receipt.h"

#include <stdlib.h>

typedef struct {
    bool is_due;
    cJSON *outputs; /* or NULL */
} DocketUnit;

struct Docket {
    DocketOptions options;
    bool has_series, has_judged_rest, rest_comes_first;
    char *rest_path;
    DocketUnit rest;
    ItemSpan own;
    DocketUnit *items;
};

Docket *docket_new(const DocketOptions *options) {
    Docket *docket = memory_new(1, sizeof *docket);
    docket->options = *options;
    return docket;
}

void docket_free(Docket *docket) {
    for (int64_t i = 0; i < docket->own.end - docket->own.first; i++) {
        cJSON_Delete(docket->items[i].outputs);
    }
    cJSON_Delete(docket->rest.outputs);
    free(docket->items);
    free(docket->rest_path);
    free(docket);
}

static DocketUnit *unit_of(Docket *docket, int64_t unit) {
    return unit == UNIT_REST ? &docket->rest : &docket->items[unit - docket->own.first];
}

static uint64_t key_of(const Docket *docket, int64_t unit) {
    return unit == UNIT_REST ? docket->options.rest_key
                             : digest_join(docket->options.series_key, (uint64_t)unit);
}

static void outputs_tell(const Docket *docket, const cJSON *outputs) {
    for (const cJSON *entry = outputs->child; entry && docket->options.listener.output;
         entry = entry->next) {
        docket->options.listener.output(entry);
    }
}

static void outputs_keep(Docket *docket, int64_t unit, const cJSON *outputs) {
    if (docket->options.keeps_outputs) {
        cJSON_Delete(unit_of(docket, unit)->outputs);
        unit_of(docket, unit)->outputs = cJSON_Duplicate(outputs, true);
    }
}

/* Whether an earlier run has done the unit that has this file. */
static bool unit_recall(Docket *docket, int64_t unit, const char *path) {
    char *faulty = NULL;
    cJSON *outputs = path ? receipts_check(path, key_of(docket, unit), &faulty) : NULL;
    if (faulty && docket->options.listener.fault) {
        docket->options.listener.fault(faulty);
    }
    free(faulty);
    if (!outputs) {
        return false;
    }
    for (cJSON *entry = outputs->child; entry; entry = entry->next) {
        cJSON_AddTrueToObject(entry, "skipped");
    }
    outputs_tell(docket, outputs);
    outputs_keep(docket, unit, outputs);
    cJSON_Delete(outputs);
    return true;
}

static void series_judge(Docket *docket, ItemSpan items, ItemName *name, const void *context) {
    const ItemSpan share = shard_items(docket->options.shard, items.end - items.first);
    docket->has_series = true;
    docket->rest_comes_first = docket->rest_path;
    docket->own = (ItemSpan){items.first + share.first, items.first + share.end};
    docket->items = memory_new((size_t)(share.end - share.first), sizeof *docket->items);
    for (int64_t item = docket->own.first; item < docket->own.end; item++) {
        char *path = docket->options.trusts_receipts ? name(context, item) : NULL;
        unit_of(docket, item)->is_due = !unit_recall(docket, item, path);
        free(path);
    }
}

ItemSpan docket_list(Docket *docket, ItemSpan items, ItemName *name, const void *context) {
    if (!docket->has_series) {
        series_judge(docket, items, name, context);
    }
    ItemSpan due = docket->own;
    while (due.first < due.end && !docket_is_due(docket, due.first)) {
        due.first++;
    }
    while (due.first < due.end && !docket_is_due(docket, due.end - 1)) {
        due.end--;
    }
    return due;
}

void docket_claim(Docket *docket, const char *path) {
    docket->rest_path = docket->rest_path ? docket->rest_path : text_new("%s", path);
}

const char *docket_claimed(const Docket *docket) {
    return docket->rest_path;
}

/* It goes with the seed's first item, if there is one. */
static bool owns_rest(const Docket *docket) {
    const ItemSpan share = shard_items(docket->options.shard, 1);
    return share.first < share.end;
}

static bool has_rest(const Docket *docket) {
    return docket->rest_path || !docket->has_series;
}

bool docket_is_due(Docket *docket, int64_t unit) {
    if (unit == UNIT_REST && !docket->has_judged_rest) {
        docket->has_judged_rest = true;
        docket->rest.is_due =
            has_rest(docket) && owns_rest(docket) &&
            !(docket->options.trusts_receipts && unit_recall(docket, unit, docket->rest_path));
    }
    return unit_of(docket, unit)->is_due;
}

int64_t docket_count_due(const Docket *docket, ItemSpan items) {
    int64_t count = 0;
    for (int64_t item = items.first; item < items.end; item++) {
        count += docket->items[item - docket->own.first].is_due;
    }
    return count;
}

bool docket_has_work(Docket *docket) {
    return docket_is_due(docket, UNIT_REST) || docket_count_due(docket, docket->own) > 0;
}

bool docket_has_share(const Docket *docket) {
    return docket->own.first < docket->own.end || (has_rest(docket) && owns_rest(docket));
}

Lot *lot_new(int64_t unit) {
    Lot *lot = memory_new(1, sizeof *lot);
    *lot = (Lot){.unit = unit, .batch = file_batch_begin(), .outputs = cJSON_CreateArray()};
    return lot;
}

/* The last go first, since they may have files in folders that earlier ones made. */
void lots_free(Lot *lot) {
    if (lot) {
        lots_free(lot->next);
        file_batch_end(lot->batch);
        cJSON_Delete(lot->outputs);
        free(lot);
    }
}

bool docket_seal(Docket *docket, const Lot *lot, Error *error) {
    const DocketOptions *options = &docket->options;
    if (lot->outputs->child) {
        outputs_keep(docket, lot->unit, lot->outputs);
    }
    return receipts_issue(lot->batch, key_of(docket, lot->unit), lot->outputs,
                          options->trusts_receipts || options->shard.count, error);
}

bool docket_commit(Docket *docket, const Lot *lot, Error *error) {
    if (!file_batch_commit(lot->batch, error)) {
        return false;
    }
    unit_of(docket, lot->unit)->is_due = false;
    outputs_tell(docket, lot->outputs);
    return true;
}

static void entries_copy(cJSON *outputs, const DocketUnit *unit) {
    const cJSON *entry;
    cJSON_ArrayForEach (entry, unit->outputs) {
        cJSON_AddItemToArray(outputs, cJSON_Duplicate(entry, true));
    }
}

cJSON *docket_outputs(const Docket *docket) {
    cJSON *outputs = cJSON_CreateArray();
    if (docket->rest_comes_first) {
        entries_copy(outputs, &docket->rest);
    }
    for (int64_t i = 0; i < docket->own.end - docket->own.first; i++) {
        entries_copy(outputs, &docket->items[i]);
    }
    if (!docket->rest_comes_first) {
        entries_copy(outputs, &docket->rest);
    }
    return outputs;
}
