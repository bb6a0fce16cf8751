#include <fcntl.h>

#include <algorithm>
#include <list>
#include <optional>
#include <yoke/file.hpp>

#include "checkpoint/dataset.hpp"
#include "checkpoint/distinct_keys.hpp"
#include "checkpoint/file.hpp"
#include "io/hdf5_layout.hpp"
#include "io/open_file.hpp"

namespace yoke {
namespace {

namespace fs = std::filesystem;
using Entry = CheckpointWriter::Entry;

/// The datasets of a checkpoint, with this rank's rows of each.
class Contents {
 public:
  Contents(const CheckpointWriter& checkpoint, const Communicator& ranks) : ranks_(ranks) {
    for (const Entry& entry : checkpoint.entries()) add(entry);
    for (const DatasetPlan& plan : plans_) listing_ += plan.name + '\n';
    add_text(checkpoint_contents, listing_);
  }

  void lay_out(const fs::path& path) const { lay_out_hdf5(path, plans_, attributes_); }

  /// Gives whether this rank met no error. It never throws, since the other ranks would wait to close the file.
  bool fill(const fs::path& path) const {
    const Hdf5Handle access(H5Pcreate(H5P_FILE_ACCESS));
    if (ranks_.size() > 1) H5Pset_fapl_mpio(*access, ranks_.handle(), MPI_INFO_NULL);
    const hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDWR, *access);
    bool fine = true;
    for (std::size_t k = 0; k < plans_.size(); ++k) {
      const Part& part = parts_[k];
      fine = StoredRows(file, plans_[k].name).write(part.first, part.rows, plans_[k].type, part.data) && fine;
    }
    return H5Fclose(file) >= 0 && fine;
  }

 private:
  struct Part {
    const void* data;
    hsize_t first;
    hsize_t rows;
  };

  void add(const Entry& entry) {
    if (entry.kind == Entry::Kind::Text) return add_text(entry.name, entry.text);
    if (entry.kind == Entry::Kind::Numbers)
      return add(entry.name, H5T_NATIVE_DOUBLE, entry.values.data(), ranks_.is_root() ? entry.values.size() : 0, 0);
    check_keys_are_distinct(entry, ranks_);
    add(keys_of(entry.name), H5T_NATIVE_INT64, entry.keys.data(), entry.keys.size(), 0);
    if (entry.precision == Precision::Double)
      return add(entry.name, H5T_NATIVE_DOUBLE, entry.values.data(), entry.keys.size(), entry.width);
    const auto& singles = singles_.emplace_back(entry.values.begin(), entry.values.end());
    add(entry.name, H5T_NATIVE_FLOAT, singles.data(), entry.keys.size(), entry.width);
  }

  void add_text(const std::string& name, const std::string& text) {
    const double bytes = ranks_.sum(ranks_.is_root() ? static_cast<double>(text.size()) : 0);
    add(name, *text_types_.emplace_back(text_type(static_cast<std::size_t>(bytes))), text.c_str(),
        ranks_.is_root() ? 1 : 0, 0);
    plans_.back().shape.clear();
  }

  /// A width of 0 makes a dataset of one dimension.
  void add(const std::string& name, hid_t type, const void* data, hsize_t rows, hsize_t width) {
    const Communicator::Run own = ranks_.place(static_cast<std::int64_t>(rows));
    plans_.push_back({name, type, {static_cast<hsize_t>(own.total)}});
    if (width > 0) plans_.back().shape.push_back(width);
    parts_.push_back({data, static_cast<hsize_t>(own.first), rows});
    width = std::max<hsize_t>(width, 1);
    attributes_.push_back({name, "checksum", checksum_of(type, data, own.first * width, rows * width).total(ranks_)});
  }

  Communicator ranks_;
  std::vector<DatasetPlan> plans_;
  std::vector<AttributePlan> attributes_ = {{"/", "yoke-checkpoint-format", std::vector{checkpoint_format}}};
  std::vector<Part> parts_;
  std::list<std::vector<float>> singles_;
  std::list<Hdf5Handle> text_types_;
  std::string listing_;
};

}  // namespace

void CheckpointWriter::put_text(std::string name, std::string text) {
  entries_.push_back({Entry::Kind::Text, std::move(name), std::move(text)});
}

void CheckpointWriter::put(std::string name, std::vector<double> numbers) {
  entries_.push_back({Entry::Kind::Numbers, std::move(name), {}, std::move(numbers)});
}

void CheckpointWriter::put_rows(std::string name, std::vector<std::int64_t> keys, std::int64_t width,
                                std::vector<double> values, Precision stored) {
  if (width < 1 || values.size() != keys.size() * width)
    throw std::logic_error("the rows of " + name + " need `width` values for each key");
  entries_.push_back({Entry::Kind::Rows, std::move(name), {}, std::move(values), std::move(keys), width, stored});
}

void write_checkpoint(const fs::path& path, const CheckpointWriter& checkpoint, const Communicator& ranks) {
  const Contents contents(checkpoint, ranks);
  const fs::path draft = draft_of(path);
  ranks.on_root([&] { contents.lay_out(draft); });
  try {
    // A rank that cannot see the folder says so before the others wait for it.
    std::optional<OpenFile> file;
    ranks.together([&] { file.emplace(draft, O_WRONLY); });
    const bool filled = contents.fill(draft);
    ranks.together([&] {
      if (!filled) throw write_error(path, "HDF5 could not fill it");
      file->sync();
      file->close();
    });
    if (!is_whole_checkpoint(draft, ranks)) throw write_error(path, "it does not read back as it was written");
    ranks.on_root([&] {
      publish_draft(path);
      OpenFile(path.parent_path(), O_RDONLY).sync();
    });
  } catch (...) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

}  // namespace yoke
