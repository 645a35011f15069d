#include "cpu/targets.h"
#include "cpu/tile.h"

void gs_sieve_tile_portable(const gs_sieve *sieve, gs_progression members, uint64_t *words)
{
    sieve_tile(sieve, members, words);
}
