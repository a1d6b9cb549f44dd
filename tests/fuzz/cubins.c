/* An input is the content of a .nv_fatbin section. */
#include "harness/harness.h"

#include "verify/layout/cubins.h"

static void read_both_ends(const struct cubin *cubin, void *state)
{
    volatile char *sum = state;
    require(cubin->bytes, "a cubin of %zu bytes has no memory", cubin->size);
    if (cubin->size)
        *sum = (char)(cubin->bytes[0] ^ cubin->bytes[cubin->size - 1]);
}

void fuzz(const struct input *input)
{
    char sum;
    cubins_visit(input->bytes, input->size, read_both_ends, &sum);
}
