// Elias-Fano codes for blocks of 128 numbers. A number's low `width` bits are stored as they are;
// the rise of its high bits is stored as that many zeros, then a one. The high bits of a block
// fit one BitWindow.
//
// The readers accept any bytes: they stay within kEliasFanoReach bytes of the block's start.
#pragma once

#include <array>

#include "succinct/bits.h"

namespace fanograms {

constexpr u64 kBlockSize = 128;
constexpr u64 kEliasFanoReach = 63 + 31 * kBlockSize / 8 + 8;

struct EliasFanoShape {
  u64 width;       // of the low bits: below 32
  u64 high_bytes;  // below 64

  FG_INLINE u64 bytes() const { return high_bytes + width * (kBlockSize / 8); }
};

// Strictly rising lists, back to back. The high bits start again from zero with each list, so the
// reader must know where its list begins.
template <class Cpu>
class SortedLists {
 public:
  FG_INLINE SortedLists(const u8* data, EliasFanoShape shape)
      : highs_(data), lows_(data + shape.high_bytes), width_(shape.width), window_(data) {}

  FG_INLINE u64 at(u64 list_begin, u64 index) const {
    const u64 high = window_.select_one(index) - index - zeros_before(list_begin);
    return high << width_ | read_bits(lows_, index * width_, width_);
  }

  // The index of `value` in the list [begin, end), or kBlockSize.
  FG_INLINE u64 find(u64 begin, u64 end, u64 value) const {
    const u64 high = value >> width_, zeros = zeros_before(begin) + high;
    if (FG_UNLIKELY(zeros > kMaxZeros)) return kBlockSize;
    u64 index = choose(high != 0, window_.select_zero((zeros - 1) & 511) + 1 - zeros, begin);
    const Fields fields = kFields[width_];
    const u64 wanted = (value & low_mask(width_)) * fields.lowest;
    // Each round compares as many low parts as one load holds.
    while (index < end) {
      const u64 same_high =
          trailing_zeros(~peek_bits(highs_, index + zeros) | u64{1} << fields.count);
      const u64 difference = peek_bits(lows_, index * width_) ^ wanted;
      const u64 equal = (difference - fields.lowest) & ~difference & fields.highest;
      const u64 match = Cpu::popcount((equal - 1) & ~equal & fields.highest);
      if (match < std::min(same_high, end - index)) return index + match;
      if (same_high < fields.count) break;
      index += same_high;
    }
    return kBlockSize;
  }

 private:
  static constexpr u64 kMaxZeros = BitWindow<Cpu>::kBits - kBlockSize;

  // The lowest and highest bit of each whole field in kPeekBits bits.
  struct Fields {
    u64 lowest, highest, count;
  };

  static constexpr std::array<Fields, 32> kFields = [] {
    std::array<Fields, 32> table{};
    table[0].count = 1;
    for (u64 width = 1; width < 32; ++width) {
      Fields& fields = table[width];
      for (; (fields.count + 1) * width <= kPeekBits; ++fields.count) {
        fields.lowest |= u64{1} << (fields.count * width);
      }
      fields.highest = fields.lowest << (width - 1);
    }
    return table;
  }();

  FG_INLINE u64 zeros_before(u64 index) const {
    return choose(index != 0, window_.select_one((index - 1) & 511) + 1 - index, 0);
  }

  const u8* highs_;
  const u8* lows_;
  u64 width_;
  BitWindow<Cpu> window_;
};

// The running sums of 128 sizes: returns the sums before and after size `index`. The high bits
// open with one extra set bit, which stands for the sum 0.
template <class Cpu>
FG_INLINE Range running_sums(const u8* data, EliasFanoShape shape, u64 index) {
  const BitWindow<Cpu> window(data);
  const u64 position = window.select_one(index),
            following = read_bits(data, position + 1, kPeekBits);
  const u64 high = position - index;
  const u64 rise = FG_UNLIKELY(following == 0) ? window.select_one(index + 1) - position - 1
                                               : trailing_zeros(following);
  const u64 low_at = 8 * shape.high_bytes + index * shape.width;
  const u64 has_previous = -u64{index != 0};
  const u64 previous = read_bits(data, low_at - (shape.width & has_previous), shape.width);
  return {high << shape.width | (previous & has_previous),
          (high + rise) << shape.width | read_bits(data, low_at, shape.width)};
}

}  // namespace fanograms
