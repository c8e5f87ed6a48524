// Short integer names, compiler hints and unaligned little-endian access.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "fanograms uses its little-endian files in place, so it needs a little-endian processor"
#endif

#define FG_INLINE inline __attribute__((always_inline))
#define FG_INLINE_LAMBDA __attribute__((always_inline))
#define FG_NOINLINE __attribute__((noinline))
#define FG_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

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

// Never faults, whatever the address.
FG_INLINE void prefetch(const void* address) { __builtin_prefetch(address); }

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
