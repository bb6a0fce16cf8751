#pragma once

#include <yoke/command.hpp>

namespace yoke::flow::pyfr {

/// `yoke convert CASE.ini MESH [--drop SECTION]...`
Command convert_command();

}  // namespace yoke::flow::pyfr
