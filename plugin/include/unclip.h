/* unclip: rebuilds the clipped photosites of a raw photograph.
 *
 * Open a device, analyse a frame once, then render any rectangle of it. docs/embedding.md shows how.
 *
 * Every struct begins with its own size. Zero it, set `size`, and fill in what you need: zero is each optional field's
 * default. A handle may move between threads; calls that share a device take turns.
 */
#ifndef UNCLIP_H
#define UNCLIP_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(UNCLIP_EXPORTS)
#define UNCLIP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define UNCLIP_API __attribute__((visibility("default")))
#else
#define UNCLIP_API
#endif

/* The version of the reconstruction. It rises when results change, so that a host can drop what it has cached. */
#define UNCLIP_ALGORITHM 3

#ifdef __cplusplus
extern "C" {
#endif

typedef enum unclip_status {
  UNCLIP_OK = 0,
  UNCLIP_INVALID_ARGUMENT = 1,
  UNCLIP_NO_DEVICE = 2, /* the device that was asked for is not on this machine */
  UNCLIP_OUT_OF_MEMORY = 3,
  UNCLIP_DEVICE_ERROR = 4, /* the driver failed; the frame can be redone on the CPU */
  UNCLIP_SOLVER_ERROR = 5,
  UNCLIP_CANCELLED = 6,
  UNCLIP_STALE = 7 /* a saved analysis is damaged or outdated; analyse the frame again */
} unclip_status;

/* Why this thread's latest failed call failed. Valid until its next call. */
UNCLIP_API const char* unclip_error_message(void);

/* The library's version, such as "1.2.3". */
UNCLIP_API const char* unclip_version(void);

/* ---- Devices ---- */

typedef struct unclip_device unclip_device;

typedef struct unclip_device_info {
  size_t size;
  char name[32];         /* "cpu", "opencl:N", or "opencl" in a host's queue */
  char description[256]; /* for people: the model, or the threads and the instruction set */
  int32_t is_gpu;
  int32_t has_double;
  uint64_t memory_bytes; /* 0 for the CPU */
} unclip_device_info;

typedef struct unclip_device_options {
  size_t size;
  /* "auto" or NULL: a GPU, else the CPU. "cpu". "opencl": a GPU, else any OpenCL device. "opencl:N". */
  const char* name;
  int32_t threads;     /* for work on the host; 0 is one for each core */
  int32_t hide_double; /* behave as a device without double precision */
  /* A budget for the device's buffers; 0 is all that it has. A tight one costs time, and the report names the route. */
  uint64_t memory_bytes;
  /* The host's own cl_command_queue, which must be in order, in place of `name`. It and its context are retained. */
  void* cl_queue;
} unclip_device_options;

/* Describes this machine's devices, the CPU first. Gives UNCLIP_NO_DEVICE when `index` is past the last. */
UNCLIP_API unclip_status unclip_device_list(int32_t index, unclip_device_info* info);

/* `options` may be NULL. Keep a device for a whole batch: it holds the compiled kernels and spare buffers. */
UNCLIP_API unclip_status unclip_device_open(const unclip_device_options* options, unclip_device** device);
UNCLIP_API unclip_status unclip_device_describe(const unclip_device* device, unclip_device_info* info);

/* Accepts NULL. The device's analyses stay usable. */
UNCLIP_API void unclip_device_close(unclip_device* device);

/* ---- Frames ---- */

/* A rectangle of a frame, as linear floats with black at 0. */
typedef struct unclip_view {
  size_t size;
  void* data;   /* in host memory; NULL with `cl_memory` */
  int32_t x, y; /* where its first photosite lies on the sensor */
  int32_t width, height;
  size_t row_bytes; /* 0 when each row ends with the view */
  /* 0 or 1 for a mosaic; 3 for red, green and blue at each pixel; 4 with alpha after them, which passes through. */
  int32_t channels;
  /* A cl_mem in the context of the device's `cl_queue`: a buffer, or a 2D image of CL_FLOAT with CL_R or CL_RGBA. A
   * call sees what was enqueued there before it, and has finished when it returns. */
  void* cl_memory;
  int32_t column, row; /* where its first photosite lies in `data` or `cl_memory` */
} unclip_view;

typedef struct unclip_sensor {
  size_t size;
  /* The photosite at (x, y) on the sensor has colour filter[y % period][x % period]: 0 red, 1 green, 2 blue. */
  int32_t period; /* 2 for Bayer, 6 for X-Trans; not read for a frame in full colour */
  uint8_t filter[6][6];
  float clip[3];    /* a photosite of that colour is clipped from this value up */
  float neutral[3]; /* the proportions in which grey reads; leave at 0 when the mosaic is already white-balanced */
} unclip_sensor;

/* Sets the period and the filter from dcraw's and LibRaw's `filters`. When that is 9, `xtrans` points to 6 rows of 6
 * colours; otherwise it may be NULL. */
UNCLIP_API unclip_status unclip_sensor_set_filter(unclip_sensor* sensor, uint32_t filters, const uint8_t* xtrans);

/* ---- Clip levels ---- */

/* What a host knows of the counts that its sensor recorded. Arrays of three are for red, green and blue. */
typedef struct unclip_counts {
  size_t size;
  int32_t is_uint16; /* the view holds uint16_t in place of floats, and an image CL_UNSIGNED_INT16 or CL_UNORM_INT16 */
  float black[3];    /* what no light reads; the highest, where that varies within a colour */
  float white[3];    /* as the file or a table of cameras declares it, which may be wrong */
} unclip_counts;

#define UNCLIP_SHADING_SIDE 65

/* Where a sensor saturates. It holds no pointer, and so may be copied and stored. */
typedef struct unclip_levels {
  size_t size;
  /* In the counts' own units, black included: subtract that for a sensor's `clip`. For a colour that never clips, it is
   * a value that no photosite reaches. */
  float clip[3];
  int32_t is_clipped[3];
  uint64_t filled_holes;
  /* Some cameras correct their lens's shading, which raises the levels towards the corners. Then give `shading` to the
   * analysis as its `gain_map`, with three channels. */
  int32_t has_shading;
  float shading[UNCLIP_SHADING_SIDE][UNCLIP_SHADING_SIDE][3];
} unclip_levels;

/* Finds the clip levels of a whole frame, before any white balance. `sensor` gives the filter array and `neutral`; its
 * `clip` is not read. The search runs on the host's threads, so counts in a `cl_memory` are downloaded for it.
 *
 * This call writes to a mosaic: it raises the holes to their clip level. Those are photosites that are saturated though
 * they read less, such as dead ones, focus pixels and black suns. Each would otherwise leave a dark speck. */
UNCLIP_API unclip_status unclip_find_levels(unclip_device* device, const unclip_sensor* sensor,
                                            const unclip_counts* counts, const unclip_view* frame,
                                            unclip_levels* levels);

/* ---- Analysis ---- */

typedef struct unclip_analysis unclip_analysis;

typedef enum unclip_solver {
  UNCLIP_SOLVER_AUTO = 0, /* Cholesky; QR where floats are too coarse for it; short of memory, stages and then PCG */
  UNCLIP_SOLVER_CHOLESKY = 1,
  UNCLIP_SOLVER_QR = 2,
  UNCLIP_SOLVER_PCG = 3
} unclip_solver;

/* Hears the share that is done, which rises from 0 to 1, and returns 0 to go on or anything else to cancel. It is
 * called often, on the caller's thread, and must not use the same device. */
typedef int32_t (*unclip_progress)(void* user, double done);

typedef struct unclip_analysis_options {
  size_t size;
  float clip_threshold; /* scales the sensor's clip levels; from 0.1 to 1, and 0 means 1 */
  int32_t keep_rolloff; /* leave a response that bends near saturation as it is */
  int32_t solver;       /* an unclip_solver */
  int32_t time_stages;  /* waits for the device after each stage, so that the report can time it */
  /* A budget for what the analysis holds in the host's memory, which on the CPU includes its buffers; 0 for none. */
  uint64_t host_memory_bytes;
  int32_t algorithm; /* the version that an edit was made with, or 0; any earlier one gets today's result */
  /* The gains by which the readings have been multiplied, as against lens shading; NULL for none. The clip levels are
   * those before it. It has any size, is stretched bilinearly from the frame's first photosite to its last, and has one
   * channel or one for each colour. Its `x` and `y` are not read. */
  const unclip_view* gain_map;
  unclip_progress progress; /* may be NULL */
  void* progress_user;
} unclip_analysis_options;

typedef struct unclip_estimate {
  size_t size;
  uint64_t host_bytes;   /* for `host_memory_bytes` */
  uint64_t device_bytes; /* for the device's `memory_bytes` */
} unclip_estimate;

/* Budgets within which any frame of this size is analysed, and rendered whole. It reads no pixels, so the views need no
 * memory. Photographs take far less. `options` may be NULL. */
UNCLIP_API unclip_status unclip_estimate_memory(const unclip_device* device, const unclip_view* frame,
                                                const unclip_analysis_options* options, unclip_estimate* estimate);

typedef struct unclip_stage {
  const char* name;
  double seconds;
} unclip_stage;

/* Its pointers live as long as the analysis. */
typedef struct unclip_report {
  size_t size;
  double clipped[3]; /* the share of each colour's photosites */
  /* 1, unless a roll-off was found and is undone. Then readings above 0.8 of the clip level rise, and that level by
   * this factor. */
  double rolloff_gain;
  /* "cholesky", "qr" or "pcg", with " in stages" when blocks waited on the host; two of these when the colour and the
   * dome took different routes; "none" when nothing is clipped. */
  const char* solver;
  uint64_t chroma_unknowns, dome_unknowns;
  uint64_t launches, uploaded_bytes, downloaded_bytes, peak_device_bytes;
  /* Empty without `time_stages`. Those of the analysis, from "upload" on, and then those of the latest render, which
   * the next one overwrites: "upload again", "render" and "download". */
  const unclip_stage* stages;
  size_t stage_count;
  /* The highest value to which the latest render raised a clipped photosite, or 0; and the same without its ceiling. */
  float highest_rebuilt, highest_uncompressed;
  uint64_t render_downloaded_bytes; /* by the latest render; the traffic above is the analysis's */
  int32_t algorithm;                /* UNCLIP_ALGORITHM, as the library has it */
} unclip_report;

/* Solves for the colour and brightness of every clipped region. `frame` is only read, and only during the call. NaN
 * in it is refused. `options` may be NULL. */
UNCLIP_API unclip_status unclip_analyse(unclip_device* device, const unclip_sensor* sensor, const unclip_view* frame,
                                        const unclip_analysis_options* options, unclip_analysis** analysis);

/* The same from a view of uint16_t, which is half as much to move to a GPU. The frame is `counts` less `black`, a small
 * view of floats with the same channels, which repeats from the frame's first photosite on. `clip` lies above black,
 * and renders take floats as before. On the CPU it saves nothing, and takes 6 more bytes for each count. */
UNCLIP_API unclip_status unclip_analyse_counts(unclip_device* device, const unclip_sensor* sensor,
                                               const unclip_view* counts, const unclip_view* black,
                                               const unclip_analysis_options* options, unclip_analysis** analysis);

UNCLIP_API unclip_status unclip_analysis_report(const unclip_analysis* analysis, unclip_report* report);

/* Follows a new white balance, at no cost. `sensor` is what you would now give to unclip_analyse: `clip` has been
 * multiplied as the readings have, and `neutral` says what grey now reads. Later renders take such readings, and give
 * the same light as before under the new balance. Only flat colour moves, towards the new neutral. */
UNCLIP_API unclip_status unclip_analysis_set_balance(unclip_analysis* analysis, const unclip_sensor* sensor);

/* Writes the analysis into `bytes`, which has room for `*size`, and sets `*size` to what that takes. With NULL for
 * `bytes` it only does the latter. `key` is your own hash of the frame and of all else that you gave to the analysis.
 */
UNCLIP_API unclip_status unclip_analysis_save(const unclip_analysis* analysis, uint64_t key, void* bytes, size_t* size);

/* Gives a saved analysis back, on any device, with the white balance that it was made with. It is a cache: bytes that
 * are damaged, or were saved with another key or by another version of the library, give UNCLIP_STALE. */
UNCLIP_API unclip_status unclip_analysis_load(unclip_device* device, uint64_t key, const void* bytes, size_t size,
                                              unclip_analysis** analysis);

/* Accepts NULL. */
UNCLIP_API void unclip_analysis_free(unclip_analysis* analysis);

/* ---- Rendering ---- */

typedef struct unclip_render_options {
  size_t size;
  /* In the mosaic's units before any gain map; 0 for none. Rebuilt values that come near it are compressed smoothly so
   * as to stay below it, all channels by one factor. No photosite falls below its reading. */
  float ceiling;
  float extra_strength; /* of the dome: -1 leaves it flat, 0 as it was solved, 1 twice as high; at most 3 */
  float flat_colour;    /* from 0, the rebuilt colour, to 1, neutral */
  float grain;          /* where no channel survived: 1 matches the sensor's noise; at most 4 */
} unclip_render_options;

/* Fills `output`, a rectangle of the analysed frame, from `input`, which covers it and is only read. Both have the
 * channels of that frame. Unclipped photosites are copied bit for bit unless the report shows a roll-off, and any
 * rectangle equals that part of the whole frame. The two views may be the same, and must not overlap otherwise.
 * `options` may be NULL. */
UNCLIP_API unclip_status unclip_render(const unclip_analysis* analysis, const unclip_render_options* options,
                                       const unclip_view* input, const unclip_view* output);

/* The same from and into the whole frame, which must hold the very readings that were analysed. After
 * unclip_analyse_counts a GPU has kept those around the clipped photosites, so that none has to go there again. */
UNCLIP_API unclip_status unclip_render_in_place(const unclip_analysis* analysis, const unclip_render_options* options,
                                                const unclip_view* frame);

/* Renders a rectangle of the frame as if it were downscaled afterwards, at a cost in proportion to that rectangle.
 * Pixel (x, y) covers the photosites from (x, y) times `scale` to (x + 1, y + 1) times it, counted from the frame's
 * first, and the views' `x` and `y` count such pixels. `input` holds the mean readings there: all three colours, or
 * with one channel the colour that the frame's photosite (x, y) has. `scale` is at least 2, and for X-Trans should be
 * at least 3. Grain averages out, and the report's peaks stay as they are. */
UNCLIP_API unclip_status unclip_render_preview(const unclip_analysis* analysis, const unclip_render_options* options,
                                               float scale, const unclip_view* input, const unclip_view* output);

/* Fills `output`, a rectangle of the analysed frame with one channel, with how many colours are clipped around each
 * photosite: 0 to 3. */
UNCLIP_API unclip_status unclip_render_mask(const unclip_analysis* analysis, const unclip_view* output);

/* Likewise with how sure each photosite is. It is 1 where that mask is 0, and nothing was rebuilt. Elsewhere it lies
 * between 0 and 1, and estimates the chance that the result is within a quarter of a stop of the true light. */
UNCLIP_API unclip_status unclip_render_certainty(const unclip_analysis* analysis, const unclip_view* output);

#ifdef __cplusplus
}
#endif

#endif
