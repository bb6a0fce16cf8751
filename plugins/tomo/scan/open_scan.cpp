#include "scan/open_scan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scan/angles.hpp"
#include "scan/hdf5_contents.hpp"
#include "scan/hdf5_stack.hpp"
#include "scan/tiff_series.hpp"
#include "scan/tiff_stack.hpp"

namespace yoke::tomo {
namespace {

enum class ImageKey { Projection = 0, Flat = 1, Dark = 2 };

constexpr const char* name_the_data_sets =
    "Unless the file is Data Exchange or NXtomo, name its data sets:  datasets: {projections: ..., angles: ...}";

class ScanOpener {
 public:
  explicit ScanOpener(const Value& options) : options_(options) {}

  Scan open() {
    open_projections();
    const Frames all_frames = scan_.projections;
    if (!keys_.empty()) scan_.projections = marked(all_frames, ImageKey::Projection);
    if (scan_.projections.count() == 0)
      file_->fail(contents_.image_key + " marks no frame as a projection", "A projection's key is 0.");
    Angles angles = open_angles(all_frames.count());
    scan_.flat = open_field("flats", contents_.flats, marked(all_frames, ImageKey::Flat));
    scan_.dark = open_field("darks", contents_.darks, marked(all_frames, ImageKey::Dark));
    if (scan_.flat.frames.count() == 0 && !options_.has("flats")) refuse_for_no_flats();

    remove_flagged(angles.values, exclude("projections", scan_.projections));
    exclude("flats", scan_.flat.frames);
    exclude("darks", scan_.dark.frames);
    scan_.radians = to_radians(angles, options_, scan_.warnings);
    return scan_;
  }

 private:
  static std::shared_ptr<const Hdf5File> open_hdf5(const Value& path) {
    std::error_code ignored;
    if (!exists(path.path(), ignored))
      path.fail("there is no file " + path.path().string(), "Check the path: it is relative to the deck's folder.");
    return std::make_shared<Hdf5File>(path.path());
  }

  void open_projections() {
    const Value data = options_["data"];
    std::shared_ptr<const Stack> stack;
    bool sinograms = false;
    if (names_tiff_files(data.path())) {
      const TiffSeries series = list_tiff_files(data.path());
      stack = open_tiff_stack(data.path(), series.files);
      if (!series.gap.empty() && options_.has("angles") && options_["angles"].has("first"))
        scan_.warnings.push_back(series.gap);
      sinograms = stack->pages == 1;
    } else {
      file_ = open_hdf5(data);
      contents_ = find_contents(*file_, options_);
      stack = open_hdf5_stack(file_, contents_.projections, name_the_data_sets);
      sinograms = is_in_sinogram_order(*file_, stack->name) || (stack->pages == 1 && stored_angles() != 1);
    }
    if (stack->columns > most_columns) {
      throw InputError({stack->file},
                       fmt::format("the detector has {} columns, and the limit is {}", stack->columns, most_columns),
                       "Bin the scan.");
    }
    scan_.projections = {stack, options_.has("order") ? options_["order"].text() == "sinograms" : sinograms};
    if (!contents_.image_key.empty()) read_image_keys();
  }

  /// How many the file has.
  std::size_t stored_angles() const {
    return contents_.angles.empty() || options_.has("angles")
               ? 0
               : file_->open(contents_.angles, 1, 1, name_the_data_sets).shape[0];
  }

  void read_image_keys() {
    keys_ = file_->numbers(file_->open(contents_.image_key, 1, 1, name_the_data_sets));
    if (static_cast<int>(keys_.size()) == scan_.projections.count()) return;
    file_->fail(
        fmt::format("{} has {} keys for {} frames", contents_.image_key, keys_.size(), scan_.projections.count()),
        "The scan was cut short, or the key belongs to another detector.");
  }

  Frames marked(Frames frames, ImageKey key) const {
    std::vector<bool> others(frames.count(), true);
    for (std::size_t k = 0; k < keys_.size(); ++k) others[k] = keys_[k] != static_cast<int>(key);
    remove_flagged(frames.numbers, others);
    return frames;
  }

  /// From the deck's `flats` or `darks`, or else from the scan's own file.
  Field open_field(const std::string& key, const std::string& data_set, const Frames& marked_frames) const {
    Field field{{}, 0, options_.has("outliers")};
    if (!options_.has(key)) {
      field.frames = data_set.empty() ? marked_frames : fitted(open_hdf5_stack(file_, data_set, name_the_data_sets));
    } else if (const Value given = options_[key]; given.is_number()) {
      field.level = static_cast<float>(given.number());
    } else if (given.text() != "none") {
      field.frames =
          fitted(names_tiff_files(given.path()) ? open_tiff_stack(given.path(), list_tiff_files(given.path()).files)
                                                : open_hdf5_stack(open_hdf5(given), data_set_in_other_file(key),
                                                                  fmt::format("Name it:  datasets: {{{}: ...}}", key)));
    }
    return field;
  }

