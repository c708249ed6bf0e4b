// Step 2: the terms of the region PDE, whose components are warmth and tint.

// A node and its eight neighbours.
typedef struct {
  float whole;         // the share of photosites with three valid channels
  float warmth, tint;  // of those
  float fullness;      // of those, from 0 to 1
  float hardness;      // of the edge that runs through them, from 0 to 1
  float core;          // the highest core share among them
} Neighbourhood;

FUNCTION Neighbourhood neighbourhood_of(Grid grid, GLOBAL const NodeWord* words, GLOBAL const ColourSample* samples,
                                        Node place) {
  float whole = 0, core = 0, light = 1e-9F, warmth = 0, tint = 0, brightest_seen = -99, darkest_seen = 99;
  UNROLLED for (int tap = 0; tap < 9; ++tap) {
    const int near = node_at(grid, words, place.x + tap_x(tap), place.y + tap_y(tap));
    if (near < 0) continue;
    whole += tap_weight(tap) * samples[near].whole;
    light += tap_weight(tap) * samples[near].light;
    warmth += tap_weight(tap) * samples[near].warmth;
    tint += tap_weight(tap) * samples[near].tint;
    core = max(core, samples[near].core);
    brightest_seen = max(brightest_seen, samples[near].brightness);
    darkest_seen = min(darkest_seen, samples[near].brightness);
  }
  const Neighbourhood around = {
      whole, warmth / light, tint / light, light / (whole + 0.002F), ease((brightest_seen - darkest_seen) / hard_edge),
      core};
  return around;
}

FUNCTION Evidence weighted(Evidence evidence, float weight) {
  const Evidence result = {weight * evidence.first, weight * evidence.mixed, weight * evidence.second,
                           weight * evidence.first_load, weight * evidence.second_load};
  return result;
}

// As if the observed colour had been greater by this much.
FUNCTION Evidence shifted(Evidence evidence, float warmth, float tint) {
  evidence.first_load += evidence.first * warmth + evidence.mixed * tint;
  evidence.second_load += evidence.mixed * warmth + evidence.second * tint;
  return evidence;
}

// The fullest photosites on a rim are a mixture of the highlight and of what lies around it. So the highlight's colour
// lies beyond theirs, as seen from the neighbourhood's. Where the two differ much in tint, as beside leaves, too
// little of it is left in the mixture, and other stretches of the rim should decide.
FUNCTION Evidence unmixed(ColourSample sample, Neighbourhood around) {
  const float dim = around.fullness, mixing = dim * (1 - dim) / (squared(1 - dim) + squared(least_contrast));
  Evidence evidence = sample.evidence;
  const Evidence excess = shifted(evidence, -around.warmth, -around.tint);
  evidence.first_load += unmixing * mixing * excess.first_load;
  evidence.second_load += unmixing * mixing * excess.second_load;
  const float doubt = around.hardness * excess.second_load / (doubtful_tint * evidence.second + 1e-20F);
  return weighted(evidence, blend(surround_trust, 1, min(8 * (1 - sample.whole), 1.0F)) / squared(1 + squared(doubt)));
}

// Within the noise of its clip level, a channel is valid only where its noise happens to be negative.
FUNCTION Evidence without_noise_bias(Evidence evidence, ColourSample sample, Rgb log_clip, float noise) {
  float warmth = 0, tint = 0;
  UNROLLED for (int colour = 0; colour < 3; ++colour) {
    const float bias =
        noise_bias * noise * exponential(-bias_decay * room_of(sample, log_clip, colour) / (noise + 1e-6F));
    warmth += bias * warmth_axis(colour);
    tint += bias * tint_axis(colour);
  }
  return shifted(evidence, warmth, tint);
}

// The tint that the frame's light has at this node's warmth, as far as red and blue tell that.
FUNCTION float expected_tint(ColourSample sample, GLOBAL const float* palette, float usual_tint) {
  const float position = palette_position(sample.read_warmth);
  const int entry = min((int)position, palette_size - 2);
  return blend(usual_tint, blend(palette[entry], palette[entry + 1], position - (float)entry), sample.paired);
}

