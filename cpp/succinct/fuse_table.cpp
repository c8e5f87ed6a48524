#include "succinct/fuse_table.h"

#include "base/system.h"
#include "succinct/bit_writer.h"

namespace fanograms {
namespace {

// The paper's sizes, in integers so that every platform gets the same table.
FuseShape shape_for(u64 keys, u32 attempt) {
  const u64 magnitude = floor_log2(keys | 4);
  const u64 segment_bits = std::min<u64>(18, (37 * magnitude + 128) / 64);
  const u64 per_mille = std::max<u64>(1120, 860 + 4900 / magnitude) + 4 * attempt;
  const u64 segments = divide_up(keys * per_mille / 1000, u64{1} << segment_bits);
  return {u32(std::max<u64>(segments, 3) - 2), u16(segment_bits), u16(bit_width(keys - 1))};
}

}  // namespace

std::optional<FuseTable> build_fuse_table(const std::vector<u64>& hashes, u32 attempt) {
  const FuseShape shape = shape_for(hashes.size(), attempt);
  struct Cell {
    u32 users;
    u32 keys;  // the XOR of its users
  };
  const PageArray<Cell> cells(shape.cell_count());
  for (u32 key = 0; key < hashes.size(); ++key) {
    for (u64 index : shape.cells(hashes[key]).index) {
      ++cells[index].users;
      cells[index].keys ^= key;
    }
  }

  // Peel off each key that is the only user of a cell. That cell keeps the key's number.
  std::vector<u32> peeled, ready;
  peeled.reserve(hashes.size());
  for (u32 start = 0; start < shape.cell_count(); ++start) {
    for (ready.push_back(start); !ready.empty();) {
      const u32 own = ready.back();
      ready.pop_back();
      if (cells[own].users != 1) continue;
      peeled.push_back(own);
      const u32 key = cells[own].keys;
      for (u64 index : shape.cells(hashes[key]).index) {
        if (index != own) cells[index].keys ^= key;
        if (--cells[index].users == 1) ready.push_back(u32(index));
      }
    }
  }
  if (peeled.size() < hashes.size()) return std::nullopt;

  FuseTable table{shape, std::vector<u8>(shape.bytes() + 8)};
  for (auto own = peeled.rbegin(); own != peeled.rend(); ++own) {
    const u32 key = cells[*own].keys;
    const u64 others = shape.value(table.bytes.data(), shape.cells(hashes[key]));
    write_bits(table.bytes.data(), u64{*own} * shape.value_bits, key ^ others);
  }
  table.bytes.resize(shape.bytes());
  return table;
}

}  // namespace fanograms
