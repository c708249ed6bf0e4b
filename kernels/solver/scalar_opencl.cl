// The numbers of the solver's kernels. The host defines REAL, and COMPLEX with the matching vector type.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

typedef REAL Real;

#ifdef COMPLEX
typedef COMPLEX Scalar;
FUNCTION Real real_part(Scalar a) { return a.x; }
FUNCTION Scalar from_real(Real a) { return (Scalar)(a, 0); }
FUNCTION Scalar conjugate(Scalar a) { return (Scalar)(a.x, -a.y); }
FUNCTION Scalar times(Scalar a, Scalar b) { return (Scalar)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
#else
typedef REAL Scalar;
FUNCTION Real real_part(Scalar a) { return a; }
FUNCTION Scalar from_real(Real a) { return a; }
FUNCTION Scalar conjugate(Scalar a) { return a; }
FUNCTION Scalar times(Scalar a, Scalar b) { return a * b; }
#endif

enum { lanes_per_column = LANES / tile_side, loads_at_once = 4 };
