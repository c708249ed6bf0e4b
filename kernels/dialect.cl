// The kernel dialect, as OpenCL C 1.2 sees it. dialect.h explains the words.

#define KERNEL kernel
#define FUNCTION static inline __attribute__((always_inline))
#define CONSTANT constant
#define GLOBAL global
#define LOCAL local
#define SHARED local __attribute__((aligned(16)))
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// PoCL 5 and 6 miscompile loops between barriers when they unroll them, or can see that they begin at the lane.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define UNROLLED
static __attribute__((noinline)) int lane_index(void) {
  volatile int hidden = get_local_id(0);
  return hidden;
}
#else
#define UNROLLED _Pragma("unroll")
FUNCTION int lane_index(void) { return get_local_id(0); }
#endif

// The host defines LANES and ITEMS_PER_GROUP.
#define FOR_LANES(i, count) for (int i = lane_index(); i < (count); i += LANES)
#define FOR_LANES_2D(x, y, width, height)                                                         \
  for (int x##_lane = lane_index(), x = x##_lane % (width), y = x##_lane / (width); y < (height); \
       x##_lane += LANES, x = x##_lane % (width), y = x##_lane / (width))
#define FOR_LANES_WHERE(x, y, width, height, condition) FOR_LANES_2D (x, y, width, height)
#define FOR_ITEMS(i, group, count)                                     \
  for (int i = group_index(group) * ITEMS_PER_GROUP + get_local_id(0); \
       i < min((group_index(group) + 1) * ITEMS_PER_GROUP, count); i += LANES)

typedef int Group;  // a placeholder: the device knows which group it runs
typedef long Offset;

FUNCTION int group_index(Group group) { return get_group_id(0); }
FUNCTION void expect_rows(GLOBAL const float* first, int width, int height, Offset stride) {}  // its lanes read at once
