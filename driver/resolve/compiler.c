#include "resolve/compiler_search.h"
#include "resolve/resolve.h"

/* nvcc runs plain gcc and g++, with its own directory first on PATH. */
static const struct compiler *default_compiler(struct search *search)
{
    const struct context *context = search->context;
    const char *own = context->nvcc ? find_program(format("%s/gcc", directory_of(context->nvcc))) : NULL;
    return search_program(search, own ? own : "gcc");
}

static const struct compiler *pinned_compiler(struct search *search)
{
    const struct context *context = search->context;
    const struct compiler *pinned = context->pinned_compiler;
    if (!pinned)
        return NULL;
    const struct compiler *compiler = search_fit(search, compiler_identify(pinned->launcher, pinned->path));
    if (!compiler)
        search_miss(search,
                    "%s was made for the host compiler %s, which is gone or has changed"
                    "\n  fix: regenerate it with: %s",
                    context->directory, pinned->path, context->regenerate);
    return compiler;
}

static const struct compiler *find_any(struct search *search, int preferred_version)
{
    const struct compiler *found = pinned_compiler(search);
    if (found)
        return found;
    const struct compiler *fetched = search_program(search, search->context->fetched.compiler);
    if (!preferred_version)
        return fetched ? fetched : search_for_system(search, search_for_target(search, 0));
    found = search_for_target(search, preferred_version);
    bool is_preferred = found && VERSION_MAJOR(found->version) == VERSION_MAJOR(preferred_version);
    return is_preferred || !fetched ? found : fetched;
}

/* The same compiler in an older version: g++-11 for g++ or gcc-12. */
static const struct compiler *find_older(struct search *search, const struct compiler *named)
{
    const char *stem = unpinned_compiler(named->path);
    const struct compiler *found = search_for_system(search, search_versions(search, stem, 0));
    bool is_system_compiler = is_plain_compiler(stem) || ends_with(stem, "-g++");
    return found || !is_system_compiler ? found : find_any(search, 0);
}

static const struct compiler *replace_native(struct context *context, struct search *search,
                                             const struct compiler *named)
{
    int pinned = is_plain_compiler(named->path) ? pinned_version(named->path) : 0;
    const struct compiler *found = find_any(search, pinned);
    if (!is_plain_compiler(named->path))
        context->ccbin_loss = "it compiles for this machine, and whatever it adds to a command is lost";
    else if (found && pinned && VERSION_MAJOR(found->version) != VERSION_MAJOR(pinned))
        context->ccbin_loss =
            "that version is not installed for the target, or the toolkit does not accept it";
    return found;
}

static const struct compiler *keep_or_replace(struct context *context, struct search *search,
                                              const struct invocation *invocation)
{
    const struct target *target = context->target;
    const struct compiler *named = named_compiler(invocation);
    bool is_native =
        named->problem ? is_plain_compiler(named->path) : platform_equal(named->platform, build_platform());
    if (named->problem && !(is_native && target_is_foreign(target)))
        return search_miss(search,
                           "cannot run the host compiler %s: %s"
                           "\n  fix: install it, or leave -ccbin out to have one chosen for %s",
                           named->path, named->problem, target->name);

    const struct compiler *fitted = named->problem ? NULL : search_fit(search, named);
    if (!fitted && !is_native)
        return search_miss(
            search,
            "-ccbin %s compiles for %s (%s)"
            "\n  note: the target %s is %s (%s), and the project's other objects come from that compiler too"
            "\n  fix: name the target's compiler, or the compiler's target",
            named->path, named->triple, platform_text(named->platform), target->name, target->triple,
            platform_text(target->platform));
    if (!fitted)
        return replace_native(context, search, named);
    if (search_accepts(search, fitted)) {
        const char *given = invocation_value(invocation, OPT_CCBIN);
        context->keeps_ccbin = !is_directory(given) || is_program(format("%s/gcc", given));
        return fitted;
    }
    const struct compiler *older = find_older(search, named);
    if (!older && is_native && target_is_foreign(target))
        return replace_native(context, search, named);
    if (older && pinned_version(named->path))
        context->ccbin_loss =
            format("CUDA %s does not accept that version", version_text(context->toolkit->version));
    return older;
}

/* A launcher in -ccbin is for whichever compiler runs. */
static const struct compiler *with_named_launcher(const struct compiler *chosen,
                                                  const struct invocation *invocation)
{
    if (!chosen || chosen->launcher.count || !invocation->ccbin_launcher.count)
        return chosen;
    struct compiler *launched = COPY(struct compiler, chosen);
    launched->launcher = named_compiler(invocation)->launcher;
    return launched;
}

