// Writing bit strings, in the order that bits.h reads them.
#pragma once

#include "succinct/bits.h"

namespace fanograms {

// Adds bits to memory that starts out zeroed, with eight bytes to spare at its end.
FG_INLINE void write_bits(u8* bits, u64 position, u64 value) {  // value < 2^kPeekBits
  u8* at = bits + (position >> 3);
  store(at, load<u64>(at) | value << (position & 7));
}

// Appends fields. It may write zeros up to eight bytes past the last one.
class BitWriter {
 public:
  explicit BitWriter(u8* bits) : at_(bits) {}

  FG_INLINE void put(u64 value, u64 width) {  // value < 2^width <= 2^64
    if (FG_UNLIKELY(width > 56)) {
      put_short(u32(value), 32);
      value >>= 32;
      width -= 32;
    }
    put_short(value, width);
  }

  FG_INLINE void put_zeros_then_one(u64 zeros) {
    for (; FG_UNLIKELY(zeros >= 56); zeros -= 56) put_short(0, 56);
    put_short(u64{1} << zeros, zeros + 1);
  }

  // Pads with zeros to a whole byte, and returns the address after it.
  u8* finish_byte() {
    at_ += held_ != 0;
    pending_ = held_ = 0;
    return at_;
  }

 private:
  FG_INLINE void put_short(u64 value, u64 width) {
    pending_ |= value << held_;
    held_ += width;
    store(at_, pending_);
    at_ += held_ >> 3;
    pending_ >>= held_ & 56;
    held_ &= 7;
  }

  u8* at_;
  u64 pending_ = 0;
  u64 held_ = 0;
};

}  // namespace fanograms
