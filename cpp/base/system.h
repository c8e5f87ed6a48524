// Memory and files, alike on every system. Failures throw FG_SYSTEM errors.
#pragma once

#include <utility>

#include "base/error.h"

namespace fanograms {

// Zeroed memory straight from the system, in huge pages where it has them. A page costs nothing
// until it is touched, and all are given back on destruction, which malloc does not promise.
class PageBuffer {
 public:
  PageBuffer() = default;
  explicit PageBuffer(size_t size);
  PageBuffer(PageBuffer&& other) noexcept { *this = std::move(other); }
  PageBuffer& operator=(PageBuffer&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~PageBuffer();

  u8* data() const { return data_; }
  size_t size() const { return size_; }

 private:
  u8* data_ = nullptr;
  size_t size_ = 0;
};

// A fixed number of zeroed plain values in a PageBuffer. Eight bytes past the last are readable.
template <class T>
class PageArray {
 public:
  explicit PageArray(size_t size = 0) : buffer_(size * sizeof(T) + 8) {}

  T* data() const { return reinterpret_cast<T*>(buffer_.data()); }
  T& operator[](size_t index) const { return data()[index]; }

 private:
  PageBuffer buffer_;
};

// A whole file, read-only: mapped, or copied when `in_memory`. It holds no file handle.
class FileImage {
 public:
  FileImage(const char* path, bool in_memory);
  // Borrows the file only while it is being constructed.
  FileImage(fg_file file, bool in_memory);
  FileImage(const FileImage&) = delete;
  ~FileImage();

  Bytes bytes() const { return bytes_; }

  // Takes a mapping's pages out of this process's resident memory. They stay readable.
  void evict() const;

 private:
  bool is_mapped() const { return bytes_.data != copy_.data(); }

  Bytes bytes_;
  PageBuffer copy_;
};

// Transfer exactly `size` bytes. Any number of threads may use one file.
void read_at(fg_file file, u64 offset, void* data, size_t size);
void write_at(fg_file file, u64 offset, const void* data, size_t size);

}  // namespace fanograms
