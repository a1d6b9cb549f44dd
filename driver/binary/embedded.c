#include "binary/embedded.h"

#include "target/release.h"

#include <elf.h>
#include <limits.h>

struct scan {
    unpacker *unpack;
    struct object *object;
};

/* Each of these gets the data from its mark on. It returns how much of that it has taken. */
typedef uint64_t finder(const struct scan *scan, struct extent rest);

static uint64_t find_fatbin(const struct scan *scan, struct extent rest)
{
    return fatbin_read_first(rest, scan->unpack, &scan->object->embedded);
}

static uint64_t find_cubin(const struct scan *scan, struct extent rest)
{
    struct gpu_code code = cubin_describe(rest);
    if (!code.is_empty)
        fatbin_of_code(code, &scan->object->embedded);
    return 0;
}

/* Compilers of PTX hold such lines too, but with no kernel behind them. */
static uint64_t find_ptx(const struct scan *scan, struct extent rest)
{
    static char text[1 << 16];
    struct gpu_code code = ptx_describe(rest);
    if (code.gpu.number && code.isa && extent_head(rest, text, sizeof text) &&
        (strstr(text, ".entry ") || strlen(text) == sizeof text - 1))
        fatbin_of_code(code, &scan->object->embedded);
    return 0;
}

static uint64_t find_runtime(const struct scan *scan, struct extent rest)
{
    char name[32];
    extent_head(rest, name, sizeof name);
    int release = release_of_runtime_string(name);
    if (release > scan->object->runtime_names)
        scan->object->runtime_names = release;
    return 0;
}

static uint64_t find_runtime_message(const struct scan *scan, struct extent rest)
{
    (void)rest;
    scan->object->has_runtime = true;
    return 0;
}

#define NVRTC_MARK "open libnvrtc-builtins.so."

static uint64_t find_nvrtc(const struct scan *scan, struct extent rest)
{
    char text[sizeof NVRTC_MARK + 8];
    extent_head(rest, text, sizeof text);
    scan->object->nvrtc = version_parse(after_prefix(text, NVRTC_MARK));
    return 0;
}

static const struct mark {
    const char *text;
    finder *find;
} marks[] = {
    {FATBIN_MAGIC, find_fatbin},
    {ELFMAG, find_cubin},
    {".version ", find_ptx},
    {"cuda", find_runtime},
    {"CUDA driver version is insufficient for CUDA runtime version", find_runtime_message},
    {NVRTC_MARK, find_nvrtc},
};

enum { BLOCK = 1 << 16, LONGEST_MARK = 64, MARK_START = 4 };

/* One pass for all marks: a table says which of them can start with a byte. */
void embedded_read(struct extent data, unpacker *unpack, struct object *object)
{
    static char block[BLOCK + LONGEST_MARK];
    const struct mark *by_first_byte[UCHAR_MAX + 1] = {0};
    for (const struct mark *mark = marks; mark < marks + COUNT(marks); mark++)
        by_first_byte[(unsigned char)*mark->text] = mark;
    for (uint64_t start = 0, i; start < data.size; start += i) {
        size_t length = extent_head(extent_part(data, start, UINT64_MAX), block, sizeof block);
        if (!length)
            return;
        for (i = 0; i < length && i < BLOCK; i++) {
            const struct mark *mark = by_first_byte[(unsigned char)block[i]];
            if (mark && memcmp(block + i, mark->text, MARK_START) == 0 &&
                starts_with(block + i, mark->text)) {
                uint64_t taken =
                    mark->find(&(struct scan){unpack, object}, extent_part(data, start + i, UINT64_MAX));
                i += taken ? taken - 1 : 0;
            }
        }
    }
}
