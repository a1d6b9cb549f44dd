/* The libc and libstdc++ that we link against may be older than the target's. A library that needs the
   target's newer symbols is right, but the linker would call them undefined. */
#include "base/paths.h"
#include "base/version.h"
#include "cmdline/gcc_flags.h"
#include "context/libc.h"
#include "link/link.h"
#include "link/passes.h"
#include "probe/exports.h"

static struct strings linker_directories(const struct invocation *invocation)
{
    struct strings directories = invocation->link->directories;
    EACH_ITEM (item, invocation)
        if (item->id == OPT_LINKER_FLAG && is_one_of(linker_flag_name(item->value), "rpath-link*"))
            strings_extend(
                &directories,
                strings_split(item->argument ? item->argument : after_marker(item->value, "="), ":"));
    return directories;
}

/* Those that the command names, and those that they need in turn. */
static struct table *shared_libraries(const struct context *context, const struct invocation *invocation)
{
    struct table *libraries = NULL;
    EACH (const struct link_file, file, invocation->link->files)
        if (file->binary && file->binary->is_shared)
            table_add(&libraries, base_name(file->binary->path), (void *)file->binary);
    struct strings directories = linker_directories(invocation);
    EACH_ENTRY (entry, libraries) {
        const struct binary *library = entry->value;
        EACH_STRING (soname, library->needed) {
            if (table_has(libraries, soname) || is_one_of(soname, "libstdc++.* libgcc_s.*"))
                continue;
            const char *path = first_file(strings_wrapped("", directories, format("/%s", soname)));
            if (path && !path_in_sysroot(context, path))
                table_add(&libraries, soname, (void *)binary_read(path));
        }
    }
    return libraries;
}

static bool system_has(const struct system *system, const char *version)
{
    EACH_STRING (newest, system->symbol_versions)
        if (equal(symbol_version_family(newest), symbol_version_family(version)))
            return strverscmp(version, newest) <= 0;
    return false;
}

static struct strings linked_cxx_versions(const struct context *context)
{
    const char *path = compiler_file(context->linker, NO_STRINGS, "libstdc++.so.6");
    return path ? exports_versions(path) : NO_STRINGS;
}

static struct strings newer_symbols(const struct context *context, struct table *libraries,
                                    bool has_older_cxx)
{
    struct strings symbols = {0};
    struct strings cxx_versions = {0};
    EACH_ENTRY (entry, libraries)
        EACH (const struct export, import, imports_read(((const struct binary *)entry->value)->path)) {
            const char *version = import->version;
            bool is_newer =
                version_parse(version ? after_prefix(version, "GLIBC_") : NULL) > context->linker->glibc;
            if (has_older_cxx && is_one_of(version, "GLIBCXX_* CXXABI_*")) {
                if (!cxx_versions.count)
                    cxx_versions = linked_cxx_versions(context);
                is_newer = !strings_contain(cxx_versions, version);
            }
            if (is_newer && system_has(context->systems, version))
                strings_add_once(&symbols, format("%s@%s", import->name, version));
        }
    return symbols;
}

void rewrite_newer_versions(const struct context *context, struct invocation *invocation)
{
    if (!context->is_cross || !context->is_system_known || has_system_sysroot(context))
        return;
    const struct compiler *linker = context->linker;
    bool has_older_cxx =
        !linker->is_clang && VERSION_MAJOR(linker->version) < VERSION_MAJOR(context->systems->gcc);
    if (!has_older_cxx && linker->glibc >= system_glibc(context->systems))
        return;
    struct strings symbols = newer_symbols(context, shared_libraries(context, invocation), has_older_cxx);
    if (!symbols.count)
        return;
    /* Only GNU ld can be told of single symbols. */
    const struct item *choice = invocation_find_flag(invocation, "-fuse-ld=* --ld-path=*");
    struct strings flags = STRINGS("--allow-shlib-undefined");
    if (!choice || equal(choice->value, "-fuse-ld=bfd"))
        flags = strings_wrapped("--ignore-unresolved-symbol=", symbols, "");
    EACH_STRING (flag, flags)
        invocation_add(invocation, OPT_LINKER_FLAG, flag);
    invocation_note(invocation,
                    "%s: a library needs symbols that %s has, and that the libraries here are too old for",
                    strings_join(flags, " "), context->systems->description);
}
