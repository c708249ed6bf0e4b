// The kernel dialect, as C++ sees it. dialect.cl gives the same words their OpenCL meaning.
//
// A kernel is a function that one work-group runs. Its lanes share the iterations of each FOR_ loop, so these must be
// independent, and SYNC() stands between loops whose lanes read what others wrote. Here a group is one call on one
// thread, and the FOR_ loops are those that the compiler vectorises.
//
// PoCL's compiler crashes on a branch with a SYNC() in both arms. Run both instead, one of them on nothing.
#pragma once

#include <atomic>
#include <bit>
#include <cmath>
#include <cstdint>

#include "kernels/runtime/kernel.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the loop macros declare their first arguments
#define KERNEL static inline
#define CONSTANT inline constexpr
#define GLOBAL
#define LOCAL
#define SHARED alignas(64)
#define SYNC() static_cast<void>(0)

#if defined(__GNUC__) && !defined(__clang__) && !defined(UNCLIP_SANITIZED)
#define FUNCTION static inline
#define INDEPENDENT _Pragma("GCC ivdep")
#define UNROLLED _Pragma("GCC unroll 32")
#define VECTOR _Pragma("omp simd")  // for C++ alone: a short loop that must become vectors rather than be unrolled
#elif defined(__wasm__)  // Clang's `flatten` reaches only one call deep, and a loop with a call in it stays scalar
#define FUNCTION [[gnu::always_inline]] static inline
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety) vectorize_width(4)")
#define UNROLLED _Pragma("unroll")
#define VECTOR
#else
#define FUNCTION static inline
#define INDEPENDENT
#define UNROLLED
#define VECTOR
#endif

#define FOR_LANES(i, count) INDEPENDENT for (int i = 0, i##_end = (count); i < i##_end; ++i)
#define FOR_LANES_2D(x, y, width, height)               \
  for (int y = 0, y##_end = (height); y < y##_end; ++y) \
    FOR_LANES (x, width)
// For a body that changes nothing where the condition is false, which lets a CPU pass over the ends of each row.
#define FOR_LANES_WHERE(x, y, width, height, condition)                                                            \
  for (int y = 0, y##_end = (height); y < y##_end; ++y)                                                            \
    if (const dialect::Run run = dialect::run_where(width, [&](int x) { return condition; }); run.first < run.end) \
  INDEPENDENT for (int x = run.first; x < run.end; ++x)
#define FOR_ITEMS(i, group, count) \
  INDEPENDENT for (int i = group.index * items_per_group, i##_end = min(i + items_per_group, count); i < i##_end; ++i)
// NOLINTEND(bugprone-macro-parentheses)

namespace unclip {

using uchar = std::uint8_t;
using ushort = std::uint16_t;
using uint = std::uint32_t;
using Offset = std::int64_t;

namespace dialect {

inline int group_index(Group group) { return group.index; }

// By value, unlike the standard library's, whose references keep loops from vectorising.
template <class T>
T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
T clamp(T value, T low, T high) {
  return min(max(value, low), high);
}

struct Run {
  int first, end;
};

/// Whole vectors that hold every lane for which `holds` is true.
inline Run run_where(int count, const auto& holds) {
  constexpr int vector = 8;
  int first = count, last = -1;
  FOR_LANES (lane, count) {
    const int unless = static_cast<int>(holds(lane)) - 1;
    first = min(first, lane + (unless & count));
    last = max(last, lane | unless);
  }
  return {first / vector * vector, min(count, (last + vector) / vector * vector)};
}

using std::fabs;
using std::fma;
using std::sqrt;
// Becomes one instruction where there is one. Elsewhere std::popcount would call a library.
inline int popcount(uint bits) {
  bits -= bits >> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}
inline int as_int(float value) { return std::bit_cast<int>(value); }
inline float as_float(int value) { return std::bit_cast<float>(value); }

/// Asks for rows of floats that lie far apart, which the processor would otherwise wait for one after the other.
inline void expect_rows(const float* first, int width, int height, Offset stride) {
  constexpr int cache_line = 16;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width + cache_line - 1; x += cache_line)
      __builtin_prefetch(first + y * stride + min(x, width - 1));
  }
}

inline int atomic_add(int* total, int value) {
  return std::atomic_ref(*total).fetch_add(value, std::memory_order_relaxed);
}
inline void atomic_min(int* least, int value) {
  const std::atomic_ref shared(*least);
  for (int seen = shared.load(); value < seen && !shared.compare_exchange_weak(seen, value);) {
  }
}

}  // namespace dialect
}  // namespace unclip
