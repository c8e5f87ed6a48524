// Reads the counts of another database.
#pragma once

#include "read/intake.h"
#include "store/database.h"

namespace fanograms {

// It verifies the database first.
void read_database(Intake& intake, const Database& db);

}  // namespace fanograms
