/* The highlights module as a host loads it at run time: open highlights.so, look up HIGHLIGHTS_ENTRY, and call that for
 * the table below. docs/embedding.md shows how.
 */
#ifndef UNCLIP_HIGHLIGHTS_MODULE_H
#define UNCLIP_HIGHLIGHTS_MODULE_H

#include "highlights.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One of the floats in highlights_params. The texts are in English. */
typedef struct highlights_slider {
  const char* name; /* of the field, by which an edit may store it */
  const char *label, *hint;
  size_t offset; /* in bytes */
  float least, most, usual;
  int32_t needs_analysis; /* moving it analyses the frame anew, so wait until it is let go */
} highlights_slider;

typedef struct highlights_module {
  const char* label;
  const highlights_slider* sliders;
  size_t slider_count;

  /* The calls of highlights.h, without their prefix. */
  highlights_params (*default_params)(void);
  highlights_piece* (*init_pipe)(const highlights_resources* resources);
  void (*cleanup_pipe)(highlights_piece* piece);
  void (*commit_params)(highlights_piece* piece, const highlights_params* params, const highlights_input* input);
  highlights_roi (*modify_roi_in)(const highlights_piece* piece, void* queue, highlights_roi roi_out);
  unclip_status (*tiling_callback)(highlights_piece* piece, void* queue, highlights_tiling* tiling);
  unclip_status (*process)(highlights_piece* piece, const float* in, float* out, highlights_roi roi_in,
                           highlights_roi roi_out);
  unclip_status (*process_cl)(highlights_piece* piece, void* queue, void* in, void* out, highlights_roi roi_in,
                              highlights_roi roi_out);
  unclip_status (*find_levels)(highlights_piece* piece, void* queue, const highlights_input* input,
                               const unclip_counts* counts, const unclip_view* frame, unclip_levels* levels);
  unclip_status (*analyse)(highlights_piece* piece, void* queue, const unclip_view* frame);
  unclip_status (*preview)(highlights_piece* piece, float scale, const unclip_view* in, const unclip_view* out);
  unclip_status (*save)(const highlights_piece* piece, void* bytes, size_t* size);
  unclip_status (*load)(highlights_piece* piece, void* queue, const void* bytes, size_t size);
  const unclip_analysis* (*analysis)(const highlights_piece* piece);

  /* Those of unclip.h that a host needs beside them, so that it links nothing. */
  const char* (*error_message)(void);
  unclip_status (*analysis_report)(const unclip_analysis* analysis, unclip_report* report);
  unclip_status (*render_certainty)(const unclip_analysis* analysis, const unclip_view* output);
} highlights_module;

/* The number in this name rises if the table or a struct of highlights.h ever changes, so that no host gets a module
 * that it would misread. */
#define HIGHLIGHTS_ENTRY "highlights_module_1"
typedef const highlights_module* (*highlights_entry)(void);

#ifdef __cplusplus
}
#endif

#endif