static const struct compiler *choose_for_nvcc(struct context *context, struct search *search,
                                              const struct invocation *invocation)
{
    if (invocation_has(invocation, OPT_CCBIN))
        return with_named_launcher(keep_or_replace(context, search, invocation), invocation);
    bool is_like_nvcc =
        !context->pinned_compiler && !context->fetched.compiler &&
        (!target_is_foreign(context->target) || context->target->platform.cpu->machine == EM_386);
    const struct compiler *found = is_like_nvcc ? default_compiler(search) : NULL;
    const struct compiler *suited = search_for_system(search, found);
    context->keeps_ccbin = found && suited == found;
    return suited ? suited : find_any(search, 0);
}

/* -ccbin has no part in a compile by clang, except to say whose libstdc++ the project uses. */
static void choose_for_clang(struct context *context, struct search *search,
                             const struct invocation *invocation)
{
    search->takes_any_version = true;
    const struct compiler *named = named_compiler(invocation);
    if (named && !named->problem && !platform_equal(named->platform, build_platform()))
        keep_or_replace(context, search, invocation);
    context->keeps_ccbin = false;
    const struct compiler *found = search_cuda_clang(search);
    if (!found)
        return;
    struct compiler *clang = COPY(struct compiler, found);
    bool lends_library = named && !named->problem && clang->version >= VERSION(16, 0) &&
                         target_accepts(context->target, named->platform) && !context->libc_flags.count;
    const char *installation = lends_library ? gcc_installation(named) : NULL;
    if (installation)
        strings_add(&clang->flags, format("--gcc-install-dir=%s", installation));
    context->compiler = context->linker = clang;

    /* Only the NDK's own clang has Android's runtime libraries. */
    if (context->target->ndk)
        context->linker = search_for_target(search, 0);
    if (!context->linker)
        search_found_none(search);
}

static const char *too_new_text(const struct context *context)
{
    const struct compiler *compiler = context->compiler;
    int newest = toolkit_newest_compiler(context->toolkit, compiler->is_clang);
    const char *version =
        newest >= VERSION(5, 0) ? format("%d", VERSION_MAJOR(newest)) : version_text(newest);
    const char *suffix = target_is_foreign(context->target) ? format("-%s", context->target->triple) : "";
    return format("CUDA %s accepts %s up to %s, and %s is too new"
                  "\n  fix: get an older one with: %sapt install %s"
                  "\n  fix: or pass -allow-unsupported-compiler, or use --cross-backend=clang",
                  version_text(context->toolkit->version), compiler->is_clang ? "clang" : "gcc", version,
                  compiler_text(compiler), fetch_or(context, "compiler"),
                  compiler->is_clang ? format("clang-%s", version) : format("g++-%s%s", version, suffix));
}

/* A build that runs clang or aarch64-linux-gnu-gcc-12 by name gets that very compiler. */
static const char *take_called_compiler(struct context *context, struct search *search)
{
    context->compiler = context->linker =
        search_fit(search, compiler_identify(NO_STRINGS, context->called_program));
    if (context->compiler)
        return NULL;
    return format("%s cannot compile for %s%s"
                  "\n  fix: give the target a sysroot with --cross-sysroot, or use $CC and $CXX",
                  context->called_program, context->target->name,
                  search->rejections.count ? format(" (%s)", strings_last(search->rejections)) : "");
}

static const char *find_compiler(struct context *context, struct invocation *invocation)
{
    struct search search = {
        .context = context,
        .triple = named_triple(invocation),
        .takes_any_version = invocation_has(invocation, OPT_ALLOW_UNSUPPORTED),
    };
    if (context->target->platform.os == OS_ANDROID)
        settle_android(context, &search, invocation, named_compiler(invocation));
    if (context->called_program && (context->called_as == AS_CC || context->called_as == AS_CXX))
        return take_called_compiler(context, &search);
    if (context->prefers_clang) {
        choose_for_clang(context, &search, invocation);
        return search.missing;
    }
    const struct compiler *found = choose_for_nvcc(context, &search, invocation);
    if (!found && !search.too_new)
        search_found_none(&search);
    if (search.missing)
        return search.missing;
    context->compiler = context->linker = found ? found : search.too_new;
    context->keeps_ccbin &= !relay_is_needed(context->compiler);
    /* Only CUDA's headers mind the version. */
    return !found && intent_inputs(invocation) & ROLE_CUDA && !intent_asks_compiler(invocation)
               ? too_new_text(context)
               : NULL;
}

const char *resolve_compiler(struct context *context, struct invocation *invocation)
{
    const char *missing = find_compiler(context, invocation);
    if (!missing || !context->spare_compiler)
        return missing;
    context->compiler = context->linker = context->spare_compiler;
    return NULL;
}
