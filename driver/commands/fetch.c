/* --cross-fetch: gets what the target needs and this machine lacks. */
#include "base/diag.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/spelling.h"
#include "base/version.h"
#include "cmdline/parse.h"
#include "commands/commands.h"
#include "context/fetched.h"
#include "fetch/gather.h"
#include "resolve/resolve.h"
#include "store/store.h"

#include <errno.h>
#include <stdio.h>

static void check_request(const struct command_line *line, const struct invocation *invocation)
{
    const struct settings *settings = &line->settings;
    if (settings->explain || settings->doctor || settings->toolkit || settings->check || settings->unfetch)
        fail("--cross-fetch only fetches; run the other --cross- command after it");
    /* The words of nvcc's variables are meant for builds. */
    EACH_ITEM (item, invocation)
        if (!line->variables_read.count && !item_is(item, OPT_CCBIN, OPT_ALLOW_UNSUPPORTED))
            fail("--cross-fetch builds nothing, so it takes no %s; name libraries as in "
                 "--cross-fetch=cublas,cudnn, and build with another command",
                 item->origin->words.count ? item->origin->words.at[0] : item->value);
}

static struct strings named_parts(const struct context *context, const struct fetched *lock)
{
    struct strings named = context->settings.fetch.names;
    EACH (const struct part, part, lock ? lock->parts : NULL)
        strings_add_once(&named, part->name);
    struct strings known = recipes_names(rules_recipes(context->rules));
    EACH_STRING (name, named)
        if (!strings_contain(known, name))
            fail("there is no recipe for '%s'%s (the names are %s)", name, suggestion(name, known),
                 strings_join(known, ", "));
    return named;
}

static void write_lock(const char *path, const struct fetched *old, struct fetched fetched)
{
    fetched.installed_toolkit = NULL;
    const char *text = fetched_text(&fetched);
    if (old && equal(fetched_text(old), text))
        return;
    if (!write_file(path, text, strlen(text), 0666))
        fail("cannot write the lock file %s: %s", path, strerror(errno));
    printf("Wrote %s\n", path);
}

int run_fetch(const struct command_line *line)
{
    const char *lock_path = line->settings.lock;
    const struct fetched *lock = lock_path && path_exists(lock_path) ? fetched_read(lock_path) : NULL;
    struct command_line completed = *line;
    if (!line->settings.target && !line->settings.prefix && lock)
        completed.settings.target = lock->target;
    struct invocation *invocation = parse_words(line->words, NULL);
    check_request(line, invocation);
    if (line->settings.from)
        copy_board(&line->settings);
    struct context named = {.settings = completed.settings};
    find_named_target(&named);
    if (!named.target)
        fail("--cross-fetch needs a target, as in --cross-target=jetson-orin@jp6.2; --cross-list shows them");
    struct strings parts = named_parts(&named, lock);

    store_lock();
    struct context *context = context_open(&completed);
    if (context->frozen)
        fail(
            "a toolkit directory keeps what it was made with; fetch with nvcc-cross itself, and then run: %s",
            context->frozen->command);
    struct lacks lacks = find_lacks(context, invocation, parts, lock ? lock->cuda : 0);
    const char *target = fetched_name(context);
    if (lock && (!equal(lock->target, target) || lock->cuda != lacks.cuda))
        fail("the lock file %s is for %s with CUDA %s, not for %s with CUDA %s; name another file", lock_path,
             lock->target, version_text(lock->cuda), target, version_text(lacks.cuda));
    struct gathered gathered = gather(context, lacks, lock);

    if (gathered.problems.count)
        fail("%s has all that could be fetched, but still lacks:\n  %s", target,
             strings_join(gathered.problems, "\n  "));
    /* Only nvcc itself can tell whether it has the target's GPU. */
    const char *obstacle = toolkit_obstacle(context_open(&completed));
    if (obstacle)
        fail("%s", obstacle);
    if (lock_path)
        write_lock(lock_path, lock, gathered.fetched);
    if (gathered.is_changed && lacks.has_no_runtime)
        printf("No registry has its CUDA runtime, so programs link against an import library of the shared "
               "one.\n");
    printf(gathered.is_changed ? "Done. Build with: nvcc-cross --cross-target=%s\n" : "%s lacks nothing.\n",
           context->settings.target);
    return 0;
}
