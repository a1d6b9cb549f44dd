/* Copies of vectors and structs, which are calls of memcpy in the IR, move as many bytes at once as under
   nvcc. */
#include "backend/clang/device_speed.h"
#include "backend/clang/ir.h"

enum { WIDEST = 16 };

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

static bool is_copy(const char *line)
{
    return starts_with(line, "  call void @llvm.memcpy.p") ||
           starts_with(line, "  tail call void @llvm.memcpy.p");
}

/* The alignment of the type that a copy is tagged with, if that is one of CUDA's vectors; else 0. */
static int vector_alignment(const char *copy, struct table *metadata)
{
    const char *reference = after_marker(copy, ", !tbaa ");
    const char *tag = reference ? table_get(metadata, slice(reference, strcspn(reference, ","))) : NULL;
    struct strings types = strings_split(tag, "{, ");
    const char *type =
        types.count > 4 && equal(types.at[3], types.at[4]) ? table_get(metadata, types.at[3]) : NULL;
    const char *name = type ? after_marker(type, "!\"_ZTS") : NULL;
    if (!name)
        return 0;
    name += strspn(name, DIGITS);
    name = slice(name + (*name == 'u'), strcspn(name + (*name == 'u'), "\""));
    bool is_vector =
        is_one_of(name, "char2 char4 short2 short4 int2 int4 long2 long4 longlong2 longlong4 float2 float4 "
                        "double2 double4 double4_16a double4_32a __half2 __nv_bfloat162");
    int size = leading_number(after_marker(type, ", i64 "));
    return !is_vector ? 0 : size < WIDEST ? size : WIDEST;
}

/* Each maps a name to the place of its line. */
struct definitions {
    struct table *globals, *locals;
};

/* The line that defines the array of numbers that `pointer` is an offset into; else null. */
static const char **array_behind(const char *pointer, struct definitions definitions)
{
    const char *global = ir_first_symbol(pointer);
    const char **line =
        global ? table_get(definitions.globals, global) : table_get(definitions.locals, pointer);
    if (!line)
        return NULL;
    const char *value = after_marker(*line, " = ");
    if (starts_with(value, "getelementptr ")) {
        value += length_before(value, ",") + strlen(", ");
        const char *base = read_pointer(&value).value;
        return base ? array_behind(base, definitions) : NULL;
    }
    const char *array = strchr(value, '[');
    const char *type = array ? slice(array, length_before(array, " ,")) : "";
    bool has_numbers = !strchr(type, '%') || strstr(type, "%struct.__half") || strstr(type, "%struct.__nv_");
    return array && array < value + strcspn(value, "%{") && has_numbers ? line : NULL;
}

/* The text with the number after its first `keyword` raised to `alignment`. */
static const char *aligned(const char *text, const char *keyword, int alignment)
{
    const char *number = after_marker(text, keyword);
    if (!number || leading_number(number) >= alignment)
        return text;
    return format("%.*s%d%s", (int)(number - text), text, alignment, number + strspn(number, DIGITS));
}

static const char *aligned_copy(const char *line, int alignment, struct definitions definitions)
{
    const char *text = after_marker(line, "(");
    const char *result = slice(line, (size_t)(text - line));
    for (int i = 0; i < 2; i++) {
        const char *start = text;
        struct operand operand = read_pointer(&text);
        const char *written = slice(start, (size_t)(text - start));
        const char **array =
            operand.value && operand.alignment < alignment ? array_behind(operand.value, definitions) : NULL;
        if (array)
            *array = aligned(*array, ", align ", alignment);
        result = format("%s%s", result, array ? aligned(written, " align ", alignment) : written);
    }
    return format("%s%s", result, text);
}

/* For *(float4 *)&array[i], nvcc takes the alignment of float4, and clang that of the array's elements. */
struct strings with_aligned_vectors(struct strings lines)
{
    struct table *metadata = NULL;
    EACH_STRING (line, lines)
        if (*line == '!')
            table_add(&metadata, slice(line, strcspn(line, " ")), (void *)line);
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
        else if (*line == '@' || strstr(line, " = alloca ") || strstr(line, " = getelementptr "))
            table_add(*line == '@' ? &names.globals : &names.locals,
                      *line == '@' ? ir_symbol(line) : slice(name, strcspn(name, " ")), (void *)&edited[i]);
        i++;
    }
    return strings_of(edited, lines.count);
}

/* Loads and stores in place of a call of memcpy; none if the call is as good. */
static struct strings wide_copy(const char *line, size_t number)
{
    enum { LOOPS_FROM = 128, LONGEST = 1024, IN_FLIGHT = 8 };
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
