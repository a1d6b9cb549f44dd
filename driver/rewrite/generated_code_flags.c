/* What the host compiler sees of a CUDA source is C++ that nvcc generated. Flags that no release's generated
   code can bear are kept from it, and stay in force for other sources. */
#include "cmdline/gcc_flags.h"
#include "rewrite/passes.h"

#define C_WARNINGS                                                                                           \
    "strict-prototypes missing-prototypes implicit implicit-function-declaration implicit-int "              \
    "nested-externs old-style-definition old-style-declaration declaration-after-statement "                 \
    "bad-function-cast pointer-sign c++-compat int-conversion incompatible-pointer-types "                   \
    "discarded-qualifiers jump-misses-init traditional override-init missing-parameter-type "                \
    "pointer-to-int-cast"

/* The roles to hide the flag from. */
static unsigned harmed_by(unsigned traits, enum route route, enum phase phase)
{
    /* Each object defines fatbinData in assembly, and those collide when merged. The final link needs it. */
    if (traits & GCC_LTO)
        return phase == PHASE_DEVICE_LINK ? ROLE_CUDA | ROLE_LINK : ROLE_CUDA;
    if (traits & GCC_REJECTS_STUBS)
        return route == ROUTE_NVCC ? ROLE_CUDA | ROLE_LINK : ROLE_LINK;
    return traits & GCC_CHANGES_CPP && route == ROUTE_NVCC && phase != PHASE_PREPROCESS ? ROLE_CUDA : 0;
}

void rewrite_generated_code_flags(const struct context *context, struct invocation *invocation)
{
    enum phase phase = invocation->phase;
    struct strings hidden = {0};
    EACH_ITEM (item, invocation) {
        if (item->id != OPT_HOST_FLAG)
            continue;
        unsigned roles = harmed_by(item->traits, context->route, phase);
        if (roles & ROLE_CUDA)
            strings_add_once(&hidden, item->value);
        if (context->route == ROUTE_NVCC && is_one_of(gcc_warning_name(item->value), C_WARNINGS))
            roles = ROLE_CUDA | ROLE_LINK;
        item->hidden_from |= roles;
    }
    if (hidden.count && intent_inputs(invocation) & ROLE_CUDA)
        invocation_warn(invocation,
                        "not applying %s to CUDA sources: the code generated for them cannot bear it",
                        strings_join(hidden, " "));
}
