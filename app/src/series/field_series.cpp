#include <fcntl.h>
#include <fmt/format.h>

#include <future>
#include <yoke/field_series.hpp>
#include <yoke/file.hpp>
#include <yoke/format.hpp>

#include "backend/queue.hpp"
#include "io/hdf5_layout.hpp"
#include "io/open_file.hpp"
#include "series/series_index.hpp"

namespace yoke {

/// HDF5 serves one thread only. So rank 0 lays a file out, and a thread on each rank then puts its bytes in place.
class FieldSeries::Writer {
 public:
  Writer(std::string name, VtkCells cells, const std::vector<PointArray>& arrays, Precision precision,
         const Communicator& ranks)
      : name_(std::move(name)), cells_(std::move(cells)), ranks_(ranks) {
    const bool single = precision == Precision::Single;
    const hid_t real = single ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
    const std::size_t points = cells_.points.size() / 3;
    if (single) {
      single_points_.assign(cells_.points.begin(), cells_.points.end());
      cells_.points = std::vector<double>();
    }
    const auto own_points =
        add("Points", real, points, 3, single ? static_cast<const void*>(single_points_.data()) : cells_.points.data());
    const auto own_ids =
        add("Connectivity", H5T_NATIVE_INT64, cells_.connectivity.size(), 1, cells_.connectivity.data());
    const auto own_cells = add("Types", H5T_NATIVE_UINT8, cells_.types.size(), 1, cells_.types.data());
    for (std::int64_t& point : cells_.connectivity) point += own_points.first;
    for (std::int64_t& start : cells_.starts) start += own_ids.first;
    if (ranks.rank() == ranks.size() - 1) cells_.starts.push_back(own_ids.total);
    add("Offsets", H5T_NATIVE_INT64, cells_.starts.size(), 1, cells_.starts.data());
    counts_ = {own_points.total, own_ids.total, own_cells.total};
    const std::int64_t* count = counts_.data();
    for (const char* dataset : {"NumberOfPoints", "NumberOfConnectivityIds", "NumberOfCells"})
      add(dataset, H5T_NATIVE_INT64, ranks.is_root() ? 1 : 0, 1, count++);

    for (const PointArray& array : arrays) value_bytes_ += points * array.components * H5Tget_size(real);
    ranks.together([&] { values_ = device::allocate_pinned(value_bytes_ + 1); });
    const char* next = values_.get();
    for (const PointArray& array : arrays) {
      add("PointData/" + plain_name(array.name), real, points, array.components, next);
      next += parts_.back().bytes;
    }
  }

  void claim(Context& context) const {
    ranks_.together([&] {
      context.output_file(name_ + ".vtkhdf.series");
      context.output_file(file_name(context.series(name_).size()));
    });
  }

  void start(Context& context, double time, const void* values) {
    times_ = &context.series(name_);
    times_->push_back(time);
    std::vector<double> starts(plans_.size());
    ranks_.together([&] {
      index_file_ = context.output_file(name_ + ".vtkhdf.series");
      file_ = context.output_file(file_name(times_->size() - 1));
      if (!ranks_.is_root()) return;
      const auto found = lay_out_hdf5(draft_of(file_), plans_,
                                      {{"VTKHDF", "Version", std::vector<std::int64_t>{1, 0}},
                                       {"VTKHDF", "Type", std::string("UnstructuredGrid")}});
      starts.assign(found.begin(), found.end());
    });
    ranks_.sum(starts);
    produced_.mark(device::kernel_queue());
    written_ = std::async(std::launch::async, [this, values, starts] { write_parts(values, starts); });
  }

  bool is_busy() const { return written_.valid(); }
  bool is_ready() const {
    return ranks_.min(written_.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? 1 : 0) > 0;
  }

  void finish() {
    try {
      ranks_.together([&] { written_.get(); });
    } catch (...) {
      std::error_code ignored;
      std::filesystem::remove(draft_of(file_), ignored);
      throw;
    }
    ranks_.on_root([&] {
      publish_draft(file_);
      index_.update(index_file_, *times_, [&](std::size_t number) { return file_name(number); });
    });
  }

 private:
  /// This rank's bytes of a dataset.
  struct Part {
    const void* data;
    std::size_t offset;
    std::size_t bytes;
  };

  Communicator::Run add(const std::string& name, hid_t type, std::size_t rows, hsize_t width, const void* data) {
    const Communicator::Run own = ranks_.place(static_cast<std::int64_t>(rows));
    plans_.push_back({"VTKHDF/" + name, type, {static_cast<hsize_t>(own.total)}});
    if (width > 1) plans_.back().shape.push_back(width);
    const std::size_t row_bytes = width * H5Tget_size(type);
    parts_.push_back({data, own.first * row_bytes, rows * row_bytes});
    return own;
  }

  std::string file_name(std::size_t index) const { return fmt::format("{}-{:06}.vtkhdf", name_, index); }

  void write_parts(const void* values, const std::vector<double>& starts) {
    queue_.use_on_this_thread();
    produced_.hold(queue_.handle());
    if (value_bytes_ > 0) queue_.copy(values_.get(), values, value_bytes_);
    copied_.mark(queue_.handle());
    copied_.wait();
    OpenFile file(draft_of(file_), O_WRONLY, file_);
    for (std::size_t k = 0; k < parts_.size(); ++k) {
      if (parts_[k].bytes > 0)
        file.write_at(static_cast<std::uint64_t>(starts[k]) + parts_[k].offset, parts_[k].data, parts_[k].bytes);
    }
    file.start_sync();
    file.close();
  }

  std::string name_;
  VtkCells cells_;
  Communicator ranks_;
  std::vector<float> single_points_;
  std::vector<std::int64_t> counts_;
  std::vector<DatasetPlan> plans_;
  std::vector<Part> parts_;
  std::size_t value_bytes_ = 0;
  std::shared_ptr<char> values_;
  device::CopyQueue queue_;
  device::Event produced_;
  device::Event copied_;
  std::vector<double>* times_ = nullptr;
  std::filesystem::path file_;
  std::filesystem::path index_file_;
  SeriesIndex index_;
  std::future<void> written_;  ///< Last, so that the thread ends before what it uses.
};

FieldSeries::FieldSeries(std::string name, VtkCells cells, const std::vector<PointArray>& arrays, Precision precision,
                         const Communicator& ranks)
    : writer_(std::make_unique<Writer>(std::move(name), std::move(cells), arrays, precision, ranks)) {}

FieldSeries::~FieldSeries() = default;

void FieldSeries::claim(Context& context) { writer_->claim(context); }

void FieldSeries::write(Context& context, double time, const std::function<const void*()>& produce) {
  finish();
  writer_->start(context, time, produce());
}

void FieldSeries::poll() {
  if (writer_->is_busy() && writer_->is_ready()) finish();
}

void FieldSeries::finish() {
  if (writer_->is_busy()) writer_->finish();
}

}  // namespace yoke
