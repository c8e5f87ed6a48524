// The two processor paths. Code that counts or selects bits is a template on one of them, and
// `on_cpu` compiles it once for each.
#pragma once

#include "base/types.h"

// On Windows, Visual C++ lacks the attributes, and GCC does not align the stack for AVX.
#if defined(__x86_64__) && !defined(_WIN32)
#define FG_HAS_AVX2_PATH 1
#endif

namespace fanograms {

struct Portable {
  static FG_INLINE u64 popcount(u64 word) {
#ifdef __aarch64__
    return __builtin_popcountll(word);
#else
    return byte_sums(word) >> 56;  // the builtin would be a library call
#endif
  }

  // The position of set bit number `rank` (below 64), or 64 if there are too few.
  static FG_INLINE u64 select(u64 word, u64 rank) {
    const u64 sums = byte_sums(word);
    const u64 shift = 8 * bytes_at_most(sums, rank);
    if (FG_UNLIKELY(shift == 64)) return 64;
    const u64 spread = ((word >> shift) & 0xff) * kOnes & 0x8040201008040201;
    const u64 bit_sums = (((spread + 0x7f * kOnes) >> 7) & kOnes) * kOnes;
    return shift + bytes_at_most(bit_sums, rank - ((sums << 8 >> shift) & 0xff));
  }

 private:
  static constexpr u64 kOnes = 0x0101010101010101;

  // Byte i of the result counts the set bits in bytes 0 to i.
  static FG_INLINE u64 byte_sums(u64 word) {
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    return ((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * kOnes;
  }

  static FG_INLINE u64 bytes_at_most(u64 bytes, u64 limit) {
    return ((((limit * kOnes | 0x80 * kOnes) - bytes) >> 7) & kOnes) * kOnes >> 56;
  }
};

#ifdef FG_HAS_AVX2_PATH
struct Avx2 {
  static FG_INLINE u64 popcount(u64 word) { return __builtin_popcountll(word); }

  // Assembly, because the intrinsics cannot be named in a function that is also portable.
  static FG_INLINE u64 select(u64 word, u64 rank) {
    u64 position;
    __asm__("pdep %2, %1, %0\n\ttzcnt %0, %0"
            : "=r"(position)
            : "r"(u64{1} << rank), "r"(word)
            : "cc");
    return position;
  }
};

// `flatten` pulls the whole job into this function, and so under its instruction set. Whatever
// stays outside is compiled as portable code, so nothing that the paths share can hold AVX2.
template <class Job>
__attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt"), flatten)) auto on_avx2(Job& job) {
  return job(Avx2{});
}
#endif

template <class Job>
FG_NOINLINE FG_FLATTEN auto on_portable(Job& job) {
  return job(Portable{});
}

enum class CpuPath { kPortable, kAvx2 };

// The fastest path that this processor has, unless FANOGRAMS_CPU is "portable".
CpuPath choose_cpu_path();

// Calls `job(Portable{})` or `job(Avx2{})`.
template <class Job>
FG_INLINE auto on_cpu([[maybe_unused]] CpuPath path, Job job) {
#ifdef FG_HAS_AVX2_PATH
  if (path == CpuPath::kAvx2) return on_avx2(job);
#endif
  return on_portable(job);
}

}  // namespace fanograms
