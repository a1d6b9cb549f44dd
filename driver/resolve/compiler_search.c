#include "resolve/compiler_search.h"

#include "probe/cache.h"
#include "resolve/fetched_files.h"
#include "resolve/libc.h"

enum { NEWEST_GCC_TRIED = 20, NEWEST_CLANG_TRIED = 32 };

const struct compiler *search_miss(struct search *search, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    search->missing = search->missing ? search->missing : format_list(pattern, arguments);
    va_end(arguments);
    return NULL;
}

/* The prebuilt/HOST directory of the target's NDK, or null. */
static const char *ndk_directory(const struct target *target)
{
    struct strings found = target->ndk ? paths_matching(target->ndk, NDK_TOOLCHAINS "/*") : NO_STRINGS;
    return found.count ? found.at[0] : NULL;
}

static const struct compiler *reject(struct search *search, const struct compiler *compiler,
                                     const char *reason)
{
    strings_add_once(&search->rejections, format("%s: %s", compiler->path, reason));
    return NULL;
}

/* Asks the compiler again, with the flags that the command will give it. */
static const struct compiler *probe_as_used(const struct search *search, struct compiler how,
                                            const char *flag)
{
    return compiler_probe(how, strings_concat(search->context->libc_flags, STRINGS(flag)));
}

static const struct compiler *reject_headers(struct search *search, const struct compiler *probed)
{
    return reject(search, probed,
                  format("it has no headers for %s (%s)", search->context->target->triple, probed->problem));
}

const char *gcc_installation(const struct compiler *compiler)
{
    if (compiler->is_clang)
        return NULL;
    EACH_STRING (directory, compiler->include_directories)
        if (is_file(format("%s/crtbegin.o", directory_of(directory))))
            return real_path(directory_of(directory));
    return NULL;
}

static const struct compiler *targets_gcc(const struct context *context)
{
    struct search search = {.context = context, .takes_any_version = true};
    const char *path = context->fetched.compiler;
    if (context->pinned_compiler)
        path = context->pinned_compiler->path;
    if (path)
        return search_fit(&search, compiler_identify(NO_STRINGS, path));
    return search_for_system(&search, search_versions(&search, format("%s-g++", context->target->triple), 0));
}

/* clang has no C++ library, and looks for gcc's only in the sysroot, or in /usr if there is none. A fetch
   puts it in neither: it gets a libc alone, or a gcc with a sysroot of its own. */
static struct strings flags_for_fetched_gcc(const struct context *context, const struct compiler *clang)
{
    bool is_needed = context->sysroot ? uses_sysroot_libc(context) && !context->sysroot->gcc_directories.count
                                      : context->fetched.compiler != NULL;
    if (!is_needed || context->target->platform.os != OS_GLIBC || clang->version < VERSION(16, 0))
        return NO_STRINGS;
    const struct compiler *gcc = targets_gcc(context);
    const char *installation = gcc ? gcc_installation(gcc) : NULL;
    if (!installation)
        return NO_STRINGS;
    struct strings flags = STRINGS(format("--gcc-install-dir=%s", installation));
    EACH_STRING (directory, gcc->include_directories)
        if (!context->sysroot && ends_with(directory, "/sysroot/usr/include"))
            strings_add(&flags, format("--sysroot=%s", real_path(directory_of(directory_of(directory)))));
    return flags;
}

/* A clang builds for any target, given --target and that target's headers. */
static const struct compiler *turn_clang(struct search *search, const struct compiler *clang)
{
    const struct target *target = search->context->target;
    if (target->platform.os == OS_QNX)
        return NULL;
    const char *ndk = search->context->sysroot ? NULL : ndk_directory(target);
    struct compiler how = *clang;
    how.flags = STRINGS(format("--target=%s", search->triple ? search->triple : target_clang_triple(target)),
                        ndk ? format("--sysroot=%s/sysroot", ndk) : NULL);
    strings_extend(&how.flags, flags_for_fetched_gcc(search->context, clang));
    const struct compiler *turned = probe_as_used(search, how, NULL);
    if (turned->problem)
        return reject_headers(search, turned);
    /* With no headers for the target, clang quietly takes glibc's. */
    if (platform_equal(clang->platform, build_platform()) && turned->glibc && target->platform.os != OS_GLIBC)
        return reject(search, clang, "it finds only glibc's headers; name the target's with --cross-sysroot");
    return target_accepts(target, clang->platform) || target_accepts(target, turned->platform) ? turned
                                                                                               : NULL;
}

