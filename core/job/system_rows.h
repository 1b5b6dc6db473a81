/* The rows of a system's states. man/systems.md describes them. */
#pragma once
#include "io/csv_write.h"
#include "orbit/system/system.h"

/* At each moment, unless some bodies have merged. */
double system_rows_count(const Charter *charter);

void system_rows_head(CsvWriter *writer, const Charter *charter);

/* Those of the time that was last sought. */
void system_rows_write(CsvWriter *writer, System *system);
