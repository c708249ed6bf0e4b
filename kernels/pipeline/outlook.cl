// What a survey learns of the scene: the colours that its light has, and how even it is just under saturation.

// A patch's mean reading of each colour, as shares of the clip levels. A colour with a clipped photosite is over 1.
typedef struct {
  float shares[3];
  float roughness;                  // the variance within the colours, over the square of their means
  int bin, weight, as_light, tint;  // its say in the palette
} SurveyPatch;

FUNCTION void count_in(GLOBAL int* histogram, int bins, float position) {
  atomic_add(histogram + (int)clamp(position, 0.0F, (float)(bins - 1)), 1);
}

FUNCTION int emptiest_colour(LOCAL const float* shares) {
  int emptiest = 0;
  for (int colour = 1; colour < 3; ++colour) emptiest = shares[colour] < shares[emptiest] ? colour : emptiest;
  return emptiest;
}

// Bright, flat patches speak for the light, unless they are far greener or more violet than light ever is.
FUNCTION void judge_colour(LOCAL SurveyPatch* patch, Rgb log_clip) {
  const Rgb shares = {patch->shares[0], patch->shares[1], patch->shares[2]};
  const float fullness = brightest(shares);
  patch->bin = patch->weight = patch->as_light = patch->tint = 0;
  if (!(fullness < 1)) return;
  const Rgb logs = {logarithm(max(shares.red, darkest)) + log_clip.red,
                    logarithm(max(shares.green, darkest)) + log_clip.green,
                    logarithm(max(shares.blue, darkest)) + log_clip.blue};
  const float tint = tint_of(logs),
              weight = palette_unit * squared(fullness) / squared(1 + patch->roughness / squared(rough_patch));
  const float as_light = weight * exponential(-squared(tint / light_tint) / 2);
  patch->bin = ((int)(2 * palette_position(warmth_of(logs))) + 1) / 2;
  patch->weight = (int)weight;
  patch->as_light = (int)as_light;
  patch->tint = (int)((float)(int)as_light * tint * palette_tint_unit);
}

// Patches in a row that share a bin are summed first, since all threads contend for the same few counters.
FUNCTION void note_colours(GLOBAL Survey* survey, LOCAL const SurveyPatch* patches, int count) {
  int cores = 0, weights = 0, as_light = 0, tints = 0;
  for (int i = 0; i < count; ++i) {
    cores += patches[i].shares[emptiest_colour(patches[i].shares)] > 1;
    weights += patches[i].weight;
    as_light += patches[i].as_light;
    tints += patches[i].tint;
    if (as_light == 0 || (i + 1 < count && patches[i + 1].bin == patches[i].bin)) continue;
    atomic_add(survey->weights + patches[i].bin, as_light);
    atomic_add(survey->tints + patches[i].bin, tints);
    as_light = tints = 0;
  }
  atomic_add(&survey->patches, count);
  atomic_add(&survey->cores, cores);
  atomic_add(&survey->all_weights, weights);
}

// Compares two patches that lie some way apart, if the last colour to clip is nearly full in both.
FUNCTION void note_relief(GLOBAL Survey* survey, LOCAL const SurveyPatch* one, LOCAL const SurveyPatch* other) {
  const int last = emptiest_colour(one->shares);
  const float first = one->shares[last], second = other->shares[last];
  if (!(min(first, second) > relief_from && max(first, second) < 1)) return;
  const float change = 2 * fabs(first - second) / (first + second);
  count_in(survey->relief, survey_bins, logarithm(max(change / faintest_relief, 1.0F)) * (float)bins_per_relief_fold);
}
