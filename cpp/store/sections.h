// The header and section table of a database file, checked once.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "store/format.h"

namespace fanograms {

// Borrows the file's bytes. Every section it returns is followed by kGuardBytes readable bytes.
class Sections {
 public:
  // Fails with FG_DATABASE unless `file` is a whole database of a format that we read.
  explicit Sections(Bytes file);

  const Header& header() const { return header_; }
  const std::vector<SectionEntry>& table() const { return table_; }

  bool has(std::string_view name) const { return find(name) != nullptr; }
  Bytes get(std::string_view name) const;
  const u8* get(std::string_view name, u64 expected_size) const;

  // Checks every byte of the file, and calls `pause` after every few megabytes.
  void verify(const std::function<void()>& pause = [] {}) const;

 private:
  const SectionEntry* find(std::string_view name) const;

  Bytes file_;
  Header header_;
  std::vector<SectionEntry> table_;
};

}  // namespace fanograms
