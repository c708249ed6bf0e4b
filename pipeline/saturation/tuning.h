// The tuned numbers of the search for saturation. A share is of the way from black to the count in question, unless
// its remark says otherwise. saturation.h explains the terms.
#pragma once

namespace unclip::pipeline::tuning {

// Histograms
inline constexpr int least_heap = 8;             // photosites; fewer make no plateau, and cannot hide one
inline constexpr int least_range = 128;          // counts; anything darker is the noise of a dark frame
inline constexpr int least_company = 3;          // photosites of one colour; a hot column of a Bayer sensor has two
inline constexpr float company_share = 0.96F;    // of a photosite's reading, which its company must reach
inline constexpr float histogram_depth = 0.22F;  // share under the top that a histogram covers
inline constexpr float bin_width = 0.0025F;      // share
inline constexpr float coarsest_step = 0.005F;   // share between the counts that a lossy curve leaves

// Spikes and heaps
inline constexpr int spike_contrast = 4;                      // a spike over each of the occupied counts below it,
inline constexpr int spike_neighbours = 4;                    // of which this many are looked at
inline constexpr int spike_over_strays = 20;                  // a spike over all the photosites above it
inline constexpr float highest_overshoot = 0.08F;             // share by which ringing may rise over a plateau
inline constexpr float widest_tail = 0.07F;                   // share under a heap's peak
inline constexpr float scene_from = 0.04F, scene_to = 0.13F;  // shares under the peak that show the scene's density
inline constexpr float peak_contrast = 6;                     // a heap's fullest bin over the scene's density
inline constexpr float level_contrast = 5;                    // the same at the clip level,
inline constexpr float foot_contrast = 1.7F;                  // and at the foot
inline constexpr float level_by_overshoot = 0.35F;  // of a plateau's overshoot, by which its clip level lies under it,
inline constexpr float foot_by_overshoot = 1.3F;    // and its foot

// Noise
inline constexpr int most_probes = 6000;           // over the whole frame
inline constexpr float linear_share = 0.4F;        // of the top; no sensor saturates lower, even in part of the frame
inline constexpr float usual_noise = 0.006F;       // share at saturation: 28,000 electrons. No more is ever expected,
inline constexpr float least_noise = 0.0022F;      // and this much where the frame shows none: 200,000 electrons.
inline constexpr float quiet_variance = 0.4F;      // of what is expected, under which noise counts as lost
inline constexpr float squeezed_variance = 0.16F;  // the same where a response has bent too far to be undone
inline constexpr float kept_variance = 3;          // a channel that responds, over one that is saturated beside it

// Witnesses
inline constexpr float sibling_share = 0.7F;     // of one colour's plateau, under which no other's lies
inline constexpr float likely_share = 0.6F;      // of the declared white, under which only lost noise proves a plateau
inline constexpr float least_rise = 0.12F;       // share by which another colour must rise over a plateau,
inline constexpr float rise_over_drift = 6;      // and the same over the plateau's own drift
inline constexpr float same_count = 0.03F;       // share within which the three colours saturate together
inline constexpr float near_count = 0.08F;       // share within which one colour's plateau vouches for another's heap
inline constexpr float least_imbalance = 1.25F;  // between what two colours read of grey, for raw to differ from white
inline constexpr float near_white = 0.995F;      // of the declared white

// Shading
inline constexpr float least_bend = 0.025F;         // share; a plateau that bends less is taken for a smeared one
inline constexpr float surface_tolerance = 0.012F;  // share between a plateau's probes and its surface

// Holes
inline constexpr float company_at_level = 0.25F;  // of the photosites of its colour around a shallow hole, saturated:
inline constexpr float company_at_foot = 0.6F;    // just under the clip level, and at the foot
inline constexpr float deepest_pinhole = 0.08F;   // share under the clip level, on a sensor that fills up unevenly
inline constexpr float noise_depth = 0.02F;       // share; photon noise makes shallower dips on any rim
inline constexpr float least_pinholes = 0.03F;    // of the clipped photosites of the colour that has fewest
inline constexpr float deep_hole = 0.1F;          // share under a hard clip; a shallower dip may be fine texture
inline constexpr float sure_hole = 0.55F;         // share under a hard clip; a shallower one may be a speck,
inline constexpr int least_dim_holes = 24;        // unless the frame has this many
inline constexpr float dead_share = 0.2F;         // of the dimmest photosite of its colour around a dead one
inline constexpr float shadow_share = 0.6F;       // of the median photosite of its colour around one in a shadow
inline constexpr int widest_black_sun = 240;      // photosites
inline constexpr float roundness = 0.7F;          // a black sun's area over that of the circle around it

}  // namespace unclip::pipeline::tuning
