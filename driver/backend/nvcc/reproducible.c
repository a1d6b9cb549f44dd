#include "backend/nvcc/lowering.h"
#include "backend/plan.h"
#include "cmdline/prefix_map.h"

/* A command may be many runs of nvcc. */
static void note_once(struct invocation *invocation, const char *text)
{
    strings_add_once(invocation->edits, text);
}

static bool is_temporary(const char *path)
{
    return path && scratch_is_used() && is_within(path, scratch_directory());
}

/* The command's, and then one for each object that we compiled for it. */
static struct strings all_maps(const struct invocation *invocation)
{
    struct strings maps = prefix_maps(invocation);
    EACH_ITEM (item, invocation)
        if (item->id == OPT_INPUT && is_temporary(item->value))
            strings_add(&maps, format("%s/=", directory_of(item->value)));
    return maps;
}

struct strings stabilise_tools(const struct context *context, struct invocation *invocation,
                               struct amendment *amendment)
{
    if (!(intent_inputs(invocation) & (ROLE_CUDA | ROLE_GPU_CODE)) && !intent_links(invocation))
        return NO_STRINGS;
    bool can_hide_directories = release_has(context->toolkit->version, NVLINK_READS_LIBRARY_PATH);
    amendment->tools = STRINGS("cudafe++", "cicc", "fatbinary", can_hide_directories ? "nvlink" : NULL);
    amendment->launcher = STRINGS(own_path(), OWN_STEP_OPTION, "stable-tool");
    note_once(invocation, "nvcc's tools run through us: the build is to be reproducible, and they would name "
                          "things after the time, the process and the directory");
    struct strings maps = all_maps(invocation);
    return STRINGS(format(IDENTITY_VARIABLE "=%s", mapped_identity(invocation)),
                   maps.count ? format(PREFIX_MAPS_VARIABLE "=%s", strings_join(maps, "\n"))
                              : PREFIX_MAPS_VARIABLE);
}

void stabilise_by_seed(const struct context *context, struct invocation *invocation)
{
    if (invocation_has(invocation, OPT_RANDOM_SEED) ||
        !toolkit_has_option(context->toolkit, "--frandom-seed"))
        return;
    invocation_add(invocation, OPT_RANDOM_SEED, mapped_identity(invocation));
    note_once(invocation, "-frandom-seed: the build is to be reproducible");
}

static void add_map(struct invocation *invocation, const char *from, const char *to)
{
    /* The last map wins, and nvcc would put a forwarded one behind ours. */
    EACH_ITEM (item, invocation)
        if (item->traits & GCC_MAPS_PATHS)
            item_touch(item);
    invocation_add(invocation, OPT_HOST_FLAG, format("-fdebug-prefix-map=%s=%s", from, to));
}

void stabilise_file_names(const struct context *context, struct invocation *invocation, const char *nvcc,
                          bool is_cached)
{
    enum phase phase = invocation->phase;
    const char *output = intent_output(invocation, NULL);
    if (intent_links(invocation) && !equal(nvcc, context->nvcc)) /* the source of the stub lies there */
        add_map(invocation, directory_of(nvcc),
                path_mapped(prefix_maps(invocation), directory_of(context->nvcc)));
    bool has_intermediates =
        phase > PHASE_COMPILE || (phase >= PHASE_CUDA && intent_inputs(invocation) & ROLE_CUDA);
    if (!has_intermediates || invocation_has(invocation, OPT_KEEP, OPT_SAVE_TEMPS) ||
        (phase == PHASE_COMPILE && invocation_has(invocation, OPT_OBJTEMP)))
        return;
    /* A cache would take a directory of ours for a part of the command. */
    if (is_cached && !starts_with(output, "/dev/") &&
        toolkit_takes_option(context->toolkit, "--objdir-as-tempdir")) {
        note_once(invocation, "-objtemp: the names of nvcc's own temporary files hold its process id");
        invocation_add(invocation, OPT_OBJTEMP, NULL);
        if (is_temporary(output) &&
            (invocation_has(invocation, OPT_DEBUG) || invocation_find_flag(invocation, "-g*")))
            add_map(invocation, directory_of(output), ".");
        return;
    }
    const char *directory = directory_of(scratch_path("kept"));
    note_once(invocation, "-keep: the names of nvcc's own temporary files hold its process id");
    invocation_add(invocation, OPT_KEEP, NULL);
    invocation_set(invocation, OPT_KEEP_DIR, directory);
    add_map(invocation, directory, ".");
    if (phase == PHASE_LINK && output)
        add_map(invocation, format("%s/%s_dlink", directory, without_suffix(base_name(output))), "./a_dlink");
}
