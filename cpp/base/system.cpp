#include "base/system.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <limits>
#include <new>
#include <system_error>

#include "base/error.h"

namespace fanograms {
namespace {

static_assert(sizeof(off_t) == 8, "compile with _FILE_OFFSET_BITS=64");

[[noreturn]] void fail_with(int code) {
  throw Error(FG_SYSTEM, std::generic_category().message(code), code);
}

// Lookups jump all over their memory, so address translation is much of their cost.
void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] size_t size) {
#ifdef MADV_HUGEPAGE
  madvise(data, size, MADV_HUGEPAGE);
#endif
}

struct OpenFile {
  // O_NONBLOCK: opening a named pipe would otherwise wait for a writer.
  explicit OpenFile(const char* path) : descriptor(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (descriptor < 0) fail_with(errno);
  }
  ~OpenFile() { close(descriptor); }

  const int descriptor;
};

template <class Transfer, class Byte>
void transfer_all(Transfer transfer, int file, u64 offset, Byte* data, size_t size) {
  while (size > 0) {
    const ssize_t done = transfer(file, data, std::min<size_t>(size, 1 << 30), offset);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) fail_with(done < 0 ? errno : EIO);
    data += done;
    offset += done;
    size -= done;
  }
}

}  // namespace

PageBuffer::PageBuffer(size_t size) {
  if (size == 0) return;
  void* data = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) throw std::bad_alloc();
  prefer_huge_pages(data, size);
  data_ = static_cast<u8*>(data);
  size_ = size;
}

PageBuffer::~PageBuffer() {
  if (data_) munmap(data_, size_);
}

FileImage::FileImage(const char* path, bool in_memory)
    : FileImage(OpenFile(path).descriptor, in_memory) {}

FileImage::FileImage(int file, bool in_memory) {
  struct stat status;
  if (fstat(file, &status) != 0) fail_with(errno);
  if (S_ISDIR(status.st_mode)) fail_with(EISDIR);
  if (!S_ISREG(status.st_mode)) fail(FG_DATABASE, "not a database: it is not a regular file");
  if (u64(status.st_size) > std::numeric_limits<size_t>::max()) fail_with(EFBIG);
  const size_t size = status.st_size;
  if (size == 0) return;
  if (in_memory) {
    copy_ = PageBuffer(size);
    read_at(file, 0, copy_.data(), size);
    bytes_ = {copy_.data(), size};
    return;
  }
  void* data = mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
  if (data == MAP_FAILED) fail_with(errno);
  prefer_huge_pages(data, size);
  bytes_ = {static_cast<const u8*>(data), size};
}

FileImage::~FileImage() {
  if (bytes_.data && !copy_.data()) munmap(const_cast<u8*>(bytes_.data), bytes_.size);
}

void FileImage::evict() const {
  if (bytes_.data && !copy_.data())
    madvise(const_cast<u8*>(bytes_.data), bytes_.size, MADV_DONTNEED);
}

void read_at(int file, u64 offset, void* data, size_t size) {
  transfer_all(pread, file, offset, static_cast<u8*>(data), size);
}

void write_at(int file, u64 offset, const void* data, size_t size) {
  transfer_all(pwrite, file, offset, static_cast<const u8*>(data), size);
}

}  // namespace fanograms
