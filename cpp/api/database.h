// The state behind an fg_db, and the way into a query.
#pragma once

#include "api/status.h"
#include "store/database.h"

struct fg_db : fanograms::Database {
  using Database::Database;
};

namespace fanograms {

FG_INLINE const Database& opened(const fg_db* db) {
  if (FG_UNLIKELY(db == nullptr)) fail(FG_DATABASE, "the database is closed");
  return *db;
}

// Runs `query(cpu)` on the database's processor path, and returns as `guarded` does.
template <class Query>
FG_INLINE auto run_query(const fg_db* db, Query query) noexcept {
  return guarded([&] { return on_cpu(opened(db).cpu_path(), query); });
}

}  // namespace fanograms
