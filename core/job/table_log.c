/* The table's text is cut into pages of one size. Each full page is read back and stored once, as
 * a series of its own, and a checkpoint holds only what follows the last of them. */
#include "job/table_log.h"

#include "base/memory.h"

enum { PAGE_BYTES = 1 << 24 };

static char *page_series(const TableLog *log, size_t page) {
    return text_new("%s; page %zu", log->logbook.series, page);
}

static void page_save(const TableLog *log, size_t page, char *text) {
    if (file_output_read(log->writer->output, page * PAGE_BYTES, text, PAGE_BYTES)) {
        char *series = page_series(log, page);
        CheckpointWriter *writer =
            checkpoint_begin(log->logbook.store, log->logbook.device, series, 0);
        checkpoint_put(writer, "table.text", text, PAGE_BYTES);
        checkpoint_end(writer);
        free(series);
    }
}

static bool page_load(const TableLog *log, size_t page) {
    char *series = page_series(log, page);
    Checkpoint *checkpoint = checkpoint_load(log->logbook.store, series, 0);
    const void *text = checkpoint ? checkpoint_sized(checkpoint, "table.text", PAGE_BYTES) : NULL;
    if (text) {
        file_output_write(log->writer->output, text, PAGE_BYTES);
    }
    checkpoint_free(checkpoint);
    free(series);
    return text != NULL;
}

static void table_visit(Folio *folio, void *subject) {
    TableLog *log = subject;
    FileOutput *output = log->writer->output;
    int64_t bytes = (int64_t)file_output_position(output);
    folio_int(folio, "table.moment", &log->moment, 1, log->moment_count - 1);
    folio_bytes(folio, "table.digest", &log->writer->digest, sizeof log->writer->digest);
    folio_count(folio, "table.bytes", &bytes);
    const size_t pages = (size_t)bytes / PAGE_BYTES;
    const size_t rest = (size_t)bytes % PAGE_BYTES;
    char *text = memory_new(pages > 0 ? PAGE_BYTES : rest + 1, 1);
    if (folio_saves(folio)) {
        for (; log->pages_kept < pages; log->pages_kept++) {
            page_save(log, log->pages_kept, text);
        }
        const bool is_read = file_output_read(output, pages * PAGE_BYTES, text, rest);
        folio_bytes(folio, "table.text", text, is_read ? rest : 0);
    } else {
        folio_bytes(folio, "table.text", text, rest);
        for (; log->pages_kept < pages && folio_loads(folio); log->pages_kept++) {
            folio_require(folio, page_load(log, log->pages_kept));
        }
        file_output_write(output, text, rest);
    }
    free(text);
}

static void table_restart(void *subject) {
    TableLog *log = subject;
    file_output_empty(log->writer->output);
    log->writer->digest = 0;
    log->moment = 0;
    log->pages_kept = 0;
}

void table_log_begin(TableLog *log, Logbook *mover, CsvWriter *writer, const Moments *moments) {
    *log = (TableLog){.mover = mover, .writer = writer, .moment_count = moments->count};
    if (writer->output && file_output_seek(writer->output, 0)) {
        log->logbook = logbook_beside(mover, (LogbookKeeper){table_visit, table_restart, log},
                                      "table every %.17g/%.17g", moments->stride, moments->divisor);
        logbook_recall_latest(&log->logbook);
        logbook_board(mover, &log->logbook);
    }
}

/* Once the table is in place, a shared folder has no use for a copy of it. */
void table_log_end(TableLog *log) {
    logbook_alight(log->mover, &log->logbook);
    if (!log->logbook.is_used && !log->logbook.is_distrusted) {
        return;
    }
    checkpoints_drop_when_done(log->logbook.store, log->logbook.series);
    for (size_t page = 0; page < file_output_position(log->writer->output) / PAGE_BYTES; page++) {
        char *series = page_series(log, page);
        checkpoints_drop_when_done(log->logbook.store, series);
        free(series);
    }
}
