// Short integer names and unaligned little-endian access.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/compiler.h"

namespace fanograms {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;
using std::size_t;

template <class T>
FG_INLINE T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
FG_INLINE void store(void* to, const T& value) {
  std::memcpy(to, &value, sizeof value);
}

// Borrowed bytes.
struct Bytes {
  const u8* data = nullptr;
  size_t size = 0;
};

// The half-open interval [begin, end).
struct Range {
  u64 begin = 0;
  u64 end = 0;

  u64 size() const { return end - begin; }
  bool empty() const { return begin == end; }
};

constexpr u64 divide_up(u64 value, u64 divisor) { return (value + divisor - 1) / divisor; }

}  // namespace fanograms
