/* Binds every version and symbol of the loaded files, as LD_BIND_NOW makes the loader do. */
#include "resolve/fetched_files.h"
#include "target/catalogue.h"
#include "verify/loading.h"
#include "verify/supply.h"

#define VERSION_FIX                                                                                          \
    "link it against a copy of the target's root file system (--cross-from or --cross-sysroot), or name "    \
    "the system that the target really runs (--cross-target=NAME@SYSTEM)"
#define NEWER_HEADERS_FIX                                                                                    \
    "compile all of it again with the target's own headers; an object or static library in it is from a "    \
    "newer system"
#define SAME_RELEASE_FIX                                                                                     \
    "ship the release of that library that it was linked against, or link against this one"

/* From GCC's libsupc++. */
char *demangle(const char *name, char *buffer, size_t *size, int *status) __asm__("__cxa_demangle");

struct binding {
    struct inspection *inspection;
    const struct process *process;
    bool has_gaps;    /* a library is missing or no library, which is cause enough */
    bool has_unknown; /* a library that could have any symbol cannot be read */
    bool has_unread;  /* that, or one of NVIDIA's or Python's */
    const struct loaded *user;
    struct table *faults; /* of the user: by their `instead` -> struct fault */
    struct strings unexplained;
};

struct fault {
    struct strings names;
    enum check check;
    enum remedy remedy;
    const char *fix;
};

static const char *readable(const char *name)
{
    enum { LONGEST = 1000 };
    const char *text =
        starts_with(name, "_Z") && strlen(name) < LONGEST ? demangle(name, NULL, NULL, NULL) : NULL;
    return text && strlen(text) < LONGEST ? text : name;
}

static const char *some_symbols(struct strings names)
{
    enum { MOST_SHOWN = 5 };
    struct strings shown = {0};
    EACH_STRING (name, names)
        strings_add(&shown, shown.count < MOST_SHOWN ? readable(name) : name);
    return some_of(shown);
}

const char *version_need_text(const struct object *object, const struct version_need *need)
{
    struct strings symbols = {0};
    EACH (const struct import, import, object->imports)
        strings_add(&symbols, import->version == need ? import->name : NULL);
    return symbols.count ? format("%s (for %s)", need->name, some_symbols(symbols)) : need->name;
}

/* A fetch gets a libc and a compiler that are no newer than the system's. */
static const char *fix_for(const struct inspection *inspection, const struct version_need *need)
{
    if (equal(need->name, "GLIBC_ABI_DT_RELR"))
        return "link it without -z pack-relative-relocs";
    const struct context *context = inspection->context;
    bool is_libc = starts_with(need->name, "GLIBC_");
    const char *command = inspection->provenance->is_refused &&
                                  !(is_libc ? context->sysroot != NULL : context->fetched.compiler != NULL)
                              ? fetch_command(context, is_libc ? "libc" : "compiler")
                              : NULL;
    return command ? format(VERSION_FIX "; or build it again after: %s", command) : VERSION_FIX;
}

/* A newer libstdc++ can be shipped with a file that looks beside itself. A newer libc cannot. */
static enum remedy remedy_for(const struct binding *binding, const char *version)
{
    bool looks_beside = has_origin_run_path(binding->inspection->object);
    return !starts_with(version, "GLIBC_") && looks_beside ? BY_SHIPPING : BY_REBUILDING;
}

static bool has_version(const struct binding *binding, const struct version_need *need)
{
    const struct loaded *library = need->library;
    const struct object *object = loaded_object(library);
    if (object)
        return !object->defines_versions || strings_contain(object->defined_versions, need->name) ||
               equal(need->name, object->soname);
    return !library || library->supply == FROM_FILE ||
           !system_older_version(binding->inspection->system, need->name);
}

