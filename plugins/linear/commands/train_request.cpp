#include "commands/train_request.hpp"

#include <fmt/format.h>

#include <array>
#include <climits>

namespace yoke::linear {

const char* const train_usage = R"(Usage: yoke train [options] DATA [MODEL]
  -s TYPE       1 or 2: squared hinge (default 1)    3: hinge    0 or 7: logistic regression
                11 or 12: squared epsilon-insensitive regression    13: epsilon-insensitive regression
  -c COST       the weight C of the loss (default 1)
  -p EPSILON    the error that regression ignores (default 0.1)
  -e GAP        stop at this relative duality gap (default 1e-6 for 3 and 13, and 1e-9 for the others)
  -B BIAS       give every row one more feature of this value, unless it is negative (default -1)
  -wI WEIGHT    multiply C by this for the class labelled I
  -v N          cross-validate with N folds, and write no model
  -C            search for the best C, and for regression the best epsilon, by cross-validation
  -q            print only results and warnings
  --zero-based  the file numbers its features from 0
  --repeatable  give the same bits on every run
  --set backend.KEY=VALUE    as for `yoke run`
MODEL is DATA's name with .model added, in this folder, unless it is given.
)";

namespace {

constexpr double largest = 1e30;

// LIBLINEAR's defaults can end within 2e-8 of the optimum of a smooth loss, and within 1e-4 of the others.
constexpr std::array<SolverChoice, 8> choices = {{{0, "logistic", "L2R_LR", 1e-9},
                                                  {1, "squared-hinge", "L2R_L2LOSS_SVC_DUAL", 1e-9},
                                                  {2, "squared-hinge", "L2R_L2LOSS_SVC", 1e-9},
                                                  {3, "hinge", "L2R_L1LOSS_SVC_DUAL", 1e-6},
                                                  {7, "logistic", "L2R_LR_DUAL", 1e-9},
                                                  {11, "squared-epsilon-insensitive", "L2R_L2LOSS_SVR", 1e-9},
                                                  {12, "squared-epsilon-insensitive", "L2R_L2LOSS_SVR_DUAL", 1e-9},
                                                  {13, "epsilon-insensitive", "L2R_L1LOSS_SVR_DUAL", 1e-6}}};

SolverChoice choose_solver(int number, const CommandLine& line) {
  for (const SolverChoice& choice : choices) {
    if (choice.number == number) return choice;
  }
  const std::map<int, std::string> others = {{4, "Crammer and Singer's multi-class method"},
                                             {5, "L1-regularised squared hinge"},
                                             {6, "L1-regularised logistic regression"},
                                             {21, "the one-class support vector machine"}};
  line.fail(others.count(number) > 0 ? fmt::format("-s {} is {}, which Yoke does not have", number, others.at(number))
                                     : fmt::format("-s {} is no solver", number),
            "Use -s 0, 1, 2, 3, 7, 11, 12 or 13.");
}

void take_class_weight(const std::string& option, CommandLine& line, TrainRequest& request) {
  char* end = nullptr;
  const long label = std::strtol(option.c_str() + 2, &end, 10);
  if (option.size() == 2 || *end != '\0' || label < INT_MIN || label > INT_MAX) {
    line.fail(option + " names no class", "Join the label to it, as in  -w1 5 -w-1 2");
  }
  request.class_weights.emplace(label, 1).first->second *= line.take_number(0, largest);
}

}  // namespace

TrainRequest parse_train_request(CommandLine& line) {
  TrainRequest request;
  while (line.has_option()) {
    const std::string& option = line.take_option();
    if (option == "-s") {
      request.solver = choose_solver(line.take_integer(INT_MIN, INT_MAX), line);
      request.solver_was_named = true;
    } else if (option == "-c") {
      request.c = line.take_number(1 / largest, largest);
    } else if (option == "-p") {
      request.epsilon = line.take_number(0, largest);
    } else if (option == "-e") {
      request.gap = line.take_number(1 / largest, largest);
    } else if (option == "-B") {
      request.bias = line.take_number(-largest, largest);
    } else if (option.rfind("-w", 0) == 0) {
      take_class_weight(option, line, request);
    } else if (option == "-v") {
      request.folds = line.take_integer(2, INT_MAX);
    } else if (option == "-C") {
      request.search = true;
    } else if (option == "-q") {
      request.quiet = true;
    } else if (option == "--zero-based") {
      request.zero_based = true;
    } else if (option == "--repeatable") {
      request.repeatable = true;
    } else if (option == "-R") {
      line.fail("-R leaves the bias unregularised, which Yoke cannot do", "A larger -B, such as 10, comes close.");
    } else {
      line.fail("unknown option " + option);
    }
  }
  if (!request.solver_was_named) request.solver = choose_solver(request.search ? 2 : 1, line);
  if (request.search && request.folds == 0) request.folds = 5;
  const std::vector<std::string> files = line.take_files("DATA [MODEL]", 1, 2);
  request.data = files[0];
  request.model = files.size() > 1 ? files[1] : std::filesystem::path(files[0]).filename().string() + ".model";
  return request;
}

}  // namespace yoke::linear
