/* tellus merge. */
#include "base/json_file.h"
#include "base/memory.h"
#include "base/path.h"
#include "command.h"
#include "job/report_merge.h"

enum { MOST_RANGES_NAMED = 20 };

static void summary_say(const cJSON *merged) {
    const cJSON *shards = json_member(merged, "shards");
    double skipped = 0;
    for (const cJSON *shard = shards->child; shard; shard = shard->next) {
        skipped += json_member(shard, "skipped_count")->valuedouble;
    }
    const int reports = cJSON_GetArraySize(shards);
    const int outputs = cJSON_GetArraySize(json_member(merged, "outputs"));
    notice("%d report%s of %d output%s, %.0f done earlier; %.1f s in all, and the longest %.1f s",
           reports, reports == 1 ? "" : "s", outputs, outputs == 1 ? "" : "s", skipped,
           json_member(merged, "total_ms")->valuedouble / 1000,
           json_member(merged, "longest_ms")->valuedouble / 1000);
}

/* Names them in ranges, as sbatch --array takes them. */
static bool none_missing(const cJSON *missing, Error *error) {
    char ranges[MOST_RANGES_NAMED * 20] = "";
    const cJSON *at = missing->child;
    for (int named = 0; at && named < MOST_RANGES_NAMED; named++, at = at->next) {
        const cJSON *first = at;
        while (at->next && at->next->valuedouble == at->valuedouble + 1) {
            at = at->next;
        }
        text_append(ranges, sizeof ranges, "%s%.0f", named ? "," : "", first->valuedouble);
        if (at != first) {
            text_append(ranges, sizeof ranges, "-%.0f", at->valuedouble);
        }
    }
    return !missing->child ||
           FAIL_RUNNING(error, "there is no report of shard%s %s%s",
                        missing->child->next ? "s" : "", ranges, at ? " and more" : "");
}

/* What there is gets merged even if shards are missing. */
static int run(Options *options, Error *error) {
    const char *path = options->output ? options->output : "-";
    cJSON *merged = reports_merge(options->words, options->word_count, path, error);
    if (!merged) {
        return (int)error->kind;
    }
    FileBatch *batch = file_batch_begin();
    const bool written =
        json_file_write(batch, path, merged, error) && file_batch_commit(batch, error);
    file_batch_end(batch);
    if (written && !path_is_standard(path)) {
        summary_say(merged);
    }
    const bool is_whole = written && none_missing(json_member(merged, "missing_shards"), error);
    cJSON_Delete(merged);
    return is_whole ? 0 : (int)error->kind;
}

const Command MERGE_COMMAND = {
    .name = "merge",
    .usage = "REPORT... [-o FILE]",
    .help = "Join the reports of a command's shards, or a folder of them, into one.",
    .flags = FLAGS_OUTPUT,
    .least_words = 1,
    .most_words = MAX_WORDS,
    .run = run};