static void judge_version(const struct binding *binding, const struct version_need *need)
{
    struct inspection *inspection = binding->inspection;
    const struct loaded *library = need->library;
    const struct file *file = loaded_object(library) ? library->found.at.file : NULL;
    const struct object *user = loaded_object(binding->user);
    if (has_version(binding, need)) {
        if (library && library->supply == BASE && inspection->system &&
            is_one_of(need->name, "GLIBC_PRIVATE GLIBC_ABI_*") && !equal(need->name, "GLIBC_ABI_DT_RELR"))
            add_finding(inspection, DOUBT,
                        format("whether the target's glibc has %s, which no release number tells",
                               version_need_text(user, need)),
                        NULL, NULL);
        return;
    }
    const char *text = format("needs %s", version_need_text(user, need));
    const char *older =
        file && !file->is_of_sysroot ? NULL : system_older_version(inspection->system, need->name);
    if (older)
        blame(inspection, binding->user, CHECK_SYMBOL_VERSION, remedy_for(binding, need->name), text,
              format("%s has %s", inspection->system->description, older), fix_for(inspection, need));
    else if (file)
        blame(inspection, binding->user, CHECK_SYMBOL_VERSION, BY_SHIPPING, text,
              format("%s does not have that version", file->name), SAME_RELEASE_FIX);
}

static void add_fault(struct binding *binding, const struct import *import, const char *instead,
                      struct fault kind)
{
    table_add(&binding->faults, instead, COPY(struct fault, &kind));
    strings_add(&((struct fault *)table_get(binding->faults, instead))->names, import->name);
}

static void add_absence(struct binding *binding, const struct import *import, const struct file *file)
{
    add_fault(binding, import, format("%s has no such symbol", file->name),
              (struct fault){.check = CHECK_SYMBOL, BY_SHIPPING, SAME_RELEASE_FIX});
}

static bool binds_to(const struct binding *binding, const struct loaded *library, struct import *import)
{
    if (!loaded_object(library) || (import->is_copy && library == binding->user) ||
        !object_defines(loaded_object(library), import))
        return false;
    import->definer = library->found.at.file;
    return true;
}

/* A library that many programs load is bound once: after that, each symbol is where it was before. */
static bool is_bound(const struct binding *binding, struct import *import)
{
    const struct file *before = import->definer;
    if (before && before->loader == binding->process)
        return true;
    EACH (const struct loaded, library, binding->process->files)
        if (binds_to(binding, library, import))
            return true;
    return false;
}

static bool is_in_a_program(const struct binding *binding, const struct import *import)
{
    const struct process *host = binding->process->files->found.at.file->host;
    if (host) {
        EACH (const struct loaded, library, host->files)
            if (loaded_object(library) && object_defines(loaded_object(library), import))
                return true;
    }
    EACH_ENTRY (entry, binding->process->search->programs)
        if (object_defines(((const struct file *)entry->value)->object, import))
            return true;
    return false;
}

/* A function of the system's runtime, which we cannot read, may have come with a later minor release. */
static void judge_runtime_function(struct binding *binding, const struct loaded *library,
                                   const struct import *import)
{
    const struct system *system = binding->inspection->system;
    if (library->supply != PROMISED || !starts_with(library->name, "libcudart.so.") || !system ||
        !system->cuda || binding->process->files->found.at.space->wheel)
        return;
    if (system->cuda <= last_runtime_without(library->name, import->name))
        add_fault(binding, import, format("%s has CUDA %s", system->description, version_text(system->cuda)),
                  (struct fault){.check = CHECK_SYMBOL,
                                 BY_SHIPPING,
                                 "build it with the board's release of CUDA (--cross-cuda), or ship the "
                                 "newer runtime with it"});
}

/* Each of these returns whether it has settled where a symbol comes from, or that it cannot. */

static bool is_of_its_version(struct binding *binding, const struct import *import)
{
    const struct loaded *library = import->version ? import->version->library : NULL;
    if (library && !loaded_object(library))
        judge_runtime_function(binding, library, import);
    else if (library && has_version(binding, import->version))
        add_absence(binding, import, library->found.at.file);
    return library;
}

static bool is_base(const struct binding *binding, const char *soname)
{
    const struct loaded *library = table_get(binding->process->by_name, soname);
    return library && library->supply == BASE;
}

