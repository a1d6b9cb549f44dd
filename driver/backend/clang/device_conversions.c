/* nvcc converts with the GPU's cvt.rzi to 32 or 64 bits, which saturates, and cuts the result down for a
   narrower type. LLVM has no operation with that meaning: its plain one is undefined out of range, and the
   saturating one differs for narrow types and for NaN. So each conversion becomes a function of ours. */
#include "backend/clang/ir.h"
#include "backend/clang/steps.h"

struct conversion {
    const char *from; /* an IR type */
    char sign;        /* 's' or 'u' */
    int bits;
};

struct functions {
    struct table *symbols;
    struct strings lines;
};

static const char *function_for(struct conversion conversion, struct functions *functions);

static const char *converted(const char *value, struct conversion conversion, struct functions *functions)
{
    return format("call i%d @%s(%s %s)", conversion.bits, function_for(conversion, functions),
                  conversion.from, value);
}

/* Constants still fold, as loops and indexes need. NaN is left to the instruction. */
static struct strings by_instruction(struct conversion conversion, struct functions *functions)
{
    const char *from = conversion.from;
    int bits = conversion.bits;
    bool is_double = equal(from, "double");
    const char *suffix = is_double ? "f64" : "f32";
    const char *is_constant = format("i1 @llvm.is.constant.%s", suffix);
    const char *saturate = format("i%d @llvm.fpto%ci.sat.i%d.%s", bits, conversion.sign, bits, suffix);
    APPEND(&functions->lines, format("declare %s(%s)", is_constant, from),
           format("declare %s(%s)", saturate, from));
    return STRINGS(
        format("  %%is_constant = call %s(%s %%x)", is_constant, from),
        format("  %%is_number = fcmp ord %s %%x, %%x", from), "  %folds = and i1 %is_constant, %is_number",
        format("  %%folded = call %s(%s %%x)", saturate, from),
        format("  %%computed = call i%d asm \"cvt.rzi.%c%d.%s $0, $1;\", \"=%c,%c\"(%s %%x) "
               "nounwind readnone willreturn",
               bits, conversion.sign, bits, suffix, bits == 64 ? 'l' : 'r', is_double ? 'd' : 'f', from),
        format("  %%result = select i1 %%folds, i%d %%folded, i%d %%computed", bits, bits));
}

/* A double to 128 bits. nvcc's routine saturates too, and gives NaN the top bit alone. */
static struct strings by_halves(char sign, struct functions *functions)
{
#define TOP_BIT "-170141183460469231731687303715884105728"
    struct conversion half = {"double", 'u', 64};
    bool is_signed = sign == 's';
    return STRINGS(
        is_signed ? "  %is_negative = fcmp olt double %x, 0.0" : "  %is_negative = and i1 false, false",
        "  %opposite = fneg double %x", "  %size = select i1 %is_negative, double %opposite, double %x",
        "  %upper = fmul double %size, 0x3BF0000000000000 ; 2^-64",
        format("  %%high = %s", converted("%upper", half, functions)),
        "  %whole = uitofp i64 %high to double", "  %taken = fmul double %whole, 0x43F0000000000000 ; 2^64",
        "  %lower = fsub double %size, %taken", format("  %%low = %s", converted("%lower", half, functions)),
        "  %wide_high = zext i64 %high to i128", "  %wide_low = zext i64 %low to i128",
        "  %shifted = shl i128 %wide_high, 64", "  %sum = or i128 %shifted, %wide_low",
        "  %negated = sub i128 0, %sum", "  %exact = select i1 %is_negative, i128 %negated, i128 %sum",
        is_signed ? "  %is_large = fcmp oge double %size, 0x47E0000000000000 ; 2^127"
                  : "  %is_large = fcmp oge double %size, 0x47F0000000000000 ; 2^128",
        format("  %%largest = lshr i128 -1, %d", is_signed),
        format("  %%limit = select i1 %%is_negative, i128 %s, i128 %%largest", TOP_BIT),
        "  %number = select i1 %is_large, i128 %limit, i128 %exact", "  %is_number = fcmp ord double %x, %x",
        format("  %%result = select i1 %%is_number, i128 %%number, i128 %s", TOP_BIT));
}

/* The instructions that make %result of %x. */
static struct strings body_of(struct conversion conversion, struct functions *functions)
{
    struct conversion wider = conversion;
    wider.bits = conversion.bits <= 32 ? 32 : conversion.bits <= 64 ? 64 : 128;
    if (wider.bits != conversion.bits)
        return STRINGS(format("  %%wide = %s", converted("%x", wider, functions)),
                       format("  %%result = trunc i%d %%wide to i%d", wider.bits, conversion.bits));
    wider.from = conversion.bits == 128 || equal(conversion.from, "double") ? "double" : "float";
    if (!equal(wider.from, conversion.from))
        return STRINGS(format("  %%wide = fpext %s %%x to %s", conversion.from, wider.from),
                       format("  %%result = %s", converted("%wide", wider, functions)));
    return conversion.bits == 128 ? by_halves(conversion.sign, functions)
                                  : by_instruction(conversion, functions);
}

static const char *function_for(struct conversion conversion, struct functions *functions)
{
    const char *symbol = format("__nvcc_cross_%s_to_%c%d", conversion.from, conversion.sign, conversion.bits);
    if (!table_add(&functions->symbols, symbol, NULL))
        return symbol;
    struct strings body = body_of(conversion, functions);
    strings_add(&functions->lines, format("define internal i%d @%s(%s %%x) alwaysinline nounwind {",
                                          conversion.bits, symbol, conversion.from));
    strings_extend(&functions->lines, body);
    APPEND(&functions->lines, format("  ret i%d %%result", conversion.bits), "}");
    return symbol;
}

/* Casts, and __float2int_rz and the like, which an older LLVM takes for its plain conversion. */
static char sign_of_intrinsic(const char *symbol)
{
    if (is_one_of(symbol,
                  "llvm.fptosi.sat.i* llvm.nvvm.f2i.rz llvm.nvvm.f2ll.rz llvm.nvvm.d2i.rz llvm.nvvm.d2ll.rz"))
        return 's';
    if (is_one_of(
            symbol,
            "llvm.fptoui.sat.i* llvm.nvvm.f2ui.rz llvm.nvvm.f2ull.rz llvm.nvvm.d2ui.rz llvm.nvvm.d2ull.rz"))
        return 'u';
    return 0;
}

struct strings with_nvcc_conversions(struct strings lines)
{
    struct functions functions = {0};
    struct table *replacements = NULL;
    EACH_STRING (line, lines) {
        const char *symbol = starts_with(line, "declare ") ? ir_symbol(line) : NULL;
        if (!sign_of_intrinsic(symbol))
            continue;
        struct conversion conversion = {ir_until(ir_after(line, format("@%s(", symbol)), " "),
                                        sign_of_intrinsic(symbol), 0};
        EACH_STRING (token, ir_tokens(ir_until(line, "@")))
            conversion.bits = *token == 'i' ? leading_number(token + 1) : conversion.bits;
        if (is_one_of(conversion.from, "half bfloat float double") && conversion.bits <= 128)
            table_add(&replacements, symbol, (void *)function_for(conversion, &functions));
    }
    return ir_extended(ir_all_renamed(lines, " ", replacements), functions.lines);
}
