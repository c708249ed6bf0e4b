#include "pipeline/field/cutter.h"

#include <numeric>

namespace unclip::pipeline {

std::optional<std::array<Piece, 2>> Cutter::cut(const Piece& piece) {
  const Outline outline(piece.stretches);
  const std::optional<MaskCut> line =
      piece.size > largest_leaf ? finder_.best_cut(piece.stretches, outline, piece.size) : std::nullopt;
  const int pivots = line ? line->separator : piece.size;
  const std::span<FrontRow> room = rows_.take(pivots + piece.parent.size());
  if (!line) {
    int* next = &order_[piece.first];
    for (const Stretch& stretch : piece.stretches) {
      for (int i = 0; i < stretch.length; ++i) *next++ = stretch.unknown + i * components_;
    }
    add_front(piece, outline, pivots, room);
    return std::nullopt;
  }
  const auto [before, after] = divide(piece, *line, room.data());
  const std::span<const FrontRow> parent = pivots > 0 ? add_front(piece, outline, pivots, room) : piece.parent;
  return {{Piece{before, piece.first, line->before, parent},
           Piece{after, piece.first + line->before, piece.size - pivots - line->before, parent}}};
}

void Cutter::cut_to_leaves(const Piece& piece) {
  const auto stretches = stretches_.mark();
  const auto rows = rows_.mark();
  if (const auto halves = cut(piece)) {
    for (const Piece& half : *halves) cut_to_leaves(half);
  }
  stretches_.return_to(stretches);
  rows_.return_to(rows);
}

// Puts the separator last in the piece's part of the order, and lists it as rows.
std::array<std::span<const Stretch>, 2> Cutter::divide(const Piece& piece, const MaskCut& line, FrontRow* separator) {
  const std::span<Stretch> before = stretches_.take(piece.stretches.size()), after = stretches_.take(before.size());
  std::size_t in_before = 0, in_after = 0;
  int position = piece.first + piece.size - line.separator;
  for (const Stretch whole : piece.stretches) {
    const int kept = line.count_before(whole, whole.reach), passed = line.count_before(whole, 0);
    for (int i = kept; i < passed; ++i) {
      order_[position] = whole.unknown + i * components_;
      *separator++ = {whole.x + i, whole.y, whole.reach, position++};
    }
    // Each is written in any case, and counts unless it is empty: no processor could predict those branches.
    before[in_before] = {whole.x, whole.y, kept, whole.unknown, whole.reach};
    after[in_after] = {whole.x + passed, whole.y, whole.length - passed, whole.unknown + passed * components_,
                       whole.reach};
    in_before += kept > 0;
    in_after += passed < whole.length;
  }
  return {before.first(in_before), after.first(in_after)};
}

// A front's boundary is those rows of its parent that lie near the piece. Picking them in order keeps them sorted, and
// tells each its place in the parent. They go into `rows`, after the pivots.
std::span<const FrontRow> Cutter::add_front(const Piece& piece, const Outline& outline, int pivots,
                                            std::span<FrontRow> rows) {
  int count = pivots;
  for (int place = 0; place < std::ssize(piece.parent); ++place) {
    const FrontRow row = piece.parent[place];
    rows[count] = {row.x, row.y, row.reach, place};
    count += outline.is_near(row.x, row.y, row.reach);
  }
  const int first_pivot = piece.first + piece.size - pivots;
  int* const list = lists_.take(std::size_t{2} * count).data();
  std::iota(list, list + pivots, first_pivot);
  for (int row = pivots; row < count; ++row) {
    const int place = list[count + row] = rows[row].position;
    list[row] = rows[row].position = piece.parent[place].position;
  }
  fronts_.push_back({first_pivot, pivots, count, piece.parent.empty() ? -1 : piece.parent.front().position, list});
  return rows.first(count);
}

}  // namespace unclip::pipeline