/* A link against an older libc leaves the symbols of newer headers without a version. */
static bool is_of_base(struct binding *binding, const struct import *import)
{
    const struct system *system = binding->inspection->system;
    const struct known_symbol *known = base_symbol(import->name);
    const char *older = known ? system_older_version(system, known->version) : NULL;
    /* Programs and libraries have long had their own strlcpy(), and may have any other name that is not
     * reserved. */
    if (older && !starts_with(import->name, "strl") && (*import->name == '_' || !binding->has_unknown)) {
        add_fault(binding, import,
                  format("that came with %s, and %s has %s", known->version, system->description, older),
                  (struct fault){
                      .check = CHECK_SYMBOL_VERSION, remedy_for(binding, known->version), NEWER_HEADERS_FIX});
        return true;
    }
    if (known)
        return !older && is_base(binding, known->soname);
    /* The older symbols of libstdc++ are not listed. A file that was linked against it has their versions. */
    return is_base(binding, "libstdc++.so.6") &&
           !strings_contain(loaded_object(binding->user)->needed, "libstdc++.so.6") &&
           is_one_of(
               import->name,
               "_ZS* _ZNS* _ZNKS* _ZT* _Zn* _Zd* _ZN9__gnu_cxx* __cxa_* __gxx_* __dynamic_cast __once_proxy");
}

/* No program exports these, as they are hidden wherever they are defined. */
static bool is_never_exported(struct binding *binding, const struct import *import)
{
    bool is_gpus = is_one_of(import->name, DEVICE_LINK_SYMBOL "* __fatbinwrap_*");
    if (is_gpus)
        add_fault(binding, import, "only a device link defines that",
                  (struct fault){.check = CHECK_SYMBOL,
                                 BY_REBUILDING,
                                 "link it with nvcc, or add the object that nvcc -dlink makes (in CMake: "
                                 "CUDA_RESOLVE_DEVICE_SYMBOLS)"});
    else if (is_one_of(import->name, "__aarch64_cas* __aarch64_ld* __aarch64_swp*"))
        add_fault(binding, import, "only the static libgcc of gcc 10 and later defines that",
                  (struct fault){
                      .check = CHECK_SYMBOL,
                      BY_REBUILDING,
                      "link it with the compiler that compiled it, or compile with -mno-outline-atomics"});
    else
        return false;
    return true;
}

/* Projects give their own functions such names too, so a name alone is no cause. */
static bool is_nvidias(struct binding *binding, const struct import *import)
{
    EACH (const struct loaded, library, binding->process->files->next) {
        const char *name = library->is_nvidias ? library_name(library->name) : NULL;
        if (!name || !library_has_symbol(name, import->name))
            continue;
        if (!loaded_object(library))
            judge_runtime_function(binding, library, import);
        else if (last_runtime_without(library->name, import->name))
            add_absence(binding, import, library->found.at.file);
        else
            continue;
        return true;
    }
    return false;
}

/* The sysroot's interpreter of the module's release, or null. */
static const struct file *python_of(const struct binding *binding)
{
    struct search *search = binding->process->search;
    const struct system *system = binding->inspection->system;
    const char *digits = after_marker(base_name(binding->process->files->found.at.path), ".cpython-3");
    int minor = digits ? leading_number(digits) : system ? VERSION_MINOR(system->python) : 0;
    if (!minor || !search->sysroot)
        return NULL;
    struct found found = {0};
    if (!search_system(search, format("libpython3.%d.so.1.0", minor), false, &found))
        found = search_on_target(search, format("/usr/bin/python3.%d", minor));
    const struct file *file = found.at.file;
    return file && file->object && object_defines_name(file->object, "Py_Initialize") ? file : NULL;
}

