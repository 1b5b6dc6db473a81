/* While a job is planned, its tables have no output. */
#include "job/table.h"

#include "base/digest.h"

bool job_open_table(const Job *job, const char *path, CsvWriter *writer, Error *error) {
    *writer = (CsvWriter){0};
    if (job->batch && device_finish(job->device, error)) {
        writer->output = file_batch_open(job->batch, path, error);
    }
    return !job->batch || writer->output;
}

bool job_close_table(const Job *job, const char *path, const CsvWriter *writer, Error *error) {
    if (!writer->output) {
        return true;
    }
    job_list_text(job, path, writer->digest);
    return file_output_close(writer->output, error);
}

void table_write_columns(CsvWriter *writer, const char *const *names, int count) {
    for (int k = 0; k < count; k++) {
        csv_write_text(writer, names[k]);
    }
    csv_end_row(writer);
}

void table_write_state(CsvWriter *writer, double time, const char *name, const double *numbers,
                       int count) {
    csv_write_number(writer, time);
    csv_write_text(writer, name);
    for (int k = 0; k < count; k++) {
        csv_write_number(writer, numbers[k]);
    }
    csv_end_row(writer);
}

void job_list_text(const Job *job, const char *path, uint64_t digest) {
    char hash[HASH_TEXT_SIZE];
    outputs_add(job->outputs, path, digest_print(hash, digest));
}