const struct compiler *search_fit(struct search *search, const struct compiler *compiler)
{
    const struct target *target = search->context->target;
    if (compiler->problem)
        return reject(search, compiler, compiler->problem);
    bool fits = target_accepts(target, compiler->platform);
    bool is_native = platform_equal(compiler->platform, build_platform());
    if (compiler->is_clang && (search->triple || (!fits && is_native)))
        return turn_clang(search, compiler);

    /* Any other keeps its CPU, but -m32 can change its word size, and a sysroot its libc. */
    bool needs_m32 =
        is_native && compiler->platform.cpu->machine == EM_X86_64 && target->platform.cpu->machine == EM_386;
    if (!needs_m32 && compiler->platform.cpu != target->platform.cpu)
        return NULL;
    if (!compiler->version || (!needs_m32 && !search->context->libc_flags.count))
        return fits ? compiler : NULL;
    /* A gcc that knows no multiarch folders, as conda's, fails on such a sysroot until we give it those.
       Failed probes are not kept, and this one would be repeated for every command. */
    const char *key = format("no multiarch\n%s\n%s", compiler_text(compiler),
                             strings_join(search->context->libc_flags, "\n"));
    if (fits && cache_get_text(key))
        return compiler;
    const struct compiler *used = probe_as_used(search, *compiler, needs_m32 ? "-m32" : NULL);
    if (fits && after_marker(used->problem, ".h: ") && search->context->sysroot)
        cache_put_text(key, used->problem,
                       strings_concat(STRINGS(compiler->path), search->context->sysroot->c_includes));
    if (used->problem) /* if it fits, the user's own flags are at fault, and the compiler will say how */
        return fits ? compiler : reject_headers(search, used);
    return fits || target_accepts(target, used->platform) ? used : NULL;
}

static int newest_accepted(const struct search *search, bool is_clang)
{
    return search->takes_any_version ? 0 : toolkit_newest_compiler(search->context->toolkit, is_clang);
}

bool search_accepts(struct search *search, const struct compiler *compiler)
{
    int newest = newest_accepted(search, compiler->is_clang);
    if (!newest || compiler->version <= newest)
        return true;
    search->too_new = search->too_new ? search->too_new : compiler;
    return false;
}

const struct compiler *search_program(struct search *search, const char *name)
{
    const char *path = name ? find_program(name) : NULL;
    if (!path || same_file(path, own_path()))
        return NULL;
    const struct compiler *compiler = search_fit(search, compiler_identify(NO_STRINGS, path));
    return compiler && search_accepts(search, compiler) ? compiler : NULL;
}

static const struct compiler *try_version(struct search *search, const char *stem, int version)
{
    /* Before gcc 5 the minor number named the release. */
    return search_program(search, version < VERSION(5, 0) ? format("%s-%s", stem, version_text(version))
                                                          : format("%s-%d", stem, VERSION_MAJOR(version)));
}

const struct compiler *search_versions(struct search *search, const char *stem, int preferred_version)
{
    bool is_clang = strstr(base_name(stem), "clang") != NULL;
    const struct compiler *found = preferred_version ? try_version(search, stem, preferred_version) : NULL;
    found = found ? found : search_program(search, stem);
    int newest = newest_accepted(search, is_clang);
    int major = newest ? VERSION_MAJOR(newest) : is_clang ? NEWEST_CLANG_TRIED : NEWEST_GCC_TRIED;
    for (; !found && major >= 5; major--)
        found = try_version(search, stem, VERSION(major, 0));
    for (int minor = 9; !found && !is_clang && minor >= 4; minor--)
        found = try_version(search, stem, VERSION(4, minor));
    return found;
}

/* A newer gcc is not refused: C, -static-libstdc++ and much C++ load all the same. */
const struct compiler *search_for_system(struct search *search, const struct compiler *found)
{
    if (!found || !has_newer_cxx_library(search->context, found))
        return found;
    const char *stem = unpinned_compiler(found->path);
    int own = VERSION_MAJOR(search->context->systems->gcc);
    const struct compiler *closer = NULL;
    for (int major = own; !closer && major >= 5; major--)
        closer = try_version(search, stem, VERSION(major, 0));
    for (int major = own + 1; !closer && major < VERSION_MAJOR(found->version); major++)
        closer = try_version(search, stem, VERSION(major, 0));
    return closer ? closer : found;
}

static const struct compiler *search_ndk(struct search *search, struct strings triples)
{
    const struct target *target = search->context->target;
    const char *ndk = ndk_directory(target);
    struct strings levels = {0};
    EACH_STRING (triple, triples) {
        const char *name = format("%s%d-clang++", triple, target_api_level(target));
        const struct compiler *found = search_program(search, ndk ? format("%s/bin/%s", ndk, name) : name);
        if (found || search->too_new)
            return found;
        if (ndk)
            strings_extend(&levels, paths_matching(ndk, format("bin/%s[0-9]*-clang++", triple)));
    }
    if (levels.count)
        return search_miss(search,
                           "the NDK has no compiler for API level %d, only from %s to %s"
                           "\n  fix: put one of those levels at the end of the target's name",
                           target_api_level(target), base_name(strings_last(levels)),
                           base_name(levels.at[0]));
    return ndk ? search_program(search, format("%s/bin/clang++", ndk)) : NULL;
}

