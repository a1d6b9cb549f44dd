/* Edits of the device side's IR that change its speed alone. */
#include "backend/clang/ir.h"
#include "backend/clang/names.h"
#include "backend/clang/steps.h"

/* Copies of vectors and structs, which are calls of memcpy in the IR, move as many bytes at once as under
   nvcc. */

enum { WIDEST = 16, MOST_OFFSETS = 100 };

struct operand {
    const char *type;
    const char *value;
    int alignment;
};

/* Reads "ptr addrspace(3) noundef align 16 dereferenceable(16) %5". */
static struct operand read_pointer(const char *text)
{
    struct operand operand = {.type = "ptr", .alignment = 1};
    while (text && !operand.value) {
        const char *word = ir_until(text, " ");
        if (starts_with(word, "addrspace("))
            operand.type = format("ptr %s", word);
        else if (made_of(word, DIGITS))
            operand.alignment = leading_number(word);
        else if (is_one_of(word, "%* @* getelementptr addrspacecast"))
            operand.value = text;
        text = after_prefix(text + strlen(word), " ");
    }
    return operand;
}

static bool is_copy(const char *line)
{
    return (starts_with(line, "  call void @llvm.memcpy.p") ||
            starts_with(line, "  tail call void @llvm.memcpy.p")) &&
           ir_callee(line);
}

/* The alignment of the type that a copy is tagged with, if that is one of CUDA's vectors; else 0. */
static int vector_alignment(const char *copy, struct table *metadata)
{
    const char *reference = ir_attachment(copy, "!tbaa");
    struct strings types = ir_items(reference ? ir_after(table_get(metadata, reference), "{") : NULL);
    const char *type =
        types.count > 1 && equal(types.at[0], types.at[1]) ? table_get(metadata, types.at[0]) : NULL;
    const char *name = after_prefix(ir_string(type), "_ZTS");
    bool is_vector =
        name && is_one_of(name + strspn(name, DIGITS),
                          "char2 char4 short2 short4 int2 int4 long2 long4 longlong2 longlong4 "
                          "uchar2 uchar4 ushort2 ushort4 uint2 uint4 ulong2 ulong4 ulonglong2 ulonglong4 "
                          "float2 float4 double2 double4 double4_16a double4_32a __half2 __nv_bfloat162");
    int size = leading_number(ir_after(type, ", i64 "));
    return !is_vector ? 0 : size < WIDEST ? size : WIDEST;
}

/* Each maps a name to the place of its line. */
struct definitions {
    struct table *globals, *locals;
};

/* Whether a type is an array of numbers, which may be CUDA's small floats. */
static bool is_array_of_numbers(const char *type)
{
    EACH_STRING (token, ir_tokens(type))
        if (*token == '%' &&
            !is_one_of(after_prefix(token, "%struct."),
                       "__half __half2 __half_raw __half2_raw __nv_bfloat16 __nv_bfloat162 __nv_bfloat16_raw "
                       "__nv_bfloat162_raw __nv_fp8_e4m3 __nv_fp8_e5m2 __nv_fp8_e8m0 __nv_fp8x2_e4m3 "
                       "__nv_fp8x2_e5m2 "
                       "__nv_fp8x4_e4m3 __nv_fp8x4_e5m2"))
            return false;
    return *type == '[';
}

/* The line that defines the array of numbers that `pointer` is an offset into; else null. */
static const char **array_behind(const char *pointer, struct definitions definitions)
{
    /* In unreachable code, an offset may be from itself. */
    for (int offsets = 0; pointer && offsets < MOST_OFFSETS; offsets++) {
        const char *global = ir_first_symbol(pointer);
        const char **line =
            global ? table_get(definitions.globals, global) : table_get(definitions.locals, pointer);
        const char *value = line ? ir_after(*line, " = ") : NULL;
        if (!starts_with(value, "getelementptr "))
            return value && is_array_of_numbers(ir_until(value + strlen(ir_until(value, "[%{<")), " ,"))
                       ? line
                       : NULL;
        struct strings operands = ir_items(value);
        pointer = operands.count > 1 ? read_pointer(operands.at[1]).value : NULL;
    }
    return NULL;
}

/* The text with its alignment raised to `alignment`. */
static const char *aligned(const char *text, int alignment)
{
    int given = leading_number(ir_after(text, "align "));
    return given < alignment ? ir_replaced(text, format("align %d", given), format("align %d", alignment))
                             : text;
}

static const char *aligned_copy(const char *line, int alignment, struct definitions definitions)
{
    const char *list = ir_after(line, "(");
    struct strings arguments = {0};
    EACH_STRING (argument, ir_items(list)) {
        struct operand operand = read_pointer(arguments.count < 2 ? argument : NULL);
        const char **array =
            operand.value && operand.alignment < alignment ? array_behind(operand.value, definitions) : NULL;
        if (array)
            *array = aligned(*array, alignment);
        strings_add(&arguments, array ? aligned(argument, alignment) : argument);
    }
    return format("%.*s%s%s", (int)(list - line), line, strings_join(arguments, ", "),
                  list + strlen(ir_until(list, "")));
}

