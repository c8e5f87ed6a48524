// A value that is made on first use, by whichever thread needs it first.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace fanograms {

// If `make` throws, the next use tries again. std::call_once promises the same, but deadlocks
// instead in some builds of GCC's library (its bug 66146), and a damaged database does throw.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(Make make) const {
    if (!is_made_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!value_) value_.emplace(make());
      is_made_.store(true, std::memory_order_release);
    }
    return *value_;
  }

 private:
  mutable std::atomic<bool> is_made_{false};
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace fanograms
