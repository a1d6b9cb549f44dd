#include "resolve/fetched_files.h"

#include "store/parts.h"
#include "store/places.h"

const char *fetched_name(const struct context *context)
{
    const char *name = context->target->name;
    return context->is_system_known ? format("%s@%s", name, context->systems->name) : name;
}

struct fetched_files fetched_files_of(const struct context *context)
{
    const struct fetched *fetched = store_read(fetched_name(context));
    if (!fetched)
        return (struct fetched_files){0};
    const struct part *toolkit = fetched_part(fetched, "toolkit");
    struct fetched_files files = {
        .cuda = fetched->cuda,
        .toolkit = toolkit ? part_path(toolkit) : fetched->installed_toolkit,
        .compiler = part_path(fetched_part(fetched, "compiler")),
        .libc = part_path(fetched_part(fetched, "libc")),
        .runtime = part_path(fetched_part(fetched, "runtime")),
        .torch = part_path(fetched_part(fetched, "torch")),
    };
    EACH (const struct part, part, fetched->parts)
        strings_add(&files.libraries, is_one_of(part->name, TOOL_PARTS " torch") ? NULL : part_path(part));
    return files;
}

int system_release(const struct context *context)
{
    if (!context->is_system_known)
        return 0;
    return context->systems->cuda ? context->systems->cuda : context->systems->driver;
}

const char *boards_nvcc(const struct context *context)
{
    const char *root = context->sysroot ? context->sysroot->root : is_in_foreign_container() ? "" : NULL;
    struct strings homes = root ? toolkits_in(root, context->target->platform.cpu) : NO_STRINGS;
    return homes.count ? nvcc_build_at(root, homes.at[0]) : NULL;
}

const struct recipe *context_recipe(const struct context *context, const char *part, int cuda)
{
    return recipe_for(rules_recipes(context->rules), part, context->target,
                      context->is_system_known ? context->systems : NULL, cuda, boards_nvcc(context));
}

const char *fetch_command(const struct context *context, const char *part)
{
    const struct target *target = context->target;
    const char *toolkit = context->fetched.toolkit;
    if (!target || !part ||
        (equal(part, "toolkit") && toolkit && is_within(toolkit, store_path(STORE_FETCHED))))
        return NULL;
    int cuda = system_release(context);
    cuda = cuda ? cuda : context->toolkit && !equal(part, "toolkit") ? context->toolkit->version : 0;
    cuda = cuda ? cuda : recipes_default_cuda(rules_recipes(context->rules), target);
    const struct recipe *recipe = context_recipe(context, part, cuda);
    if (!recipe_can_fetch(recipe))
        return NULL;
    /* What a board needs depends on its JetPack, and which libc is too new on any target's system. */
    bool needs_system = !context->is_system_known && ((equal(part, "libc") && !target->glibc) ||
                                                      systems_of(&context->rules->systems, target));
    const char *name = context->settings.target ? context->settings.target : target->name;
    const char *sysroot = context->settings.sysroot;
    bool is_implied = equal(sysroot, target->sysroot) ||
                      (sysroot && is_within(sysroot, directory_of(store_path(STORE_FETCHED))));
    struct settings settings = {
        .target = needs_system ? format("%s@SYSTEM", target->name) : name,
        .sysroot = is_implied ? NULL : sysroot,
        .rules = context->settings.rules,
    };
    /* Beside a fetched compiler, a libc is fetched only by name. */
    bool is_named = !is_one_of(part, TOOL_PARTS) || (equal(part, "runtime") && recipe->debs.count) ||
                    (equal(part, "libc") && context->fetched.compiler);
    return format("nvcc-cross %s --cross-fetch%s", shell_words(settings_words(&settings)),
                  is_named ? format("=%s", part) : "");
}

const char *fetch_or(const struct context *context, const char *part)
{
    const char *command = fetch_command(context, part);
    return command ? format("%s\n  fix: or ", command) : "";
}

const char *with_fetch(const char *advice, const struct context *context, const char *part)
{
    const char *command = fetch_command(context, part);
    return command ? format("%s\n  fix: or get it with: %s", advice, command) : advice;
}

const char *target_options(const struct context *context)
{
    struct settings settings = {.target = context->settings.target ? context->settings.target
                                                                   : context->target->name,
                                .rules = context->settings.rules};
    /* A toolkit directory has not kept the rule files, but they are among its sources. */
    if (context->regenerate && !settings.rules.count)
        EACH_STRING (source, context->sources)
            if (!strstr(source, "/nvcc-cross/"))
                strings_add(&settings.rules, source);
    return shell_words(settings_words(&settings));
}

const char *with_entering(const char *advice, const struct context *context)
{
    bool could_enter = context->is_cross && context->target->platform.os == OS_GLIBC && !is_entered();
    return could_enter
               ? format("%s\n  fix: or build with --cross-enter, where the board's own programs run", advice)
               : advice;
}
