/* The machine code in a fatbin section, decompressed. */
#pragma once

#include "binary/gpu_code.h"

struct cubin {
    char *bytes; /* a copy, valid during the visit only */
    size_t size;
    unsigned arch; /* the 90 of sm_90 */
};

typedef void cubin_visitor(const struct cubin *cubin, void *state);

unpacker cubin_unpacked;

/* Passes over what is damaged, or is stored in a way that we do not know. */
void cubins_visit(const void *section, size_t size, cubin_visitor *visit, void *state);
