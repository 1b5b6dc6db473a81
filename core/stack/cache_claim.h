/* A claim on an entry of the cache that is still to be made, for the cache's files alone. It only
 * saves work: where there can be none, every run makes the entry for itself. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#define CLAIM_SUFFIX ".tellus-claim"

typedef struct CacheClaim CacheClaim;

/* Waits while another has it. NULL if that one has done the work, or if there are no locks. */
CacheClaim *claim_await(const char *folder, uint64_t key);

/* Takes NULL too. */
void claim_end(CacheClaim *claim, bool is_done);

/* Removes the file of a claim that nobody holds or waits for. */
void claim_clear(int folder, const char *name);
