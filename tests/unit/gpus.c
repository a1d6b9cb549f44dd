#include "check/check.h"

#include "cmdline/gpu_request.h"
#include "cmdline/parse.h"

static struct gpu_list *gpus_named(const char *text)
{
    struct gpu_list *list = NULL;
    struct strings names = strings_split(text, " ");
    struct gpu gpu;
    EACH_STRING (name, names)
        if (gpu_parse(name, &gpu))
            gpu_list_add(&list, gpu);
    return list;
}

static const char *accepted(const char *names)
{
    return gpu_list_text(gpus_named(names));
}

static const struct row name_rows[] = {
    {"sm_87 compute_90a lto_80 sm_100f sm_87", "sm_87 compute_90a lto_80 sm_100f"},
    {"87 sm87 sm_ sm_8 sm_087 sm_1000 sm_8.7 sm_90b sm_90af SM_87", "no GPU code"},
};

static const char *served(const char *code)
{
    static const int numbers[] = {50, 52, 53, 75, 80, 86, 87, 89, 90, 100, 101, 103, 110, 120, 121};
    struct strings found = {0};
    for (size_t i = 0; i < COUNT(numbers); i++)
        if (gpu_runs_on(gpus_named(code)->gpu, numbers[i]))
            strings_add(&found, format("%d", numbers[i]));
    return strings_join(found, " ");
}

static const struct row serving_rows[] = {
    {"sm_50", "50 52"},
    {"sm_80", "80 86 89"},
    {"sm_87", "87"},
    {"sm_100a", "100"},
    {"sm_100f", "100 103"},
    {"compute_90a", "90"},
    {"compute_120f", "120 121"},
    {"compute_90", "90 100 101 103 110 120 121"},
    {"lto_110", "110 120 121"},
};

static const char *requested(const char *arguments)
{
    const struct invocation *invocation = parse_words(strings_split(arguments, " "), NULL);
    struct strings images = {0};
    EACH (const struct gpu_request, request,
          gpu_requests(invocation, gpus_named("sm_75 sm_80 sm_86"), gpus_named("sm_87")))
        strings_add(&images, format("%s:%s", gpu_name(request->source), gpu_name(request->code)));
    return strings_join(images, " ");
}

static const struct row request_rows[] = {
    {"-c a.cu", ""},
    {"-arch=sm_75 -arch sm_80", "compute_80:sm_80 compute_80:compute_80"},
    {"-arch=compute_80", "compute_80:compute_80"},
    {"-arch=sm_21", "compute_20:sm_21 compute_20:compute_20"},
    {"-arch=sm_90a", "compute_90a:sm_90a compute_90a:compute_90a compute_90:compute_90"},
    {"-arch=native", "compute_87:sm_87"},
    {"-arch=all", "compute_75:sm_75 compute_80:sm_80 compute_86:sm_86 compute_80:compute_80"},
    {"-arch=all-major", "compute_75:sm_75 compute_80:sm_80 compute_80:compute_80"},
    {"-code=sm_80,sm_86 -arch=compute_75", "compute_75:sm_80 compute_75:sm_86"},
    {"-gencode arch=compute_80,code=[sm_86,lto_80]", "compute_80:sm_86 compute_80:lto_80"},
    {"-gencode code=\\\"sm_80,sm_80\\\",arch=compute_80", "compute_80:sm_80"},
    {"-arch=compute_75 -gencode=arch=compute_80,code=sm_80", "compute_80:sm_80 compute_75:compute_75"},
    {"-code=sm_80", "error: -code sm_80 needs an -arch=compute_NN..."},
    {"-arch=86", "error: '86' in -arch 86 is no GPU architecture\n  fix: write it like sm_86 or compute_86"},
    {"-gencode arch=compute_80",
     "error: -gencode arch=compute_80 must name one arch and at least one code..."},
};

static const char *stored(const char *arguments)
{
    struct invocation *invocation = parse_words(strings_split(arguments, " "), NULL);
    gpu_requests_store(invocation, gpu_requests(invocation, NULL, NULL));
    struct strings words = {0};
    EACH_ITEM (item, invocation)
        APPEND(&words, item->option->short_name, item->value);
    return strings_join(words, " ");
}

static const struct row storing_rows[] = {
    {"-gencode arch=compute_80,code=[compute_80,sm_80]", "-arch sm_80"},
    {"-arch=compute_80 -code=sm_80", "-gencode arch=compute_80,code=sm_80"},
};

void run_checks(void)
{
    CHECK_ROWS(accepted, name_rows);
    CHECK_ROWS(served, serving_rows);
    CHECK_ROWS(requested, request_rows);
    CHECK_ROWS(stored, storing_rows);
}
