#pragma once

#include <yoke/command.hpp>

// LIBLINEAR's two programs, with their command lines and output.
namespace yoke::linear {

void run_train(const std::vector<std::string>& words, Machine& machine);
void run_predict(const std::vector<std::string>& words, Machine& machine);

}  // namespace yoke::linear
