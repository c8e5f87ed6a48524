// Exp-Golomb codes for blocks of 128 numbers, with random access. Of value + 2^k, the bits below
// the top one are the payload, and their number less k is the length. Lengths run forwards from
// the block's start, in unary: a one, then that many zeros; a last one closes them. Payloads run
// backwards from its end, so that neither part needs a stored size.
#pragma once

#include "base/error.h"
#include "succinct/elias_fano.h"

namespace fanograms {

// Accepts any bytes: it reads at most 64 past `end`, and fails on codes that do not fit.
template <class Cpu>
class ExpGolombBlock {
 public:
  FG_INLINE ExpGolombBlock(const u8* begin, const u8* end, u64 k)
      : data_(begin), bits_(8 * u64(end - begin)), k_(k) {
    expect_intact(begin < end);
  }

  FG_INLINE u64 at(u64 index) const {
    const u64 position = start_of(index);
    return value(index, position, length_at(position));
  }

  // Calls `visit(index, value)` for each value in [begin, end) that is at least `floor`, in order.
  // `visit` may raise `floor`.
  template <class Visit>
  FG_INLINE void scan(u64 begin, u64 end, const u64& floor, Visit visit) const {
    u64 index = begin, position = start_of(begin), shortest = length_of(floor);
    while (index < end) {
      expect_intact(position < bits_);
      // Skip every code in these bits that comes before the first long enough one.
      const u64 bits = read_bits(data_, position, kPeekBits), last = floor_log2(bits | 1);
      const u64 candidates = bits & (zero_runs(bits, shortest) >> 1) & low_mask(last);
      const u64 skip = trailing_zeros(candidates | u64{1} << last);
      index += Cpu::popcount(bits & low_mask(skip));
      position += skip;
      if ((candidates == 0 && last != 0) || index >= end) continue;
      const u64 length = length_at(position), found = value(index, position, length);
      if (found >= floor) {
        visit(index, found);
        shortest = length_of(floor);
      }
      ++index;
      position += length + 1;
    }
  }

 private:
  // The bits at which at least `length` zeros start.
  static FG_INLINE u64 zero_runs(u64 bits, u64 length) {
    if (length == 0) return ~u64{0};
    u64 runs = ~bits;
    for (u64 covered = 1; covered < length;) {
      const u64 step = std::min(covered, length - covered);
      runs &= runs >> step;
      covered += step;
    }
    return runs;
  }

  FG_INLINE u64 length_of(u64 value) const { return floor_log2((value >> k_) + 1); }

  FG_INLINE u64 start_of(u64 index) const {
    for (u64 skipped = 0;; skipped += BitWindow<Cpu>::kBits) {
      expect_intact(skipped < bits_);
      const BitWindow<Cpu> window(data_ + skipped / 8);
      if (!FG_UNLIKELY(index >= window.ones())) return skipped + window.select_one(index);
      index -= window.ones();
    }
  }

  FG_INLINE u64 length_at(u64 position) const {
    const u64 following = peek_bits(data_, position + 1);
    if (FG_UNLIKELY(following == 0)) {
      return 32 + trailing_zeros(peek_bits(data_, position + 33) | u64{1} << 32);
    }
    return trailing_zeros(following);
  }

  FG_INLINE u64 value(u64 index, u64 position, u64 length) const {
    const u64 width = length + k_, from_end = position - index + index * k_ + width;
    expect_intact(width < 64 && from_end <= bits_);
    return (read_wide_bits(data_, bits_ - from_end, width) | u64{1} << width) - (u64{1} << k_);
  }

  const u8* data_;
  u64 bits_;
  u64 k_;
};

// An upper bound on a value in one byte: exact below 8, and within a quarter above that.
// Greater values never get lower codes.
FG_INLINE u8 bound_code(u64 value) {
  const u64 shift = floor_log2(value | 4) - 2;
  return u8(4 * shift + (value >> shift));
}

// The least value that has this code.
FG_INLINE u64 bound_floor(u8 code) { return code < 8 ? code : u64(4 + code % 4) << (code / 4 - 1); }

}  // namespace fanograms
