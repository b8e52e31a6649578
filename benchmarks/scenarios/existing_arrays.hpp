#pragma once

#include <layoutbench/borrowed.hpp>
#include <layoutbench/buffer.hpp>

#include <memory>
#include <vector>

namespace layoutbench::bench {

/// What a program has before it wants to clear its arrays: a device allocation of floats for each
/// row of a rank-2 shape, and a stream that is not the default one.
class ExistingArrays {
 public:
  ExistingArrays(const Shape& shape, Runtime& runtime);
  /// The first `count` arrays of `whole`, which must outlive this.
  ExistingArrays(const ExistingArrays& whole, Index count);

  const Shape& shape() const { return shape_; }
  const Stream& stream() const { return own_.stream; }
  /// Device pointers, in host memory. An empty array's is null.
  const std::vector<float*>& pointers() const { return pointers_; }

  void poison() const;
  /// Throws WrongResult unless every element is poison.
  void verify_poisoned() const;
  /// Throws WrongResult unless every element is zero.
  void verify_zero() const;

 private:
  struct OwnStream {
    explicit OwnStream(Runtime& runtime) : stream(runtime, runtime.create_stream()) {}
    OwnStream(const OwnStream&) = delete;
    OwnStream& operator=(const OwnStream&) = delete;
    ~OwnStream() { stream.runtime().destroy_stream(stream.handle()); }
    Stream stream;
  };

  void prepare_checks();
  void verify_all(float value) const;

  Shape shape_;
  OwnStream own_;
  std::vector<Buffer> buffers_;
  std::vector<float*> pointers_;
  /// The checks' own table, so that they rely on nothing that a case has uploaded.
  std::unique_ptr<BorrowedLayout> for_checks_;
};

}  // namespace layoutbench::bench
