// Preconditioned conjugate gradients. The scalars stay on the device, and once `status` leaves `iterating`, further
// iterations change nothing. The symmetric matrix is its lower triangle, as in waves.cl.

enum { iterating, stopped, indefinite };

typedef struct {
  Scalar goal;  // for r.r
  Scalar rho;   // r.z; 0 before the first direction
  Scalar alpha, beta;
  int iterations, most_iterations, status;
} Progress;

// Of two vectors a and b: a.a, a.b and the sum of |a|.
typedef struct {
  Scalar squares, products, magnitudes;
} Sums;

enum { summed_at_once = 256 };  // the items of a group

FUNCTION Sums add(Sums a, Sums b) {
  const Sums sum = {a.squares + b.squares, a.products + b.products, a.magnitudes + b.magnitudes};
  return sum;
}

FUNCTION Sums add_pairwise(LOCAL Sums* terms) {
  SYNC();
  for (int pairs = summed_at_once / 2; pairs > 0; pairs /= 2) {
    FOR_LANES (i, pairs) terms[i] = add(terms[i], terms[i + pairs]);
    SYNC();
  }
  return terms[0];
}

// A group sums its items, after multiplying them by `scale`.
FUNCTION void sum_own_part(Group group, LOCAL Sums* terms, int length, Scalar scale, GLOBAL const Scalar* a,
                           GLOBAL const Scalar* b, GLOBAL Sums* parts) {
  FOR_LANES (i, summed_at_once) {
    const int item = group_index(group) * summed_at_once + i;
    const Scalar u = item < length ? scale * a[item] : 0, v = item < length ? scale * b[item] : 0;
    const Sums term = {u * u, u * v, fabs(u)};
    terms[i] = term;
  }
  const Sums sum = add_pairwise(terms);
  FOR_LANES (lane, 1) parts[group_index(group)] = sum;
}

KERNEL void sum_parts(Group group, int length, Scalar scale, GLOBAL const Scalar* a, GLOBAL const Scalar* b,
                      GLOBAL Sums* parts) {
  SHARED Sums terms[summed_at_once];
  sum_own_part(group, terms, length, scale, a, b, parts);
}

FUNCTION Sums sum_of_parts(LOCAL Sums* terms, int count, GLOBAL const Sums* parts) {
  FOR_LANES (i, summed_at_once) {
    Sums sum = {0, 0, 0};
    for (int part = i; part < count; part += summed_at_once) sum = add(sum, parts[part]);
    terms[i] = sum;
  }
  return add_pairwise(terms);
}

// One group replaces the first of the parts by the sum of all.
KERNEL void sum_whole(Group group, int count, GLOBAL Sums* parts) {
  SHARED Sums terms[summed_at_once];
  const Sums sum = sum_of_parts(terms, count, parts);
  FOR_ITEMS (lane, group, 1) parts[0] = sum;
}

// From the parts of the sums of r and z.
KERNEL void choose_direction(Group group, int count, GLOBAL const Sums* parts, GLOBAL Progress* progress) {
  SHARED Sums terms[summed_at_once];
  const Sums sums = sum_of_parts(terms, count, parts);
  FOR_ITEMS (lane, group, 1) {
    const bool goes_on = sums.squares > progress->goal && progress->iterations < progress->most_iterations;
    if (progress->status == iterating && !goes_on) progress->status = stopped;
    progress->beta = progress->rho > 0 ? sums.products / progress->rho : 0;
    progress->rho = sums.products;
  }
}

// From the parts of the sums of p and A p.
KERNEL void choose_step(Group group, int count, GLOBAL const Sums* parts, GLOBAL Progress* progress) {
  SHARED Sums terms[summed_at_once];
  const Scalar curvature = sum_of_parts(terms, count, parts).products;
  FOR_ITEMS (lane, group, 1) {
    if (progress->status == iterating && !(curvature > 0)) progress->status = curvature < 0 ? indefinite : stopped;
    progress->alpha = progress->status == iterating ? progress->rho / curvature : 0;
    progress->iterations += progress->status == iterating;
  }
}

KERNEL void turn(Group group, int length, GLOBAL const Progress* progress, GLOBAL const Scalar* z, GLOBAL Scalar* p) {
  const Scalar beta = progress->beta;
  FOR_ITEMS (i, group, length) p[i] = beta == 0 ? z[i] : z[i] + beta * p[i];
}

// `work` holds A p before, and a copy of r after.
KERNEL void advance(Group group, int length, GLOBAL const Progress* progress, GLOBAL const Scalar* p,
                    GLOBAL Scalar* work, GLOBAL Scalar* x, GLOBAL Scalar* r) {
  const Scalar alpha = progress->alpha;
  if (progress->status != iterating) return;
  FOR_ITEMS (i, group, length) {
    x[i] += alpha * p[i];
    work[i] = r[i] -= alpha * work[i];
  }
}

// y = A x, or |A| |x|, with the parts of the sums of x and y.
KERNEL void multiply(Group group, int length, int absolute, Scalar scale, GLOBAL const int* starts,
                     GLOBAL const int* columns, GLOBAL const int* mirror_starts, GLOBAL const Mirror* mirrors,
                     GLOBAL const Scalar* values, GLOBAL const Scalar* x, GLOBAL Scalar* y, GLOBAL Sums* parts) {
  SHARED Sums terms[summed_at_once];
  FOR_ITEMS (row, group, length) {
    y[row] = add_row(0, columns, values, starts[row], starts[row + 1], 1, x, absolute) +
             add_column(0, mirrors, values, mirror_starts[row], mirror_starts[row + 1], 1, x, absolute);
  }
  SYNC();
  sum_own_part(group, terms, length, scale, x, y, parts);
}

// `work` holds A x before, and a copy of r after.
KERNEL void find_residual(Group group, int length, GLOBAL const Scalar* b, GLOBAL Scalar* work, GLOBAL Scalar* r) {
  FOR_ITEMS (i, group, length) work[i] = r[i] = b[i] - work[i];
}

KERNEL void copy_vector(Group group, int length, GLOBAL const Scalar* source, Offset from, GLOBAL Scalar* target,
                        Offset to) {
  FOR_ITEMS (i, group, length) target[to + i] = source[from + i];
}
