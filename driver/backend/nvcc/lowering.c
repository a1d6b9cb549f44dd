#include "backend/nvcc/lowering.h"

#include "cmdline/quoting.h"

/* gcc's -S and -fsyntax-only reach nvcc's last step, the host compile, and do their work there. */
static void reach_host_compile(const struct context *context, struct invocation *invocation)
{
    (void)context;
    enum phase phase = invocation->phase;
    if (phase != PHASE_ASSEMBLY && phase != PHASE_SYNTAX_ONLY)
        return;
    EACH_ITEM (item, invocation)
        if (phase == PHASE_ASSEMBLY && item_is_input(item, ROLE_SOURCE) &&
            !invocation_has(invocation, OPT_OUTPUT))
            invocation_add(invocation, OPT_OUTPUT, intent_output(invocation, item->value));
    intent_stop_at(invocation, OPT_COMPILE);
}

/* A directory that nvcc's own option would corrupt goes to the host compiler, and to keep their order, so
   do all of its kind. */
static void divert_awkward_directories(const struct context *context, struct invocation *invocation)
{
    (void)context;
    bool is_awkward[OPT_NEWER + 1] = {false};
    EACH_ITEM (item, invocation)
        if (item_is(item, OPT_INCLUDE_PATH, OPT_SYSTEM_INCLUDE, OPT_LIBRARY_PATH))
            is_awkward[item->id] |= !item_is_verbatim(item) && !quoting_encode(SYNTAX_PATHS, item->value);
    EACH_ITEM (item, invocation) {
        if (!is_awkward[item->id])
            continue;
        const char *directory = item->value;
        bool is_glued = item->id != OPT_SYSTEM_INCLUDE;
        item_become(item, OPT_HOST_FLAG, format("%s%s", item->option->short_name, is_glued ? directory : ""));
        item->argument = is_glued ? NULL : directory;
    }
}

/* Where nvcc cannot carry a quote or a backslash to the linker, a file can. */
static void divert_awkward_linker_words(const struct context *context, struct invocation *invocation)
{
    EACH_ITEM (item, invocation) {
        if (item->id != OPT_LINKER_FLAG || item_is_verbatim(item) ||
            release_has(context->toolkit->version, CARRIES_QUOTES_TO_LINKER))
            continue;
        struct strings words = STRINGS(item->value, item->argument);
        if (strpbrk(strings_join(words, " "), "\"\\[]"))
            item_become(item, OPT_LINKER_FLAG, linker_words_in_file(words));
    }
}

/* The stub of a device link is compiled with the link's flags, and the program would write its counts to
   nvcc's temporary directory. */
static void spare_stub_from_counting(const struct context *context, struct invocation *invocation)
{
    static const char exclusion[] = "-fprofile-exclude-files=.*";
    const struct item *flag = invocation_find_trait(invocation, GCC_COUNTS);
    if (!flag || !intent_links(invocation) || intent_inputs(invocation) & ROLE_SOURCE)
        return;
    if (context->linker->is_clang) /* which would write an empty file for an excluded source */
        invocation_add_pair(invocation, OPT_HOST_FLAG, "-Xclang", "-disable-llvm-passes");
    else if (compiler_takes_flag(context->linker, exclusion))
        invocation_add(invocation, OPT_HOST_FLAG, exclusion);
    else
        return;
    invocation_note(invocation, "nvcc's own stub is kept from %s", flag->value);
}

/* Its .dwo file would be in that directory too. */
static void keep_stub_whole(const struct context *context, struct invocation *invocation)
{
    if (!invocation_find_flag(invocation, "-gsplit-dwarf") || !intent_links(invocation) ||
        intent_inputs(invocation) & ROLE_SOURCE || !compiler_takes_flag(context->linker, "-gno-split-dwarf"))
        return;
    invocation_note(invocation, "nvcc's own stub is kept from -gsplit-dwarf");
    invocation_add(invocation, OPT_HOST_FLAG, "-gno-split-dwarf");
}

void lower_for_nvcc(const struct context *context, struct invocation *invocation)
{
    /* The link's order is settled before its words go into a file, and quoting is looked at last. */
    static pass *const lowerings[] = {
        reach_host_compile,
        spare_stub_from_counting,
        keep_stub_whole,
        keep_link_order,
        move_macros,
        move_include_directories,
        move_linker_words,
        drop_idle_library_paths,
        divert_awkward_directories,
        divert_awkward_linker_words,
    };
    for (size_t i = 0; i < COUNT(lowerings); i++)
        lowerings[i](context, invocation);
}
