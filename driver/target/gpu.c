#include "target/gpu.h"
#include "target/release.h"

static const char *const prefixes[] = {[GPU_SASS] = "sm_", [GPU_PTX] = "compute_", [GPU_LTO] = "lto_"};

bool gpu_parse(const char *name, struct gpu *gpu)
{
    for (size_t form = 0; form < COUNT(prefixes); form++) {
        const char *digits = after_prefix(name, prefixes[form]);
        size_t length = digits ? strspn(digits, DIGITS) : 0;
        if (length < 2 || length > 3 || *digits == '0' ||
            (digits[length] && !is_one_of(digits + length, "a f")))
            continue;
        *gpu = (struct gpu){(enum gpu_form)form, leading_number(digits), digits[length]};
        return true;
    }
    return false;
}

const char *gpu_name(struct gpu gpu)
{
    if (gpu.form == GPU_UNKNOWN)
        return "unknown";
    return format("%s%d%s", prefixes[gpu.form], gpu.number, (const char[]){gpu.suffix, 0});
}

bool gpu_equal(struct gpu a, struct gpu b)
{
    return a.form == b.form && a.number == b.number && a.suffix == b.suffix;
}

/* Tegra GPUs share no machine code with their desktop neighbours, and no tool lists them. */
static bool is_tegra(int number)
{
    static const int tegra[] = {32, 53, 62, 72, 87, 88, 101, 110};
    for (size_t i = 0; i < COUNT(tegra); i++)
        if (tegra[i] == number)
            return true;
    return false;
}

bool gpu_runs_on(struct gpu code, int number)
{
    if (code.number >= number || code.suffix == 'a')
        return code.number == number;
    if (code.form != GPU_SASS && !code.suffix)
        return true;
    return code.number / 10 == number / 10 && !is_tegra(code.number) && !is_tegra(number);
}

/* People run PyTorch's sm_80 code there. NVIDIA's own libraries for such a driver have no sm_87 either. */
bool gpu_may_run_on_orin(struct gpu code, int number, int driver, int release)
{
    if (code.form != GPU_SASS || code.suffix || code.number / 10 != 8 || code.number > number ||
        number / 10 != 8)
        return false;
    return release_has(driver, SHARES_CODE_WITH_ORIN) &&
           (!release ||
            release_has(release, code.number == 80 ? SUITS_SM_80_TO_ORIN : SHARES_CODE_WITH_ORIN));
}

int gpu_other_number(int number)
{
    static const int renamed[][2] = {{101, 110}}; /* Thor, in CUDA 13 */
    for (size_t i = 0; i < COUNT(renamed); i++)
        if (renamed[i][0] == number || renamed[i][1] == number)
            return renamed[i][renamed[i][0] == number];
    return 0;
}

void gpu_list_add(struct gpu_list **list, struct gpu gpu)
{
    for (; *list; list = &(*list)->next)
        if (gpu_equal((*list)->gpu, gpu))
            return;
    *list = BOXED(struct gpu_list, .gpu = gpu);
}

bool gpu_list_has(const struct gpu_list *list, int number)
{
    EACH (const struct gpu_list, each, list)
        if (each->gpu.number == number)
            return true;
    return false;
}

bool gpu_list_runs_on(const struct gpu_list *list, int number)
{
    EACH (const struct gpu_list, each, list)
        if (gpu_runs_on(each->gpu, number))
            return true;
    return false;
}

bool gpu_list_links(const struct gpu_list *list, struct gpu wanted)
{
    EACH (const struct gpu_list, each, list) {
        struct gpu code = each->gpu;
        bool has_form = wanted.form != GPU_PTX || code.form != GPU_SASS;
        bool has_suffix = code.form == GPU_SASS || !code.suffix || code.suffix == wanted.suffix;
        if (has_form && has_suffix && gpu_runs_on(code, wanted.number))
            return true;
    }
    return false;
}

const char *gpu_list_text(const struct gpu_list *list)
{
    struct strings names = {0};
    EACH (const struct gpu_list, each, list)
        strings_add(&names, gpu_name(each->gpu));
    return list ? strings_join(names, " ") : "no GPU code";
}
