#include "highlights.h"

#include <stdlib.h>

struct highlights_piece {
  highlights_resources resources;
  highlights_params params;
  highlights_input input;
  void* queue; /* that `device` was opened for */
  unclip_device* device;
  unclip_analysis* analysis;
};

static void forget_analysis(highlights_piece* piece) {
  unclip_analysis_free(piece->analysis);
  piece->analysis = NULL;
}

static int is_analysed(const highlights_piece* piece, const void* queue) {
  return piece->analysis && piece->queue == queue;
}

static highlights_roi whole_frame(const highlights_piece* piece) {
  return (highlights_roi){0, 0, piece->input.width, piece->input.height};
}

static unclip_view view_of(const highlights_piece* piece, highlights_roi roi, const float* data, void* cl_memory) {
  return (unclip_view){.size = sizeof(unclip_view),
                       .data = (float*)data,
                       .cl_memory = cl_memory,
                       .x = roi.x,
                       .y = roi.y,
                       .width = roi.width,
                       .height = roi.height,
                       .channels = piece->input.filters ? 1 : 4};
}

static unclip_status use_device(highlights_piece* piece, void* queue) {
  if (piece->device && piece->queue == queue) return UNCLIP_OK;
  forget_analysis(piece);
  unclip_device_close(piece->device);
  piece->queue = queue;
  const unclip_device_options options = {.size = sizeof options,
                                         .name = "cpu",
                                         .cl_queue = queue,
                                         .threads = piece->resources.threads,
                                         .memory_bytes = queue ? piece->resources.device_bytes : 0};
  return unclip_device_open(&options, &piece->device);
}

/* FNV-1a. */
static uint64_t hashed(uint64_t hash, const void* bytes, size_t size) {
  for (size_t i = 0; i < size; ++i) hash = (hash ^ ((const unsigned char*)bytes)[i]) * 0x100000001b3;
  return hash;
}

/* Of all that an analysis depends on. */
static uint64_t key_of(const highlights_params* params, const highlights_input* input) {
  const int32_t numbers[] = {params->algorithm, input->width, input->height, input->levels != NULL};
  uint64_t key = hashed(0xcbf29ce484222325, &input->hash, sizeof input->hash);
  key = hashed(key, numbers, sizeof numbers);
  key = hashed(key, &params->clip_threshold, sizeof params->clip_threshold);
  key = hashed(key, &input->filters, sizeof input->filters);
  key = hashed(key, input->saturation, sizeof input->saturation);
  return hashed(key, input->camera_balance, sizeof input->camera_balance);
}

static unclip_status describe_sensor(const highlights_input* input, unclip_sensor* sensor) {
  *sensor = (unclip_sensor){.size = sizeof *sensor};
  for (int colour = 0; colour < 3; ++colour) sensor->clip[colour] = input->saturation[colour] * input->balance[colour];
  return input->filters ? unclip_sensor_set_filter(sensor, input->filters, (const uint8_t*)input->xtrans) : UNCLIP_OK;
}

static unclip_status analyse(highlights_piece* piece, const unclip_view* frame) {
  const highlights_input* input = &piece->input;
  const int has_shading = input->levels && input->levels->has_shading;
  const unclip_view shading = {.size = sizeof shading,
                               .data = has_shading ? (void*)input->levels->shading : NULL,
                               .width = UNCLIP_SHADING_SIDE,
                               .height = UNCLIP_SHADING_SIDE,
                               .channels = 3};
  const unclip_analysis_options options = {.size = sizeof options,
                                           .algorithm = piece->params.algorithm,
                                           .clip_threshold = piece->params.clip_threshold,
                                           .host_memory_bytes = piece->resources.host_bytes,
                                           .gain_map = has_shading ? &shading : NULL,
                                           .progress = piece->resources.progress,
                                           .progress_user = piece->resources.progress_user};
  unclip_sensor sensor;
  const unclip_status status = describe_sensor(input, &sensor);
  for (int colour = 0; colour < 3 && input->camera_balance[colour] > 0; ++colour)
    sensor.neutral[colour] = input->balance[colour] / input->camera_balance[colour];
  return status ? status : unclip_analyse(piece->device, &sensor, frame, &options, &piece->analysis);
}

static unclip_status follow_balance(highlights_piece* piece) {
  unclip_sensor sensor;
  const unclip_status status = describe_sensor(&piece->input, &sensor);
  return status ? status : unclip_analysis_set_balance(piece->analysis, &sensor);
}

static unclip_render_options look_of(const highlights_params* params) {
  return (unclip_render_options){.size = sizeof(unclip_render_options),
                                 .extra_strength = params->strength - 1,
                                 .flat_colour = params->flat_colour,
                                 .grain = params->grain};
}

