/* Operations that are one instruction under nvcc, and several under clang. */
#include "backend/clang/device_speed.h"
#include "backend/clang/ir.h"

/* clang's own, such as the static __iAtomicCAS, and not a user's myAtomicCAS. */
static bool is_clangs_swap(const char *symbol)
{
    const char *name = after_prefix(symbol, "_ZL");
    return name && starts_with(name + strspn(name, DIGITS), "__") && strstr(name, "AtomicCAS");
}

/* CUDA's atomics order no other access, yet clang 22 puts a fence for the whole system before atomicCAS. */
struct strings with_relaxed_swaps(struct strings lines)
{
    struct strings result = {0};
    bool is_cudas = false;
    EACH_STRING (line, lines) {
        is_cudas = starts_with(line, "define ") ? is_clangs_swap(ir_symbol(line)) : is_cudas;
        strings_add(&result, is_cudas ? ir_replaced(line, " seq_cst seq_cst",
                                                    " syncscope(\"device\") monotonic monotonic")
                                      : line);
    }
    return result;
}

/* The optimiser was told that a float saturates on its way to an integer, so that it keeps code whose value
   is out of range. The instruction does so by itself. */
static const char *plain_conversion(const char *line)
{
    const char *call = *line == ' ' ? after_marker(line, " @llvm.fpto") : NULL;
    const char *type = is_one_of(call, "si.sat.i* ui.sat.i*") ? call + strlen("si.sat.") : NULL;
    const char *arguments = type ? after_marker(type, "(") : NULL;
    const char *result = strstr(line, " = ");
    if (!arguments || !result)
        return line;
    const char *end = arguments + strcspn(arguments, ")");
    struct strings words = strings_split(slice(arguments, (size_t)(end - arguments)), " ");
    const char *place = strstr(end, ", !dbg ");
    if (words.count != 2)
        return line;
    return format("%.*s = fpto%.2s %s %s to i%d%s", (int)(result - line), line, call, words.at[0],
                  words.at[1], leading_number(type + 1), place ? place : "");
}

struct strings with_plain_conversions(struct strings lines)
{
    return strings_mapped(lines, plain_conversion);
}
