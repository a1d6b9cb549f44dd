#include "context/frozen.h"

#include "base/diag.h"
#include "base/paths.h"
#include "base/version.h"
#include "context/sources.h"
#include "generate/toolkit_view.h"

#include <sys/stat.h>

#define AT(member) offsetof(struct frozen, member)

static const struct field fields[] = {
    {"format", FIELD_NUMBER, AT(format)},
    {"command", FIELD_TEXT, AT(command)},
    {"nvcc", FIELD_TEXT, AT(nvcc)},
    {"nvcc-stamp", FIELD_TEXT, AT(nvcc_stamp)},
    {"backend", FIELD_TEXT, AT(backend)},
    {"compiler", FIELD_TEXT, AT(compiler)},
    {"compiler-launcher", FIELD_LIST, AT(compiler_launcher)},
    {"sysroot", FIELD_TEXT, AT(sysroot)},
    {"cuda-libs", FIELD_TEXT, AT(cuda_libs)},
    {"fetched-compiler", FIELD_TEXT, AT(fetched_compiler)},
    {"fetched-runtime", FIELD_TEXT, AT(runtime)},
    {"fetched-torch", FIELD_TEXT, AT(torch)},
    {"fetched-libraries", FIELD_LIST, AT(libraries)},
    {"launcher", FIELD_TEXT, AT(launcher)},
    {"allow", FIELD_LIST, AT(allow)},
    {"target", FIELD_TEXT, AT(named_target)},
    {"system", FIELD_TEXT, AT(system)},
    {"sources", FIELD_LIST, AT(sources)},
    {"sources-stamp", FIELD_TEXT, AT(sources_stamp)},
    {"renewal", FIELD_LIST, AT(renewal)},
    {0},
};

static const struct system *read_systems(const struct record *records)
{
    struct system *systems = NULL;
    EACH (const struct record, record, records) {
        struct system *system = NEW(struct system);
        system_apply(record, system);
        system_complete(system);
        LL_APPEND(systems, system);
    }
    return systems;
}

const struct frozen *frozen_read(const char *place)
{
    struct frozen *frozen = NEW(struct frozen);
    place = absolute_path(place);
    frozen->directory = ends_with(place, "/bin/nvcc") ? directory_of(directory_of(place)) : place;
    const char *path = format("%s/" FROZEN_FILE, frozen->directory);
    if (!is_file(path))
        return NULL;
    const struct record *records = records_read(path, "toolkit file");
    if (records_have_format(records, path, FROZEN_FORMAT) && records->next) {
        record_apply(records, fields, frozen);
        record_apply(records->next, target_fields, &frozen->target);
        frozen->systems = read_systems(records->next->next);
    }
    if (!frozen->command || !frozen->nvcc || !frozen->nvcc_stamp ||
        !is_one_of(frozen->backend, "nvcc clang") || !frozen->compiler || !frozen->target.name ||
        !triple_can_run_cuda(frozen->target.triple) || (frozen->system && !frozen->systems))
        fail("%s is incomplete or damaged; regenerate the directory with --cross-toolkit", path);
    target_complete(&frozen->target, path);
    return frozen;
}

const char *frozen_target_name(const struct frozen *frozen)
{
    return frozen->named_target ? frozen->named_target : frozen->target.name;
}

const char *frozen_text(const struct frozen *frozen)
{
    struct strings records =
        STRINGS(record_text(fields, frozen), record_text(target_fields, &frozen->target));
    EACH (const struct system, system, frozen->systems)
        strings_add(&records, record_text(system_fields, system));
    return format("# Written by nvcc-cross --cross-toolkit. To change it, run the command again.\n%s",
                  strings_join(records, "---\n"));
}

const char *frozen_choices(const struct frozen *frozen)
{
    struct frozen choices = *frozen;
    choices.command = choices.sources_stamp = NULL;
    choices.allow = choices.target.allow = choices.sources = choices.renewal = NO_STRINGS;
    return frozen_text(&choices);
}

/* No inode or time: they differ between the containers of one image. */
const char *frozen_stamp(const struct toolkit *toolkit)
{
    struct stat status = {0};
    stat(toolkit->nvcc, &status);
    return format("%s.%d, %jd bytes", version_text(toolkit->version), toolkit->build,
                  (intmax_t)status.st_size);
}

const struct toolkit *frozen_toolkit(const struct frozen *frozen)
{
    const struct toolkit *toolkit = toolkit_at(frozen->nvcc);
    if (!toolkit || !equal(frozen_stamp(toolkit), frozen->nvcc_stamp))
        fail("%s was made for %s, which %s; regenerate it with: %s", frozen->directory, frozen->nvcc,
             toolkit ? "has changed since" : "is gone", frozen->command);
    return toolkit;
}

static bool agrees(const char *given, const char *stored)
{
    return !given || equal(given, stored);
}

bool context_load_choices(struct context *context, const struct frozen *frozen)
{
    struct settings *settings = &context->settings;
    const char *name = frozen->target.name;
    struct strings spellings =
        STRINGS(name, frozen->named_target, frozen->system ? format("%s@%s", name, frozen->system) : NULL);
    if (settings->target && !strings_contain(spellings, settings->target))
        return false;
    bool is_as_made = agrees(settings->sysroot, frozen->sysroot) &&
                      agrees(settings->cuda_libs, frozen->cuda_libs) && !settings->rules.count &&
                      !settings->toolkit;
    settings->target = frozen_target_name(frozen);
    settings->sysroot = settings->sysroot ? settings->sysroot : frozen->sysroot;
    settings->cuda_libs = settings->cuda_libs ? settings->cuda_libs : frozen->cuda_libs;
    settings->backend = settings->backend ? settings->backend : frozen->backend;
    settings->launcher = settings->launcher ? settings->launcher : frozen->launcher;
    strings_extend(&settings->allow, frozen->allow);
    if (!is_as_made)
        return false;
    if (equal(frozen->backend, "nvcc"))
        context->pinned_compiler =
            BOXED(struct compiler, .launcher = frozen->compiler_launcher, .path = frozen->compiler);
    else if (!settings->clang)
        settings->clang = frozen->compiler;

    context->rules = rules_shipped();
    context->target = &frozen->target;
    context->systems = frozen->systems;
    context->stated_system = frozen->system ? frozen->systems : NULL;
    context->sources = frozen->sources;
    context->fetched = (struct fetched_files){.compiler = frozen->fetched_compiler,
                                              .runtime = frozen->runtime,
                                              .torch = frozen->torch,
                                              .libraries = frozen->libraries};
    context->regenerate = frozen->command;
    return true;
}

void context_use_directory(struct context *context, const char *directory)
{
    context->directory = directory;
    context->nvcc = toolkit_view_nvcc(directory);
    context->cuda = (struct cuda_files){
        .gathered = directory, .include = format("%s/include", directory), .nvcc_has_include = true};
    context->replaces_static_runtime = context->warns_once = context->is_told_apart_by_caches = true;
}
