#include <cooperative_groups.h>
#include <cuda/std/array>
#include <cuda/std/complex>
#include <cuda/std/tuple>
#include <cuda_bf16.h>
#include <thrust/device_ptr.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>

using Zipped = thrust::zip_iterator<thrust::tuple<thrust::device_ptr<int>, thrust::counting_iterator<char>>>;

__global__ void k(Zipped a, cuda::std::tuple<char, cuda::std::tuple<>, double> b,
                  cuda::std::array<cuda::std::complex<float>, 3> c, __nv_bfloat162 d,
                  cooperative_groups::thread_block *e)
{
    e->sync();
}
