/* GPU architectures, and which code runs on which. */
#pragma once

#include "base/base.h"

/* The last stands for code in a file that we cannot read, which may be for any GPU. Its number is 0. */
enum gpu_form { GPU_SASS, GPU_PTX, GPU_LTO, GPU_UNKNOWN };

struct gpu {
    enum gpu_form form;
    int number;  /* 87 in sm_87; 0 for no GPU */
    char suffix; /* 'a' for this GPU alone, 'f' for its family, or 0 */
};

struct gpu_list {
    struct gpu gpu;
    struct gpu_list *next;
};

/* Reads sm_87, compute_90a or lto_80. */
bool gpu_parse(const char *name, struct gpu *gpu);
const char *gpu_name(struct gpu gpu);
bool gpu_equal(struct gpu a, struct gpu b);

/* Whether `code` can be linked for, or loaded on, the GPU with that number. */
bool gpu_runs_on(struct gpu code, int number);

/* Whether an Orin may run the machine code of a desktop GPU, under that driver. `release` made it, or is 0.
 */
bool gpu_may_run_on_orin(struct gpu code, int number, int driver, int release);
/* The number that other CUDA releases have for the same GPU, or 0. */
int gpu_other_number(int number);

/* Does nothing if the list has it already. */
void gpu_list_add(struct gpu_list **list, struct gpu gpu);
bool gpu_list_has(const struct gpu_list *list, int number);
bool gpu_list_runs_on(const struct gpu_list *list, int number);
/* Stricter: whether nvlink, asked for `wanted`, takes code from that list. */
bool gpu_list_links(const struct gpu_list *list, struct gpu wanted);
const char *gpu_list_text(const struct gpu_list *list);
