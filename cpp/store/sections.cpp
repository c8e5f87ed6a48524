#include "store/sections.h"

#include "base/error.h"

namespace fanograms {
namespace {

[[noreturn]] void refuse(const std::string& reason) { throw Error(FG_DATABASE, reason); }

Header read_header(Bytes file) {
  if (file.size == 0) refuse("not a database: the file is empty");
  if (std::memcmp(file.data, kMagic, std::min(file.size, sizeof kMagic)) != 0) {
    if (file.size >= 7 && std::memcmp(file.data, "Reynir ", 7) == 0) {
      refuse("this is an Icegrams model; import it with `fanograms build --format icegrams`");
    }
    refuse("not a fanograms database; make one from text or counts with `fanograms build`");
  }
  if (file.size < sizeof(Header)) refuse("the database is cut short, inside its header");
  const Header header = load<Header>(file.data);
  if (header.version > kFormatVersion) {
    refuse("the database has the newer format " + std::to_string(header.version) +
           ", and this release reads up to " + std::to_string(kFormatVersion) +
           "; upgrade fanograms");
  }
  const bool table_fits = body_offset(header.section_count) <= file.size;
  if (!table_fits && file.size < header.file_size) {
    refuse("the database is cut short, inside its header");
  }
  if (!table_fits || header_checksum(file.data, header.section_count) != header.header_checksum) {
    refuse("the database is damaged: its header does not match its checksum");
  }
  if (header.file_size != file.size) {
    refuse(std::string("the database is ") +
           (file.size < header.file_size ? "cut short" : "damaged") + ": expected " +
           std::to_string(header.file_size) + " bytes, found " + std::to_string(file.size));
  }
  return header;
}

}  // namespace

Sections::Sections(Bytes file) : file_(file), header_(read_header(file)) {
  expect_intact(file.size >= kGuardBytes && header_.order >= 1 && header_.order <= kMaxOrder);
  const u64 limit = file.size - kGuardBytes;
  for (u64 i = 0; i < header_.section_count; ++i) {
    const auto entry = load<SectionEntry>(file.data + sizeof(Header) + i * sizeof(SectionEntry));
    expect_intact(entry.name[sizeof entry.name - 1] == 0 && entry.offset <= limit &&
                  entry.size <= limit - entry.offset);
    table_.push_back(entry);
  }
}

const SectionEntry* Sections::find(std::string_view name) const {
  for (const SectionEntry& entry : table_) {
    if (name == entry.name) return &entry;
  }
  return nullptr;
}

Bytes Sections::get(std::string_view name) const {
  const SectionEntry* entry = find(name);
  if (!entry) refuse("the database is damaged: it has no section " + std::string(name));
  return {file_.data + entry->offset, size_t(entry->size)};
}

const u8* Sections::get(std::string_view name, u64 expected_size) const {
  const Bytes section = get(name);
  if (section.size != expected_size) {
    refuse("the database is damaged: expected " + std::to_string(expected_size) +
           " bytes in section " + std::string(name) + ", found " + std::to_string(section.size));
  }
  return section.data;
}

void Sections::verify(const std::function<void()>& pause) const {
  constexpr u64 kStep = 4 << 20;
  u64 checksum = 0;
  for (u64 at = body_offset(header_.section_count); at < file_.size; at += kStep) {
    checksum = hash_bytes(file_.data + at, std::min(kStep, file_.size - at), checksum);
    pause();
  }
  if (read_header(file_).header_checksum != header_.header_checksum ||
      checksum != header_.body_checksum) {
    refuse("the database is damaged: its content does not match its checksum");
  }
}

}  // namespace fanograms
