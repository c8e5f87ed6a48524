// Encoders for the blocks of elias_fano.h and exp_golomb.h. Each takes kBlockSize numbers, picks
// the parameter that gives the fewest bits, writes at `out` and moves it on. `out` needs eight
// bytes to spare.
#pragma once

#include "succinct/elias_fano.h"

namespace fanograms {

constexpr u64 kMaxGolombK = 15;

// `opens[i]` says that values[i] is the first of its list, as values[0] must be.
EliasFanoShape write_sorted_lists(const u32* values, const bool* opens, u8*& out);

EliasFanoShape write_running_sums(const u32* sizes, u8*& out);

// Values are below 2^63. Returns k.
u64 write_exp_golomb(const u64* values, u8*& out);

}  // namespace fanograms
