#include <cudss.h>

#include "bench/solver/cuda.h"

namespace unclip::bench {
namespace {

Handle<cudssMatrix_t> dense_view(const Problem& problem, const CudaArray<double>& values) {
  const int size = problem.matrix.rows;
  return {cudssMatrixCreateDn, cudssMatrixDestroy,    size, problem.columns, size, values.data(),
          CUDA_R_64F,          CUDSS_LAYOUT_COL_MAJOR};
}

Trial cudss(cudssHandle_t library, const Problem& problem, bool geometric) {
  const CudaMatrix lower(lower_triangle(problem.matrix));
  const CudaArray b(problem.b), x(problem.b);
  const Handle<cudssMatrix_t> matrix(cudssMatrixCreateCsr, cudssMatrixDestroy, lower.size, lower.size, lower.entries,
                                     lower.starts.data(), nullptr, lower.indices.data(), lower.values.data(),
                                     CUDA_R_32I, CUDA_R_64F, CUDSS_MTYPE_SPD, CUDSS_MVIEW_LOWER, CUDSS_BASE_ZERO);
  const Handle<cudssMatrix_t> b_view = dense_view(problem, b), x_view = dense_view(problem, x);
  const Handle<cudssConfig_t> config(cudssConfigCreate, cudssConfigDestroy);
  const Handle<cudssData_t> data([&](cudssData_t* made) { return cudssDataCreate(library, made); },
                                 [=](cudssData_t made) { cudssDataDestroy(library, made); });

  Stopwatch watch(wait_for_cuda);
  const auto time_phase = [&](int phase) {
    check(cudssExecute(library, phase, config, data, matrix, x_view, b_view));
    return watch.lap();
  };
  std::vector<int> order;
  if (geometric) {
    order = geometric_order(problem.matrix.pattern(), problem.points);
    check(cudssDataSet(library, data, CUDSS_DATA_USER_PERM, order.data(), order.size() * sizeof(int)));
  }
  return {time_phase(CUDSS_PHASE_ANALYSIS), time_phase(CUDSS_PHASE_FACTORIZATION), time_phase(CUDSS_PHASE_SOLVE),
          x.download()};
}

}  // namespace

void enter_cudss(Contenders& contenders) {
  if (!has_cuda_device()) return;
  const Handle<cudssHandle_t> library(cudssCreate, cudssDestroy);
  check(cudssSetThreadingLayer(library, "libcudss_mtlayer_gomp.so.0"));
  for (const bool geometric : {false, true}) {
    contenders.push_back({Method::cholesky, geometric ? "cuDSS, geometric" : "cuDSS",
                          [=](const Problem& problem) { return cudss(library, problem, geometric); }, true, INT_MAX,
                          geometric});
  }
}

}  // namespace unclip::bench
