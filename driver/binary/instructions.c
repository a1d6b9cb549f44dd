/* It knows a narrow set of instructions exactly: those that hardly any use of a feature can do without. */
#include "binary/instructions.h"

#include "target/cpu_features.h"

#include <limits.h>
#include <sys/param.h>

static const struct encoding {
    uint32_t mask, bits;
    enum cpu_feature_id feature;
} encodings[] = {
    {0x3f208c00, 0x38200000, FEATURE_LSE},     /* ldadd, ldclr, ldeor, ldset, ldsmax … */
    {0x3f20fc00, 0x38208000, FEATURE_LSE},     /* swp */
    {0x3fa07c00, 0x08a07c00, FEATURE_LSE},     /* cas */
    {0x3ffffc00, 0x38bfc000, FEATURE_RCPC},    /* ldapr */
    {0xffe08c00, 0x1ee00800, FEATURE_FP16},    /* fadd, fsub, fmul, fdiv, fmax, fmin of h registers */
    {0xffc00000, 0x1fc00000, FEATURE_FP16},    /* fmadd and its negations */
    {0x9f60c400, 0x0e400400, FEATURE_FP16},    /* the same on vectors */
    {0x9fe0fc00, 0x0e809400, FEATURE_DOTPROD}, /* sdot, udot */
    {0x9fc0f400, 0x0f80e000, FEATURE_DOTPROD}, /* the same by element */
    {0xff3ffc10, 0x2518e000, FEATURE_SVE},     /* ptrue */
    {0xff20e410, 0x25200400, FEATURE_SVE},     /* whilelo, whilelt */
    {0xbfe0fc00, 0x2e40fc00, FEATURE_BF16},    /* bfdot */
    {0xbfc0f400, 0x0f40f000, FEATURE_BF16},    /* the same by element */
    {0xbfe0fc00, 0x2ec0fc00, FEATURE_BF16},    /* bfmlalb, bfmlalt */
    {0xffe0fc00, 0x6e40ec00, FEATURE_BF16},    /* bfmmla */
    {0xfffffc00, 0x1e634000, FEATURE_BF16},    /* bfcvt */
    {0xbffffc00, 0x0ea16800, FEATURE_BF16},    /* bfcvtn */
    {0xdfe0fc00, 0x4e80a400, FEATURE_I8MM},    /* smmla, ummla */
    {0xffe0fc00, 0x4e80ac00, FEATURE_I8MM},    /* usmmla */
    {0xbfe0fc00, 0x0e809c00, FEATURE_I8MM},    /* usdot */
};

enum { NEIGHBOURS = 32, BLOCK = 1 << 14 };

/* Hand-written code keeps tables between its functions. Three in sixteen random words have no class of
   instruction at all, so a table hardly has this many neighbours that all do. */
static bool is_among_code(const uint32_t *word)
{
    for (int i = -NEIGHBOURS; i <= NEIGHBOURS; i++) {
        uint32_t class = word[i] >> 25 & 0xf;
        if (word[i] && (class == 0 || class == 1 || class == 3))
            return false;
    }
    return true;
}

/* libgcc and compiler-rt ask the CPU first: cbz w16; the instruction; ret. */
static bool is_outline_atomic(const uint32_t *word)
{
    return (word[-1] & 0xff00001f) == 0x34000010 && word[1] == 0xd65f03c0;
}

static bool counts(const struct encoding *encoding, const uint32_t *word, bool has_glibc)
{
    /* glibc picks its SVE memcpy and memset by the CPU. They alone work on single bytes. */
    bool is_glibcs = has_glibc && encoding->feature == FEATURE_SVE && !(*word >> 22 & 3);
    return !is_glibcs && !is_outline_atomic(word) && is_among_code(word);
}

unsigned instructions_read(struct extent code, bool has_glibc)
{
    static uint32_t by_top_byte[UCHAR_MAX + 1]; /* bits for the encodings that can start so */
    static bool is_prepared;
    for (uint32_t top = 0; !is_prepared && top <= UCHAR_MAX; top++)
        for (size_t i = 0; i < COUNT(encodings); i++)
            by_top_byte[top] |= (uint32_t)((top & encodings[i].mask >> 24) == encodings[i].bits >> 24) << i;
    is_prepared = true;

    static uint32_t block[NEIGHBOURS + BLOCK + NEIGHBOURS];
    unsigned found = 0;
    for (uint64_t start = 0; start < code.size / sizeof *block; start += BLOCK) {
        size_t before = start ? NEIGHBOURS : 0;
        struct extent part = extent_part(code, (start - before) * sizeof *block,
                                         (before + BLOCK + NEIGHBOURS) * sizeof *block);
        size_t count = MIN(part.size / sizeof *block - before, BLOCK);
        memset(block, 0, (NEIGHBOURS + count + NEIGHBOURS) * sizeof *block);
        if (!extent_read(part, 0, block + NEIGHBOURS - before, part.size))
            break;
        for (const uint32_t *word = block + NEIGHBOURS; word < block + NEIGHBOURS + count; word++)
            for (uint32_t rest = by_top_byte[*word >> 24]; rest; rest &= rest - 1) {
                const struct encoding *encoding = &encodings[__builtin_ctz(rest)];
                if ((*word & encoding->mask) == encoding->bits && !(found >> encoding->feature & 1) &&
                    counts(encoding, word, has_glibc))
                    found |= 1U << encoding->feature;
            }
    }
    return found;
}
