// A static map from 64-bit hashes to small numbers that stores no keys, in about 1.13 times the
// bits of its values (a binary fuse graph: Graf and Lemire, 2022). A key's value is the XOR of
// three cells; any other hash gives an arbitrary number.
#pragma once

#include <optional>
#include <vector>

#include "base/hash.h"
#include "succinct/bits.h"

namespace fanograms {

struct FuseShape {
  u32 segments;      // in which a key's first cell can lie; the other two lie in the next two
  u16 segment_bits;  // log2 of the cells in a segment
  u16 value_bits;

  struct Cells {
    u64 index[3];
  };

  bool valid() const { return segments > 0 && segment_bits <= 18 && value_bits <= 32; }
  u64 cell_count() const { return (u64{segments} + 2) << segment_bits; }
  u64 bytes() const { return divide_up(cell_count() * value_bits, 8); }

  FG_INLINE Cells cells(u64 hash) const {
    const u64 mixed = hash_step(hash, 0, 0), length = u64{1} << segment_bits;
    const u64 first = scale_hash(mixed, u64{segments} << segment_bits);
    return {{first, (first + length) ^ (mixed & (length - 1)),
             (first + 2 * length) ^ ((mixed >> 18) & (length - 1))}};
  }

  FG_INLINE void prefetch_value(const u8* table, const Cells& cells) const {
    for (u64 index : cells.index) prefetch(table + index * value_bits / 8);
  }

  FG_INLINE u64 value(const u8* table, const Cells& cells) const {
    u64 bits = 0;
    for (u64 index : cells.index) bits ^= peek_bits(table, index * value_bits);
    return bits & low_mask(value_bits);
  }
};

struct FuseTable {
  FuseShape shape;
  std::vector<u8> bytes;
};

// Maps hashes[i] to i. It can fail: try again with other hashes and the next `attempt`, which
// also leaves more room.
std::optional<FuseTable> build_fuse_table(const std::vector<u64>& hashes, u32 attempt);

}  // namespace fanograms