static unclip_status run(highlights_piece* piece, void* queue, unclip_view in, unclip_view out) {
  const unclip_render_options look = look_of(&piece->params);
  const int is_fresh = !is_analysed(piece, queue);
  const int is_whole = in.width == piece->input.width && in.height == piece->input.height;
  unclip_status status = highlights_analyse(piece, queue, &in);
  if (!status) status = follow_balance(piece);
  if (!status) status = unclip_render(piece->analysis, &look, &in, &out);
  /* The analysis of a mere tile serves no other. */
  if (status || (is_fresh && !is_whole)) forget_analysis(piece);
  return status;
}

highlights_params highlights_default_params(void) {
  return (highlights_params){.algorithm = UNCLIP_ALGORITHM, .clip_threshold = 1, .strength = 1};
}

highlights_piece* highlights_init_pipe(const highlights_resources* resources) {
  highlights_piece* piece = calloc(1, sizeof *piece);
  if (piece) piece->resources = *resources;
  return piece;
}

void highlights_cleanup_pipe(highlights_piece* piece) {
  if (!piece) return;
  forget_analysis(piece);
  unclip_device_close(piece->device);
  free(piece);
}

void highlights_commit_params(highlights_piece* piece, const highlights_params* params, const highlights_input* input) {
  if (key_of(params, input) != key_of(&piece->params, &piece->input)) forget_analysis(piece);
  piece->params = *params;
  piece->input = *input;
}

highlights_roi highlights_modify_roi_in(const highlights_piece* piece, void* queue, highlights_roi roi_out) {
  return is_analysed(piece, queue) ? roi_out : whole_frame(piece);
}

unclip_status highlights_tiling_callback(highlights_piece* piece, void* queue, highlights_tiling* tiling) {
  const int may_split = is_analysed(piece, queue);
  /* A device works on a copy of the input, which the estimate for an analysis counts already. */
  *tiling = (highlights_tiling){.factor = queue && may_split ? 3 : 2, .align = 1, .may_split = may_split};
  if (may_split) return UNCLIP_OK;

  const unclip_view frame = view_of(piece, whole_frame(piece), NULL, NULL);
  unclip_estimate estimate = {.size = sizeof estimate};
  unclip_status status = use_device(piece, queue);
  if (!status) status = unclip_estimate_memory(piece->device, &frame, NULL, &estimate);
  const uint64_t most = queue ? estimate.device_bytes : estimate.host_bytes;
  const uint64_t budget = queue ? piece->resources.device_bytes : piece->resources.host_bytes;
  tiling->overhead = budget && budget < most ? budget : most;
  return status;
}

unclip_status highlights_process(highlights_piece* piece, const float* in, float* out, highlights_roi roi_in,
                                 highlights_roi roi_out) {
  return run(piece, NULL, view_of(piece, roi_in, in, NULL), view_of(piece, roi_out, out, NULL));
}

unclip_status highlights_process_cl(highlights_piece* piece, void* queue, void* in, void* out, highlights_roi roi_in,
                                    highlights_roi roi_out) {
  return run(piece, queue, view_of(piece, roi_in, NULL, in), view_of(piece, roi_out, NULL, out));
}

unclip_status highlights_find_levels(highlights_piece* piece, void* queue, const highlights_input* input,
                                     const unclip_counts* counts, const unclip_view* frame, unclip_levels* levels) {
  unclip_sensor sensor;
  unclip_status status = describe_sensor(input, &sensor);
  for (int colour = 0; colour < 3 && input->camera_balance[colour] > 0; ++colour)
    sensor.neutral[colour] = input->camera_balance[1] / input->camera_balance[colour];
  if (!status) status = use_device(piece, queue);
  return status ? status : unclip_find_levels(piece->device, &sensor, counts, frame, levels);
}

unclip_status highlights_analyse(highlights_piece* piece, void* queue, const unclip_view* frame) {
  const unclip_status status = use_device(piece, queue);
  return status || piece->analysis ? status : analyse(piece, frame);
}

unclip_status highlights_preview(highlights_piece* piece, float scale, const unclip_view* in, const unclip_view* out) {
  const unclip_render_options look = look_of(&piece->params);
  const unclip_status status = follow_balance(piece);
  return status ? status : unclip_render_preview(piece->analysis, &look, scale, in, out);
}

unclip_status highlights_save(const highlights_piece* piece, void* bytes, size_t* size) {
  return unclip_analysis_save(piece->analysis, key_of(&piece->params, &piece->input), bytes, size);
}

unclip_status highlights_load(highlights_piece* piece, void* queue, const void* bytes, size_t size) {
  forget_analysis(piece);
  const unclip_status status = use_device(piece, queue);
  const uint64_t key = key_of(&piece->params, &piece->input);
  return status ? status : unclip_analysis_load(piece->device, key, bytes, size, &piece->analysis);
}

const unclip_analysis* highlights_analysis(const highlights_piece* piece) { return piece->analysis; }