/* For *(float4 *)&array[i], nvcc takes the alignment of float4, and clang that of the array's elements. */
struct strings with_aligned_vectors(struct strings lines)
{
    struct table *metadata = ir_definitions(lines);
    const char **edited = allocate((lines.count + 1) * sizeof *edited);
    struct definitions names = {0};
    size_t i = 0;
    EACH_STRING (line, lines) {
        edited[i] = line;
        const char *name = line + strspn(line, " ");
        int alignment = is_copy(line) ? vector_alignment(line, metadata) : 0;
        if (alignment)
            edited[i] = aligned_copy(line, alignment, names);
        if (starts_with(line, "define "))
            names.locals = NULL;
        else if (*line == '@' || ir_find(line, " = alloca ") || ir_find(line, " = getelementptr "))
            table_add(*line == '@' ? &names.globals : &names.locals,
                      *line == '@' ? ir_symbol(line) : ir_until(name, " "), (void *)&edited[i]);
        i++;
    }
    return strings_of(edited, lines.count);
}

/* Loads and stores in place of a call of memcpy; none if the call is as good. */
static struct strings wide_copy(const char *line, size_t number)
{
    enum { LOOPS_FROM = 128, LONGEST = 1024, IN_FLIGHT = 8 };
    struct strings arguments = ir_items(ir_after(line, "("));
    if (arguments.count != 4 || !equal(arguments.at[3], "i1 false"))
        return NO_STRINGS;
    struct operand to = read_pointer(arguments.at[0]);
    struct operand from = read_pointer(arguments.at[1]);
    int size = leading_number(ir_after(arguments.at[2], " "));
    int width = to.alignment < from.alignment ? to.alignment : from.alignment;
    width = width < WIDEST ? width : WIDEST;
    while (width > 1 && size % width)
        width /= 2;
    struct strings lines = {0};
    if (!to.value || !from.value || size > LONGEST || width < 4 || (width < WIDEST && size < LOOPS_FROM))
        return lines;

    const char *place = ir_attachment(line, "!dbg") ? format(", !dbg %s", ir_attachment(line, "!dbg")) : "";
    const char *type = width == 4 ? "i32" : format("<%d x i32>", width / 4);
    struct strings stores = {0};
    for (int offset = 0; offset < size; offset += width) {
        const char *name = format("%%copy.%zu.%d", number, offset);
        APPEND(&lines,
               format("  %s.from = getelementptr inbounds i8, %s %s, i32 %d", name, from.type, from.value,
                      offset),
               format("  %s.to = getelementptr inbounds i8, %s %s, i32 %d", name, to.type, to.value, offset),
               format("  %s = load %s, %s %s.from, align %d%s", name, type, from.type, name, width, place));
        strings_add(&stores,
                    format("  store %s %s, %s %s.to, align %d%s", type, name, to.type, name, width, place));
        if (stores.count == IN_FLIGHT) {
            strings_extend(&lines, stores);
            stores = NO_STRINGS;
        }
    }
    return strings_concat(lines, stores);
}

/* LLVM's back end copies an int4 in two halves, and a struct of 128 bytes or more in a loop of single bytes.
   In optimised IR, the copies that are left really move memory. */
struct strings with_wide_copies(struct strings lines)
{
    struct strings result = {0};
    EACH_STRING (line, lines) {
        struct strings wide = is_copy(line) ? wide_copy(line, result.count) : NO_STRINGS;
        strings_add(&result, wide.count ? NULL : line);
        strings_extend(&result, wide);
    }
    return result;
}

#define IS_SHARED "llvm.nvvm.isspacep.shared"

/* A function with the intrinsic's signature that calls its form for shared memory where it can. */
static struct strings matrix_access(const char *declaration, const char *name, const char *wrapper)
{
    const char *type = ir_until(after_prefix(declaration, "declare "), "@");
    struct strings others = strings_after(ir_items(ir_after(declaration, format("@%s(", name))), 1);
    UT_string *arguments = buffer_new();
    for (size_t i = 0; i < others.count; i++)
        buffer_add(arguments, format(", %s %%a%zu", others.at[i], i));
    const char *rest = utstring_body(arguments);
    const char *shared = format("%.*s3", (int)strlen(name) - 1, name);
    bool is_load = !equal(type, "void ");
    return STRINGS(
        format("declare i1 @%s(ptr)", IS_SHARED),
        format("declare %s@%s(ptr addrspace(3)%s)", type, shared, rest),
        format("define internal %s@%s(ptr %%p%s) alwaysinline convergent nounwind {", type, wrapper, rest),
        format("  %%is_shared = call i1 @%s(ptr %%p)", IS_SHARED),
        "  br i1 %is_shared, label %shared, label %other",
        "shared:", "  %q = addrspacecast ptr %p to ptr addrspace(3)",
        format("  %scall %s@%s(ptr addrspace(3) %%q%s)", is_load ? "%s = " : "", type, shared, rest),
        format("  ret %s%s", type, is_load ? "%s" : ""),
        "other:", format("  %scall %s@%s(ptr %%p%s)", is_load ? "%o = " : "", type, name, rest),
        format("  ret %s%s", type, is_load ? "%o" : ""), "}");
}

/* ptxas loads a wmma fragment with one instruction only if it is told that the memory is shared. LLVM does
   not work that out for these intrinsics, but it does for the test, which then folds away. */
struct strings with_shared_matrix_access(struct strings lines)
{
    struct table *wrappers = NULL;
    struct strings added = {0};
    EACH_STRING (line, lines) {
        const char *name = starts_with(line, "declare ") ? ir_symbol(line) : NULL;
        if (!name || !is_one_of(name, "llvm.nvvm.wmma.*") || !ends_with(name, ".p0"))
            continue;
        const char *wrapper = format("__nvcc_cross_wmma_%u", HASH_COUNT(wrappers));
        table_add(&wrappers, name, (void *)wrapper);
        strings_extend(&added, matrix_access(line, name, wrapper));
    }
    if (!wrappers)
        return lines;
    return ir_extended(ir_all_renamed(lines, " ", wrappers), added);
}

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
