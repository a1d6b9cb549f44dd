#include "toolkit/choices.h"

#define AT(member) offsetof(struct choices, member)

static const struct field fields[] = {
    {"format", FIELD_NUMBER, AT(format)},
    {"command", FIELD_TEXT, AT(command)},
    {"nvcc", FIELD_TEXT, AT(nvcc)},
    {"nvcc-stamp", FIELD_TEXT, AT(nvcc_stamp)},
    {"backend", FIELD_TEXT, AT(settings.backend)},
    {"compiler", FIELD_TEXT, AT(compiler)},
    {"compiler-launcher", FIELD_LIST, AT(compiler_launcher)},
    {"sysroot", FIELD_TEXT, AT(settings.sysroot)},
    {"cuda-libs", FIELD_TEXT, AT(settings.cuda_libs)},
    {"fetched-compiler", FIELD_TEXT, AT(fetched.compiler)},
    {"fetched-runtime", FIELD_TEXT, AT(fetched.runtime)},
    {"fetched-torch", FIELD_TEXT, AT(fetched.torch)},
    {"fetched-libraries", FIELD_LIST, AT(fetched.libraries)},
    {"launcher", FIELD_TEXT, AT(settings.launcher)},
    {"allow", FIELD_LIST, AT(settings.allow)},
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

const struct choices *choices_read(const char *place)
{
    struct choices *choices = NEW(struct choices);
    place = absolute_path(place);
    choices->directory = ends_with(place, "/bin/nvcc") ? directory_of(directory_of(place)) : place;
    const char *path = format("%s/" CHOICES_FILE, choices->directory);
    if (!is_file(path))
        return NULL;
    const struct record *records = records_read(path, "toolkit file");
    if (records_have_format(records, path, CHOICES_FORMAT) && records->next) {
        record_apply(records, fields, choices);
        record_apply(records->next, target_fields, &choices->target);
        choices->systems = read_systems(records->next->next);
    }
    if (!choices->command || !choices->nvcc || !choices->nvcc_stamp ||
        !is_one_of(choices->settings.backend, "nvcc clang") || !choices->compiler || !choices->target.name ||
        !triple_can_run_cuda(choices->target.triple) || (choices->system && !choices->systems))
        fail("%s is incomplete or damaged\n  fix: regenerate the directory with --cross-toolkit", path);
    target_complete(&choices->target, path);
    return choices;
}

const char *choices_target_name(const struct choices *choices)
{
    return choices->named_target ? choices->named_target : choices->target.name;
}

const char *choices_text(const struct choices *choices)
{
    struct strings records =
        STRINGS(record_text(fields, choices), record_text(target_fields, &choices->target));
    EACH (const struct system, system, choices->systems)
        strings_add(&records, record_text(system_fields, system));
    return format("# Written by nvcc-cross --cross-toolkit. To change it, run the command again.\n%s",
                  strings_join(records, "---\n"));
}

const char *choices_identity_text(const struct choices *choices)
{
    struct choices deciding = *choices;
    deciding.command = deciding.sources_stamp = NULL;
    deciding.settings.allow = deciding.target.allow = deciding.sources = deciding.renewal = NO_STRINGS;
    /* Only verdicts read these, so a new fact of that kind does not make every build start again. */
    deciding.target.missing_features = deciding.target.page_sizes = NO_STRINGS;
    struct system *systems = NULL;
    EACH (const struct system, given, choices->systems) {
        struct system *system = COPY(struct system, given);
        system->python_release = NULL;
        system->without = NO_STRINGS;
        system->glibc = system->arm64_page_size = 0;
        LL_APPEND(systems, system);
    }
    deciding.systems = systems;
    return choices_text(&deciding);
}

/* No inode or time: they differ between the containers of one image. */
const char *toolkit_stamp(const struct toolkit *toolkit)
{
    struct stat status = {0};
    stat(toolkit->nvcc, &status);
    return format("%s.%d, %jd bytes", version_text(toolkit->version), toolkit->build,
                  (intmax_t)status.st_size);
}

const struct toolkit *choices_toolkit(const struct choices *choices)
{
    const struct toolkit *toolkit = toolkit_at(choices->nvcc);
    if (!toolkit || !equal(toolkit_stamp(toolkit), choices->nvcc_stamp))
        fail("%s was made for %s, which %s\n  fix: regenerate it with: %s", choices->directory, choices->nvcc,
             toolkit ? "has changed since" : "is gone", choices->command);
    return toolkit;
}

static bool agrees(const char *given, const char *stored)
{
    return !given || equal(given, stored);
}

bool context_load_choices(struct context *context, const struct choices *choices)
{
    struct settings *settings = &context->settings;
    const char *name = choices->target.name;
    struct strings spellings =
        STRINGS(name, choices->named_target, choices->system ? format("%s@%s", name, choices->system) : NULL);
    if (settings->target && !strings_contain(spellings, settings->target))
        return false;
    bool is_as_made = agrees(settings->sysroot, choices->settings.sysroot) &&
                      agrees(settings->cuda_libs, choices->settings.cuda_libs) && !settings->rules.count &&
                      !settings->toolkit;
    settings->target = choices_target_name(choices);
    settings->sysroot = settings->sysroot ? settings->sysroot : choices->settings.sysroot;
    settings->cuda_libs = settings->cuda_libs ? settings->cuda_libs : choices->settings.cuda_libs;
    settings->backend = settings->backend ? settings->backend : choices->settings.backend;
    settings->launcher = settings->launcher ? settings->launcher : choices->settings.launcher;
    strings_extend(&settings->allow, choices->settings.allow);
    if (!is_as_made)
        return false;
    if (equal(choices->settings.backend, "nvcc"))
        context->pinned_compiler =
            BOXED(struct compiler, .launcher = choices->compiler_launcher, .path = choices->compiler);
    else if (!settings->clang)
        settings->clang = choices->compiler;

    context->rules = rules_shipped();
    context->target = &choices->target;
    context->systems = choices->systems;
    context->stated_system = choices->system ? choices->systems : NULL;
    context->sources = choices->sources;
    context->fetched = choices->fetched;
    context->regenerate = choices->command;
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
