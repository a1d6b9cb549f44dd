#include "target/release.h"

#define V VERSION

/* The first and last release with each trait; 0 leaves that end open. */
static const struct {
    int first, last;
} traits[] = {
    [HAS_STATIC_RUNTIME] = {V(5, 5), 0},
    [MUST_BE_TOLD_OF_ARM] = {0, V(6, 5)},
    [MISCOMPILES_SWIZZLES] = {V(10, 1), V(10, 1)},
    [HAS_STABLE_RUNTIME] = {V(11, 0), 0},
    [DEFAULTS_TO_SM_52] = {V(11, 0), 0},
    [LISTS_GPU_CODE] = {V(11, 1), 0},
    [HAS_32_BIT_TARGETS] = {0, V(11, 8)},
    [HAS_CDP_2] = {V(12, 0), 0},
    [CARRIES_QUOTES_TO_LINKER] = {V(13, 0), 0},
    [NVLINK_READS_LIBRARY_PATH] = {V(12, 6), 0},
    [HAS_PTX_9] = {V(13, 0), 0},
    [HAS_IMAGE3] = {V(11, 0), 0},
    [HIDES_KERNELS] = {V(13, 0), 0},
    [OVERLOADS_BY_OBJECT_SIZE] = {V(13, 1), 0},
    [SHARES_CODE_WITH_ORIN] = {V(13, 2), 0},
    [SUITS_SM_80_TO_ORIN] = {V(13, 0), 0},
    [SUITS_SCCACHE] = {0, V(13, 2)},
};

/* The first desktop driver and the first L4T for each release, from NVIDIA's release notes. */
static const struct {
    int version, driver, l4t;
} drivers[] = {
    {V(5, 0), 304, 0},        {V(6, 5), 340, V(21, 0)},  {V(7, 0), 346, V(23, 0)},  {V(7, 5), 352, 0},
    {V(8, 0), 367, V(24, 2)}, {V(9, 0), 384, V(28, 2)},  {V(9, 2), 396, 0},         {V(10, 0), 410, V(31, 0)},
    {V(10, 1), 418, 0},       {V(10, 2), 440, V(32, 4)}, {V(11, 0), 450, 0},        {V(11, 4), 470, V(34, 0)},
    {V(11, 8), 520, 0},       {V(12, 0), 525, 0},        {V(12, 2), 535, V(36, 0)}, {V(12, 4), 550, 0},
    {V(12, 6), 0, V(36, 4)},  {V(12, 8), 570, 0},        {V(13, 0), 580, V(38, 0)}, {V(13, 2), 595, V(39, 0)},
};

bool release_has(int version, enum trait trait)
{
    return version >= traits[trait].first && (!traits[trait].last || version <= traits[trait].last);
}

bool release_suits(int version, int other)
{
    if (release_has(other, HAS_STABLE_RUNTIME))
        return VERSION_MAJOR(other) == VERSION_MAJOR(version);
    return !other || other == version;
}

int release_of_ptx(int isa)
{
    /* From each of these on, the two minor numbers rise together. */
    static const struct {
        int isa, release;
    } starts[] = {{V(9, 0), V(13, 0)}, {V(8, 6), V(12, 7)}, {V(8, 0), V(12, 0)}, {V(7, 0), V(11, 0)},
                  {V(6, 3), V(10, 0)}, {V(6, 0), V(9, 0)},  {V(5, 0), V(8, 0)},  {V(4, 3), V(7, 5)},
                  {V(4, 2), V(7, 0)},  {V(4, 1), V(6, 5)},  {V(4, 0), V(6, 0)}};
    for (size_t i = 0; i < COUNT(starts); i++)
        if (isa >= starts[i].isa)
            return starts[i].release + isa - starts[i].isa;
    return 0;
}

int release_newest_gcc(int version)
{
    static const struct {
        int first, gcc;
    } limits[] = {{V(13, 0), 15}, {V(12, 8), 14}, {V(12, 4), 13}, {V(12, 0), 12}, {V(11, 4), 11},
                  {V(11, 1), 10}, {V(11, 0), 9},  {V(10, 1), 8},  {0, 7}};
    size_t i = 0;
    while (version < limits[i].first)
        i++;
    return VERSION(limits[i].gcc, 999);
}

int release_oldest_clang(int version)
{
    return version >= V(13, 0) ? 22 : version >= V(12, 0) ? 17 : 15;
}

int release_of_driver(int number)
{
    size_t i = COUNT(drivers);
    while (i && (!drivers[i - 1].driver || drivers[i - 1].driver > number))
        i--;
    return i ? drivers[i - 1].version : 0;
}

int release_of_l4t(int version)
{
    size_t i = COUNT(drivers);
    while (i && (!drivers[i - 1].l4t || drivers[i - 1].l4t > version))
        i--;
    return i ? drivers[i - 1].version : 0;
}

int release_of_runtime_string(const char *text)
{
    static const struct {
        const char *text;
        int release;
    } firsts[] = {{"cudaErrorStubLibrary", V(11, 0)},
                  {"cudaErrorCdpNotSupported", V(12, 0)},
                  {"cudaMemDiscardBatchAsync", V(13, 0)}};
    for (size_t i = 0; i < COUNT(firsts); i++)
        if (equal(text, firsts[i].text))
            return firsts[i].release;
    return 0;
}
