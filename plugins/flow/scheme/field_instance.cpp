#include "scheme/device_field.hpp"

namespace yoke::flow {

template <>
std::unique_ptr<Field> make_field<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(const Discretisation& scheme, const Backend& backend) {
  return std::make_unique<DeviceField<YOKE_FLOW_REAL, YOKE_FLOW_DIM>>(scheme, backend);
}

}  // namespace yoke::flow
