#pragma once

#include <layoutbench/error.hpp>

#include <new>
#include <string>

#include "core/bad_input.hpp"

namespace layoutbench::bench {

/// What an exception means to the user.
struct Failure {
  enum class Kind { bad_input, device, other };
  Kind kind;
  std::string message;
};

inline Failure failure_of(const std::exception& exception) {
  using enum Failure::Kind;
  if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) {
    return {bad_input, "the data does not fit in the host's memory"};
  }
  if (dynamic_cast<const BadInput*>(&exception) != nullptr) return {bad_input, exception.what()};
  const auto* error = dynamic_cast<const Error*>(&exception);
  if (error == nullptr || error->kind() == Error::Kind::out_of_memory) {
    return {other, exception.what()};
  }
  return {error->kind() == Error::Kind::usage ? bad_input : device, exception.what()};
}

}  // namespace layoutbench::bench
