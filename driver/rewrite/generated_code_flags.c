/* What the host compiler sees of a CUDA source is code that nvcc generated, with CUDA's headers in it.
   Flags that trip over that code are kept from it, and stay in force for other sources. */
#include "rewrite/passes.h"

/* Found by compiling a clean kernel with every warning of gcc and clang. */
#define TRIPPED_WARNINGS                                                                                     \
    "pedantic old-style-cast undef redundant-decls redundant-tags zero-as-null-pointer-constant "            \
    "useless-cast "                                                                                          \
    "missing-declarations sign-promo long-long arith-conversion conditionally-supported namespaces "         \
    "templates "                                                                                             \
    "system-headers unused-macros everything gnu gnu-line-marker reserved-identifier reserved-id-macro"

#define C_WARNINGS                                                                                           \
    "strict-prototypes missing-prototypes implicit implicit-function-declaration implicit-int "              \
    "nested-externs "                                                                                        \
    "old-style-definition old-style-declaration declaration-after-statement bad-function-cast pointer-sign " \
    "c++-compat int-conversion incompatible-pointer-types discarded-qualifiers jump-misses-init "            \
    "traditional "                                                                                           \
    "override-init missing-parameter-type pointer-to-int-cast"

static const char *warning_name(const char *flag)
{
    const char *name = after_prefix(flag, "-Werror=");
    return name ? name : after_prefix(flag, "-W");
}

/* The roles to hide the flag from. */
static unsigned harmed_by(const char *flag, enum phase phase)
{
    if (is_one_of(warning_name(flag), TRIPPED_WARNINGS) ||
        is_one_of(flag, "-pedantic -pedantic-errors --pedantic --pedantic-errors -ansi -traditional-cpp "
                        "-fgnu-tm -fno-asm"))
        return ROLE_CUDA | ROLE_LINK;
    /* Each object defines fatbinData in assembly, and those collide when merged. The final link needs the
     * flag. */
    if (is_one_of(flag, "-flto -flto=*"))
        return phase == PHASE_DEVICE_LINK ? ROLE_CUDA | ROLE_LINK : ROLE_CUDA;
    /* nvcc's front end reads the preprocessor's output, and needs its line markers. */
    if (is_one_of(flag, "-P -dM -dI -fdirectives-only -fpreprocessed") && phase != PHASE_PREPROCESS)
        return ROLE_CUDA;
    return 0;
}

void rewrite_generated_code_flags(const struct context *context, struct invocation *invocation)
{
    enum phase phase = intent_phase(invocation);
    struct strings hidden = {0};
    EACH_ITEM (item, invocation) {
        if (item->id != OPT_HOST_FLAG)
            continue;
        unsigned roles = harmed_by(item->value, phase);
        if (context->route == ROUTE_CLANG)
            roles = is_one_of(item->value, "-flto -flto=*") ? roles : roles & ROLE_LINK;
        if (roles & ROLE_CUDA)
            strings_add_once(&hidden, item->value);
        if (context->route == ROUTE_NVCC && is_one_of(warning_name(item->value), C_WARNINGS))
            roles = ROLE_CUDA | ROLE_LINK;
        item->hidden_from |= roles;
    }
    if (hidden.count && intent_inputs(invocation) & ROLE_CUDA)
        invocation_warn(invocation,
                        "not applying %s to CUDA sources: the code generated for them cannot bear it",
                        strings_join(hidden, " "));
}
