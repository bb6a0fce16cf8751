#include <csignal>
#include <yoke/memory.hpp>
#include <yoke/version.hpp>

#include "bindings.hpp"

namespace yoke::python {
namespace {

/// Never ended by a static destructor, which would run on the wrong thread and after MPI's end.
Host* running_host = nullptr;

void close_host() {
  delete running_host;
  running_host = nullptr;
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object raised = nb::module_::import_("yoke._errors")
                                  .attr("from_status")(static_cast<int>(error.status()), to_str(error.what()));
    PyErr_SetObject(raised.type().ptr(), raised.ptr());
  }
}

}  // namespace

Host& host() {
  if (running_host == nullptr) running_host = new Host();
  return *running_host;
}

MPI_Comm to_communicator(const std::optional<MPI_Fint>& handle) {
  return handle ? MPI_Comm_f2c(*handle) : MPI_COMM_NULL;
}

nb::str to_str(const std::string& text) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

}  // namespace yoke::python

NB_MODULE(_yoke, module) {
  using namespace yoke::python;
  nb::register_exception_translator(translate);
  module.attr("version") = YOKE_VERSION;
  module.attr("is_gpu_build") = yoke::is_gpu_build();
  nb::class_<Stop>(module, "Stop").def(nb::init<>()).def("set", [](Stop& stop) { stop.signal = SIGINT; });
  module.def("close", close_host);
  bind_run(module);
  bind_rows(module);
  bind_fit(module);
}
