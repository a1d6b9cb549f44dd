#include "passes/link.h"
#include "resolve/libc.h"
#include "verify/supply.h"
#include "verify/verdict.h"

#include <inttypes.h>

/* The inputs only put names to the fatbins; what a linker script brought in stays nameless. */
static struct table *origins_in(const struct context *context, const struct link *link)
{
    struct table *origins = NULL;
    EACH (const struct link_file, file, link->files)
        EACH (const struct object, object, file->objects)
            EACH (const struct fatbin, fatbin, object->fatbins)
                table_add(&origins, format("%" PRIx64, fatbin->fingerprint),
                          BOXED(struct origin_of_code, object->name,
                                is_nvidias_library(context->toolkit, file->binary->path)));
    return origins;
}

static const char *refusal(const struct context *context, const char *path, const struct object *object,
                           struct verdict verdict)
{
    struct strings lines = {0};
    if (object->cpu && object->cpu != context->target->platform.cpu && context->compiler)
        strings_add(&lines, format("%s was seen to compile for %s, so a flag or a wrapper has changed that",
                                   context->compiler->path, context->compiler->triple));
    return format("%s cannot work on %s, and was removed:\n  %s%s", path, target_and_system(context),
                  strings_join(verdict_causes(verdict, lines), "\n  "), override_line(verdict.findings));
}

/* A file without CUDA gets no such line: configure scripts take any message for a failure. */
static void tell_of_needs(const struct context *context, const struct link *link, const char *path,
                          const struct object *object, struct verdict verdict)
{
    struct strings imported = {0};
    bool has_cuda = context->uses_cuda;
    EACH_STRING (soname, object->needed) {
        has_cuda |=
            !is_base_library(context->target->platform, soname) && is_toolkit_library(library_name(soname));
        strings_add(&imported, strings_contain(link->imported, soname) ? soname : NULL);
    }
    EACH (const struct fatbin, fatbin, object->fatbins)
        has_cuda |= !fatbin->is_empty;
    const char *needs = format("needs %s on the target, as it was linked against import libraries",
                               strings_join(imported, ", "));
    if (has_cuda && context->systems && !context->is_system_known && !verdict_has(verdict, ALLOWED) &&
        !verdict_has(verdict, PENDING) && (verdict.excluded || imported.count))
        warn("%s loads on %s%s%s", path, systems_text(context->systems, verdict.excluded),
             imported.count ? ", and " : "", imported.count ? needs : "");
    else if (imported.count)
        warn("%s %s", path, needs);
}

/* The libraries of the link stand for those that the build may ship. */
static struct provenance provenance_of(const struct context *context, const struct link *link,
                                       const char *path, const struct object *object)
{
    struct search *search = search_new(context);
    struct provenance provenance = {search, search_add_file(search, path, file_new(path, path, object)),
                                    link->imported, .is_unfinished = true, .is_linked_now = true};
    search->is_for_link = true;
    EACH (const struct link_file, file, link->files) {
        const struct object *library = file->binary && file->binary->is_shared ? file->binary->objects : NULL;
        const char *real = library ? real_path(file->binary->path) : NULL;
        if (!library || path_in_sysroot(context, real))
            continue;
        const char *name = library->soname ? library->soname : base_name(file->binary->path);
        struct file *read = search_open(search, search->machine, real).file;
        if (read && read->is_stub)
            strings_add_once(&provenance.imported, name);
        if (!strchr(name, '/'))
            search_add_companion(search, search->machine, format("%s/%s", directory_of(real), name), read);
        strings_add_once(&search->link_directories, directory_of(real));
    }
    EACH_STRING (directory, link->directories)
        if (search->companions && !path_in_sysroot(context, directory))
            strings_add(&search->link_directories, absolute_path(directory));
    return provenance;
}

const char *verify_output(const struct context *context, const struct invocation *invocation,
                          const char *path)
{
    const struct object *object = binary_read_finished(path, NULL)->objects;
    if (!object)
        return NULL;
    bool is_loadable = object->kind == FILE_PROGRAM || object->kind == FILE_LIBRARY;
    struct provenance provenance = provenance_of(context, invocation->link, path, object);
    if (context->uses_cuda && is_loadable && !equal(invocation_value(invocation, OPT_CUDART), "none"))
        provenance.runtime = context->toolkit->version;
    struct verdict verdict = verdict_of(context, object, &provenance);
    if (verdict.findings && object->fatbins) {
        provenance.origins = origins_in(context, invocation->link);
        verdict = verdict_of(context, object, &provenance);
    }
    provenance.is_refused = verdict_has(verdict, CAUSE);
    if (provenance.is_refused)
        return refusal(context, path, object, verdict_of(context, object, &provenance));
    EACH (const struct finding, finding, verdict.findings)
        warn("%s%s %s%s", path, finding->weight == DOUBT ? ":" : "", finding_text(finding),
             finding->fix && finding->weight != ALLOWED ? format("\n  fix: %s", finding->fix) : "");
    if (is_loadable)
        tell_of_needs(context, invocation->link, path, object, verdict);
    return NULL;
}
