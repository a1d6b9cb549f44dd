#include "resolve/compiler_search.h"

/* The NDK that a compiler is part of, or null. */
static const char *ndk_around(const struct compiler *compiler)
{
    const char *path = real_path(compiler->path);
    const char *inside = strstr(path, "/" NDK_TOOLCHAINS "/");
    return inside ? slice(path, (size_t)(inside - path)) : NULL;
}

static const char *checked_ndk(struct search *search, const char *source, const char *given)
{
    const char *ndk = absolute_path(given);
    if (paths_matching(ndk, NDK_TOOLCHAINS "/*").count)
        return ndk;
    search_miss(search, "%s is %s, which has no " NDK_TOOLCHAINS "\n  fix: name an Android NDK, r19 or later",
                source, given);
    return NULL;
}

static const char *find_ndk(struct search *search, const struct compiler *named)
{
    const struct target *target = search->context->target;
    if (named && ndk_around(named))
        return ndk_around(named);
    if (target->ndk)
        return checked_ndk(search, format("the NDK of %s", target->name), target->ndk);
    /* A compiler from elsewhere brings its own libraries. */
    if (named && named->platform.os == OS_ANDROID)
        return NULL;
    EACH_STRING (variable, STRINGS("ANDROID_NDK_HOME", "ANDROID_NDK_ROOT", "ANDROID_NDK"))
        if (environment(variable))
            return checked_ndk(search, variable, environment(variable));
    return NULL;
}

/* The project's other objects are made for the command's level, so that is the one to compile for. */
static int choose_api_level(struct search *search, struct invocation *invocation,
                            const struct compiler *named)
{
    const struct target *target = search->context->target;
    int level = triple_api_level(search->triple);
    const char *source = level ? format("--target=%s", search->triple) : NULL;
    if (!level && named && (level = triple_api_level(named->triple)))
        source = format("-ccbin %s", named->path);
    if (!level)
        return target_api_level(target);
    if (target->api_level && level > target->api_level)
        search_miss(search,
                    "%s compiles for API level %d"
                    "\n  note: the target %s has level %d, where the result may not load"
                    "\n  fix: name the same level in both",
                    source, level, target->name, target->api_level);
    else if (level < target->api_level)
        invocation_warn(invocation,
                        "compiling for API level %d, as %s does, although the target %s has level %d", level,
                        source, target->name, target->api_level);
    return level;
}

/* nvcc's front end reads an NDK's libc++ and fortified headers only in part, and clang reads all of them. */
static void choose_backend(struct context *context, struct search trial, struct invocation *invocation)
{
    if (context->settings.backend || context->target->backend || !context->target->ndk || !context->toolkit)
        return;
    trial.takes_any_version = true;
    context->prefers_clang = search_cuda_clang(&trial) || context->settings.clang;
    if (context->prefers_clang)
        invocation_note(invocation, "--cross-backend=clang: the default with an Android NDK");
    else
        invocation_note(invocation, "--cross-backend=nvcc: clang suits an Android NDK better, but %s",
                        trial.missing);
}

void settle_android(struct context *context, struct search *search, struct invocation *invocation,
                    const struct compiler *named)
{
    named = named && !named->problem ? named : NULL;
    struct target *target = COPY(struct target, context->target);
    target->ndk = find_ndk(search, named);
    target->api_level = choose_api_level(search, invocation, named);
    context->target = target;
    if (search->triple && !triple_api_level(search->triple))
        search->triple = format("%s%d", search->triple, target->api_level);
    if (!search->missing)
        choose_backend(context, *search, invocation);
}
