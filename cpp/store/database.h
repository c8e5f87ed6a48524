// An open database file.
#pragma once

#include <cmath>

#include "base/system.h"
#include "store/level.h"
#include "store/vocabulary.h"

namespace fanograms {

// Immutable, so any number of threads can share it. Opening reads the header and decodes nothing.
class Database {
 public:
  Database(const char* path, bool in_memory)
      : image_(path, in_memory), sections_(image_.bytes()), vocabulary_(sections_) {
    for (int n = 1; n <= order(); ++n) levels_[n - 1] = Level(sections_, n);
    tokens_ = std::ldexp(double(header().tokens[1]), 64) + double(header().tokens[0]);
  }

  const Sections& sections() const { return sections_; }
  const Header& header() const { return sections_.header(); }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const Level& level(int n) const { return levels_[n - 1]; }

  int order() const { return int(header().order); }
  double tokens() const { return tokens_; }
  CpuPath cpu_path() const { return cpu_path_; }

 private:
  FileImage image_;
  Sections sections_;
  Vocabulary vocabulary_;
  Level levels_[kMaxOrder];
  double tokens_;
  CpuPath cpu_path_ = choose_cpu_path();
};

}  // namespace fanograms
