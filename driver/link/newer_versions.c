/* The libc and libstdc++ that we link against may be older than the target's. A library that needs the
   target's newer symbols is right, but the linker would call them undefined. */
#include "base/paths.h"
#include "base/version.h"
#include "cmdline/gcc_flags.h"
#include "context/libc.h"
#include "link/link.h"
#include "link/passes.h"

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
        if (file->binary && file->binary->is_shared && !path_in_sysroot(context, file->binary->path))
            table_add(&libraries, base_name(file->binary->path),
                      (void *)object_read(file->binary->path, READ_SYMBOLS));
    struct strings directories = linker_directories(invocation);
    EACH_ENTRY (entry, libraries) {
        const struct object *library = entry->value;
        EACH_STRING (soname, library->needed) {
            if (table_has(libraries, soname) || is_one_of(soname, "libstdc++.* libgcc_s.*"))
                continue;
            const char *path = first_file(strings_wrapped("", directories, format("/%s", soname)));
            if (path && !path_in_sysroot(context, path))
                table_add(&libraries, soname, (void *)object_read(path, READ_SYMBOLS));
        }
    }
    return libraries;
}

static bool any_system_has(const struct system *systems, const char *version)
{
    EACH (const struct system, system, systems)
        EACH_STRING (newest, system->symbol_versions)
            if (equal(symbol_version_family(newest), symbol_version_family(version)) &&
                strverscmp(version, newest) <= 0)
                return true;
    return false;
}

/* Those of the file that this link finds under a soname. The compiler's macros do not tell: with a fetched
   libc they are still those of its own. */
static struct strings linked_versions(const struct context *context, const char *soname)
{
    const char *path =
        first_file(strings_wrapped("", sysroot_link_directories(context), format("/%s", soname)));
    path = path ? path : compiler_file(context->linker, NO_STRINGS, soname);
    return path ? object_read(path, READ_HEADERS)->defined_versions : NO_STRINGS;
}

static bool is_too_new(const struct context *context, const struct symbol *import, struct table **linked)
{
    if (!import->soname || !import->version || !any_system_has(context->systems, import->version))
        return false;
    if (!table_has(*linked, import->soname)) {
        struct strings versions = linked_versions(context, import->soname);
        table_add(linked, import->soname, BOXED(struct strings, versions.at, versions.count));
    }
    const struct strings *versions = table_get(*linked, import->soname);
    return versions->count && !strings_contain(*versions, import->version);
}

/* Spares most links the reading of their libraries' symbols. */
static bool may_link_older_libraries(const struct context *context)
{
    const struct compiler *linker = context->linker;
    EACH (const struct system, system, context->systems)
        if (uses_sysroot_libc(context) || linker->is_clang || linker->glibc < system_glibc(system) ||
            VERSION_MAJOR(linker->version) < VERSION_MAJOR(system->gcc))
            return true;
    return false;
}

void rewrite_newer_versions(const struct context *context, struct invocation *invocation)
{
    if (has_system_sysroot(context) || !may_link_older_libraries(context))
        return;
    struct strings symbols = {0};
    struct table *linked = NULL;
    EACH_ENTRY (entry, shared_libraries(context, invocation))
        EACH (const struct symbol, import, ((const struct object *)entry->value)->symbols)
            if (is_too_new(context, import, &linked))
                strings_add_once(&symbols, format("%s@%s", import->name, import->version));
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
                    strings_join(flags, " "),
                    context->is_system_known ? context->systems->description : context->target->name);
}
