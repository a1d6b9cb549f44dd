/* Gives Eigen::half its portable form, which holds the same 16 bits as an integer.
 *
 * C++ sources keep the __fp16, which is passed in another register. So the types get another name for the
 * linker: the two sides' inline functions stay apart, and a call from one to the other does not link. */
#undef EIGEN_HAS_ARM64_FP16_SCALAR_ARITHMETIC

namespace Eigen
{
struct __attribute__((abi_tag("no_fp16"))) half;
namespace half_impl
{
struct __attribute__((abi_tag("no_fp16"))) half_base;
#ifndef __CUDA_ARCH__ /* where it is CUDA's */
struct __attribute__((abi_tag("no_fp16"))) __half_raw;
#endif
} // namespace half_impl
} // namespace Eigen
