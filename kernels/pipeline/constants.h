// The method's tuned constants. A brightness is a natural logarithm of light, and so is measured in e-folds, and a
// weight is relative to a link between two nodes. docs/method.md explains the terms. Read by both C++ and OpenCL C.
#pragma once

// Survey
CONSTANT float least_change = 0.008F;  // between two patches, as a share of their reading: any less is noise,
CONSTANT float most_change = 0.03F;    // and any more would not fit in the top band

// Gather
CONSTANT float darkest = 0.002F;     // of the clip level; below it, readings are noise
CONSTANT float dead_share = 0.5F;    // of the dimmest of its four like neighbours, under which a reading is a fault
CONSTANT float trust = 60.0F;        // the weight of a node whose photosites are all nearly full
CONSTANT float trust_power = 10.0F;  // of their fullness
CONSTANT float tint_trust = 12.0F;   // over that of warmth: light varies far less along green-magenta

// Colour
CONSTANT float surround_trust = 0.1F;   // share of the weight left to a node with nothing clipped
CONSTANT float unmixing = 0.8F;         // share of the way beyond the rim's colour
CONSTANT float least_contrast = 0.3F;   // of the clip level; a rim fuller than that is hardly mixed
CONSTANT float hard_edge = 1.2F;        // e-folds across three nodes
CONSTANT float doubtful_tint = 0.2F;    // mixed into a rim, it quarters the weight
CONSTANT float tint_stiffness = 30.0F;  // over that of warmth
CONSTANT float colour_bending = 20.0F;  // nodes squared
CONSTANT float link_step = 0.1F;        // e-folds between two nodes at which their link halves
CONSTANT float weakest_link = 0.02F;    // a weight
CONSTANT float neutral_pull = 1e-5F;    // a weight

// Dome. Depths are in nodes.
CONSTANT float depth_decay = 0.6F;     // depth lost with each node from the deepest place
CONSTANT float dome_tension = 1.5F;    // a weight, times the depth squared
CONSTANT float rim_hold = 12.0F;       // a weight
CONSTANT float occluder_rise = 0.24F;  // e-folds a node, times the root of the depth, from which a rim is an occluder
CONSTANT float darkness_share = 0.4F;  // of a node's distance below saturation that counts as steepness
CONSTANT float occluder_hold = 15.0F;  // a weight, times the depth cubed
CONSTANT float occluder_lift = 0.7F;   // e-folds over saturation for each unit of size
CONSTANT float interior_hold = 10.0F;  // a weight, times the depth to the fourth
CONSTANT float interior_lift = 0.42F;  // e-folds over saturation for each unit of size
CONSTANT float size_depth = 1.5F;      // size = log(1 + depth / this)
CONSTANT float gentle_step = 0.07F;    // e-folds a node: steeper stretches of a rim say little about its rise
CONSTANT float flat_rise = 0.125F;     // e-folds over the depth at which a rim halves the size

// Layers. A region of more nodes than this is solved on a coarser grid.
enum { largest_colour_region = 32768, largest_dome_region = 16384, colour_sweeps = 4 };
CONSTANT float fading_share = 0.7F;     // of that size, from which a region fades into the coarser grid
CONSTANT float softest_colour = 0.03F;  // the least eigenvalue that the sweeps aim at

// Guide
enum { guide_sweeps = 8 };
CONSTANT float edge_fade = 4.0F;       // of the dome, in e-folds for a photosite wholly among unclipped ones
CONSTANT float guide_tension = 0.2F;   // a weight
CONSTANT float softest_detail = 2.0F;  // the least eigenvalue that the sweeps aim at

// Compose
CONSTANT float highest_brightness = 6.0F;  // over the clip level
CONSTANT float ceiling_knee = 0.5F;        // of the ceiling
CONSTANT float neutral_ramp = 0.1F;        // e-folds of dome over which flat colour rises to white
