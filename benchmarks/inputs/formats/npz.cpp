// What scipy.sparse.save_npz writes: a zip archive of NumPy arrays.
#include <zip.h>

#include <memory>

#include "inputs/formats/npy_array.hpp"
#include "inputs/formats/readers.hpp"
#include "inputs/support/allocation.hpp"
#include "inputs/support/messages.hpp"
#include "inputs/support/sparse_rows.hpp"

namespace layoutbench::bench::inputs {
namespace {

using Indices = std::vector<std::int32_t>;

class Archive {
 public:
  explicit Archive(const std::filesystem::path& path) {
    int code = 0;
    zip_.reset(zip_open(path.c_str(), ZIP_RDONLY, &code));
    if (zip_) return;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    reject("cannot open it: {}{}", cause, code == ZIP_ER_NOZIP ? ", or one that is cut short" : "");
  }

  bool has(const char* name) const { return zip_name_locate(zip_.get(), name, 0) >= 0; }

  /// Calls `use(NpyArray&)` on a member, and puts the member's name before its errors.
  template <class Use>
  void with_array(const char* name, Use use) const {
    try {
      zip_stat_t member;
      if (zip_stat(zip_.get(), name, 0, &member) != 0) reject("{}", zip_strerror(zip_.get()));
      const std::unique_ptr<zip_file_t, Close> file(zip_fopen(zip_.get(), name, 0));
      if (!file) reject("{}", zip_strerror(zip_.get()));
      const auto read = [&](std::span<char> target) {
        const zip_int64_t read_bytes = zip_fread(file.get(), target.data(), target.size());
        if (read_bytes < 0) reject("{}", zip_file_strerror(file.get()));
        return static_cast<Index>(read_bytes);
      };
      NpyArray array(read, member.size);
      use(array);
    } catch (const BadInput& error) {
      reject("{}: {}", name, error.what());
    }
  }

 private:
  struct Close {
    void operator()(zip_t* zip) const { zip_discard(zip); }
    void operator()(zip_file_t* file) const { zip_fclose(file); }
  };
  std::unique_ptr<zip_t, Close> zip_;
};

/// Calls `visit(position, value)` on a list of `count` integers, each below `bound`.
template <class Visit>
void read_list(NpyArray& array, Index count, Index bound, Visit visit) {
  if (array.header().extents != std::vector{count}) {
    reject("expected a list of {}, but it has {} in {}", counted(count, "item"),
           array.header().count, counted(array.header().extents.size(), "dimension"));
  }
  Index position = 0;
  array.read_integers([&](std::span<std::int64_t> values) {
    for (const std::int64_t value : values) {
      if (value < 0 || static_cast<Index>(value) >= bound) {
        reject("item {} is {}, but must be at least 0 and below {}", position, value, bound);
      }
      visit(position++, static_cast<Index>(value));
    }
  });
}

Indices read_indices(const Archive& archive, const char* name, Index count, Index bound) {
  Indices indices = with_room_for<std::int32_t>(count, "the indices");
  archive.with_array(name, [&](NpyArray& array) {
    read_list(array, count, bound,
              [&](Index, Index index) { indices.push_back(static_cast<std::int32_t>(index)); });
  });
  return indices;
}

/// Each entry's row (CSR) or column (CSC), from the offsets at which those start.
Indices expand_offsets(const Archive& archive, Index entry_count, Index group_count) {
  Indices groups = with_room_for<std::int32_t>(entry_count, "the indices");
  archive.with_array("indptr.npy", [&](NpyArray& array) {
    read_list(array, group_count + 1, entry_count + 1, [&](Index position, Index offset) {
      if (offset < groups.size() || (position == 0 && offset != 0)) {
        reject("item {} is {}, but offsets must start at 0 and never fall", position, offset);
      }
      groups.resize(offset, static_cast<std::int32_t>(position - 1));
    });
    if (groups.size() != entry_count) {
      reject("the last offset is {}, but there are {} entries", groups.size(), entry_count);
    }
  });
  return groups;
}

}  // namespace

Dataset read_npz(const std::filesystem::path& path, std::optional<ElementType> type) {
  const Archive archive(path);
  if (!archive.has("format.npy")) {
    reject(
        "it has no format.npy, so it is not from scipy.sparse.save_npz; "
        "save a dense array with numpy.save");
  }
  std::string kind;
  archive.with_array("format.npy", [&](NpyArray& array) { kind = array.read_word(); });
  if (kind != "csr" && kind != "csc" && kind != "coo") {
    reject("format.npy: {} is not csr, csc or coo; convert it with tocsr()", excerpt(kind));
  }
  Dataset dataset;
  Index row_count = 0;
  archive.with_array("shape.npy", [&](NpyArray& array) {
    if (array.header().count != 2) {
      reject("the array has {}; reshape it to two", counted(array.header().count, "dimension"));
    }
    read_list(array, 2, Index{1} << 63, [&](Index axis, Index extent) {
      (axis == 0 ? row_count : dataset.column_count) = extent;
    });
  });
  Index count = 0;
  archive.with_array("data.npy", [&](NpyArray& array) {
    if (array.header().extents.size() != 1) reject("expected one dimension");
    count = array.header().count;
    require_room_for_matrix(row_count, dataset.column_count, count);
    array.read_values(dataset, type);
  });

  Indices rows;
  if (kind == "csr") {
    rows = expand_offsets(archive, count, row_count);
    dataset.columns = read_indices(archive, "indices.npy", count, dataset.column_count);
  } else if (kind == "csc") {
    rows = read_indices(archive, "indices.npy", count, row_count);
    dataset.columns = expand_offsets(archive, count, dataset.column_count);
  } else {
    rows = read_indices(archive, "row.npy", count, row_count);
    dataset.columns = read_indices(archive, "col.npy", count, dataset.column_count);
  }
  sort_into_rows(dataset, rows, row_count);
  return dataset;
}

}  // namespace layoutbench::bench::inputs
