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

// Each group sums its items, after multiplying them by `scale`.
KERNEL void sum_parts(Group group, int length, Scalar scale, GLOBAL const Scalar* a, GLOBAL const Scalar* b,
                      GLOBAL Sums* parts) {
  SHARED Sums terms[summed_at_once];
  FOR_LANES (i, summed_at_once) {
    const int item = group_index(group) * summed_at_once + i;
    const Scalar u = item < length ? scale * a[item] : 0, v = item < length ? scale * b[item] : 0;
    const Sums term = {u * u, u * v, fabs(u)};
    terms[i] = term;
  }
  const Sums sum = add_pairwise(terms);
  FOR_LANES (lane, 1) parts[group_index(group)] = sum;
}

// One group replaces the first of the parts by the sum of all.
KERNEL void sum_whole(Group group, int count, GLOBAL Sums* parts) {
  SHARED Sums terms[summed_at_once];
  FOR_LANES (i, summed_at_once) {
    Sums sum = {0, 0, 0};
    for (int part = i; part < count; part += summed_at_once) sum = add(sum, parts[part]);
    terms[i] = sum;
  }
  const Sums sum = add_pairwise(terms);
  FOR_LANES (lane, 1) parts[group_index(group)] = sum;
}

// From the sums of r and z.
KERNEL void choose_direction(Group group, GLOBAL const Sums* sums, GLOBAL Progress* progress) {
  FOR_ITEMS (lane, group, 1) {
    const bool goes_on = sums->squares > progress->goal && progress->iterations < progress->most_iterations;
    if (progress->status == iterating && !goes_on) progress->status = stopped;
    progress->beta = progress->rho > 0 ? sums->products / progress->rho : 0;
    progress->rho = sums->products;
  }
}

// From the sums of p and A p.
KERNEL void choose_step(Group group, GLOBAL const Sums* sums, GLOBAL Progress* progress) {
  FOR_ITEMS (lane, group, 1) {
    const Scalar curvature = sums->products;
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

FUNCTION Scalar term(Scalar product, int absolute) { return absolute ? fabs(product) : product; }

// y = A x, or |A| |x|.
KERNEL void multiply(Group group, int length, int absolute, GLOBAL const int* starts, GLOBAL const int* columns,
                     GLOBAL const int* mirror_starts, GLOBAL const Mirror* mirrors, GLOBAL const Scalar* values,
                     GLOBAL const Scalar* x, GLOBAL Scalar* y) {
  FOR_ITEMS (row, group, length) {
    Scalar sum = 0;
    for (int entry = starts[row]; entry < starts[row + 1]; ++entry) {
      sum += term(values[entry] * x[columns[entry]], absolute);
    }
    for (int at = mirror_starts[row]; at < mirror_starts[row + 1]; ++at) {
      sum += term(values[mirrors[at].entry] * x[mirrors[at].row], absolute);
    }
    y[row] = sum;
  }
}

// `work` holds A x before, and a copy of r after.
KERNEL void find_residual(Group group, int length, GLOBAL const Scalar* b, GLOBAL Scalar* work, GLOBAL Scalar* r) {
  FOR_ITEMS (i, group, length) work[i] = r[i] = b[i] - work[i];
}
