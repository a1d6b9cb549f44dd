/* The lowerings that get a command past nvcc and its shell. */
#include "backend/nvcc/lowering.h"
#include "cmdline/options_file.h"
#include "cmdline/quoting.h"

/* nvcc gives its shell each sub-command as one argument, which Linux limits to 128 KiB; past that it exits
   127 without a word. It moves only object files out of the way, and these move the rest. */

/* Several kinds share a sub-command. */
enum { LONGEST_KIND = 40 * 1024, QUOTING_PER_WORD = 10 };

bool are_too_long(const struct invocation *invocation, enum option_id first, enum option_id second)
{
    size_t size = 0;
    EACH_ITEM (item, invocation)
        if (item->id == first || item->id == second)
            size += strlen(item->value) + (item->argument ? strlen(item->argument) : 0) + QUOTING_PER_WORD;
    return size > LONGEST_KIND;
}

/* As host flags they would also reach the compile of nvcc's preprocessed code, and expand a second time.
   That step alone has no __NVCC__. The header ends up in dependency files, so it must last. */
static void move_macros(struct invocation *invocation)
{
    if (!are_too_long(invocation, OPT_DEFINE, OPT_UNDEFINE))
        return;
    UT_string *header = buffer_new();
    buffer_add(header, "#ifdef __NVCC__\n");
    EACH_ITEM (item, invocation) {
        if (!item_is(item, OPT_DEFINE, OPT_UNDEFINE))
            continue;
        const char *text = first_line(item->value);
        const char *body = after_marker(text, "=");
        buffer_add(header, item->id == OPT_UNDEFINE ? format("#undef %s\n", text)
                                                    : format("#define %.*s %s\n\n", (int)strcspn(text, "="),
                                                             text, body ? body : "1"));
        invocation_remove(invocation, item);
    }
    buffer_add(header, "#endif\n");
    invocation_add_pair(invocation, OPT_HOST_FLAG, "-imacros",
                        file_cached("headers", "macros.h", utstring_body(header)));
    invocation_note(invocation, "the macros go through a header: they are too many for nvcc's shell");
}

static void move_include_directories(const struct context *context, struct invocation *invocation)
{
    if (!are_too_long(invocation, OPT_INCLUDE_PATH, OPT_SYSTEM_INCLUDE))
        return;
    struct strings words = {0};
    EACH_ITEM (item, invocation)
        if (item_is(item, OPT_INCLUDE_PATH, OPT_SYSTEM_INCLUDE)) {
            item_append_for_gcc(item, &words);
            invocation_remove(invocation, item);
        }
    /* gcc's driver copies its options into a variable with the same limit, so it must not see them. */
    invocation_add(invocation, OPT_HOST_FLAG,
                   format("%s@%s", context->linker->is_clang ? "" : "-Wp,", options_file_write(words)));
    invocation_note(invocation,
                    "the include directories go through a file: they are too many for nvcc's shell");
}

/* One linker word that stands for all of `words`. */
static const char *linker_words_in_file(struct strings words)
{
    /* The compiler expands the file, in place of the value of one -Xlinker. */
    struct strings arguments = {0};
    EACH_STRING (word, words)
        APPEND(&arguments, "-Xlinker", word);
    return format("@%s", options_file_write(strings_after(arguments, 1)));
}

static void move_linker_words(struct invocation *invocation)
{
    if (!are_too_long(invocation, OPT_LINKER_FLAG, OPT_LINKER_FLAG))
        return;
    struct strings words = {0};
    EACH_ITEM (item, invocation)
        if (item->id == OPT_LINKER_FLAG) {
            APPEND(&words, item->value, item->argument);
            invocation_remove(invocation, item);
        }
    invocation_add(invocation, OPT_LINKER_FLAG, linker_words_in_file(words));
    invocation_note(invocation, "the linker's flags go through a file: they are too many for nvcc's shell");
}

static void drop_idle_library_paths(struct invocation *invocation)
{
    if (!are_too_long(invocation, OPT_LIBRARY_PATH, OPT_LIBRARY_PATH))
        return;
    /* Their place ahead of the compiler's own matters, so they stay, less those that can have no effect. */
    struct table *seen = NULL;
    EACH_ITEM (item, invocation)
        if (item->id == OPT_LIBRARY_PATH &&
            !(table_add(&seen, item->value, NULL) && is_directory(item->value)))
            invocation_remove(invocation, item);
}

/* gcc's -S and -fsyntax-only reach nvcc's last step, the host compile, and do their work there. */
static void reach_host_compile(struct invocation *invocation)
{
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
static void divert_awkward_directories(struct invocation *invocation)
{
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
    if (!flag)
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
    if (!invocation_find_flag(invocation, "-gsplit-dwarf") ||
        !compiler_takes_flag(context->linker, "-gno-split-dwarf"))
        return;
    invocation_note(invocation, "nvcc's own stub is kept from -gsplit-dwarf");
    invocation_add(invocation, OPT_HOST_FLAG, "-gno-split-dwarf");
}

/* The link's order is settled before its words go into a file, and quoting is looked at last. */
void lower_for_nvcc(const struct context *context, struct invocation *invocation)
{
    reach_host_compile(invocation);
    if (intent_links(invocation) && !(intent_inputs(invocation) & ROLE_SOURCE)) {
        spare_stub_from_counting(context, invocation);
        keep_stub_whole(context, invocation);
    }
    keep_link_order(invocation);
    move_macros(invocation);
    move_include_directories(context, invocation);
    move_linker_words(invocation);
    drop_idle_library_paths(invocation);
    divert_awkward_directories(invocation);
    divert_awkward_linker_words(context, invocation);
}
