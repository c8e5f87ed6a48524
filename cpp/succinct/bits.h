// Reading bit strings. Bit 0 is the lowest bit of byte 0. Every read loads eight bytes, so the
// caller's memory must be padded.
#pragma once

#include <algorithm>

#include "succinct/cpu.h"

namespace fanograms {

constexpr u64 kPeekBits = 57;

constexpr u64 low_mask(u64 width) { return (u64{1} << width) - 1; }  // width < 64

FG_INLINE u64 bit_width(u64 value) { return value ? floor_log2(value) + 1 : 0; }

// `condition ? a : b` with no branch, for conditions that a processor cannot predict.
FG_INLINE u64 choose(bool condition, u64 a, u64 b) { return b ^ ((a ^ b) & -u64{condition}); }

// At least kPeekBits bits from `position` on.
FG_INLINE u64 peek_bits(const u8* bits, u64 position) {
  return load<u64>(bits + (position >> 3)) >> (position & 7);
}

FG_INLINE u64 read_bits(const u8* bits, u64 position, u64 width) {  // width <= kPeekBits
  return peek_bits(bits, position) & low_mask(width);
}

FG_INLINE u64 read_wide_bits(const u8* bits, u64 position, u64 width) {  // width < 64
  if (FG_UNLIKELY(width > kPeekBits)) {
    return read_bits(bits, position, 32) | read_bits(bits, position + 32, width - 32) << 32;
  }
  return read_bits(bits, position, width);
}

// Select over 384 bits without a branch. Whatever the bits are, a position is at most 384.
template <class Cpu>
class BitWindow {
 public:
  static constexpr u64 kBits = 384;

  FG_INLINE explicit BitWindow(const u8* bits) : bits_(bits) {
    u64 counts = 0;
    for (int i = 0; i < 5; ++i) counts |= Cpu::popcount(word(i)) << (10 * i + 10);
    before_ = counts * kFields;
  }

  FG_INLINE u64 ones() const { return ((before_ >> 50) & 1023) + Cpu::popcount(word(5)); }

  // `rank` counts from 0 and is below 512.
  FG_INLINE u64 select_one(u64 rank) const { return select(before_, 0, rank); }
  FG_INLINE u64 select_zero(u64 rank) const { return select(kStarts - before_, ~u64{0}, rank); }

 private:
  // Six fields of ten bits, one for each word: nine for a number and one to catch a borrow.
  static constexpr u64 kFields = 0x0004010040100401;
  static constexpr u64 kStarts = (kFields << 16) * kFields;  // field i holds 64 * i

  FG_INLINE u64 word(u64 index) const { return load<u64>(bits_ + 8 * index); }

  FG_INLINE u64 select(u64 before, u64 flip, u64 rank) const {
    const u64 reached = ((rank * kFields | kFields << 9) - before) & ((kFields - 1) << 9);
    const u64 index = Cpu::popcount(reached);
    const u64 rest = rank - ((before >> (10 * index)) & 1023);
    return 64 * index + Cpu::select(word(index) ^ flip, std::min<u64>(rest, 63));
  }

  const u8* bits_;
  u64 before_;  // field i counts the ones before word i
};

}  // namespace fanograms
