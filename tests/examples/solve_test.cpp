#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "examples/matrix_market.h"
#include "tests/support/matrices.h"

namespace unclip::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* all_methods[] = {"cholesky", "qr", "pcg", "dense"};

std::string general(const std::string& body) { return "%%MatrixMarket matrix coordinate real general\n" + body; }
std::string symmetric(const std::string& body) { return "%%MatrixMarket matrix coordinate real symmetric\n" + body; }
std::string array(const std::string& body) { return "%%MatrixMarket matrix array real general\n" + body; }

// Runs the program itself, in a folder of its own.
class Solve : public ::testing::Test {
 protected:
  Solve() { std::filesystem::create_directory(folder_); }
  ~Solve() override { std::filesystem::remove_all(folder_); }

  int run(const std::string& a, const std::string& b, const std::string& options) {
    std::ofstream(folder_ / "a.mtx") << a;
    std::ofstream(folder_ / "b.mtx") << b;
    std::filesystem::remove(folder_ / "x.mtx");
    const std::string command = "cd '" + folder_.string() + "' && '" SOLVE "' a.mtx b.mtx x.mtx --device cpu ";
    // NOLINTNEXTLINE(bugprone-command-processor)
    const int status = std::system((command + options + " >out 2>errors").c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  std::string errors() const { return (std::ostringstream() << std::ifstream(folder_ / "errors").rdbuf()).str(); }

  std::vector<double> solution(const std::string& a, const std::string& b, const std::string& options = "") {
    EXPECT_EQ(run(a, b, options), 0) << errors();
    std::vector<double> x;
    for (const Entry<double>& entry : read_matrix_market(folder_ / "x.mtx").entries) x.push_back(entry.value);
    return x;
  }

  std::string refusal(const std::string& a, const std::string& b, const std::string& options = "") {
    EXPECT_EQ(run(a, b, options), 1);
    EXPECT_FALSE(std::filesystem::exists(folder_ / "x.mtx"));
    return errors();
  }

 private:
  std::filesystem::path folder_ = ::testing::TempDir() + "unclip_solve_" + std::to_string(getpid());
};

using LargeSolve = Solve;

TEST_F(LargeSolve, FindsAKnownSolutionByEveryMethodOnBothDevices) {
  const SparseMatrix<double> matrix = ragged(24, Stencil::bilaplacian, 1).matrix;
  const std::vector<double> truth = random_vector(2 * matrix.rows, 1);
  std::ostringstream a, b;
  a << matrix.rows << ' ' << matrix.rows << ' ' << matrix.values.size() << '\n';
  for (const auto& [row, column, value] : entries_of(matrix)) a << column + 1 << ' ' << row + 1 << ' ' << value << '\n';
  b.precision(17);
  b << matrix.rows << " 2\n";
  for (const double value : multiply(matrix, truth)) b << value << '\n';
  for (const std::string method : all_methods) {
    for (const char* device : {" --device cpu", " --device opencl"}) {
      const std::vector<double> x = solution(general(a.str()), array(b.str()), "--method " + method + device);
      EXPECT_LT(largest_difference(x, truth), 1e-10) << method << device;
    }
  }
}

TEST_F(Solve, ReadsOneMatrixHoweverItIsSaved) {
  for (const std::string& a : {
           general("2 2 5\n2 2 1\n1 2 1\n1 1 4\n2 1 1\n2 2 2\n"),
           symmetric("2 2 3\n1 1 4\n1 2 1\n2 2 3"),
           symmetric("%\n\n% a comment\n 2\t2  3 \n\n1 1 +.4D+01 % another\n2.0 1.0e0 1.\n2 2 3E0\n\n"),
           std::string("\xEF\xBB\xBF%%matrixmarket MATRIX Coordinate Integer SYMMETRIC\r\n2 2 3\r\n1 1 4\r\n2 1 1\r\n2 "
                       "2 3\r\n"),
           std::string("%%MatrixMarket matrix array real symmetric\n2 2\n4\n1\n3\n"),
       }) {
    EXPECT_LT(largest_difference(solution(a, array("2 2\n6\n7\n4\n1\n")), {1, 2, 1, 0}), 1e-15) << a;
  }
}

TEST_F(Solve, TakesPatternsSkewMatricesAndLeastSquares) {
  const std::string ones = "%%MatrixMarket matrix coordinate pattern general\n2 1 2\n1 1\n2 1\n";
  const std::string skew = "%%MatrixMarket matrix coordinate real skew-symmetric\n2 2 1\n2 1 1\n";
  EXPECT_LT(largest_difference(solution(ones, array("2 1\n1\n3\n"), "--method qr"), {2}), 1e-15);
  EXPECT_LT(largest_difference(solution(skew, general("2 1 1\n1 1 3\n"), "--method qr"), {0, -3}), 1e-15);
}

TEST_F(Solve, TakesTheSmallestSystems) {
  for (const std::string method : all_methods) {
    EXPECT_TRUE(solution(general("0 0 0\n"), array("0 1\n"), "--method " + method).empty());
    EXPECT_EQ(solution(general("1 1 1\n1 1 4\n"), array("1 1\n2\n"), "--method " + method), std::vector{0.5});
  }
}

TEST_F(Solve, RefusesMatricesThatDoNotSuitTheMethod) {
  const std::string b = array("3 1\n1\n0\n0\n");
  const std::string singular = symmetric("3 3 6\n1 1 .3\n2 1 -.1\n3 1 -.2\n2 2 .8\n3 2 -.7\n3 3 .9\n");
  for (const char* options : {"--method cholesky", "--method dense", "--method pcg"}) {
    EXPECT_THAT(refusal(symmetric("3 3 4\n1 1 1\n2 1 2\n2 2 1\n3 3 1\n"), b, options), HasSubstr("positive definite"));
    EXPECT_THAT(refusal(general("3 3 5\n1 1 4\n2 1 1\n1 2 2\n2 2 4\n3 3 1\n"), b, options), HasSubstr("not symmetric"));
    EXPECT_THAT(refusal(general("3 2 0\n"), b, options), HasSubstr("not square"));
  }
  EXPECT_THAT(refusal(singular, b, "--method cholesky"), HasSubstr("positive definite"));
  EXPECT_THAT(refusal(singular, b, "--method dense"), HasSubstr("positive definite"));
  EXPECT_THAT(refusal(singular, b, "--method qr"), HasSubstr("rank deficient"));
}

TEST_F(Solve, NamesTheFileAndTheLineOfAFault) {
  const std::string a = general("2 2 2\n1 1 1\n2 2 1\n"), b = array("2 1\n1\n1\n");
  const std::pair<std::string, const char*> faults[] = {
      {"", "a.mtx: line 1: expected a Matrix Market banner"},
      {"%%MatrixMarket matrix coordinate complex general\n", "not complex"},
      {general("2 2\n"), "line 2: expected the numbers of rows, columns and entries"},
      {general("2 -2 0\n"), "line 2: the number of columns -2 is out of range"},
      {general("2 2 1\n0 1 1\n"), "line 3: row 0 is out of range"},
      {general("2 2 1\n1 3 1\n"), "line 3: column 3 is out of range"},
      {general("2 2 1\n1.5 1 1\n"), "line 3: row 1.5 is not a whole number"},
      {general("2 2 1\n1 1 NaN\n"), "line 3: \"nan\" is not a finite number"},
      {general("2 2 1\n1 1 1,5\n"), "line 3: \"1,5\" is not a finite number"},
      {general("2 2 2\n1 1 1\n"), "ends after 1 of 2 entries"},
      {general("2 2 1\n1 1 1\n2 2 1\n"), "line 4: more entries"},
      {symmetric("2 2 2\n2 1 1\n1 2 1\n"), "keep one triangle"},
      {general("3 3 0\n"), "b.mtx has 2 rows, but a.mtx has 3"}};
  for (const auto& [file, cause] : faults) EXPECT_THAT(refusal(file, b), HasSubstr(cause));
  EXPECT_THAT(refusal(a, array("2 2\n1 2\n3 4\n")), HasSubstr("b.mtx: line 3: an array has one value on each line"));
  EXPECT_EQ(run(a, b, "--method lu"), 2);
}

}  // namespace
}  // namespace unclip::testing
