// Intrinsics whose built-in functions are newer than the front end of CUDA 12.6.
#include <immintrin.h>

__attribute__((target("avx512bf16"))) void narrow(const __m512 *wide, __m512bh *result)
{
    *result = _mm512_cvtne2ps_pbh(wide[0], wide[1]);
}

__attribute__((target("amx-tile"))) void configure(const void *tiles)
{
    _tile_loadconfig(tiles);
}
