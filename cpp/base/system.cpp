#include "base/system.h"

#include <algorithm>
#include <cerrno>
#include <limits>
#include <new>

#include "base/platform.h"

// AddressSanitizer has to be told the bounds of memory that is not from the heap.
#ifdef FG_POISON_MARGINS
#include <sanitizer/asan_interface.h>
#endif

namespace fanograms {
namespace {

#ifdef FG_POISON_MARGINS
constexpr size_t kMargin = 4096;

void* allocate_pages(size_t size) {
  u8* data = static_cast<u8*>(platform::allocate_pages(size + 2 * kMargin));
  if (!data) return nullptr;
  __asan_poison_memory_region(data, kMargin);
  __asan_poison_memory_region(data + kMargin + size, kMargin);
  return data + kMargin;
}

void free_pages(u8* data, size_t size) {
  __asan_unpoison_memory_region(data - kMargin, kMargin);
  __asan_unpoison_memory_region(data + size, kMargin);
  platform::free_pages(data - kMargin, size + 2 * kMargin);
}
#else
using platform::allocate_pages, platform::free_pages;
#endif

struct OpenFile {
  explicit OpenFile(const char* path) : file(platform::open_for_reading(path)) {}
  ~OpenFile() { platform::close_file(file); }

  const fg_file file;
};

template <class Transfer, class Byte>
void transfer_all(Transfer transfer, fg_file file, u64 offset, Byte* data, size_t size) {
  while (size > 0) {
    const size_t done = transfer(file, offset, data, std::min<size_t>(size, 1 << 30));
    if (done == 0) platform::fail_with(EIO);
    data += done;
    offset += done;
    size -= done;
  }
}

}  // namespace

PageBuffer::PageBuffer(size_t size) : size_(size) {
  if (size > 0 && !(data_ = static_cast<u8*>(allocate_pages(size)))) throw std::bad_alloc();
}

PageBuffer::~PageBuffer() {
  if (data_) free_pages(data_, size_);
}

FileImage::FileImage(const char* path, bool in_memory)
    : FileImage(OpenFile(path).file, in_memory) {}

FileImage::FileImage(fg_file file, bool in_memory) {
  const std::optional<u64> size = platform::regular_size(file);
  if (!size) fail(FG_DATABASE, "not a database: it is not a regular file");
  if (*size > std::numeric_limits<size_t>::max()) platform::fail_with(EFBIG);
  if (in_memory) {
    copy_ = PageBuffer(size_t(*size));
    read_at(file, 0, copy_.data(), copy_.size());
    bytes_ = {copy_.data(), copy_.size()};
  } else if (*size > 0) {
    bytes_ = platform::map_file(file, size_t(*size));
  }
}

FileImage::~FileImage() {
  if (is_mapped()) platform::unmap(bytes_);
}

void FileImage::evict() const {
  if (is_mapped()) platform::evict(bytes_);
}

void read_at(fg_file file, u64 offset, void* data, size_t size) {
  transfer_all(platform::read_some, file, offset, static_cast<u8*>(data), size);
}

void write_at(fg_file file, u64 offset, const void* data, size_t size) {
  transfer_all(platform::write_some, file, offset, static_cast<const u8*>(data), size);
}

}  // namespace fanograms
