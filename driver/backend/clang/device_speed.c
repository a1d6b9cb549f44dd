#include "backend/clang/device_speed.h"

#include "backend/clang/ir.h"
#include "backend/clang/steps.h"

#include <stdio.h>

#define IS_SHARED "llvm.nvvm.isspacep.shared"

/* A function with the intrinsic's signature that calls its form for shared memory where it can. */
static struct strings matrix_access(const char *declaration, const char *name, const char *wrapper)
{
    const char *type = after_prefix(declaration, "declare ");
    type = slice(type, strcspn(type, "@"));
    const char *list = strchr(strchr(declaration, '@'), '(') + 1;
    struct strings others =
        strings_after(strings_split(slice(list, (size_t)(strrchr(list, ')') - list)), ","), 1);
    UT_string *arguments = buffer_new();
    for (size_t i = 0; i < others.count; i++)
        buffer_add(arguments, format(",%s %%a%zu", others.at[i], i));
    const char *rest = utstring_body(arguments);
    const char *shared = format("%.*s3", (int)strlen(name) - 1, name);
    bool is_load = !equal(type, "void ");
    return STRINGS(
        format("declare %s@%s(ptr addrspace(3)%s)", type, shared, rest),
        format("define internal %s@%s(ptr %%p%s) alwaysinline convergent nounwind {", type, wrapper, rest),
        "  %is_shared = call i1 @" IS_SHARED "(ptr %p)", "  br i1 %is_shared, label %shared, label %other",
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
    const char *test = "declare i1 @" IS_SHARED "(ptr)";
    EACH_STRING (line, lines) {
        const char *name = starts_with(line, "declare ") ? ir_symbol(line) : NULL;
        test = equal(name, IS_SHARED) ? NULL : test;
        if (!is_one_of(name, "llvm.nvvm.wmma.*") || !ends_with(name, ".p0"))
            continue;
        const char *wrapper = format("__%s", replace_all(name, ".", "_"));
        table_add(&wrappers, name, (void *)wrapper);
        strings_extend(&added, matrix_access(line, name, wrapper));
    }
    if (!wrappers)
        return lines;
    struct strings result = {0};
    EACH_STRING (line, lines)
        strings_add(&result, starts_with(line, "declare ") ? line : ir_renamed(line, wrappers));
    strings_add(&result, test);
    return strings_concat(result, added);
}

struct operand {
    const char *type;
    const char *value;
    int alignment;
};

/* Up to the next of `stops` that is outside brackets. */
static size_t length_before(const char *text, const char *stops)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth || !strchr(stops, text[length])); length++)
        depth += (strchr("([{<", text[length]) != NULL) - (strchr(")]}>", text[length]) != NULL);
    return length;
}

/* Reads "ptr addrspace(3) noundef align 16 dereferenceable(16) %5, ", and leaves `text` after it. */
static struct operand read_pointer(const char **text)
{
    const char *end = *text + length_before(*text, ",");
    struct operand operand = {.type = "ptr", .alignment = 1};
    for (const char *at = *text; at < end && !operand.value; at += length_before(at, " ,") + 1) {
        const char *word = slice(at, length_before(at, " ,"));
        if (starts_with(word, "addrspace("))
            operand.type = format("ptr %s", word);
        else if (made_of(word, DIGITS))
            operand.alignment = leading_number(word);
        else if (is_one_of(word, "%* @* getelementptr addrspacecast"))
            operand.value = slice(at, (size_t)(end - at));
    }
    *text = end + strspn(end, ", ");
    return operand;
}

/* Loads and stores in place of a call of memcpy; none if the call is as good. */
static struct strings wide_copy(const char *line, size_t number)
{
    enum { WIDEST = 16, LOOPS_FROM = 128, LONGEST = 1024 };
    const char *text = after_marker(line, "(");
    struct operand to = read_pointer(&text);
    struct operand from = read_pointer(&text);
    int size = leading_number(after_marker(text, " "));
    int width = to.alignment < from.alignment ? to.alignment : from.alignment;
    width = width < WIDEST ? width : WIDEST;
    while (width > 1 && size % width)
        width /= 2;
    struct strings lines = {0};
    if (!to.value || !from.value || !strstr(text, ", i1 false)") || size > LONGEST || width < 4 ||
        (width < WIDEST && size < LOOPS_FROM))
        return lines;

    const char *place = strstr(text, ", !dbg ");
    place = place ? slice(place, strcspn(place + 1, ",") + 1) : "";
    const char *type = width == 4 ? "i32" : format("<%d x i32>", width / 4);
    for (int offset = 0; offset < size; offset += width) {
        const char *name = format("%%copy.%zu.%d", number, offset);
        APPEND(&lines,
               format("  %s.from = getelementptr inbounds i8, %s %s, i32 %d", name, from.type, from.value,
                      offset),
               format("  %s.to = getelementptr inbounds i8, %s %s, i32 %d", name, to.type, to.value, offset),
               format("  %s = load %s, %s %s.from, align %d%s", name, type, from.type, name, width, place),
               format("  store %s %s, %s %s.to, align %d%s", type, name, to.type, name, width, place));
    }
    return lines;
}

/* LLVM's back end copies an int4 in two halves, and a struct of 128 bytes or more in a loop of single bytes.
   This is for optimised IR, where the copies that are left really move memory. */
int widen_copies(struct strings arguments)
{
    struct strings result = {0};
    EACH_STRING (line, ir_read(arguments.at[0])) {
        bool is_copy = starts_with(line, "  call void @llvm.memcpy.p") ||
                       starts_with(line, "  tail call void @llvm.memcpy.p");
        struct strings wide = is_copy ? wide_copy(line, result.count) : NO_STRINGS;
        strings_add(&result, wide.count ? NULL : line);
        strings_extend(&result, wide);
    }
    ir_write(arguments.at[0], result);
    return 0;
}
