#include "scan/hdf5_contents.hpp"

namespace yoke::tomo {
namespace {

std::string first_present(const Hdf5File& file, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (file.has(name)) return name;
  }
  return "";
}

Hdf5Contents data_exchange(const Hdf5File& file) {
  return {"/exchange/data", first_present(file, {"/exchange/data_white"}),
          file.is_empty("/exchange/data_dark") ? "" : first_present(file, {"/exchange/data_dark"}),
          first_present(file, {"/exchange/theta"}), ""};
}

Hdf5Contents nxtomo(const Hdf5File& file, const std::string& entry) {
  const std::string detector = entry + "/instrument/detector";
  return {file.has(detector + "/data") ? detector + "/data" : entry + "/data/data", "", "",
          first_present(file, {entry + "/sample/rotation_angle", entry + "/data/rotation_angle"}),
          first_present(file, {detector + "/image_key", entry + "/data/image_key"})};
}

/// The entries and subentries whose definition is NXtomo.
std::vector<std::string> nxtomo_entries(const Hdf5File& file) {
  const auto is_nxtomo = [&](const std::string& group) { return file.text(group + "/definition") == "nxtomo"; };
  std::vector<std::string> found;
  for (const std::string& entry : file.children("")) {
    for (const std::string& group : is_nxtomo(entry) ? std::vector{entry} : file.children(entry)) {
      if (is_nxtomo(group)) found.push_back(group);
    }
  }
  return found;
}

Hdf5Contents standard_contents(const Hdf5File& file, const std::string& named_projections) {
  if (file.has("/exchange/data") && named_projections.empty()) return data_exchange(file);
  const std::vector<std::string> entries = nxtomo_entries(file);
  if (!named_projections.empty()) {
    const std::string full_name = (named_projections[0] == '/' ? "" : "/") + named_projections;
    for (const std::string& entry : entries) {
      if (full_name.rfind(entry + "/", 0) == 0) return nxtomo(file, entry);
    }
    return full_name.rfind("/exchange/", 0) == 0 ? data_exchange(file) : Hdf5Contents{};
  }
  if (entries.size() > 1) {
    file.fail("there is more than one NXtomo entry, such as " + entries[0] + " and " + entries[1],
              "Pick one:  datasets: {projections: " + nxtomo(file, entries[0]).projections + "}");
  }
  return entries.empty() ? data_exchange(file) : nxtomo(file, entries[0]);
}

}  // namespace

Hdf5Contents find_contents(const Hdf5File& file, const Value& options) {
  const auto named = [&](const char* key, const std::string& otherwise) {
    return options.has("datasets") && options["datasets"].has(key) ? options["datasets"][key].text() : otherwise;
  };
  const Hdf5Contents usual = standard_contents(file, named("projections", ""));
  return {named("projections", usual.projections), named("flats", usual.flats), named("darks", usual.darks),
          named("angles", usual.angles), named("image-key", usual.image_key)};
}

bool is_in_sinogram_order(const Hdf5File& file, const std::string& name) {
  return file.attribute(name, "axes").rfind("y:theta", 0) == 0;
}

}  // namespace yoke::tomo
