// Writes what store/vocabulary.h reads.
#pragma once

#include "build/file_writer.h"
#include "build/numbering.h"

namespace fanograms {

std::vector<Section> write_vocabulary(Workspace& workspace, const FinalWords& vocabulary);

}  // namespace fanograms
