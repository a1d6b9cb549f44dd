/* Kernels whose speed depends on the compiler. Each result is checked. With --time, it prints the median of
   21 runs of each, in microseconds, for docs/performance.md. */
#include "check.h"

#include <mma.h>

#include <algorithm>
#include <vector>

using namespace nvcuda;

constexpr int WORDS = 1 << 26;
constexpr int THREADS = 256;

template <class T> __global__ void copy(T *to, const T *from)
{
    size_t index = size_t(blockIdx.x) * THREADS + threadIdx.x;
    to[index] = from[index];
}

struct record {
    int4 parts[8];
};

__global__ void reduce(unsigned *total, const unsigned *values)
{
    __shared__ unsigned sums[THREADS / 32];
    unsigned sum = 0;
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < WORDS; i += gridDim.x * THREADS)
        sum += values[i];
    for (int distance = 16; distance; distance /= 2)
        sum += __shfl_down_sync(~0U, sum, distance);
    if (threadIdx.x % 32 == 0)
        sums[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x < THREADS / 32)
        atomicAdd(total, sums[threadIdx.x]);
}

constexpr int SIDE = 4096;

/* C = A times B transposed. A block makes 128 by 128 of it, and each of its eight warps 32 by 64. */
__global__ void __launch_bounds__(THREADS) multiply_wmma(float *c, const half *a, const half *b)
{
    constexpr int TILE = 128, DEPTH = 64, STRIDE = DEPTH + 8;
    __shared__ __align__(32) half tiles[2][TILE][STRIDE];
    int row = threadIdx.x / 64 * 32, column = threadIdx.x / 32 % 2 * 64;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[2][4];
#pragma unroll
    for (int i = 0; i < 8; i++)
        wmma::fill_fragment(sums[i / 4][i % 4], 0.0F);

    for (int depth = 0; depth < SIDE; depth += DEPTH) {
#pragma unroll
        for (int i = 0; i < TILE * DEPTH / 8 / THREADS; i++) {
            int line = i * 32 + threadIdx.x / 8, k = threadIdx.x % 8 * 8;
            *(int4 *)&tiles[0][line][k] = *(const int4 *)&a[(blockIdx.y * TILE + line) * SIDE + depth + k];
            *(int4 *)&tiles[1][line][k] = *(const int4 *)&b[(blockIdx.x * TILE + line) * SIDE + depth + k];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < DEPTH; k += 16) {
            wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left[2];
            wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
            wmma::load_matrix_sync(left[0], &tiles[0][row][k], STRIDE);
            wmma::load_matrix_sync(left[1], &tiles[0][row + 16][k], STRIDE);
#pragma unroll
            for (int j = 0; j < 4; j++) {
                wmma::load_matrix_sync(right, &tiles[1][column + 16 * j][k], STRIDE);
                wmma::mma_sync(sums[0][j], left[0], right, sums[0][j]);
                wmma::mma_sync(sums[1][j], left[1], right, sums[1][j]);
            }
        }
        __syncthreads();
    }
    c += (blockIdx.y * TILE + row) * SIDE + blockIdx.x * TILE + column;
#pragma unroll
    for (int i = 0; i < 8; i++)
        wmma::store_matrix_sync(c + i / 4 * 16 * SIDE + i % 4 * 16, sums[i / 4][i % 4], SIDE,
                                wmma::mem_row_major);
}

__global__ void multiply_tiled(float *c, const half *a, const half *b)
{
    __shared__ float left[32][33], right[32][33];
    int row = blockIdx.y * 32 + threadIdx.y;
    float sum = 0;
    for (int depth = 0; depth < SIDE; depth += 32) {
        left[threadIdx.y][threadIdx.x] = a[row * SIDE + depth + threadIdx.x];
        right[threadIdx.y][threadIdx.x] = b[(blockIdx.x * 32 + threadIdx.y) * SIDE + depth + threadIdx.x];
        __syncthreads();
        for (int k = 0; k < 32; k++)
            sum += left[threadIdx.y][k] * right[threadIdx.x][k];
        __syncthreads();
    }
    c[row * SIDE + blockIdx.x * 32 + threadIdx.x] = sum;
}

