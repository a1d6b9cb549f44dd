/* On 32-bit x86, nvcc compiles everything with -malign-double, as the GPU aligns a double to 8 bytes. That
   also moves the members of libc's structs, such as stat, so only CUDA sources get it. */
#include "base/diag.h"
#include "rewrite/passes.h"

void rewrite_double_alignment(const struct context *context, struct invocation *invocation)
{
    if (invocation_has(invocation, OPT_NO_ALIGN_DOUBLE) || invocation_find_flag(invocation, "-malign-double"))
        return;
    bool has_cuda = intent_inputs(invocation) & ROLE_CUDA;
    bool has_plain = intent_inputs(invocation) & (ROLE_C | ROLE_CXX);
    if (has_plain) {
        invocation_note(invocation, "--no-align-double: C and C++ sources keep the layout of libc's structs");
        invocation_add(invocation, OPT_NO_ALIGN_DOUBLE, NULL)->hidden_from = ROLE_CUDA;
    }
    EACH (const struct link_file, file, invocation->link->files)
        if (file->item->id == OPT_INPUT && file->objects)
            *(file->objects->gpus ? &has_cuda : &has_plain) = true;
    if (has_cuda && has_plain)
        warn("on %s, CUDA sources align double and long long to 8 bytes, and C and C++ sources to 4; give "
             "such members of the structs that they share alignas(8)",
             context->target->name);
}
