// Step 2: the terms of the region PDE, whose components are warmth and tint.

// The unclipped photosites of a node and its eight neighbours, as one colour.
typedef struct {
  float warmth, tint;
  float fullness;  // from 0 to 1, and 0 where there are none
  float contrast;  // in e-folds, between the brightest and the darkest of the nodes
} Neighbourhood;

FUNCTION Neighbourhood neighbourhood_of(Grid grid, GLOBAL const NodeWord* words, GLOBAL const ColourSample* samples,
                                        Node place) {
  float whole = 0.002F, light = 1e-9F, warmth = 0, tint = 0, brightest = -99, darkest_seen = 99;
  UNROLLED for (int tap = 0; tap < 9; ++tap) {
    const int near = node_at(grid, words, place.x + tap_x(tap), place.y + tap_y(tap));
    if (near < 0) continue;
    whole += tap_weight(tap) * samples[near].whole;
    light += tap_weight(tap) * samples[near].light;
    warmth += tap_weight(tap) * samples[near].warmth;
    tint += tap_weight(tap) * samples[near].tint;
    brightest = max(brightest, samples[near].brightness);
    darkest_seen = min(darkest_seen, samples[near].brightness);
  }
  const Neighbourhood around = {warmth / light, tint / light, light / whole, brightest - darkest_seen};
  return around;
}

// The fullest photosites on a rim are a mixture of the highlight and of what lies around it. So the highlight's colour
// lies beyond theirs, as seen from the neighbourhood's. Where a hard edge divides it from something bright and strongly
// tinted, such as leaves, too little of it is left in the mixture, and other stretches of the rim should decide.
FUNCTION Evidence unmixed(ColourSample sample, Neighbourhood around) {
  const float dim = around.fullness, mixing = dim * (1 - dim) / (squared(1 - dim) + squared(least_contrast));
  const float doubt = mixing * around.tint * ease(around.contrast / hard_edge) / doubtful_tint;
  const float kept = blend(surround_trust, 1, min(8 * (1 - sample.whole), 1.0F)) / squared(1 + squared(doubt));

  const Evidence own = sample.evidence;
  const float first_excess = own.first_load - (own.first * around.warmth + own.mixed * around.tint);
  const float second_excess = own.second_load - (own.mixed * around.warmth + own.second * around.tint);
  const Evidence evidence = {kept * own.first, kept * own.mixed, kept * own.second,
                             kept * (own.first_load + unmixing * mixing * first_excess),
                             kept * (own.second_load + unmixing * mixing * second_excess)};
  return evidence;
}

KERNEL void chroma_terms(Group group, Grid grid, GLOBAL const NodeWord* words, GLOBAL const Node* nodes,
                         GLOBAL const ColourSample* samples, GLOBAL FieldTerms* terms) {
  FOR_ITEMS (i, group, grid.count) {
    const ColourSample sample = samples[i];
    FieldTerms node = {
        {0, 0, 0, 0}, colour_bending, 1, unmixed(sample, neighbourhood_of(grid, words, samples, nodes[i]))};
    for (int side = 0; side < sides; ++side) {
      const int neighbour = neighbour_of(grid, words, nodes[i], side);
      if (neighbour < 0) continue;
      node.links[side] =
          weakest_link + 1 / (1 + squared((sample.brightness - samples[neighbour].brightness) / link_step));
    }
    // The pull decides the colour of a region that has no rim. The ridge keeps rounding from making a block indefinite.
    const float pull = neutral_pull * (1.001F - sample.whole),
                ridge = 1e-6F * (node.evidence.first + node.evidence.second);
    node.evidence.first += pull + ridge;
    node.evidence.second += pull * tint_trust + ridge;
    terms[i] = node;
  }
}