static bool is_pythons(struct binding *binding, const struct import *import)
{
    if (!is_one_of(import->name, "Py* _Py*") || binding->inspection->object->kind != FILE_LIBRARY)
        return false;
    const struct file *python =
        is_python_module(binding->process->files->found.at) ? python_of(binding) : NULL;
    if (python && !binding->has_unknown && !object_defines(python->object, import) &&
        !is_in_a_program(binding, import))
        add_fault(binding, import, format("%s has no such symbol", python->name),
                  (struct fault){.check = CHECK_PYTHON,
                                 BY_REBUILDING,
                                 "build it with the headers of the target's Python"});
    return true;
}

/* Before 2.41, the loader stops at a failed assertion if a library has lost all trace of its versions. */
static void judge_lost_version(struct binding *binding, const struct import *import,
                               const struct loaded *named)
{
    const struct system *system = binding->inspection->system;
    if (!named || !loaded_object(named) || loaded_object(named)->has_version_indexes || !system ||
        system_glibc(system) >= VERSION(2, 41))
        return;
    const struct loaded *first = binding->process->files;
    while (first && !binds_to(binding, first,
                              &(struct import){import->name, import->hash, import->version,
                                               .is_copy = import->is_copy}))
        first = first->next;
    if (first == named)
        add_fault(binding, import, format("%s has no symbol versions at all", named->found.at.file->name),
                  (struct fault){.check = CHECK_SYMBOL_VERSION, BY_SHIPPING, SAME_RELEASE_FIX});
}

static void judge_import(struct binding *binding, struct import *import)
{
    bool is_library = binding->inspection->object->kind == FILE_LIBRARY;
    const struct loaded *named = import->version ? import->version->library : NULL;
    bool is_unread = named && !loaded_object(named);
    judge_lost_version(binding, import, named);
    if (import->is_weak || (is_unread && named->supply == BASE) || is_bound(binding, import) ||
        is_pythons(binding, import))
        return;
    if (!is_unread && is_library && is_in_a_program(binding, import))
        return;
    if (is_of_its_version(binding, import) || is_never_exported(binding, import) ||
        binding->inspection->context->target->platform.os != OS_GLIBC || is_nvidias(binding, import) ||
        is_of_base(binding, import) || binding->has_gaps)
        return;
    if (is_library)
        strings_add(&binding->unexplained, import->name);
    else if (!binding->has_unread)
        add_fault(binding, import, "none of the libraries has such a symbol",
                  (struct fault){.check = CHECK_SYMBOL, BY_SHIPPING, SAME_RELEASE_FIX});
}

void judge_symbols(struct inspection *inspection, const struct process *process)
{
    struct binding binding = {inspection, process, .has_gaps = false};
    EACH (const struct loaded, library, process->files) {
        binding.has_gaps |=
            library->supply == MISSING || (library->supply == FROM_FILE && !loaded_object(library));
        bool is_unread = !loaded_object(library) && library->supply != BASE;
        binding.has_unread |= is_unread;
        binding.has_unknown |= is_unread && !library->is_nvidias && !starts_with(library->name, "libpython");
    }
    EACH (const struct loaded, user, process->files) {
        if (!loaded_object(user))
            continue;
        binding.user = user;
        binding.faults = NULL;
        EACH (struct version_need, need, loaded_object(user)->weak_versions)
            need->library = table_get(process->by_name, need->soname);
        EACH (struct version_need, need, loaded_object(user)->versions) {
            need->library = table_get(process->by_name, need->soname);
            judge_version(&binding, need);
        }
        EACH (struct import, import, loaded_object(user)->imports)
            judge_import(&binding, import);
        EACH_ENTRY (entry, binding.faults) {
            const struct fault *fault = entry->value;
            blame(inspection, user, fault->check, fault->remedy,
                  format("needs %s", some_symbols(fault->names)), entry->key, fault->fix);
        }
    }
    if (binding.unexplained.count)
        add_unknown(
            inspection,
            format("whether %s %s",
                   binding.has_unread ? "one of its libraries, or the program that loads it, has"
                                      : "the program that loads it has",
                   some_symbols(binding.unexplained)),
            "link a library with -Wl,--no-undefined, unless it is a plug-in that uses its program's symbols");
}
