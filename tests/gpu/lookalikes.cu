/* Strings, inline assembly and names that look like what the clang backend edits in LLVM's IR. */
#include "check.h"

#include <cstring>

#define TEXT                                                                                                 \
    "\"; ptr addrspace(4) @_ZL5table, align 1 , !tbaa !1, externally_initialized thread_local comdat "       \
    "seq_cst seq_cst = call i32 @llvm.fptosi.sat.i32.f32(float %1) #0 fp128 \\00"

static __device__ const int table[] = {5, 6, 7};
__device__ const char in_table[] = TEXT;
static __device__ char in_variable[] = TEXT;

/* Under -rdc, clang puts such an ending on the name of a static variable. */
__device__ int plain = 1, plain__static__ab = 20;
static __device__ int local = 300, local__static__ab = 4000;

struct ufloat4 {
    float x, y, z, w;
};
struct fp128_pair {
    double first, second;
};

__global__ void copy_texts(char *out, int index)
{
    asm volatile("// kept: , !tbaa !1, addrspace(4) @_ZL5table = call i32 @llvm.fptosi.sat.i32.f32(float 1)");
    *(int4 *)out = *(const int4 *)&in_table[16 * (index - 1)];
    for (size_t i = 0; i < sizeof in_table; i++) {
        out[i + sizeof in_table] = in_variable[i];
        out[i] = i < 16 ? out[i] : in_table[i];
    }
}

__global__ void not__device_stub__sum(int *out, fp128_pair pair, int index)
{
    __shared__ float row[8];
    for (int i = 0; i < 8; i++)
        row[i] = i * pair.first;
    __syncthreads();
    /* It is aligned as a float, and not as a float4. */
    *(ufloat4 *)(out + 4) = *(ufloat4 *)&row[index];
    *out = plain + plain__static__ab + local + local__static__ab + 10000 * table[index];
}

__attribute__((noinline)) bool my_cudaGetSymbolSize(const void *symbol)
{
    return symbol != nullptr;
}
__device__ const int unused = 4;

int main()
{
    char texts[2 * sizeof TEXT] = {};
    char *out = device_copy(texts, sizeof texts);
    copy_texts<<<1, 1>>>(out, 1);
    read_back(texts, out, sizeof texts);
    EXPECT(!std::strcmp(texts, TEXT) && !std::strcmp(texts + sizeof TEXT, TEXT));

    int numbers[8] = {}, value = 0;
    int *sum = device_copy(numbers, 8);
    not__device_stub__sum<<<1, 1>>>(sum, {1, 2}, 1);
    read_back(numbers, sum, 8);
    EXPECT(numbers[0] == 64321 && numbers[4] == 0x3f800000);
    EXPECT(cudaMemcpyFromSymbol(&value, local, sizeof value) == cudaSuccess && value == 300);
    EXPECT(cudaMemcpyFromSymbol(&value, local__static__ab, sizeof value) == cudaSuccess && value == 4000);
    EXPECT(my_cudaGetSymbolSize(&unused));
    std::puts("right");
}
