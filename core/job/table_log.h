/* Keeps the rows of a table of states in checkpoints, so that a later run need not make them again.
 */
#pragma once
#include "io/csv_write.h"
#include "io/logbook.h"
#include "job/moments.h"

/* It stays where it is begun. */
typedef struct {
    Logbook logbook, *mover;
    CsvWriter *writer;
    int moment; /* the first whose rows are not written; its owner counts it up */
    int moment_count;
    size_t pages_kept;
} TableLog;

/* The table is empty. It is given all that an earlier run had written, from its header up to a
 * moment; unless it is a stream, whose rows are not kept. */
void table_log_begin(TableLog *log, Logbook *mover, CsvWriter *writer, const Moments *moments);

/* Before the table is closed. */
void table_log_end(TableLog *log);
