/* What shared libraries ask of a link: of the one that makes them, and of those that use them. */
#include "passes/cuda_library.h"
#include "passes/passes.h"

/* An SDK's libraries need others that lie beside them, where the linker does not look. */
void rewrite_neighbours(const struct context *context, struct invocation *invocation)
{
    struct strings directories = {0};
    EACH (const struct link_file, file, invocation->link->files) {
        const struct binary *binary = file->binary;
        if (!file->needed.count)
            continue;
        EACH_STRING (directory, STRINGS(directory_of(binary->path), directory_of(real_path(binary->path))))
            if (first_file(paths_under(directory, file->needed)) &&
                !is_one_of_files(directory, directories) &&
                !is_one_of_files(directory, sysroot_link_directories(context)) &&
                !is_one_of_files(directory, context->cuda.directories))
                strings_add(&directories, directory);
    }
    EACH_STRING (directory, directories) {
        invocation_note(invocation, "-rpath-link %s: a library there needs its neighbour", directory);
        invocation_add_pair(invocation, OPT_LINKER_FLAG, "-rpath-link", directory);
    }
}

/* Most of NVIDIA's libraries put versions on their symbols. The others are known by how they name them. */
static bool is_asked_of(const struct symbol *import, const char *soname)
{
    return import->soname ? equal(import->soname, soname)
                          : library_has_symbol(library_name(soname), import->name);
}

static void add_absent(struct tree *tree, const struct context *context, const struct link *link,
                       const char *soname)
{
    const char *model = toolkit_shared_library(context->toolkit, library_name(soname));
    if (model && equal(binary_soname(model), soname)) {
        import_library_add(tree, context, soname, model);
        return;
    }
    struct symbol *asked = NULL;
    struct table *seen = NULL;
    EACH (const struct link_file, file, link->files)
        if (file->binary && strings_contain(file->needed, soname))
            EACH (const struct symbol, import, object_read(file->binary->path, READ_SYMBOLS)->symbols)
                if (!import->is_defined && is_asked_of(import, soname) &&
                    table_add(&seen, import->name, NULL))
                    asked = BOXED(struct symbol, .name = import->name, .version = import->version,
                                  .is_export = true, .is_function = true, .next = asked);
    tree_add_bytes(tree, soname, import_library_of(soname, asked, context->linker));
}

/* The linker checks what shared libraries need, and looks for that by soname, not in -L. Where only the
   target has a CUDA library, it gets one to check against, so that the user's own missing symbols are still
   found. */
void rewrite_shared_needs(const struct context *context, struct invocation *invocation)
{
    struct strings directories = {0};
    EACH_STRING (directory, context->cuda.directories)
        strings_add(&directories, is_stub_directory(directory) ? NULL : directory);
    bool is_needed = false;
    struct tree absent = {0};
    EACH (const struct link_file, file, invocation->link->files) {
        is_needed |= file->binary && is_nvidias_library(context->toolkit, file->binary->path);
        EACH_STRING (soname, file->needed) {
            /* The loader opens a name with a slash as it is, and it must not become a path in our cache. */
            if (strchr(soname, '/') || !is_nvidias_library(context->toolkit, soname) ||
                table_has(absent.entries, soname))
                continue;
            is_needed = true;
            if (!first_file(strings_wrapped("", directories, format("/%s", soname))))
                add_absent(&absent, context, invocation->link, soname);
        }
    }
    if (absent.entries) {
        strings_add(&directories, tree_cached(absent, "needed"));
        invocation_note(invocation,
                        "-rpath-link %s: a shared library needs CUDA libraries that only the target has",
                        strings_last(directories));
    }
    if (is_needed)
        EACH_STRING (directory, directories)
            invocation_add_pair(invocation, OPT_LINKER_FLAG, "-rpath-link", directory);
}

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

/* The libc and libstdc++ that we link against may be older than the target's. A library that needs the
   target's newer symbols is right, but the linker would call them undefined. */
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

/* A container gets the board's driver libraries when it starts, and its image has empty files in their place.
   The linker cannot check against those. The verdict still binds all that can be read. */
void rewrite_empty_needs(const struct context *context, struct invocation *invocation)
{
    struct table *needed = NULL;
    EACH (const struct link_file, file, invocation->link->files)
        EACH_STRING (soname, file->needed)
            if (is_named_like_nvidias_library(library_name(soname)))
                table_add(&needed, soname, NULL);
    if (!needed)
        return;
    struct strings directories =
        strings_concat(sysroot_loader_directories(context), sysroot_link_directories(context));
    EACH_STRING (soname, table_keys(needed)) {
        const char *path = first_file(strings_wrapped("", directories, format("/%s", soname)));
        if (!is_empty_file(path))
            continue;
        invocation_add(invocation, OPT_LINKER_FLAG, "--allow-shlib-undefined");
        invocation_note(invocation, "--allow-shlib-undefined: a library needs %s, which is an empty file",
                        path);
        return;
    }
}

static bool makes_shared_library(const struct invocation *invocation, bool *does_nvcc_know)
{
    bool is_asked = *does_nvcc_know = invocation_has(invocation, OPT_SHARED);
    EACH_ITEM (item, invocation)
        is_asked |=
            item_is(item, OPT_HOST_FLAG, OPT_LINKER_FLAG) && is_one_of(item->value, "-shared --shared");
    return is_asked;
}

/* Code in a shared library must be position-independent, and nvcc sees to that only for its own stub. */
void rewrite_position_independence(const struct context *context, struct invocation *invocation)
{
    bool has_pic_stub;
    bool is_shared = makes_shared_library(invocation, &has_pic_stub);
    /* Nothing shows what the object of a device link will go into. */
    bool is_device_link =
        invocation->phase == PHASE_DEVICE_LINK && !invocation_has(invocation, OPT_CUBIN, OPT_FATBIN, OPT_PTX);
    bool has_sources = is_shared && intent_inputs(invocation) & ROLE_SOURCE;
    bool has_stub = (is_shared || is_device_link) && !has_pic_stub && context->route != ROUTE_HOST;
    /* Hardening flags ask for -fPIE everywhere, which is wrong for a library. */
    const struct item *choice = invocation_find_flag(invocation, "-fpic -fPIC -fno-pic -fno-PIC -fpie -fPIE");
    if ((!has_sources && !has_stub) || (choice && !(is_shared && item_is_flag(choice, "-fpie -fPIE"))))
        return;
    if (choice)
        item_touch(choice); /* nvcc would put a forwarded flag behind ours */
    invocation_add(invocation, OPT_HOST_FLAG, "-fPIC");
    invocation_note(invocation, "-fPIC: %s",
                    is_shared ? "a shared library needs it"
                              : "the object of a device link may go into a shared library");
}
