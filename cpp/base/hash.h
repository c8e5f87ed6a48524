// The hash of words and of file contents. Its values are part of the file format.
#pragma once

#include "base/types.h"

namespace fanograms {

struct Product {
  u64 low, high;
};

FG_INLINE Product multiply_wide(u64 a, u64 b) {
#ifdef __SIZEOF_INT128__
  const auto product = static_cast<__uint128_t>(a) * b;
  return {static_cast<u64>(product), static_cast<u64>(product >> 64)};
#else
  const u64 a0 = u32(a), a1 = a >> 32, b0 = u32(b), b1 = b >> 32;
  const u64 middle = a1 * b0 + (a0 * b0 >> 32);
  return {a * b, a1 * b1 + (middle >> 32) + ((a0 * b1 + u32(middle)) >> 32)};
#endif
}

// Maps a hash evenly onto [0, size), from its high bits.
FG_INLINE u64 scale_hash(u64 hash, u64 size) { return multiply_wide(hash, size).high; }

// Folds 16 bytes into `state`. The state enters the two factors in different ways, or inputs that
// swap the factors would collide under every seed.
FG_INLINE u64 hash_step(u64 first, u64 second, u64 state) {
  const Product product =
      multiply_wide(first ^ state ^ 0x9e3779b97f4a7c15, (second + state) ^ 0xd1b54a32d192ed03);
  return product.low ^ product.high;
}

// Hashes `size` bytes, padded with zeros to a multiple of 16. Calls chain through `state`.
inline u64 hash_bytes(const void* data, size_t size, u64 state) {
  const u8* at = static_cast<const u8*>(data);
  for (; size >= 16; at += 16, size -= 16) {
    state = hash_step(load<u64>(at), load<u64>(at + 8), state);
  }
  if (size == 0) return state;
  u64 rest[2] = {};
  std::memcpy(rest, at, size);
  return hash_step(rest[0], rest[1], state);
}

}  // namespace fanograms
