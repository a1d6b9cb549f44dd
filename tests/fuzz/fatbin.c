/* An input is the content of a .nv_fatbin section. */
#include "harness/harness.h"

#include "binary/gpu_code.h"

void fuzz(const struct input *input)
{
    struct gpu_list *gpus = NULL;
    struct fatbin *fatbins = NULL;
    fatbins_read((struct extent){.bytes = input->bytes, .size = input->size}, NULL, &fatbins);
    EACH (const struct fatbin, fatbin, fatbins)
        fatbin_possible_gpus(fatbin, &gpus);
    EACH (const struct gpu_list, each, gpus) {
        struct gpu again;
        const char *name = gpu_name(each->gpu);
        require(each->gpu.form == GPU_UNKNOWN || (gpu_parse(name, &again) && gpu_equal(again, each->gpu)),
                "%s is no architecture", name);
    }
}
