/* An input is the content of a .nv_fatbin section. */
#include "harness/harness.h"

#include "probe/fatbin.h"

void fuzz(const struct input *input)
{
    struct gpu_list *gpus = NULL;
    fatbin_read(input->bytes, input->size, &gpus);
    EACH (const struct gpu_list, each, gpus) {
        struct gpu again;
        const char *name = gpu_name(each->gpu);
        require(each->gpu.form == GPU_UNKNOWN || (gpu_parse(name, &again) && gpu_equal(again, each->gpu)),
                "%s is no architecture", name);
    }
}
