/* Before clang 18, its stddef.h takes max_align_t from its own folder, and would pass over ours. */
#if defined(__clang__) && __clang_major__ < 18 && defined(__CUDA__) && !defined(__NVCC__)
#include "__stddef_max_align_t.h"
#endif
#include_next <stddef.h>
