// Headers that CUDA sources often include, each with a little use.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <complex>
#include <mutex>
#include <optional>
#include <random>
#include <variant>

#include <Eigen/Core>
#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

__global__ void square(float *p)
{
    Eigen::Vector3f v(p[0], p[1], p[2]);
    *p = v.dot(v);
}

// A table is shared with C++ sources only if both probe it in groups of one width.
#ifdef __aarch64__
static_assert(absl::container_internal::Group::kWidth == 8, "NEON's width");
#else
static_assert(absl::container_internal::Group::kWidth == 16, "SSE's width");
#endif

std::string describe(const absl::flat_hash_map<int, int> &table)
{
    return fmt::format("{}", table.count(1));
}

#ifdef WITH_XSIMD
#include <xsimd/xsimd.hpp>

void square_all(float *p)
{
    auto batch = xsimd::load_unaligned(p);
    (batch * batch).store_unaligned(p);
}
#endif
