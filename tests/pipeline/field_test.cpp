// The field's systems against Eigen, which is given the energy as nodes.h states it.
#include <gtest/gtest.h>

#include <Eigen/SparseCholesky>
#include <cmath>
#include <random>

#include "pipeline/field/solver.h"
#include "solver/error.h"

namespace unclip {

using namespace pipeline;

namespace {

NodeMask ragged_mask(std::mt19937& random) {
  NodeMask mask(32, 5);
  for (std::uint32_t& word : mask.words()) word = random() | random() >> 1;
  return mask;
}

std::vector<FieldTerms> random_terms(const NodeGrid& grid, std::mt19937& random) {
  const auto unit = [&] { return static_cast<float>(random() % 1000) / 1000; };
  const HostArray<Node> nodes = grid.nodes();
  std::vector<FieldTerms> terms(nodes.size());
  for (int node = 0; node < grid.shape.count; ++node) {
    terms[node].bending = 3 * unit();
    terms[node].tension = unit();
    terms[node].evidence = {0.2F + unit(), 0.3F * unit() - 0.15F, 0.2F + unit(), unit() - 0.5F, unit() - 0.5F};
    for (const int side : {0, 1}) {
      const int earlier = grid.at(nodes[node].x + side_x(side), nodes[node].y + side_y(side));
      if (earlier >= 0) terms[node].links[side] = terms[earlier].links[sides - 1 - side] = 0.1F + unit();
    }
  }
  return terms;
}

Eigen::VectorXd least_energy(const NodeGrid& grid, const std::vector<FieldTerms>& terms, int components) {
  const int unknowns = grid.shape.count * components;
  Eigen::SparseMatrix<double> matrix(unknowns, unknowns);
  Eigen::VectorXd loads(unknowns);
  const HostArray<Node> nodes = grid.nodes();
  using Row = std::vector<std::pair<int, double>>;
  const auto add_square = [&](double weight, const Row& row) {
    for (const auto& [i, a] : row) {
      for (const auto& [j, b] : row) matrix.coeffRef(i, j) += weight * a * b;
    }
  };
  for (int node = 0; node < grid.shape.count; ++node) {
    const auto& [links, bending, tension, evidence] = terms[node];
    const int u = node * components;
    Row laplacian;
    for (int side = 0; side < sides; ++side) {
      const int other = grid.at(nodes[node].x + side_x(side), nodes[node].y + side_y(side));
      if (other < 0) continue;
      laplacian.insert(laplacian.end(), {{u, links[side]}, {other * components, -links[side]}});
      add_square(links[side] * tension / 2, {{u, 1}, {other * components, -1}});  // each link is met twice
      if (components == 2) add_square(links[side] * tint_stiffness / 2, {{u + 1, 1}, {2 * other + 1, -1}});
    }
    add_square(bending, laplacian);
    matrix.coeffRef(u, u) += evidence.first;
    loads[u] = evidence.first_load;
    if (components == 1) continue;
    matrix.coeffRef(u + 1, u) += evidence.mixed;
    matrix.coeffRef(u + 1, u + 1) += evidence.second;
    loads[u + 1] = evidence.second_load;
  }
  return Eigen::SimplicialLLT<Eigen::SparseMatrix<double>, Eigen::Lower, Eigen::NaturalOrdering<int>>(matrix).solve(
      loads);
}

std::vector<float> solve(Device& device, const FieldPlan& plan, const std::vector<FieldTerms>& terms) {
  return FieldSolver(device, plan).solve(Buffer<FieldTerms>(device, terms)).values.download();
}

void expect_least_energy(const DeviceOptions& options, Method method) {
  Device device(options);
  std::mt19937 random(11);
  for (const int components : {1, 2}) {
    const FieldPlan plan({ragged_mask(random), {dome_pitch, components, 1000}}, {method, true}, 1);
    const std::vector<FieldTerms> terms = random_terms(plan.grid, random);
    const std::vector<float> field = solve(device, plan, terms);
    const Eigen::VectorXd expected = least_energy(plan.grid, terms, components);
    for (int i = 0; i < expected.size(); ++i) ASSERT_NEAR(field[i], expected[i], 1e-6) << components << " components";
  }
}

class FieldRoute : public ::testing::TestWithParam<Method> {};

TEST_P(FieldRoute, FindsTheLeastEnergyOnTheCpu) { expect_least_energy({.name = "cpu"}, GetParam()); }
TEST_P(FieldRoute, FindsItWithoutDouble) { expect_least_energy({.name = "cpu", .hide_double = true}, GetParam()); }
TEST_P(FieldRoute, FindsItOnOpenCl) { expect_least_energy({.name = "opencl"}, GetParam()); }

TEST_P(FieldRoute, FindsItInBundlesOfRegions) {
  Device device({.name = "cpu"});
  std::mt19937 random(5);
  for (const int components : {1, 2}) {
    NodeMask mask = ragged_mask(random);
    for (std::uint32_t& word : mask.words()) word &= 0x7f7f7f7f;  // so that it falls apart
    const FieldPlan plan({mask, {dome_pitch, components, 1000}}, {GetParam(), true, 20}, 1);
    ASSERT_GT(plan.bundles.size(), 2);
    const std::vector<FieldTerms> terms = random_terms(plan.grid, random);
    const std::vector<float> field = solve(device, plan, terms);
    const Eigen::VectorXd expected = least_energy(plan.grid, terms, components);
    for (int i = 0; i < expected.size(); ++i) ASSERT_NEAR(field[i], expected[i], 1e-6) << components << " components";
  }
}

INSTANTIATE_TEST_SUITE_P(, FieldRoute, ::testing::Values(Method::cholesky, Method::qr, Method::pcg));

constexpr int disc_radius = 14;

NodeMask disc(int radius, int columns) {
  NodeMask mask(columns, 2 * radius + 3);
  for (int y = -radius; y <= radius; ++y) {
    const int half = static_cast<int>(std::sqrt(radius * radius - y * y));
    mask.insert_run(radius + 1 - half, radius + 1 + half, y + radius + 1);
  }
  return mask;
}

// A disc, and far from it a small square.
NodeMask disc_and_square() {
  NodeMask mask = disc(disc_radius, 45);
  for (int y = 0; y < 3; ++y) mask.insert_run(41, 43, y);
  return mask;
}

// A ring two nodes wide holds the field to a paraboloid of height 1, which the plate inside then continues.
std::vector<FieldTerms> held_by_ring(const NodeGrid& grid, float radius = disc_radius, float inside = 1e-7F) {
  std::vector<FieldTerms> terms;
  for (const auto [x, y] : grid.nodes()) {
    const float way = std::hypot(x - radius - 1.0F, y - radius - 1.0F) / radius;
    const float weight = way > 1 - 2.5F / radius ? 50 : inside;
    FieldTerms node = {{}, 1, 0, {weight, 0, weight, weight * (1 - way * way), weight * 0.3F}};
    for (int side = 0; side < sides; ++side) {
      node.links[side] = grid.at(x + side_x(side), y + side_y(side)) >= 0 ? 1 : 0;
      node.bending *= node.links[side];
    }
    terms.push_back(node);
  }
  return terms;
}

TEST(LargeFieldRoute, TurnsToQrWhereCholeskyInFloatIsNotPreciseEnough) {
  constexpr int radius = 200;
  Device with_double({.name = "cpu"}), without({.name = "cpu", .hide_double = true});
  const FieldLayout layout(disc(radius, 2 * radius + 3), {dome_pitch, 1, INT_MAX});
  std::vector<FieldTerms> terms = held_by_ring(layout.grid, radius, 1e-12F);
  for (FieldTerms& node : terms) node.bending *= 0.3F;  // which no float holds exactly
  const FieldPlan plan(layout, {Method::cholesky, false}, 2), forced(layout, {Method::cholesky, true}, 2);

  const Field field = FieldSolver(without, plan).solve(Buffer<FieldTerms>(without, terms));
  EXPECT_EQ(field.route, "qr");
  const std::vector<float> values = field.values.download(), expected = solve(with_double, plan, terms);
  for (std::size_t i = 0; i < values.size(); ++i) ASSERT_NEAR(values[i], expected[i], 1e-4);
  EXPECT_THROW(solve(without, forced, terms), SolverError);
}

TEST(FieldLayers, KeepTheHeightThatARimImpliesAndLeaveSmallRegionsAloneOnBothBackEnds) {
  for (const char* name : {"cpu", "opencl"}) {
    Device device({.name = name});
    const FieldPlan plan({disc_and_square(), {dome_pitch, 1, 400}}, {Method::cholesky, true}, 1);
    EXPECT_LT(plan.unknowns(), plan.grid.shape.count / 3);
    const std::vector<FieldTerms> terms = held_by_ring(plan.grid);
    const std::vector<float> field = solve(device, plan, terms);
    EXPECT_NEAR(field[plan.grid.at(disc_radius + 1, disc_radius + 1)], 1, 0.1) << name;
    const int in_square = plan.grid.at(42, 1);
    EXPECT_NEAR(field[in_square], least_energy(plan.grid, terms, 1)[in_square], 1e-5) << name;
  }
}

TEST(FieldLayers, FadeIntoOneAnotherAlikeOnBothBackEnds) {
  Device cpu({.name = "cpu"}), opencl({.name = "opencl"});
  const auto field_for = [](Device& device, int largest_region) {
    const FieldPlan plan({disc_and_square(), {chroma_pitch, 2, largest_region}}, {Method::cholesky, true}, 1);
    const std::vector<float> field = solve(device, plan, held_by_ring(plan.grid));
    return Eigen::ArrayXf(Eigen::ArrayXf::Map(field.data(), std::ssize(field)));
  };
  const float whole_way = (field_for(cpu, 1000) - field_for(cpu, 600)).abs().maxCoeff();
  for (int largest = 600; largest < 860; largest += 10) {
    EXPECT_LT((field_for(cpu, largest) - field_for(cpu, largest + 10)).abs().maxCoeff(), whole_way / 8) << largest;
  }
  EXPECT_LT((field_for(cpu, 700) - field_for(opencl, 700)).abs().maxCoeff(), 1e-5);
}

}  // namespace
}  // namespace unclip