__host__ __device__ float wave(int index)
{
    float x = index % 1000 / 500.0F;
    for (int i = 0; i < 16; i++)
        x = sinf(x) + expf(-x) / sqrtf(1 + x * x);
    return x;
}

__global__ void waves(float *results)
{
    int index = blockIdx.x * THREADS + threadIdx.x;
    results[index] = wave(index);
}

static bool is_timed;

template <class Launch> void run(const char *name, Launch launch)
{
    cudaEvent_t start, end;
    EXPECT(cudaEventCreate(&start) == cudaSuccess && cudaEventCreate(&end) == cudaSuccess);
    std::vector<float> times(is_timed ? 21 : 1);
    for (float &time : times) {
        cudaEventRecord(start);
        launch();
        cudaEventRecord(end);
        EXPECT(cudaEventSynchronize(end) == cudaSuccess &&
               cudaEventElapsedTime(&time, start, end) == cudaSuccess);
    }
    std::sort(times.begin(), times.end());
    if (is_timed)
        std::printf("%-16s %8.0f\n", name, 1000 * times[times.size() / 2]);
}

template <class T> void run_copy(const char *name, const std::vector<unsigned> &words, const unsigned *from)
{
    std::vector<unsigned> got(WORDS);
    unsigned *to = device_copy(got.data(), WORDS);
    run(name, [=] { copy<<<WORDS / (sizeof(T) / 4) / THREADS, THREADS>>>((T *)to, (const T *)from); });
    read_back(got.data(), to, WORDS);
    EXPECT(got == words && cudaFree(to) == cudaSuccess);
}

static void run_memory_kernels()
{
    std::vector<unsigned> words(WORDS);
    unsigned sum = 0, got = 0;
    for (unsigned i = 0; i < WORDS; i++)
        sum += words[i] = i * 2654435761U;
    const unsigned *from = device_copy(words.data(), WORDS);
    run_copy<int4>("copy int4", words, from);
    run_copy<record>("copy record", words, from);
    unsigned *total = device_copy(&got, 1);
    run("reduce", [=] {
        cudaMemsetAsync(total, 0, sizeof *total);
        reduce<<<1024, THREADS>>>(total, from);
    });
    read_back(&got, total, 1);
    EXPECT(got == sum);
}

static int element(int index)
{
    return int(index * 2654435761U >> 29) - 3;
}

template <class Kernel> void run_product(const char *name, Kernel kernel, int tile, dim3 threads)
{
    std::vector<half> halves(2 * SIDE * SIDE);
    for (int i = 0; i < 2 * SIDE * SIDE; i++)
        halves[i] = float(element(i));
    std::vector<float> got(SIDE * SIDE);
    const half *a = device_copy(halves.data(), halves.size());
    float *c = device_copy(got.data(), got.size());
    run(name, [=] { kernel<<<dim3(SIDE / tile, SIDE / tile), threads>>>(c, a, a + SIDE * SIDE); });
    read_back(got.data(), c, got.size());
    for (int at = 0; at < SIDE * SIDE; at += 4099) {
        int sum = 0;
        for (int k = 0; k < SIDE; k++)
            sum += element(at / SIDE * SIDE + k) * element((SIDE + at % SIDE) * SIDE + k);
        EXPECT(got[at] == sum);
    }
}

static void run_waves()
{
    std::vector<float> got(WORDS / 4);
    float *results = device_copy(got.data(), got.size());
    run("waves", [=] { waves<<<WORDS / 4 / THREADS, THREADS>>>(results); });
    read_back(got.data(), results, got.size());
    for (int i = 0; i < WORDS / 4; i += 4099)
        EXPECT(std::fabs(got[i] - wave(i)) < 1e-4);
}

int main(int count, char **)
{
    is_timed = count > 1;
    run_memory_kernels();
    run_product("multiply wmma", multiply_wmma, 128, THREADS);
    run_product("multiply tiled", multiply_tiled, 32, dim3(32, 32));
    run_waves();
    std::puts("right");
}
