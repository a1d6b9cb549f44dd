/* The checks of _FORTIFY_SOURCE are overloads that only an attribute sets apart. */
#pragma once

#include_next <string.h>

static inline void wipe(char *bytes)
{
    *bytes = 0;
}

#ifdef __BIONIC_FORTIFY
static inline void wipe(char *const bytes __attribute__((pass_object_size(0)))) __attribute__((overloadable))
{
    *bytes = 0;
}

static inline __attribute__((always_inline)) void *memcpy(void *const to __attribute__((pass_object_size(0))),
                                                          const void *from, size_t size)
    __attribute__((overloadable))
{
    return __builtin___memcpy_chk(to, from, size, __builtin_object_size(to, 0));
}
#endif
