/* CUDA headers that a source names and the toolkit lacks. Other commands stay as they are. */
#include "cmdline/trial.h"
#include "passes/passes.h"
#include "probe/sources.h"
#include "resolve/fetched_files.h"
#include "store/sysroots.h"

static struct strings headers_named(const struct context *context, const struct invocation *invocation,
                                    struct strings names)
{
    struct strings files = {0};
    struct strings directories = {0};
    EACH_ITEM (item, invocation) {
        bool is_read = item_is_input(item, ROLE_SOURCE) || item->id == OPT_PRE_INCLUDE;
        strings_add(&files, is_read ? item->value : item_flag_value(item, "-include", true));
        /* CUDA's own headers are many, and know where the others are. */
        const char *directory = item_include_directory(item);
        bool may_be_cudas = directory && strstr(base_name(directory), "include");
        if (directory && !(may_be_cudas && same_file(directory, context->cuda.include)) &&
            !ends_with(directory, "/cccl"))
            strings_add(&directories, directory);
    }
    return includes_among(names, files,
                          strings_concat(directories, strings_split(environment("CPATH"), ":")));
}

static bool is_in_toolkit(const struct context *context, const char *name)
{
    struct strings places = strings_concat(STRINGS(context->cuda.include), context->toolkit->more_includes);
    return first_file(strings_wrapped("", places, format("/%s", name))) != NULL;
}

/* Each maps to the header that has taken its place. */
static struct table *moved_headers(void)
{
    struct table *moves = NULL;
    EACH (const struct library, library, catalogue())
        EACH_STRING (row, library->moved_headers)
            table_add(&moves, strings_split(row, " ").at[0], (void *)after_marker(row, " "));
    return moves;
}

/* They go behind every other directory. */
static bool supply_moved(const struct context *context, struct invocation *invocation)
{
    struct table *moves = moved_headers();
    struct strings names = headers_named(context, invocation, table_keys(moves));
    struct tree headers = {0};
    EACH_ENTRY (move, moves) {
        if (!strings_contain(names, move->key) || is_in_toolkit(context, move->key))
            continue;
        const char *successor = move->value;
        tree_add_text(&headers, move->key, format("#include <%s>\n", successor));
        invocation_note(invocation, "%s stands for %s, which CUDA %s has in its place", move->key, successor,
                        version_text(context->toolkit->version));
    }
    if (headers.entries)
        invocation_add_pair(invocation, OPT_HOST_FLAG, "-idirafter", tree_cached(headers, "headers"));
    return headers.entries != NULL;
}

/* Not if it is only shown, or if what it has read, printed or run cannot be taken back. */
static bool can_be_retried(const struct context *context, const struct invocation *invocation)
{
    enum phase phase = invocation->phase;
    const char *list = phase == PHASE_DEPENDENCIES ? invocation_value(invocation, OPT_MF) : NULL;
    const char *output = list ? list : intent_output(invocation, NULL);
    bool is_printed =
        output ? starts_with(output, "/dev/") && !equal(output, "/dev/null") : phase != PHASE_SYNTAX_ONLY;
    EACH_ITEM (item, invocation)
        if (item_is_input(item, ROLE_SOURCE) && !is_file(item->value))
            return false;
    /* For a cache in front of cc, we run the preprocessor outside any stage. */
    return !is_printed && context->settings.job != JOB_EXPLAIN &&
           !invocation_has(invocation, OPT_DRYRUN, OPT_RUN) &&
           (context->called_as == AS_NVCC || phase != PHASE_PREPROCESS);
}

/* Reading a project's headers takes longer than all else that we do, so it waits for a failure if it can. */
void rewrite_absent_headers(const struct context *context, struct invocation *invocation)
{

    invocation->may_be_retried = can_be_retried(context, invocation);
    if (!invocation->may_be_retried)
        supply_moved(context, invocation);
}

bool supply_missed_headers(const struct context *context, struct invocation *invocation, const char *errors)
{
    invocation->may_be_retried = false;
    EACH_STRING (name, table_keys(moved_headers()))
        if (strstr(errors, name))
            return supply_moved(context, invocation);
    return false;
}

/* As gcc and clang name it. */
static const char *advice_to_add_package(const struct context *context, const char *errors)
{
    const char *rest = after_marker(errors, "fatal error: ");
    if (!rest)
        return NULL;
    /* On a terminal, the words have colours. */
    while (*rest == '\x1b' && rest[1])
        rest += strcspn(rest, "mK") + (rest[strcspn(rest, "mK")] != 0);
    rest += *rest == '\'';
    const char *name = slice(rest, strcspn(rest, ":'"));
    const char *fix = advice_for_header(context, name);
    return fix ? format("the sysroot has no %s\n  %s", name, fix) : NULL;
}

/* The #include may be behind a condition that is false, so this too waits until the compile has failed. */
const char *advice_to_fetch_headers(const struct context *context, const struct invocation *invocation,
                                    const char *errors)
{
    if (!context->is_cross || is_trial(invocation))
        return NULL;
    const char *package = advice_to_add_package(context, errors);
    if (package || !context->toolkit)
        return package;
    struct strings names = {0};
    EACH (const struct library, library, catalogue())
        if (!library->fetch_omits)
            strings_extend(&names, library->headers);
    names = headers_named(context, invocation, names);
    struct strings system = context->sysroot ? context->sysroot->c_includes : NO_STRINGS;
    struct strings headers = {0};
    struct strings parts = {0};
    EACH (const struct library, library, catalogue()) {
        EACH_STRING (name, names) {
            if (!strings_contain(library->headers, name) || is_in_toolkit(context, name) ||
                first_file(strings_wrapped("", system, format("/%s", name))) ||
                !fetch_command(context, library->part))
                continue;
            strings_add(&headers, name);
            strings_add_once(&parts, library->part);
        }
    }
    if (!parts.count)
        return NULL;
    const char *command = strings_join(
        strings_concat(STRINGS(fetch_command(context, parts.at[0])), strings_after(parts, 1)), ",");
    return format("the source names %s, which is missing here for %s\n  fix: if it needs that, run: %s",
                  strings_join(headers, ", "), context->target->name, command);
}