const struct compiler *search_for_target(struct search *search, int preferred_version)
{
    const struct context *context = search->context;
    const struct target *target = context->target;
    struct strings triples = strings_concat(STRINGS(target->triple), target->other_triples);
    if (target->platform.os == OS_QNX)
        return search_program(
            search, environment("QNX_HOST") ? format("%s/usr/bin/q++", environment("QNX_HOST")) : "q++");

    const struct compiler *found = target->platform.os == OS_ANDROID ? search_ndk(search, triples) : NULL;
    struct strings stems = target_is_foreign(target) ? NO_STRINGS : STRINGS("g++");
    strings_extend(&stems, strings_wrapped("", triples, "-g++"));
    /* The build machine's g++ may do with -m32 or a sysroot, and conda keeps its compilers beside nvcc. */
    if (target_is_foreign(target) &&
        (target->platform.cpu->machine == EM_386 || target->platform.cpu == build_platform().cpu))
        strings_add(&stems, "g++");
    if (context->toolkit)
        strings_add(&stems, format("%s/bin/%s", context->toolkit->tree.root,
                                   replace_all(format("%s-g++", target->triple), "-linux", "-conda-linux")));
    EACH_STRING (stem, stems)
        found = found ? found : search_versions(search, stem, preferred_version);
    /* A gcc that is merely too new has a better remedy than another compiler family. */
    return found || search->too_new ? found : search_versions(search, "clang++", 0);
}

/* The newest tested clang is best, then the nearest untested one, and then the newest that is too old. */
static int clang_rank(int version, int oldest)
{
    int major = VERSION_MAJOR(version);
    return major < oldest ? version - VERSION(2000, 0) : major > NEWEST_TESTED_CLANG ? -version : version;
}

const struct compiler *search_cuda_clang(struct search *search)
{
    const struct context *context = search->context;
    int cuda = context->toolkit ? context->toolkit->version : 0;
    int oldest = release_oldest_clang(cuda);
    const char *named = context->settings.clang;

    if (named && !find_program(named))
        return search_miss(
            search, "the clang %s is not installed\n  fix: name one with --cross-clang, or leave that out",
            named);
    if (context->target->platform.os == OS_QNX)
        return search_miss(search, "clang cannot compile for QNX\n  fix: use --cross-backend=nvcc for %s",
                           context->target->name);

    struct strings names = STRINGS(named ? named : "clang++");
    for (int major = NEWEST_CLANG_TRIED; !named && major >= 11; major--)
        strings_add(&names, format("clang++-%d", major));
    const struct compiler *best = NULL;
    EACH_STRING (name, names) {
        const char *path = find_program(name);
        if (!path || (best && clang_rank(pinned_version(name), oldest) <= clang_rank(best->version, oldest)))
            continue;
        const struct compiler *each = compiler_identify(NO_STRINGS, compiler_driver(path, true));
        if (named && !each->is_clang)
            return search_miss(search,
                               "--cross-clang=%s is no clang\n  fix: name a clang++, version %d or later",
                               named, oldest);
        if (each->is_clang &&
            (!best || clang_rank(each->version, oldest) > clang_rank(best->version, oldest)))
            best = each;
    }
    if (!best || VERSION_MAJOR(best->version) < oldest)
        return search_miss(search,
                           "CUDA %s needs clang %d or later, %s"
                           "\n  fix: install it (apt install clang-%d) or name it with --cross-clang",
                           version_text(cuda), oldest,
                           best ? format("not %s", compiler_text(best)) : "and none is installed",
                           oldest < 19 ? 19 : oldest);
    const struct compiler *fitted = search_fit(search, best);
    return fitted ? fitted : search_found_none(search);
}

const struct compiler *search_found_none(struct search *search)
{
    const struct target *target = search->context->target;
    const char *found = strings_join(strings_wrapped("\n  note: ", search->rejections, ""), "");
    return search_miss(search,
                       "no host compiler for %s, which is %s%s"
                       "\n  fix: get one with: %s%s"
                       "\n  fix: or name it with -ccbin",
                       target->name, platform_text(target->platform), found,
                       search->context->prefers_clang ? "" : fetch_or(search->context, "compiler"),
                       target_compiler_source(target));
}
