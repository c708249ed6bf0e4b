// The method's tuned constants. A brightness is a natural logarithm of light, and so is measured in e-folds, and a
// weight is relative to a link between two nodes. docs/method.md explains the terms. Read by both C++ and OpenCL C.
#pragma once

// Survey
CONSTANT float least_change = 0.008F;  // between two patches, as a share of their reading: any less is noise,
CONSTANT float most_change = 0.03F;    // and any more would not fit in the top band

// Outlook
CONSTANT float rough_patch = 0.1F;     // the deviation within a patch, over its mean, that quarters its weight
CONSTANT float light_tint = 0.095F;    // the deviation of the tint of light
CONSTANT float like_warmth = 0.08F;    // the distance in warmth that quarters a patch's say in the palette
CONSTANT float neutral_share = 0.12F;  // of the bright patches; when as few may be light, the palette counts by half
CONSTANT float relief_from = 0.7F;     // of the clip level of the last colour to clip
CONSTANT float flat_relief = 0.02F;    // the median change over 24 photosites at which domes are half as high
CONSTANT float shallow_band = 3.0F;    // nearly saturated area over that of the cores, at which domes are half as high
CONSTANT float blown_from = 0.4F;      // the share of cores from which a frame begins to count as blown,
CONSTANT float blown_to = 0.55F;       // and from which it does wholly

// Gather
CONSTANT float darkest = 0.002F;     // of the clip level; below it, readings are noise
CONSTANT float dead_share = 0.5F;    // of the dimmest of its four like neighbours, under which a reading is a fault
CONSTANT float trust = 20.0F;        // the weight of a node whose photosites are all nearly full
CONSTANT float trust_power = 10.0F;  // of their fullness
CONSTANT float tint_trust = 25.0F;   // over that of warmth: light varies far less along green-magenta

// Colour
CONSTANT float surround_trust = 0.1F;      // share of the weight left to a node with nothing clipped
CONSTANT float unmixing = 0.3F;            // share of the way beyond the rim's colour
CONSTANT float least_contrast = 0.3F;      // of the clip level; a rim fuller than that is hardly mixed
CONSTANT float doubtful_tint = 0.15F;      // mixed into a rim, it quarters the weight
CONSTANT float noise_bias = 1.1F;          // deviations of the noise by which a channel reads low at its clip level
CONSTANT float bias_decay = 1.65F;         // e-folds of that bias for each deviation under the level
CONSTANT float hard_edge = 1.0F;           // e-folds across three nodes, from which a rim is fully doubted
CONSTANT float edge_doubt = 4.3F;          // e-folds of weight that it then loses
CONSTANT float fringe_share = 0.4F;        // of the way to the expected tint, by which it is then moved
CONSTANT float fringe_tint = 0.15F;        // beyond the expected one, up to which a tint is slight
CONSTANT float foreign_tint = 0.15F;       // beyond the expected one, from which a neighbour's tint is kept out
CONSTANT float barrier_weight = 25.0F;     // a weight, by which it is kept out
CONSTANT float vivid_from = 0.38F;         // in tint beyond the expected one, from which a colour may be a lamp's own,
CONSTANT float vivid_to = 0.58F;           // and from which it is
CONSTANT float vivid_warmth = 2.5F;        // the warmth that is as vivid as a tint of 1
CONSTANT float colour_step_weight = 1.5F;  // of a squared step in colour, over that of one in brightness
CONSTANT float warmth_tension = 0.5F;      // a weight
CONSTANT float tint_stiffness = 100.0F;    // a weight
CONSTANT float colour_bending = 35.0F;     // nodes squared
CONSTANT float link_step = 0.04F;          // e-folds between two nodes at which their link halves
CONSTANT float weakest_link = 0.03F;       // a weight
CONSTANT float core_room = 0.001F;         // e-folds under the clip level, over which a node ceases to count as a core
CONSTANT float core_link = 2.0F;           // by which a link within a core is stronger
CONSTANT float core_pull = 0.003F;         // a weight, towards the expected tint
CONSTANT float blown_link = 60.0F;         // added to core_link in a blown frame
CONSTANT float blown_pull = 0.4F;          // added to core_pull in a blown frame
CONSTANT float neutral_pull = 1e-5F;       // a weight

// Dome. Depths are in nodes.
CONSTANT float depth_decay = 0.6F;       // depth lost with each node from the deepest place
CONSTANT float dome_tension = 1.5F;      // a weight, times the depth squared
CONSTANT float rim_hold = 12.0F;         // a weight
CONSTANT float occluder_rise = 0.24F;    // e-folds a node, times the root of the depth, from which a rim is an occluder
CONSTANT float darkness_share = 0.4F;    // of a node's distance below saturation that counts as steepness
CONSTANT float far_slope_share = 0.45F;  // of the slope to a node up to three away that counts as steepness
CONSTANT float like_brightness = 0.08F;  // e-folds between two nodes that quarter their likeness
CONSTANT float least_company = 5.0F;     // like nodes nearby, with which a node is part of a rim and no speck
CONSTANT float speck_steepness = 0.2F;   // e-folds a node, that a speck counts as
CONSTANT float speck_depth = 30.0F;      // of the hole, from which it does so in full
CONSTANT float occluder_hold = 15.0F;    // a weight, times the depth cubed
CONSTANT float occluder_lift = 0.76F;    // e-folds over saturation for each unit of size
CONSTANT float interior_hold = 15.0F;    // a weight, times the depth to the fourth
CONSTANT float interior_lift = 0.47F;    // e-folds over saturation for each unit of size
CONSTANT float size_depth = 2.0F;        // size = log(1 + depth / this)
CONSTANT float largest_size = 4.0F;      // that the size tends to

// Layers. A region of more nodes than this is solved on a coarser grid.
enum { largest_colour_region = 32768, largest_dome_region = 16384, colour_sweeps = 4 };
CONSTANT float fading_share = 0.7F;     // of that size, from which a region fades into the coarser grid
CONSTANT float softest_colour = 0.03F;  // the least eigenvalue that the sweeps aim at

// Guide
enum { guide_sweeps = 8 };
CONSTANT float edge_fade = 4.0F;       // of the dome, in e-folds for a photosite wholly among unclipped ones
CONSTANT float guide_tension = 1.0F;   // a weight
CONSTANT float softest_detail = 2.0F;  // the least eigenvalue that the sweeps aim at

// Compose
CONSTANT float highest_brightness = 6.0F;  // over the clip level
CONSTANT float clipped_lift = 0.8F;        // deviations of the noise by which a photosite that just clips lies higher
CONSTANT float ceiling_knee = 0.5F;        // of the ceiling
CONSTANT float neutral_ramp = 0.1F;        // e-folds of dome over which flat colour rises to white

// Certainty: a logistic regression on the benchmark's cameras and its ideal sensor, which count alike.
CONSTANT float odds_against[4] = {0, 0.0025F, 0.034F,
                                  0.14F};  // at the first clip level, by the number of clipped colours
CONSTANT float odds_power = 1.94F;         // of the light over that level
