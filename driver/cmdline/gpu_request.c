#include "cmdline/gpu_request.h"

static bool has_request(const struct gpu_request *list, struct gpu source, struct gpu code)
{
    EACH (const struct gpu_request, request, list)
        if (gpu_equal(request->source, source) && gpu_equal(request->code, code))
            return true;
    return false;
}

void gpu_request_add(struct gpu_request **list, struct gpu source, struct gpu code)
{
    source.form = GPU_PTX;
    if (has_request(*list, source, code))
        return;
    struct gpu_request *request = BOXED(struct gpu_request, .source = source, .code = code);
    DL_APPEND(*list, request);
}

void gpu_request_add_shorthand(struct gpu_request **list, struct gpu gpu)
{
    /* sm_21 is the one GPU with no virtual architecture of its own. */
    struct gpu ptx = {GPU_PTX, gpu.number == 21 ? 20 : gpu.number, gpu.suffix};
    struct gpu plain_ptx = {GPU_PTX, ptx.number, 0};
    gpu_request_add(list, ptx, gpu);
    if (gpu.form == GPU_LTO)
        return;
    gpu_request_add(list, ptx, ptx);
    gpu_request_add(list, plain_ptx, plain_ptx);
}

static struct gpu named_gpu(const char *name, const struct item *item)
{
    struct gpu gpu;
    if (gpu_parse(name, &gpu))
        return gpu;
    fail("'%s' in %s %s is no GPU architecture\n  fix: write it like sm_%d or compute_%d", name,
         item->option->short_name, item->value, leading_number(name) > 9 ? leading_number(name) : 87,
         leading_number(name) > 9 ? leading_number(name) : 87);
}

/* Reads arch=A,code=B in any order. B may be a list in brackets or quotes, however the shell left them. */
static void add_gencode(struct gpu_request **list, const struct item *item)
{
    struct strings sources = {0};
    struct strings codes = {0};
    struct strings *current = NULL;
    EACH_STRING (word, strings_split(item->value, "=,[]\"'\\ ")) {
        if (is_one_of(word, "arch code"))
            current = equal(word, "arch") ? &sources : &codes;
        else if (current)
            strings_add(current, word);
    }
    if (sources.count != 1 || !codes.count)
        fail("-gencode %s must name one arch and at least one code, as in arch=compute_87,code=sm_87",
             item->value);
    EACH_STRING (code, codes)
        gpu_request_add(list, named_gpu(sources.at[0], item), named_gpu(code, item));
}

static void add_all(struct gpu_request **list, const struct gpu_list *supported, bool only_major)
{
    struct gpu newest = {GPU_PTX, 0, 0};
    EACH (const struct gpu_list, each, supported) {
        bool is_major = each->gpu.number % 10 == 0;
        if (is_major || !only_major || each == supported)
            gpu_request_add(list, each->gpu, each->gpu);
        if (is_major && each->gpu.number > newest.number)
            newest.number = each->gpu.number;
    }
    if (newest.number)
        gpu_request_add(list, newest, newest);
}

struct gpu_request *gpu_requests(const struct invocation *invocation, const struct gpu_list *supported,
                                 const struct gpu_list *native)
{
    struct gpu_request *list = NULL;
    const struct item *arch = invocation_find(invocation, OPT_ARCH);
    bool has_code = false;
    EACH_ITEM (item, invocation) {
        if (item->id == OPT_GENCODE)
            add_gencode(&list, item);
        if (item->id != OPT_CODE)
            continue;
        if (!arch)
            fail("-code %s needs an -arch=compute_NN to compile by way of", item->value);
        EACH_STRING (code, strings_split(item->value, ","))
            gpu_request_add(&list, named_gpu(arch->value, arch), named_gpu(code, item));
        has_code = true;
    }
    if (!arch || has_code)
        return list;
    if (is_one_of(arch->value, "all all-major")) {
        add_all(&list, supported, equal(arch->value, "all-major"));
    } else if (equal(arch->value, "native")) {
        EACH (const struct gpu_list, each, native)
            gpu_request_add(&list, each->gpu, each->gpu);
    } else {
        gpu_request_add_shorthand(&list, named_gpu(arch->value, arch));
    }
    return list;
}

static bool is_subset(const struct gpu_request *part, const struct gpu_request *whole)
{
    EACH (const struct gpu_request, request, part)
        if (!has_request(whole, request->source, request->code))
            return false;
    return true;
}

void gpu_requests_store(struct invocation *invocation, const struct gpu_request *list)
{
    invocation_remove_all(invocation, OPT_ARCH);
    invocation_remove_all(invocation, OPT_CODE);
    invocation_remove_all(invocation, OPT_GENCODE);
    /* nvcc takes only the short form together with -dlto. */
    EACH (const struct gpu_request, request, list) {
        struct gpu_request *shorthand = NULL;
        gpu_request_add_shorthand(&shorthand, request->code);
        if (is_subset(shorthand, list) && is_subset(list, shorthand) && request->code.form != GPU_LTO) {
            invocation_add(invocation, OPT_ARCH, gpu_name(request->code));
            return;
        }
    }
    EACH (const struct gpu_request, request, list)
        invocation_add(invocation, OPT_GENCODE,
                       format("arch=%s,code=%s", gpu_name(request->source), gpu_name(request->code)));
}
