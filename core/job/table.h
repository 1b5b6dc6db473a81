/* A CSV file among a job's outputs. Each function serves both runs of a JobWork. */
#pragma once
#include "io/csv_write.h"
#include "job/job.h"

bool job_open_table(const Job *job, const char *path, CsvWriter *writer, Error *error);
bool job_close_table(const Job *job, const char *path, const CsvWriter *writer, Error *error);

/* The header of a table of states, and one of its rows. */
void table_write_columns(CsvWriter *writer, const char *const *names, int count);
void table_write_state(CsvWriter *writer, double time, const char *name, const double *numbers,
                       int count);

/* Lists a file of text in the report, with that digest as its hash. */
void job_list_text(const Job *job, const char *path, uint64_t digest);
