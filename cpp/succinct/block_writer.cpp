#include "succinct/block_writer.h"

#include "succinct/bit_writer.h"

namespace fanograms {
namespace {

// One more low bit halves the zeros, and costs a bit for each number.
template <class CountZeros>
u64 cheapest_width(u64 total, u64 max_zeros, CountZeros zeros) {
  u64 width = bit_width(total / (4 * kBlockSize));
  while (zeros(width) > max_zeros || zeros(width) - zeros(width + 1) > kBlockSize) ++width;
  return width;
}

// Ends the high bits that `bits` has written from `out` on, and adds the low bits.
template <class Number>
EliasFanoShape finish_with_lows(const Number* values, u64 width, BitWriter bits, u8*& out) {
  const u64 high_bytes = bits.finish_byte() - out;
  for (u64 i = 0; i < kBlockSize; ++i) bits.put(values[i] & low_mask(width), width);
  out = bits.finish_byte();
  return {width, high_bytes};
}

constexpr u64 kMaxZeros = BitWindow<Portable>::kBits - kBlockSize;

}  // namespace

EliasFanoShape write_sorted_lists(const u32* values, const bool* opens, u8*& out) {
  u32 lasts[kBlockSize];
  u64 lists = 0, total = 0;
  for (u64 i = 0; i < kBlockSize; ++i) {
    lists += opens[i];
    lasts[lists - 1] = values[i];
  }
  for (u64 i = 0; i < lists; ++i) total += lasts[i];
  const u64 width = cheapest_width(total, kMaxZeros, [&](u64 shift) {
    u64 zeros = 0;
    for (u64 i = 0; i < lists; ++i) zeros += lasts[i] >> shift;
    return zeros;
  });
  BitWriter bits(out);
  for (u64 i = 0, previous = 0; i < kBlockSize; ++i) {
    const u64 high = values[i] >> width;
    bits.put_zeros_then_one(high - choose(opens[i], 0, previous));
    previous = high;
  }
  return finish_with_lows(values, width, bits, out);
}

EliasFanoShape write_running_sums(const u32* sizes, u8*& out) {
  u64 sums[kBlockSize], total = 0;
  for (u64 i = 0; i < kBlockSize; ++i) sums[i] = total += sizes[i];
  const u64 width = cheapest_width(total, kMaxZeros - 1, [&](u64 shift) { return total >> shift; });
  BitWriter bits(out);
  bits.put_zeros_then_one(0);
  for (u64 i = 0, previous = 0; i < kBlockSize; ++i) {
    bits.put_zeros_then_one((sums[i] >> width) - previous);
    previous = sums[i] >> width;
  }
  return finish_with_lows(sums, width, bits, out);
}

u64 write_exp_golomb(const u64* values, u8*& out) {
  const auto payload_bits = [&](u64 k) {
    u64 bits = 0;
    for (u64 i = 0; i < kBlockSize; ++i) bits += floor_log2(values[i] + (u64{1} << k));
    return bits;
  };
  // A code takes twice its payload, less k, plus one.
  u64 k = 0, payload = payload_bits(0);
  for (; k < kMaxGolombK; ++k) {
    const u64 next = payload_bits(k + 1);
    if (2 * (next - payload) > kBlockSize) break;
    payload = next;
  }
  BitWriter bits(out);
  u8 widths[kBlockSize];
  bits.put_zeros_then_one(0);
  for (u64 i = 0; i < kBlockSize; ++i) {
    widths[i] = u8(floor_log2(values[i] + (u64{1} << k)));
    bits.put_zeros_then_one(widths[i] - k);
  }
  bits.put(0, -(2 * payload - k * kBlockSize + kBlockSize + 1) & 7);
  for (u64 i = kBlockSize; i-- > 0;) {
    bits.put((values[i] + (u64{1} << k)) & low_mask(widths[i]), widths[i]);
  }
  out = bits.finish_byte();
  return k;
}

}  // namespace fanograms
