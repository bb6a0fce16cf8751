#include <fmt/format.h>

#include <yoke/tuner.hpp>

#include "backend/device.hpp"

namespace yoke {
namespace {

std::string name_of(int size) { return fmt::format("block {}", size); }
std::string name_of(BlockShape shape) { return fmt::format("block [{}, {}]", shape[0], shape[1]); }

template <class Block>
Block choose_block(Tuner& tuner, TuningTask task, const std::optional<Block>& given, std::vector<Block> blocks,
                   const std::function<void(Block)>& launch) {
  if (given) blocks = {*given};
  if (!is_gpu_build()) {
    launch(blocks[0]);  // There is nothing to choose, but a host build then tests what a GPU would call.
    return blocks[0];
  }
  for (const Block& block : blocks) task.candidates.push_back({name_of(block), [&launch, block] { launch(block); }});
  return blocks[tuner.choose(task)];
}

}  // namespace

std::string describe_count(std::int64_t count, const std::string& things) {
  std::int64_t bound = 1;
  while (bound < count) bound *= 2;
  return fmt::format("up to {} {}", bound, things);
}

int choose_block_1d(Tuner& tuner, const std::string& name, const std::string& shape,
                    const std::function<void(int)>& launch) {
  return choose_block(tuner, {name, shape, {}}, tuner.keys().block_1d, {32, 64, 128, 256}, launch);
}

BlockShape choose_block_2d(Tuner& tuner, const std::string& name, const std::string& shape,
                           const std::function<void(BlockShape)>& launch) {
  return choose_block(tuner, {name, shape, {}}, tuner.keys().block_2d,
                      {{128, 1}, {32, 4}, {16, 8}, {16, 16}, {8, 16}, {4, 32}}, launch);
}

}  // namespace yoke
