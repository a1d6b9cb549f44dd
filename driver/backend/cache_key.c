#include "backend/launcher.h"

#include <time.h>

/* Read by nvcc, gcc or clang. nvcc's NVCC_* are already a part of the command. */
#define TOOL_VARIABLES                                                                                       \
    "INCLUDES SYSTEM_INCLUDES CUDAFE_FLAGS NVVM_FLAGS PTXAS_FLAGS OCG_FLAGS CPATH C_INCLUDE_PATH "           \
    "CPLUS_INCLUDE_PATH COMPILER_PATH GCC_EXEC_PREFIX GCC_COMPARE_DEBUG SOURCE_DATE_EPOCH "                  \
    "CCC_OVERRIDE_OPTIONS QNX_HOST QNX_TARGET QCC_CONF_PATH OMPI_CXX MPICH_CXX"

bool skips_preprocessor(const struct item *input)
{
    return input->language ? is_one_of(input->language, "assembler cpp-output c++-cpp-output")
                           : is_one_of(suffix_of(input->value), ".i .ii .s .cup");
}

static bool involves_further_files(const struct item *item)
{
    if (item->id == OPT_INPUT)
        return !is_file(item->value) || skips_preprocessor(item);
    if (item->id == OPT_XCUDAFE)
        return !is_one_of(item->value, "--diag_* --display_error_number") && *item->value == '-';
    if (item_is(item, OPT_XPTXAS, OPT_XFATBIN))
        return is_one_of(item->value, "-optf* --options-file* -o -o=* --output-file* --apply-controls*");
    return item->traits & GCC_MORE_FILES ||
           item_is(item, OPT_KEEP, OPT_SAVE_TEMPS, OPT_TIME, OPT_DEVICE_TIME_TRACE, OPT_CLEAN, OPT_ODIR,
                   OPT_EXPORT_DIR, OPT_LDIR, OPT_NOPROF, OPT_SOURCE_IN_PTX, OPT_XCICC, OPT_ALL_PREFIX,
                   OPT_CPP_PREFIX, OPT_CUDAFE_PREFIX, OPT_CICC_PREFIX, OPT_PTXAS_PREFIX, OPT_APPLY_CONTROLS);
}

const char *cache_obstacle(const struct invocation *invocation)
{
    EACH_ITEM (item, invocation)
        if (involves_further_files(item))
            return item_is(item, OPT_INPUT, OPT_HOST_FLAG) ? item->value : item->option->short_name;
    EACH_STRING (name, STRINGS("DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"))
        if (environment(name))
            return name;
    return NULL;
}

/* No inode: that differs between the containers of one image. */
const char *program_stamp(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    return format("%s %jd %jd.%ld", path, (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                  status.st_mtim.tv_nsec);
}

static struct strings tools(const struct context *context)
{
    const struct toolkit *toolkit = context->toolkit;
    struct strings paths =
        STRINGS(own_path(), context->compiler->path, compiler_program(context->compiler, "as"));
    if (!toolkit)
        return paths;
    APPEND(&paths, toolkit->nvcc, toolkit_libdevice(toolkit));
    EACH_STRING (name, STRINGS("nvcc.profile", "cudafe++", "cicc", "ptxas", "fatbinary"))
        strings_add(&paths, toolkit_tool(toolkit, name));
    return paths;
}

/* The CPU and the GPUs stay the same until the machine is started again. */
static const char *this_machine(void)
{
    return strings_join(
        STRINGS(read_text("/proc/sys/kernel/random/boot_id", MEBIBYTE), environment("CUDA_VISIBLE_DEVICES")),
        " ");
}

const char *cache_key(const struct context *context, const struct invocation *invocation)
{
    struct strings lines =
        STRINGS(record_text(target_fields, context->target), compiler_text(context->compiler),
                strings_join(compiler_argv(context->compiler, true), " "),
                context->route == ROUTE_CLANG ? "clang" : NULL);
    strings_extend(&lines, strings_mapped(tools(context), program_stamp));
    EACH_STRING (name, strings_split(TOOL_VARIABLES, " "))
        strings_add(&lines, environment(name) ? format("%s=%s", name, environment(name)) : NULL);
    EACH_ITEM (item, invocation) {
        if (item_is(item, OPT_OUTPUT, OPT_MF, OPT_MT, OPT_KEEP_DIR, OPT_THREADS, OPT_JOBSERVER))
            continue;
        APPEND(&lines, item->option ? item->option->long_name : item->language, item->value, item->argument);
        /* nvcc names a file's static symbols after its whole path. */
        if (item_is_input(item, ROLE_CUDA))
            strings_add(&lines, real_path(item->value));
        if (item_is(item, OPT_DEBUG, OPT_DEVICE_DEBUG, OPT_LINEINFO) || item_is_flag(item, "-g*"))
            strings_add(&lines, real_path("."));
        if (item->value && ends_with(item->value, "native"))
            strings_add(&lines, this_machine());
    }
    return fingerprint_text(strings_join(lines, "\n"));
}

static bool shapes_the_source(const struct item *item, unsigned unused)
{
    (void)unused;
    return !item_is(item, OPT_COMPILE, OPT_DC, OPT_DW, OPT_PTX, OPT_CUBIN, OPT_FATBIN, OPT_OPTIX_IR,
                    OPT_PREPROCESS, OPT_MD, OPT_MMD, OPT_MF, OPT_MT, OPT_MP, OPT_VERBOSE);
}

struct invocation *preprocessing_of(const struct invocation *compile, const char *directory)
{
    struct invocation *copy = invocation_select(compile, shapes_the_source, 0);
    if (invocation_has(compile, OPT_DC))
        invocation_set(copy, OPT_RDC, "true");
    /* The compile itself gives the warnings. */
    invocation_set(copy, OPT_NO_WARNINGS, NULL);
    if (!(intent_inputs(compile) & ROLE_CUDA)) {
        intent_stop_at(copy, OPT_PREPROCESS);
        invocation_set(copy, OPT_OUTPUT, format("%s/host.ii", directory));
        return copy;
    }
    /* -E shows one device side, whereas -M goes through all of them and the host side. */
    intent_stop_at(copy, OPT_M);
    invocation_set(copy, OPT_KEEP, NULL);
    invocation_set(copy, OPT_KEEP_DIR, directory);
    invocation_set(copy, OPT_OUTPUT, format("%s/headers.d", directory));
    return copy;
}

const char *unrepeatable_text(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return format("%d-%jd.%ld", getpid(), (intmax_t)now.tv_sec, now.tv_nsec);
}

bool assembler_reads_files(const UT_string *sides)
{
    return strstr(utstring_body(sides), ".incbin") || strstr(utstring_body(sides), ".include ");
}

UT_string *preprocessed_sides(const char *directory)
{
    UT_string *text = buffer_new();
    EACH_STRING (name, directory_names(directory)) {
        if (!ends_with(name, ".ii"))
            continue;
        UT_string *side = read_file(format("%s/%s", directory, name), 1024 * MEBIBYTE);
        if (!side)
            fail("cannot read %s/%s: %s\n  fix: compile this source without a cache", directory, name,
                 strerror(errno));
        buffer_add_bytes(text, utstring_body(side), utstring_len(side));
    }
    if (assembler_reads_files(text))
        buffer_add(text, format("/* %s */\n", unrepeatable_text()));
    return text;
}
