// The Icegrams importer. The options stand where the version line does, which Python checks.
#include "harness.h"

void fuzz(std::string_view input) {
  const MemoryFile model(input);
  const unsigned options = take_byte(input);
  // Format 1 brings its words from elsewhere: here, from the end of the input.
  const size_t size = std::min<size_t>(input.size(), options < 128 ? 0 : 8 * take_byte(input));
  const auto words = reinterpret_cast<const uint8_t*>(input.data() + input.size() - size);
  Build build(3 - options % 3);
  if (accepted(fg_add_icegrams(build.builder, model.file, words, size))) build.finish();
}
