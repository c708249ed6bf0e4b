#include "highlights_module.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static const highlights_slider sliders[] = {
    {"strength", "strength", "How far a light rises where every colour is clipped. At 0 it stays flat.",
     offsetof(highlights_params, strength), 0, 4, 1, 0},
    {"flat_colour", "flat colour", "Pales the rebuilt colour towards neutral.",
     offsetof(highlights_params, flat_colour), 0, 1, 0, 0},
    {"grain", "grain", "Adds noise where every colour is clipped. At 1 it matches the sensor's.",
     offsetof(highlights_params, grain), 0, 4, 0, 0},
    {"clip_threshold", "clipping threshold", "The share of the clip level from which a photosite counts as clipped.",
     offsetof(highlights_params, clip_threshold), 0.1F, 1, 1, 1},
};

static const highlights_module module = {
    .label = "highlight reconstruction",
    .sliders = sliders,
    .slider_count = sizeof sliders / sizeof *sliders,
    .default_params = highlights_default_params,
    .init_pipe = highlights_init_pipe,
    .cleanup_pipe = highlights_cleanup_pipe,
    .commit_params = highlights_commit_params,
    .modify_roi_in = highlights_modify_roi_in,
    .tiling_callback = highlights_tiling_callback,
    .process = highlights_process,
    .process_cl = highlights_process_cl,
    .find_levels = highlights_find_levels,
    .analyse = highlights_analyse,
    .preview = highlights_preview,
    .save = highlights_save,
    .load = highlights_load,
    .analysis = highlights_analysis,
    .error_message = unclip_error_message,
    .analysis_report = unclip_analysis_report,
    .render_certainty = unclip_render_certainty,
};

EXPORTED const highlights_module* highlights_module_1(void) { return &module; }
