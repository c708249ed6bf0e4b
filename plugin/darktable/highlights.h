/* A highlights module for a pixel pipe in the manner of darktable's. Load it at run time through
 * highlights_module.h, or compile highlights.c into your host.
 *
 * It comes after the levels and the white balance, and before the demosaic. Each pipe has a piece of its own, so that a
 * preview and an export run at once. For each run, call commit_params, then modify_roi_in, then process or process_cl.
 */
#ifndef UNCLIP_HIGHLIGHTS_H
#define UNCLIP_HIGHLIGHTS_H

#include <unclip.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What an edit stores. */
typedef struct highlights_params {
  int32_t algorithm;
  float clip_threshold;
  float strength, flat_colour, grain; /* these need no new analysis */
} highlights_params;

/* What the pipe knows of the module's input. */
typedef struct highlights_input {
  uint64_t hash; /* of the image and of the stages before this one; leave the white balance out */
  int32_t width, height;
  uint32_t filters; /* as in dcraw; 0 for four channels in full colour */
  uint8_t xtrans[6][6];
  float saturation[3]; /* of each colour, before the white balance */
  float balance[3];    /* the gains that have been applied since */
  /* The gains that the camera chose, by which the analysis knows grey. With them, the result does not depend on which
   * white balance was in force when the frame was analysed. Zeros stand for `balance`. */
  float camera_balance[3];
  const unclip_levels* levels; /* for their shading, if unclip_find_levels gave `saturation`; else NULL */
} highlights_input;

/* A region of interest, in the frame's photosites. A buffer holds just its region, in packed rows. */
typedef struct highlights_roi {
  int32_t x, y, width, height;
} highlights_roi;

/* A run takes up to `factor` times its input buffer, which counts that buffer and the output, and `overhead` bytes. */
typedef struct highlights_tiling {
  float factor;
  uint64_t overhead;
  int32_t overlap, align; /* of tiles, in photosites */
  int32_t may_split;      /* not before the frame is analysed */
} highlights_tiling;

/* What the pipe allows the module. Zero is no limit, and no callback. */
typedef struct highlights_resources {
  int32_t threads;
  uint64_t host_bytes, device_bytes;
  unclip_progress progress;
  void* progress_user;
} highlights_resources;

typedef struct highlights_piece highlights_piece;

highlights_params highlights_default_params(void);

/* NULL when memory is short. */
highlights_piece* highlights_init_pipe(const highlights_resources* resources);
void highlights_cleanup_pipe(highlights_piece* piece);

/* Keeps the analysis through a new look or a new white balance. `input->levels` must live until the next call. */
void highlights_commit_params(highlights_piece* piece, const highlights_params* params, const highlights_input* input);

/* In what follows, `queue` is the cl_command_queue of the run, or NULL for one on the CPU. */

/* The input that `roi_out` needs: the whole frame until that is analysed there, and afterwards no more than itself. */
highlights_roi highlights_modify_roi_in(const highlights_piece* piece, void* queue, highlights_roi roi_out);

unclip_status highlights_tiling_callback(highlights_piece* piece, void* queue, highlights_tiling* tiling);

/* After a failure on OpenCL, run the pipe again on the CPU, from modify_roi_in on. unclip_error_message has the cause.
 */
unclip_status highlights_process(highlights_piece* piece, const float* in, float* out, highlights_roi roi_in,
                                 highlights_roi roi_out);
unclip_status highlights_process_cl(highlights_piece* piece, void* queue, void* in, void* out, highlights_roi roi_in,
                                    highlights_roi roi_out);

/* The calls below take views, so that the pixels may lie in the host's memory or in `queue`'s context. */

/* As unclip_find_levels, on the counts before any stage. Of `input` it reads the filter array and `camera_balance`. */
unclip_status highlights_find_levels(highlights_piece* piece, void* queue, const highlights_input* input,
                                     const unclip_counts* counts, const unclip_view* frame, unclip_levels* levels);

/* Analyses the whole frame, unless that is done. A preview needs this first, or highlights_load. */
unclip_status highlights_analyse(highlights_piece* piece, void* queue, const unclip_view* frame);

/* As unclip_render_preview, with the piece's look. */
unclip_status highlights_preview(highlights_piece* piece, float scale, const unclip_view* in, const unclip_view* out);

/* As unclip_analysis_save and unclip_analysis_load, with a key of the committed input and parameters. After
 * UNCLIP_STALE, go on as if nothing had been saved. */
unclip_status highlights_save(const highlights_piece* piece, void* bytes, size_t* size);
unclip_status highlights_load(highlights_piece* piece, void* queue, const void* bytes, size_t size);

/* The latest analysis, for unclip_analysis_report or unclip_render_mask; NULL when there is none. */
const unclip_analysis* highlights_analysis(const highlights_piece* piece);

#ifdef __cplusplus
}
#endif

#endif
