// Writes words into a caller's buffer.
#pragma once

#include "store/vocabulary.h"

namespace fanograms {

// Ends each word with a NUL. It counts on when the buffer is full, so that the caller learns how
// much room to bring.
class WordList {
 public:
  WordList(char* text, size_t capacity) : text_(text), capacity_(capacity) {}

  size_t size() const { return size_; }

  FG_INLINE void add(std::string_view word) {
    if (size_ + word.size() < capacity_) {
      std::copy_n(word.data(), word.size(), text_ + size_);
      text_[size_ + word.size()] = 0;
    }
    size_ += word.size() + 1;
  }

  FG_INLINE void add(const Vocabulary& vocabulary, u32 id) {
    const Vocabulary::Reader reader(vocabulary, id);
    expect_intact(reader.word().find('\0') == std::string_view::npos);
    add(reader.word());
  }

 private:
  char* text_;
  size_t capacity_;
  size_t size_ = 0;
};

}  // namespace fanograms
