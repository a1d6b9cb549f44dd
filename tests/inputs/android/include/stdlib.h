/* aligned_alloc comes with API level 28. */
#include <sys/cdefs.h>

#if __ANDROID_API__ < 28
#define aligned_alloc aligned_alloc_of_a_later_level
#endif
#include_next <stdlib.h>
#undef aligned_alloc
