/* nvcc gives its shell each sub-command as one argument, which Linux limits to 128 KiB; past that it exits
   127 without a word. It moves only object files out of the way, and these move the rest. */
#include "backend/nvcc/lowering.h"
#include "cmdline/options_file.h"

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
void move_macros(const struct context *context, struct invocation *invocation)
{
    (void)context;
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

void move_include_directories(const struct context *context, struct invocation *invocation)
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

const char *linker_words_in_file(struct strings words)
{
    /* The compiler expands the file, in place of the value of one -Xlinker. */
    struct strings arguments = {0};
    EACH_STRING (word, words)
        APPEND(&arguments, "-Xlinker", word);
    return format("@%s", options_file_write(strings_after(arguments, 1)));
}

void move_linker_words(const struct context *context, struct invocation *invocation)
{
    (void)context;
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

void drop_idle_library_paths(const struct context *context, struct invocation *invocation)
{
    (void)context;
    if (!are_too_long(invocation, OPT_LIBRARY_PATH, OPT_LIBRARY_PATH))
        return;
    /* Their place ahead of the compiler's own matters, so they stay, less those that can have no effect. */
    struct table *seen = NULL;
    EACH_ITEM (item, invocation)
        if (item->id == OPT_LIBRARY_PATH &&
            !(table_add(&seen, item->value, NULL) && is_directory(item->value)))
            invocation_remove(invocation, item);
}
