/* What GPU code says of itself: a cubin in its ELF headers, PTX in its first lines, and a fatbin in its own
   headers. */
#pragma once

#include "binary/extent.h"
#include "target/gpu.h"

struct gpu_code {
    struct gpu gpu; /* number 0 if it is neither */
    int isa;        /* the version of PTX */
    int release;    /* of the CUDA that made a cubin; 0 if it does not say */
    bool is_empty;  /* a cubin with no kernel and no variable */
};

struct gpu_code cubin_describe(struct extent cubin);
struct gpu_code ptx_describe(struct extent text);

/* The headers of NVIDIA's fatbin container, which say what GPU code it holds. */
#define FATBIN_MAGIC "\x50\xed\x55\xba"

enum packing { PACKING_NONE, PACKING_LZ4, PACKING_ZSTD, PACKING_OTHER };

struct image {
    struct gpu gpu;
    int isa; /* the version of PTX */
    enum packing packing;
    struct extent content;
    uint64_t unpacked_size;
    uint64_t start, size; /* within what is unpacked, which nvcc's --concat shares among images */
    struct image *prev, *next;
};

/* The runtime picks one image of each fatbin for the GPU. */
struct fatbin {
    struct image *images;
    bool has_unknown;     /* an entry of a kind that we cannot read, which may hold any code */
    bool has_tile_ir;     /* which the driver compiles, for GPUs that we cannot name */
    bool is_empty;        /* no kernel and no variable, as in the one that nvcc's device link always adds */
    int release;          /* of the CUDA that made its machine code; 0 if that cannot be read */
    bool may_be_empty;    /* it is as small as that one, but packed */
    uint64_t fingerprint; /* of its headers, to find it again in another file */
    struct fatbin *prev, *next;
};

/* Describes a packed cubin, or gives no GPU. The driver has none, as it is linked with no decompressor. */
typedef struct gpu_code unpacker(const struct image *image);

/* Appends the fatbins of a section. False if one is cut short. `unpack` may be null. */
bool fatbins_read(struct extent section, unpacker *unpack, struct fatbin **fatbins);
/* Appends the one that the data starts with, and returns its size; 0 if it only looks like one. */
uint64_t fatbin_read_first(struct extent data, unpacker *unpack, struct fatbin **fatbins);
/* Appends a cubin or PTX as a fatbin of one image. False if it is neither. */
bool fatbin_of_code(struct gpu_code code, struct fatbin **fatbins);
/* Adds what its images are for. */
void fatbin_gpus(const struct fatbin *fatbin, struct gpu_list **gpus);
/* The same, with GPU_UNKNOWN for what we cannot read. For those who act on what a list lacks. */
void fatbin_possible_gpus(const struct fatbin *fatbin, struct gpu_list **gpus);
