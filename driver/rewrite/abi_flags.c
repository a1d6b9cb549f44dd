/* nvcc gives host flags to the host alone, so one that changes a type would leave the two sides at odds. */
#include "base/diag.h"
#include "generate/tree.h"
#include "rewrite/passes.h"

static const struct {
    const char *enabling, *disabling, *option;
} shared[] = {
    /* libstdc++ uses the first two as soon as the preprocessor says that they are on. */
    {"-fchar8_t", "-fno-char8_t", "--char8_t"},
    {"-fconcepts -fconcepts-ts", "-fno-concepts", "--concepts"},
    {"-fshort-enums", "-fno-short-enums", "--short_enums"},
    {"-funsigned-bitfields -fno-signed-bitfields", "-fsigned-bitfields -fno-unsigned-bitfields",
     "--unsigned_bit_fields"},
};

static void tell_device(struct invocation *invocation, const struct item *flag, const char *option)
{
    invocation_note(invocation, "-Xcudafe %s: device code must agree with the host's %s", option,
                    flag->value);
    invocation_add(invocation, OPT_XCUDAFE, option);
}

/* cudafe++ would answer --pack_alignment with pragmas in places where gcc rejects them, so it gets a
   pragma. */
static void pack_structs(struct invocation *invocation, const struct item *flag)
{
    const char *given = after_marker(flag->value, "=");
    int alignment = given ? leading_number(given) : 1;
    const char *header = file_cached("headers", "pack.h", format("#pragma pack(%d)\n", alignment));
    invocation_add(invocation, OPT_XCUDAFE, format("--preinclude=%s", header));
    invocation_add(invocation, OPT_XCICC, format("--pack_alignment=%d", alignment));
    if (!given) /* gcc would say that it has no use for the pragma */
        invocation_add(invocation, OPT_HOST_FLAG, "-Wno-pragmas");
    invocation_note(invocation, "--pack_alignment and pack.h: device code must agree with the host's %s",
                    flag->value);
}

/* The last of `names`, if it is one of `enabling`. */
static const struct item *in_force(const struct invocation *invocation, const char *enabling,
                                   const char *disabling)
{
    const struct item *last = invocation_find_flag(invocation, format("%s %s", enabling, disabling));
    return last && is_one_of(last->value, enabling) ? last : NULL;
}

void rewrite_abi_flags(const struct context *context, struct invocation *invocation)
{
    static const char signs[] = "-fsigned-char -fno-unsigned-char";
    static const char unsigns[] = "-funsigned-char -fno-signed-char";
    const struct item *flag = in_force(invocation, "-fshort-wchar", "-fno-short-wchar");
    flag = flag ? flag : in_force(invocation, "-mms-bitfields", "-mno-ms-bitfields");
    flag = flag ? flag : invocation_find_flag(invocation, "-mlong-double-64 -mstructure-size-boundary=*");
    if (flag)
        fail("%s changes the layout of types on the host, and nvcc cannot do the same on the device; remove "
             "it for CUDA sources, or use --cross-backend=clang",
             flag->value);

    bool is_unsigned = context->compiler->has_unsigned_char;
    if ((flag = is_unsigned ? in_force(invocation, signs, unsigns) : in_force(invocation, unsigns, signs)))
        tell_device(invocation, flag, is_unsigned ? "--signed_chars" : "--unsigned_chars");
    for (size_t i = 0; i < COUNT(shared); i++)
        if ((flag = in_force(invocation, shared[i].enabling, shared[i].disabling)))
            tell_device(invocation, flag, shared[i].option);
    if ((flag = in_force(invocation, "-fpack-struct -fpack-struct=*", "-fno-pack-struct")))
        pack_structs(invocation, flag);
}
