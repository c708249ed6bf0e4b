// Arithmetic for every program that works on light. It rounds alike on every device, and vectorises.

// log x = 2 artanh((m - 1) / (m + 1)) + e log 2, for x = m 2^e with m within a factor of root 2 of 1.
FUNCTION float logarithm(float x) {
  const int exponent = (as_int(x) - as_int(0.70710678F)) >> 23;
  const float mantissa = as_float(as_int(x) - exponent * (1 << 23));
  const float s = (mantissa - 1) / (mantissa + 1), square = s * s;
  return s * (2 + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7)))) + (float)exponent * 0.69314718F;
}

// exp x = 2^n exp r, with r within half of log 2, by its Taylor series.
FUNCTION float exponential(float x) {
  x = clamp(x, -80.0F, 80.0F);
  const int biased = (int)(x * 1.44269504F + 127.5F);
  const float r = x - (float)(biased - 127) * 0.69314718F;
  const float tail = 1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720)));
  return (1 + r * (1 + r * (0.5F + r * tail))) * as_float(biased << 23);
}

FUNCTION float squared(float x) { return x * x; }
FUNCTION float blend(float from, float to, float share) { return from + (to - from) * share; }

// From 0 at 0 to 1 at 1, flat at both ends.
FUNCTION float ease(float x) {
  x = clamp(x, 0.0F, 1.0F);
  return x * x * (3 - 2 * x);
}
