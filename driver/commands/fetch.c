/* --cross-fetch: gets what the target needs and this machine lacks. */
#include "base/suggestions.h"
#include "cmdline/parse.h"
#include "commands/commands.h"
#include "resolve/resolve.h"
#include "store/fetching.h"
#include "store/places.h"
#include "store/sysroots.h"

static void check_request(const struct command_line *line, const struct invocation *invocation)
{
    /* The words of nvcc's variables are meant for builds. */
    EACH_ITEM (item, invocation)
        if (!line->variables_read.count && !item_is(item, OPT_CCBIN, OPT_ALLOW_UNSUPPORTED))
            fail("%s is neither an option of --cross-fetch nor a file to build"
                 "\n  fix: name libraries as in --cross-fetch=cublas,cudnn",
                 item->origin->words.count ? item->origin->words.at[0] : item->value);
}

static struct strings named_parts(const struct context *context, const struct fetched *lock)
{
    struct strings named = context->settings.fetch.names;
    if (lock)
        EACH (const struct part, part, lock->parts)
            if (!is_one_of(part->name, SYSROOT_PARTS))
                strings_add_once(&named, part->name);
    struct strings known = recipes_names(rules_recipes(context->rules));
    EACH_STRING (name, named)
        if (!strings_contain(known, name))
            fail("there is no recipe for '%s'%s\n  note: the names are %s", name, suggestion(name, known),
                 strings_join(known, ", "));
    return named;
}

static void write_lock(const char *path, const struct fetched *old, struct fetched fetched,
                       struct part *of_sysroot)
{
    bool has_used_clients = false;
    EACH (const struct part, part, fetched.parts)
        has_used_clients |= !starts_with(part->request, "debs");
    fetched.clients = old && old->clients.count ? old->clients
                      : has_used_clients        ? installed_clients()
                                                : NO_STRINGS;
    fetched.installed_toolkit = NULL;
    LL_CONCAT(fetched.parts, of_sysroot);
    const char *text = fetched_text(&fetched);
    if (old && equal(fetched_text(old), text))
        return;
    /* Read again, since a download leaves time to edit it. */
    if (is_file(path))
        text = with_comments_of(read_user_text(path, "lock file", MEBIBYTE), path, text);
    hold_signals();
    if (!rewrite_user_file(path, text))
        fail("cannot write the lock file %s: %s", path, strerror(errno));
    printf("Wrote %s\n", path);
}

static const char *sysroot_state(const struct context *context)
{
    return context->sysroot ? file_identity(directory_of(context->sysroot->root)) : "";
}

/* It comes first, since it may bring CUDA's libraries. Returns its records and those of its twins. */
static struct part *fetch_sysroot(struct context **context, const struct command_line *line,
                                  struct strings parts, const struct fetched *lock)
{
    struct listing *packages = &(*context)->settings.packages;
    EACH_STRING (name, parts) {
        const struct recipe *recipe = context_recipe(*context, name, system_release(*context));
        strings_extend(&packages->names, recipe ? recipe->packages : NO_STRINGS);
    }
    struct part *records = sysroot_add_packages(*context, lock);
    if (records)
        *context = context_open(line);
    struct part *twins = sysroot_add_twins(*context, lock);
    LL_CONCAT(records, twins);
    return records;
}

