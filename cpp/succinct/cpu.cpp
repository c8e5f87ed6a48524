#include "succinct/cpu.h"

#include <cstdlib>
#include <string_view>

namespace fanograms {

CpuPath choose_cpu_path() {
  const char* wanted = std::getenv("FANOGRAMS_CPU");
  if (wanted && std::string_view(wanted) == "portable") return CpuPath::kPortable;
#ifdef FG_HAS_AVX2_PATH
  // Before Zen 3, AMD's PDEP is microcode, and slower than the portable select.
  const bool slow_pdep = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && !slow_pdep) {
    return CpuPath::kAvx2;
  }
#endif
  return CpuPath::kPortable;
}

}  // namespace fanograms