// 1 for a colour that a fringe or a neighbour may have lent to a rim, and 0 for one so vivid that it is a lamp's own.
FUNCTION float may_be_stray(Neighbourhood around, float expected) {
  const float vividness = sqrt(squared(around.tint - expected) + squared(around.warmth / vivid_warmth));
  return 1 - ease((vividness - vivid_from) / (vivid_to - vivid_from));
}

// At a hard edge, a rim is fringed by the lens and mixed with what stands there. It then counts for less, and a slight
// tint gives way to the expected one. Between a core and something green, the expected tint is observed in its own
// right.
FUNCTION Evidence doubted_at_edges(Evidence evidence, Neighbourhood around, float expected) {
  evidence = weighted(evidence, exponential(-edge_doubt * around.hardness));

  // What is left of the evidence on the tint when the warmth is free.
  const float coupling = evidence.mixed / (evidence.first + 1e-20F);
  const float precision = max(evidence.second - coupling * evidence.mixed, 0.0F);
  const float excess = evidence.second_load - coupling * evidence.first_load - precision * expected;
  const float doubt = around.hardness * may_be_stray(around, expected);
  const float slightness = 1 - ease(fabs(excess) / (precision * fringe_tint + 1e-9F) - 1);
  evidence.second_load -= fringe_share * doubt * slightness * excess;

  const float barrier = barrier_weight * doubt * around.core * min(20 * around.whole, 1.0F) *
                        ease((around.tint - expected) / foreign_tint - 1);
  return observe(evidence, 0, 1, barrier, expected);
}

// A link weakens where the readings change, in brightness or in colour, as they do at a change of material.
FUNCTION float link_between(ColourSample one, ColourSample other) {
  const float colour = squared(one.read_warmth - other.read_warmth) + squared(one.read_tint - other.read_tint);
  return weakest_link +
         1 / (1 + (squared(one.brightness - other.brightness) + colour_step_weight * colour) / squared(link_step));
}

KERNEL void chroma_terms(Group group, Grid grid, GLOBAL const NodeWord* words, GLOBAL const Node* nodes, Frame frame,
                         GLOBAL const ColourSample* samples, GLOBAL const float* palette, float usual_tint, float blown,
                         GLOBAL FieldTerms* terms) {
  const Rgb log_clip = log_clip_levels(frame);
  // In a blown frame, the rims are mostly other things than the light, such as the walls under a sky.
  const float evenness = core_link + blown * blown_link, palette_pull = core_pull + blown * blown_pull;
  FOR_ITEMS (i, group, grid.count) {
    const ColourSample sample = samples[i];
    const Neighbourhood around = neighbourhood_of(grid, words, samples, nodes[i]);
    const float expected = expected_tint(sample, palette, usual_tint);
    const Evidence own = without_noise_bias(unmixed(sample, around), sample, log_clip, frame.noise);
    // A core shows nothing, so its colour stays even and does not follow each stretch of its rim.
    const float bending = colour_bending / squared(1 + evenness * squared(sample.core));
    FieldTerms node = {{0, 0, 0, 0}, bending, warmth_tension, doubted_at_edges(own, around, expected)};
    for (int side = 0; side < sides; ++side) {
      const int neighbour = neighbour_of(grid, words, nodes[i], side);
      if (neighbour < 0) continue;
      const ColourSample other = samples[neighbour];
      node.links[side] = link_between(sample, other) * (1 + evenness * (sample.core * other.core));
      // What stays smooth is the tint's distance from the expected one, so that the tint follows the warmth.
      node.evidence.second_load += tint_stiffness * node.links[side] * sample.paired * other.paired *
                                   (expected - expected_tint(other, palette, usual_tint));
    }
    // The pull decides the colour of a region that has no rim. The ridge keeps rounding from making a block indefinite.
    const float pull = neutral_pull * (1.001F - sample.whole),
                ridge = 1e-6F * (node.evidence.first + node.evidence.second);
    node.evidence.first += pull + ridge;
    node.evidence = observe(node.evidence, 0, 1, pull * tint_trust + palette_pull * sample.core + ridge, expected);
    terms[i] = node;
  }
}