int run_fetch(const struct command_line *line)
{
    const char *lock_path = line->settings.lock;
    setvbuf(stdout, NULL, _IOLBF, 0);
    const struct fetched *lock = lock_path && path_exists(lock_path) ? fetched_read(lock_path) : NULL;
    struct command_line completed = *line;
    if (!line->settings.target && !line->settings.prefix && lock)
        completed.settings.target = lock->target;
    struct invocation *invocation = parse_words(line->words, NULL);
    check_request(line, invocation);
    if (line->settings.from)
        copy_system(&line->settings);
    struct context named = {.settings = completed.settings};
    find_named_target(&named);
    if (!named.target)
        fail("--cross-fetch needs a target, as in --cross-target=jetson-orin@jp6.2"
             "\n  note: --cross-list shows them");
    struct strings parts = named_parts(&named, lock);

    store_lock();
    container_lend_loader();
    /* There, nvcc cannot even be asked for its version without the twins' libraries. */
    if (is_in_foreign_container() && !find_known_system(&named))
        sysroot_add_twins(&named, lock);
    struct context *context = context_open(&completed);
    if (context->regenerate)
        fail("a toolkit directory keeps what it was made with"
             "\n  fix: fetch with nvcc-cross itself, and then run: %s",
             context->regenerate);
    if (lock && context->is_system_known && !equal(lock->target, fetched_name(context)) &&
        fetched_part(lock, "sysroot"))
        fail("the lock file %s is for %s, not for %s\n  fix: name another file", lock_path, lock->target,
             fetched_name(context));
    const char *before = sysroot_state(context);
    struct part *of_sysroot = fetch_sysroot(&context, &completed, parts, lock);
    struct missing_parts wanted = find_missing_parts(context, invocation, parts, lock ? lock->cuda : 0);
    const char *target = fetched_name(context);
    if (lock && (!equal(lock->target, target) || lock->cuda != wanted.cuda))
        fail("the lock file %s is for %s with CUDA %s, not for %s with CUDA %s"
             "\n  fix: name another file",
             lock_path, lock->target, version_text(lock->cuda), target, version_text(wanted.cuda));
    struct gathered gathered = gather(context, wanted, lock);

    if (gathered.problems.count)
        fail("%s has all that could be fetched, but these are still missing:\n  %s", target,
             strings_join(gathered.problems, "\n  "));
    /* Only nvcc itself can tell whether it has the target's GPU. */
    const char *obstacle = toolkit_obstacle(context_open(&completed));
    if (obstacle)
        fail("%s", obstacle);
    if (lock_path)
        write_lock(lock_path, lock, gathered.fetched, of_sysroot);
    if (gathered.is_changed && wanted.has_no_runtime)
        printf("Programs link against an import library of the shared CUDA runtime.%s\n",
               fetch_command(context, "runtime") ? " --cross-fetch=runtime gets the real one." : "");
    printf(gathered.is_changed || !equal(before, sysroot_state(context))
               ? "Done. Build with: nvcc-cross --cross-target=%s\n"
               : "%s has all that it needs.\n",
           context->settings.target);
    return 0;
}

bool has_job_after_fetch(const struct command_line *line)
{
    EACH_ITEM (item, parse_words(line->words, NULL))
        if (item_is_input(item, ~(unsigned)ROLE_UNKNOWN))
            return true;
    return line->settings.job != JOB_BUILD;
}

/* In a run of its own, so that the job neither holds the store's lock nor remembers the store as it was. */
void fetch_before_job(struct command_line *line)
{
    struct settings *settings = &line->settings;
    struct settings fetch = *settings;
    fetch.toolkit = fetch.save = fetch.on = NULL;
    fetch.target = fetch.target ? fetch.target : fetch.prefix;
    struct strings argv = strings_concat(STRINGS(own_path()), settings_words(&fetch));
    if (fetch.fetch.is_given)
        strings_add(&argv, format("--cross-fetch=%s", strings_join(fetch.fetch.names, ",")));
    if (fetch.packages.is_given)
        strings_add(&argv, format("--cross-packages=%s", strings_join(fetch.packages.names, ",")));
    EACH_ITEM (item, parse_words(line->words, NULL))
        if (item_is(item, OPT_CCBIN, OPT_ALLOW_UNSUPPORTED) && item->origin)
            strings_extend(&argv, item->origin->words);

    /* The standard output is the job's. */
    int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    int status = command_run(&(struct command){argv, line->variables_read});
    dup2(output, STDOUT_FILENO);
    if (status != 0)
        exit(status);
    if (!fetch.target && settings->lock)
        settings->target = fetched_read(settings->lock)->target;
    settings->from = settings->lock = NULL;
}
