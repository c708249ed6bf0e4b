// Step 4: the terms of the biharmonic dome, whose one component is the brightness.

enum { company_reach = 3, tile_cells = tile_size / dome_pitch, chroma_across = tile_size / chroma_pitch + 2 };

KERNEL void sample_brightness(Group group, GLOBAL const Tile* tiles, Frame frame, GLOBAL const float* mosaic,
                              GLOBAL const int* filter, Grid chroma_grid, GLOBAL const NodeWord* chroma_words,
                              GLOBAL const float* chroma, Grid grid, GLOBAL const NodeWord* words,
                              GLOBAL BrightnessSample* samples) {
  SHARED Photosite sites[tile_size * tile_size];
  SHARED float rows[2 * chroma_across * tile_size], nodes[chroma_across * chroma_across];
  const Tile tile = tiles[group_index(group)];
  load_window(sites, tile, 0, frame, mosaic, filter);
  interpolate_chroma(rows, nodes, tile, 0, chroma_grid, chroma_words, chroma);
  subtract_chroma(sites, rows, 0);
  const Rgb log_clip = log_clip_levels(frame);
  FOR_LANES_2D (column, row, tile_cells, tile_cells) {
    const int node = node_at(grid, words, tile.x / dome_pitch + column, tile.y / dome_pitch + row);
    if (node < 0) continue;
    float sum = 0;
    int known = 0;
    UNROLLED for (int i = 0; i < dome_pitch * dome_pitch; ++i) {
      const int at = (row * dome_pitch + i / dome_pitch) * tile_size + column * dome_pitch + i % dome_pitch;
      sum += is_clipped(sites[at]) ? 0 : value_of(sites[at]);
      known += !is_clipped(sites[at]);
    }
    const int x = column * dome_pitch + dome_pitch / 2, y = row * dome_pitch + dome_pitch / 2;
    const float saturated = saturated_brightness(log_clip, warmth_at(rows, 0, x, y), tint_at(rows, 0, x, y));
    const BrightnessSample sample = {known ? sum / (float)known : saturated, (float)known / (dome_pitch * dome_pitch),
                                     saturated};
    samples[node] = sample;
  }
}

// What a node sees of the brightnesses around it.
typedef struct {
  float steepness;  // e-folds per node; a dark node counts as steep, for there is an edge between it and the hole
  bool outermost;   // a neighbour is missing, though the frame goes on
} Surround;

FUNCTION Surround look_around(Grid grid, GLOBAL const NodeWord* words, GLOBAL const BrightnessSample* samples, int node,
                              Node place, float* links) {
  const BrightnessSample sample = samples[node];
  Surround surround = {(sample.saturated - sample.brightness) * darkness_share, false};
  UNROLLED for (int side = 0; side < sides; ++side) {
    const int x = place.x + side_x(side), y = place.y + side_y(side), neighbour = node_at(grid, words, x, y);
    const float step = neighbour < 0 ? 0 : samples[neighbour].brightness - sample.brightness;
    links[side] = neighbour < 0 ? 0 : 1;
    surround.steepness = max(surround.steepness, fabs(step));
    surround.outermost |= neighbour < 0 && (uint)x < (uint)grid.columns && (uint)y < (uint)grid.rows;
  }
  return surround;
}

// A few photosites of a wall or a twig may read just under saturation by chance. Such a speck passes for a gentle rim,
// and would pull a wide, grey dent into the dome. A true rim has company, and stays gentle for some way.
FUNCTION float speckiness(Grid grid, GLOBAL const NodeWord* words, GLOBAL const BrightnessSample* samples, int node,
                          Node place, float depth) {
  const float own = samples[node].brightness;
  float company = -min(4 * samples[node].known, 1.0F), squared_slope = 0;
  UNROLLED for (int y = -company_reach; y <= company_reach; ++y) {
    // The nodes of a row are numbered in turn. One that is absent counts as a copy of the centre that knows nothing.
    const NodeWord row = nodes_from(grid, words, place.x - company_reach, place.y + y);
    int next = row.first;
    UNROLLED for (int x = -company_reach; x <= company_reach; ++x) {
      const int is_there = (int)(row.present >> (x + company_reach) & 1), near = node + ((next - node) & -is_there);
      const float squared_step = squared(samples[near].brightness - own);
      company +=
          min(4 * samples[near].known, (float)is_there) / squared(1 + squared_step * (1 / squared(like_brightness)));
      squared_slope = max(squared_slope, squared_step * (1 / (float)max(x * x + y * y, 1)));
      next += is_there;
    }
  }
  return max(far_slope_share * sqrt(squared_slope),
             speck_steepness * ease(depth / speck_depth) * (1 - ease(company / least_company)));
}

FUNCTION Evidence pulled_to(Evidence evidence, float weight, float brightness) {
  evidence.first += weight;
  evidence.first_load += weight * brightness;
  return evidence;
}

// `depths` gives each node the depth, in nodes, of the hole that it belongs to.
KERNEL void dome_terms(Group group, Grid grid, GLOBAL const NodeWord* words, GLOBAL const Node* nodes,
                       GLOBAL const float* depths, GLOBAL const BrightnessSample* samples, float swell,
                       GLOBAL FieldTerms* terms) {
  FOR_ITEMS (i, group, grid.count) {
    const BrightnessSample sample = samples[i];
    const float depth = depths[i];
    FieldTerms node = {{0, 0, 0, 0}, 1, dome_tension / squared(depth), {0, 0, 0, 0, 0}};
    Surround surround = look_around(grid, words, samples, i, nodes[i], node.links);
    if (sample.known > 0 && depth * squared(surround.steepness / occluder_rise) < 30)  // or it is an occluder anyway
      surround.steepness = max(surround.steepness, speckiness(grid, words, samples, i, nodes[i], depth));

    // In photographs, the wider a hole the brighter its light, up to a point.
    const float width = logarithm(1 + depth / size_depth);
    const float size = swell * width / sqrt(sqrt(1 + squared(squared(width / largest_size))));
    node.evidence =
        pulled_to(node.evidence, interior_hold / squared(squared(depth)), sample.saturated + interior_lift * size);

    // A gentle rim is the light itself, and holds the dome firmly. A steep one stands in front of the light, and
    // so does a twig that leaves a node less than one colour's share of its photosites.
    const float present = min(4 * sample.known, 1.0F),
                clear = exponential(-depth * squared(surround.steepness / occluder_rise));
    const float occluded = 1 - clear, looseness = occluded / depth;
    node.evidence = pulled_to(node.evidence, rim_hold * clear * squared(squared(present)), sample.brightness);
    node.evidence = pulled_to(node.evidence, present * occluder_hold * looseness * squared(looseness),
                              sample.saturated + occluder_lift * size);
    if (surround.outermost) node.bending = occluded;  // its Laplacian lacks a side, and would flatten the rim's slope
    terms[i] = node;
  }
}
