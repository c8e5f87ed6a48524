// Keeps exceptions from leaving the C interface.
#pragma once

#include <type_traits>

#include "base/error.h"

namespace fanograms {

// Call in a catch block. Records the exception for fg_error_message, and returns its status.
fg_status record_failure() noexcept;

// Returns what `call` does (FG_OK for nothing), or its failure as fanograms.h lays down.
template <class Call>
FG_INLINE auto guarded(Call call) noexcept {
  using Result = decltype(call());
  if constexpr (std::is_void_v<Result>) {
    return int(guarded([&] { return call(), i64{FG_OK}; }));
  } else {
    try {
      return call();
    } catch (...) {
      return Result(std::is_floating_point_v<Result> ? -record_failure() : record_failure());
    }
  }
}

}  // namespace fanograms
