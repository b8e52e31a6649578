// Nested arrays of numbers, two or three deep: an innermost array is a row. Parsed here because a
// general JSON parser takes several times as long over numbers.
#include "inputs/formats/json_scanner.hpp"
#include "inputs/formats/readers.hpp"
#include "inputs/support/level_builder.hpp"
#include "inputs/support/untyped_numbers.hpp"

namespace layoutbench::bench::inputs {
namespace {

class JsonReader {
 public:
  explicit JsonReader(const std::filesystem::path& path) : text_(path) {}

  Dataset read(std::optional<ElementType> type) {
    text_.file().forecast_with([this] {
      return numbers_.peak_bytes() + second_level_.peak_bytes() + third_level_.peak_bytes();
    });
    if (text_.peek() != '[') text_.fail_for_lack_of("an array of arrays of numbers");
    if (read_array<1>() == 0) text_.fail("the array has no rows");
    if (text_.peek() != JsonScanner::end_of_file) {
      text_.fail_for_lack_of("nothing after the outer array");
    }
    Dataset dataset;
    dataset.shape = rank_ == 3 ? Shape(second_level_.finish(), third_level_.finish())
                               : Shape(second_level_.finish());
    numbers_.move_into(dataset, type);
    return dataset;
  }

 private:
  /// From its opening bracket on. Returns its size.
  template <int Depth>
  Index read_array() {
    Index size = 0;
    text_.advance();
    for (char next = text_.peek(); next != ']'; ++size) {
      if (next == '[') {
        read_inner_array<Depth>();
      } else {
        read_number(Depth);
      }
      next = text_.peek();
      if (next == ',') {
        text_.advance();
        next = text_.peek();
      } else if (next != ']') {
        text_.fail_for_lack_of("a comma or a closing bracket");
      }
    }
    text_.advance();
    return size;
  }

  template <int OuterDepth>
  void read_inner_array() {
    if constexpr (OuterDepth == 1) {
      second_level_.add(read_array<2>());
    } else if constexpr (OuterDepth == 2) {
      if (rank_ == 2) text_.fail("an array stands at the depth of the numbers before it");
      rank_ = 3;
      third_level_.add(read_array<3>());
    } else {
      text_.fail("this opens a fourth level of arrays, but the limit is three");
    }
  }

  void read_number(int depth) {
    if (rank_ == 0 && depth == 2) rank_ = 2;
    if (depth != rank_)
      text_.fail_for_lack_of("an array, as numbers lie all two or all three deep");
    numbers_.push(text_.take_number());
  }

  JsonScanner text_;
  LevelBuilder second_level_;
  LevelBuilder third_level_;
  UntypedNumbers numbers_;
  int rank_ = 0;  // Unknown while there have been only empty arrays.
};

}  // namespace

Dataset read_json(const std::filesystem::path& path, std::optional<ElementType> type) {
  return JsonReader(path).read(type);
}

}  // namespace layoutbench::bench::inputs