  std::string data_set_in_other_file(const std::string& key) const {
    if (options_.has("datasets") && options_["datasets"].has(key)) return options_["datasets"][key].text();
    return key == "flats" ? "/exchange/data_white" : "/exchange/data_dark";
  }

  /// A field is in the order of the projections, unless only the other order fits them.
  Frames fitted(const std::shared_ptr<const Stack>& stack) const {
    const Frames& projections = scan_.projections;
    for (const bool sinograms : {projections.sinograms, !projections.sinograms}) {
      Frames frames(stack, sinograms);
      const bool may_turn = sinograms == projections.sinograms || !sinograms;
      if (may_turn && frames.rows() == projections.rows() && frames.columns() == projections.columns()) return frames;
    }
    throw InputError({stack->file},
                     fmt::format("the frames of {} are {} x {}, and the projections {} x {}", stack->name, stack->lines,
                                 stack->columns, projections.rows(), projections.columns()),
                     "Crop and bin them alike.");
  }

  [[noreturn]] void refuse_for_no_flats() const {
    const std::string remedy = "Give the flat fields' file as \"flats\", or if there are none:  flats: none";
    if (contents_.projections == "/exchange/data") file_->fail("there is no data set /exchange/data_white", remedy);
    options_["data"].fail("the scan has no flat fields", file_ ? "Name them under \"datasets\". " + remedy : remedy);
  }

  /// One for each projection. A file with an image key may have one for each frame.
  Angles open_angles(int all_frames) const {
    const Frames& projections = scan_.projections;
    if (!options_.has("angles") && contents_.angles.empty()) {
      options_["data"].fail(fmt::format("the scan has no angles for its {} projections", projections.count()),
                            "Give the first and the last, as in  angles: {first: 0, last: 180}");
    }
    Angles angles = options_.has("angles")
                        ? read_angles(options_["angles"], projections.count())
                        : Angles{file_->numbers(file_->open(contents_.angles, 1, 1, name_the_data_sets)),
                                 contents_.angles, file_->attribute(contents_.angles, "units")};
    const int count = static_cast<int>(angles.values.size());
    if (count == all_frames) {
      for (int k = 0; k < projections.count(); ++k) angles.values[k] = angles.values[projections.numbers[k]];
      angles.values.resize(projections.count());
    } else if (count != projections.count()) {
      options_[options_.has("angles") ? "angles" : "data"].fail(
          fmt::format("there are {} angles for {} projections", count, projections.count()),
          count == projections.rows() ? fmt::format("The scan has {} rows. If the two are swapped:  order: {}", count,
                                                    projections.sinograms ? "projections" : "sinograms")
                                      : "Give one for each projection, with \"angles\" if the file's are wrong.");
    }
    return angles;
  }

  /// Leaves out what the deck's `exclude` lists, and gives a flag for each frame that there was.
  std::vector<bool> exclude(const std::string& kind, Frames& frames) const {
    std::vector<bool> unwanted(frames.count());
    if (!options_.has("exclude") || !options_["exclude"].has(kind)) return unwanted;
    const Value list = options_["exclude"][kind];
    const auto place_of = [&](const Value& number) {
      const auto found = std::find(frames.numbers.begin(), frames.numbers.end(), number.integer());
      if (found != frames.numbers.end()) return found - frames.numbers.begin();
      number.fail(fmt::format("this frame is not one of the {}", kind),
                  frames.count() == 0 ? "The scan has none."
                                      : fmt::format("They lie from frame {} to {} of {}.", frames.numbers.front(),
                                                    frames.numbers.back(), frames.stack->name));
    };
    for (const Value& item : list.items()) {
      const auto first = place_of(item.is_number() ? item : item["first"]);
      const auto last = place_of(item.is_number() ? item : item["last"]);
      if (last < first) item.fail("the last frame comes before the first", "Swap them.");
      std::fill(unwanted.begin() + first, unwanted.begin() + last + 1, true);
    }
    remove_flagged(frames.numbers, unwanted);
    if (frames.count() == 0 && !unwanted.empty())
      list.fail("this leaves no " + kind,
                kind == "projections" ? "Exclude fewer." : "To do without:  " + kind + ": none");
    return unwanted;
  }

  Value options_;
  Scan scan_;
  std::shared_ptr<const Hdf5File> file_;  ///< Null for TIFF.
  Hdf5Contents contents_;
  std::vector<double> keys_;
};

}  // namespace

Scan open_scan(const Value& options) { return ScanOpener(options).open(); }

}  // namespace yoke::tomo
