/* Joins the reports of one command's shards, or of separate runs. man/farm.md has the fields. */
#pragma once
#include "base/json.h"

/* A path may be a folder, for every .json in it. `target`, where the result is to go, may be among
 * them only if it is an earlier merge, and is then passed over. Reports that do not belong together
 * are refused. Shards that have none are listed in "missing_shards". The caller owns the tree. */
cJSON *reports_merge(const char *const *paths, int count, const char *target, Error *error);
