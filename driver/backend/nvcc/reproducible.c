#include "backend/nvcc/reproducible.h"

#include "backend/plan.h"
#include "base/cleanup.h"
#include "base/paths.h"
#include "target/release.h"

#define DEBUG_MAPS "-ffile-prefix-map=* -fdebug-prefix-map=*"

bool wants_reproducible(const struct invocation *invocation)
{
    bool is_asked = environment("SOURCE_DATE_EPOCH") || invocation_has(invocation, OPT_RANDOM_SEED) ||
                    invocation_find_flag(invocation, "-frandom-seed* -fmacro-prefix-map=* " DEBUG_MAPS);
    /* Caches and build systems read a dry run, and some replay it after our temporary files are gone. */
    return is_asked && intent_phase(invocation) >= PHASE_CUDA &&
           !invocation_has(invocation, OPT_DRYRUN, OPT_CLEAN);
}

const char *path_mapped(struct strings maps, const char *path)
{
    for (size_t i = maps.count; i--;) {
        const char *sign = strrchr(maps.at[i], '=');
        const char *rest = sign ? after_prefix(path, slice(maps.at[i], (size_t)(sign - maps.at[i]))) : NULL;
        if (rest)
            return format("%s%s", sign + 1, rest);
    }
    return path;
}

static bool is_temporary(const char *path)
{
    return path && scratch_is_used() && is_within(path, scratch_directory());
}

/* The command's, and then one for each object that we compiled for it. */
static struct strings prefix_maps(const struct invocation *invocation)
{
    struct strings maps = {0};
    EACH_ITEM (item, invocation)
        strings_add(&maps, item_is_flag(item, DEBUG_MAPS) ? after_marker(item->value, "=") : NULL);
    EACH_ITEM (item, invocation)
        if (item->id == OPT_INPUT && is_temporary(item->value))
            strings_add(&maps, format("%s/=", directory_of(item->value)));
    return maps;
}

/* What tells two compiles of the same text apart, as a device link needs. Not the output's name, which has no
   bearing on an object under gcc either. */
static const char *identity_of(const struct invocation *invocation, struct strings maps)
{
    const char *directory = real_path(".");
    struct strings parts =
        STRINGS(equal(path_mapped(maps, directory), directory) ? NULL : path_mapped(maps, directory));
    bool is_relocatable = intent_is_relocatable(invocation);
    EACH_ITEM (item, invocation) {
        if (item->id == OPT_RANDOM_SEED || item_is_flag(item, "-frandom-seed*") ||
            (item->id == OPT_MT && is_relocatable))
            strings_add(&parts, path_mapped(maps, item->value));
        /* A macro that is a path into the build directory counts only where the text uses it. */
        if (item->id == OPT_DEFINE && !strchr(item->value, '/'))
            strings_add(&parts, item->value);
    }
    return fingerprint_text(strings_join(parts, "\n"));
}

struct strings stabilise_tools(const struct context *context, struct invocation *invocation,
                               struct amendment *amendment)
{
    if (!(intent_inputs(invocation) & (ROLE_CUDA | ROLE_GPU_CODE)) && !intent_links(invocation))
        return NO_STRINGS;
    bool can_hide_directories = release_has(context->toolkit->version, NVLINK_READS_LIBRARY_PATH);
    EACH_STRING (name, STRINGS("cudafe++", "cicc", "fatbinary", can_hide_directories ? "nvlink" : NULL)) {
        const char *tool = toolkit_tool(context->toolkit, name);
        if (!tool)
            continue;
        tree_add_script(&amendment->files, format("stable/%s", name),
                        format("#!/bin/sh\nexec %s \"$@\"\n",
                               shell_words(STRINGS(own_path(), OWN_STEP_OPTION, "stable-tool", tool))));
        strings_add(&amendment->lines, equal(name, "cicc") ? "CICC_PATH = $(_HERE_)/stable" : NULL);
    }
    strings_add(&amendment->lines, "PATH += $(_HERE_)/stable:");
    invocation_note(invocation, "nvcc's tools run through us: the build is to be reproducible, and they "
                                "would name things after the time, the process and the directory");
    struct strings maps = prefix_maps(invocation);
    return STRINGS(format(IDENTITY_VARIABLE "=%s", identity_of(invocation, maps)),
                   maps.count ? format(PREFIX_MAPS_VARIABLE "=%s", strings_join(maps, "\n"))
                              : PREFIX_MAPS_VARIABLE);
}

static void add_map(struct invocation *invocation, const char *from, const char *to)
{
    /* The last map wins, and nvcc would put a forwarded one behind ours. */
    EACH_ITEM (item, invocation)
        if (item_is_flag(item, DEBUG_MAPS))
            item_touch(item);
    invocation_add(invocation, OPT_HOST_FLAG, format("-fdebug-prefix-map=%s=%s", from, to));
}

void stabilise_file_names(const struct context *context, struct invocation *invocation, const char *nvcc,
                          bool is_cached)
{
    enum phase phase = intent_phase(invocation);
    const char *output = intent_output(invocation, NULL);
    if (intent_links(invocation) && !equal(nvcc, context->nvcc)) /* the source of the stub lies there */
        add_map(invocation, directory_of(nvcc),
                path_mapped(prefix_maps(invocation), directory_of(context->nvcc)));
    bool has_intermediates =
        phase > PHASE_COMPILE || (phase >= PHASE_ASSEMBLY && intent_inputs(invocation) & ROLE_CUDA);
    if (!has_intermediates || invocation_has(invocation, OPT_KEEP, OPT_SAVE_TEMPS) ||
        (phase == PHASE_COMPILE && invocation_has(invocation, OPT_OBJTEMP)))
        return;
    /* A cache would take a directory of ours for a part of the command. */
    if (is_cached && !starts_with(output, "/dev/") &&
        toolkit_takes_option(context->toolkit, "--objdir-as-tempdir")) {
        invocation_note(invocation, "-objtemp: the names of nvcc's own temporary files hold its process id");
        invocation_add(invocation, OPT_OBJTEMP, NULL);
        if (is_temporary(output) &&
            (invocation_has(invocation, OPT_DEBUG) || invocation_find_flag(invocation, "-g*")))
            add_map(invocation, directory_of(output), ".");
        return;
    }
    const char *directory = directory_of(scratch_path("kept"));
    invocation_note(invocation, "-keep: the names of nvcc's own temporary files hold its process id");
    invocation_add(invocation, OPT_KEEP, NULL);
    invocation_set(invocation, OPT_KEEP_DIR, directory);
    add_map(invocation, directory, ".");
    if (phase == PHASE_LINK && output)
        add_map(invocation, format("%s/%s_dlink", directory, without_suffix(base_name(output))), "./a_dlink");
}
