#include "backend/clang/device_speed.h"
#include "backend/clang/ir.h"
#include "backend/clang/names.h"

/* CUDA's atomics order no other access, yet clang 22 puts a fence for the whole system before atomicCAS. */
struct strings with_relaxed_swaps(struct strings lines)
{
    struct strings result = {0};
    bool is_cudas = false;
    EACH_STRING (line, lines) {
        if (starts_with(line, "define "))
            is_cudas = is_one_of(global_identifier(ir_name(ir_symbol(line))),
                                 "__iAtomicCAS __uAtomicCAS __usAtomicCAS __ullAtomicCAS");
        strings_add(&result, is_cudas ? ir_replaced(line, " seq_cst seq_cst",
                                                    " syncscope(\"device\") monotonic monotonic")
                                      : line);
    }
    return result;
}
