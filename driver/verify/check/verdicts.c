/* The verdict on one entry: that of a link, and what only a finished folder or package shows. */
#include "verify/check/check.h"
#include "verify/layout/layouts.h"
#include "verify/loading.h"

#define LINK_FIX "copy the library itself, as cp -L does, or leave the link out"

static void judge_link(struct inspection *inspection, const struct entry *entry)
{
    struct search *search = inspection->provenance->search;
    struct location at = inspection->provenance->at;
    const struct file *file = search_open(search, at.space, at.path).file;
    const char *text = format("is a link to %s", entry->link);
    bool is_to_system =
        is_system_path(entry->link) && !is_in_toolchain(inspection->context, directory_of(entry->link));
    if (file && !file->defect)
        add_finding(inspection, DOUBT,
                    format("whether %s, which it is a link to, is shipped too", entry->link), NULL, LINK_FIX);
    else if (file)
        add_refusal(inspection, CHECK_LIBRARY, format("%s, which %s", text, file->defect), NULL,
                    REAL_LIBRARY_FIX);
    /* Another package may have the file, as with the links of a -dev package. */
    else if (is_among_system_folders(search, at.path) || (is_to_system && !search->sysroot))
        add_finding(inspection, DOUBT,
                    format("whether the target has %s, which it is a link to", entry->link), NULL, NULL);
    else if (*entry->link == '/' && path_exists(entry->link))
        add_refusal(inspection, CHECK_LIBRARY, format("%s, a file of this machine", text), NULL, LINK_FIX);
    else
        add_refusal(inspection, CHECK_LIBRARY, format("%s, which is not there", text), NULL, LINK_FIX);
}

static void judge_deb(struct inspection *inspection)
{
    const struct target *target = inspection->context->target;
    const char *given = inspection->provenance->entry->architecture;
    const char *own = platform_debian_name(target->platform);
    if (given && !equal(given, "all") && !equal(given, own))
        add_refusal(inspection, CHECK_PLATFORM, format("is a package for %s", given),
                    format("%s is %s", target->name, own),
                    format("set 'Architecture: %s' in its control file, if its files are right", own));
}

static bool works(struct inspection inspection, const struct entry *entry)
{
    inspection =
        (struct inspection){inspection.context, inspection.system, &entry->provenance, entry->object, NULL};
    for (judge *const *each = (judge *const[]){CODE_JUDGES, NULL}; *each; each++)
        (*each)(&inspection);
    return !verdict_has((struct verdict){.findings = inspection.findings}, CAUSE);
}

/* The package loads the one that fits. */
static void judge_alternatives(struct inspection *inspection)
{
    const struct entry *own = inspection->provenance->entry;
    if (!verdict_has((struct verdict){.findings = inspection->findings}, CAUSE))
        return;
    for (const struct entry *other = own->alternative; other && other != own; other = other->alternative)
        if (works(*inspection, other)) {
            inspection->findings = NULL;
            add_finding(inspection, REMARK,
                        format("is for another CUDA release; the target can use %s", other->name), NULL,
                        NULL);
            return;
        }
}

struct verdict verdict_on(const struct context *context, const struct entry *entry)
{
    struct inspection inspection = {
        .context = context, .provenance = &entry->provenance, .object = entry->object};
    struct verdict verdict = {0};
    if (entry->object)
        verdict = verdict_by((judge *const[]){CODE_JUDGES, judge_module_name, judge_alternatives, NULL},
                             inspection);
    else if (entry->kind == WHEEL || entry->kind == DEB)
        verdict =
            verdict_by((judge *const[]){entry->kind == WHEEL ? judge_wheel : judge_deb, NULL}, inspection);
    inspection.findings = verdict.findings;
    if (entry->problem)
        add_finding(&inspection, CAUSE, entry->problem, NULL, NULL);
    else if (entry->link)
        judge_link(&inspection, entry);
    else if (!entry->object && !entry->kind)
        add_refusal(&inspection, CHECK_LIBRARY,
                    entry->provenance.at.file->is_empty ? "is empty" : "is text, and no library", NULL,
                    REAL_LIBRARY_FIX);
    EACH_STRING (difference, entry->layout_differences)
        add_refusal(&inspection, CHECK_LAYOUT, difference, NULL, LAYOUT_FIX);
    return (struct verdict){inspection.findings, verdict.excluded};
}

const char *verdict_mark(struct verdict verdict)
{
    if (verdict_has(verdict, CAUSE))
        return "FAILS";
    if (verdict_has(verdict, ALLOWED) || verdict_has(verdict, PENDING))
        return "warning";
    return verdict_has(verdict, DOUBT) ? "unsure" : "ok";
}

const char *entry_kind(const struct entry *entry)
{
    static const char *const packages[] = {
        [NO_PACKAGE] = "file", [WHEEL] = "wheel", [DEB] = "Debian package", [TAR] = "tar file"};
    static const char *const files[] = {[FILE_PROGRAM] = "program",
                                        [FILE_LIBRARY] = "shared library",
                                        [FILE_OBJECT] = "object",
                                        [FILE_GPU_CODE] = "GPU code"};
    if (!entry->object)
        return entry->link ? "link" : packages[entry->kind];
    return entry->object->member ? "archive" : files[entry->object->kind];
}

static void add_gpus(const struct fatbin *fatbins, struct gpu_list **gpus)
{
    EACH (const struct fatbin, fatbin, fatbins)
        if (!fatbin->is_empty)
            fatbin_gpus(fatbin, gpus);
}

struct strings entry_gpus(const struct context *context, const struct entry *entry)
{
    struct gpu_list *gpus = NULL;
    EACH (const struct object, object, entry->object) {
        const struct fatbin *own = object_unlinked(object) ? object_unlinked(object) : object->fatbins;
        add_gpus(own, &gpus);
        add_gpus(object->embedded, &gpus);
    }
    int board = context->target->gpu.number;
    struct strings names = {0};
    for (enum gpu_form form = GPU_SASS; form <= GPU_LTO; form++)
        EACH (const struct gpu_list, each, gpus)
            if (each->gpu.form == form && (!board || gpu_runs_on(each->gpu, board)))
                strings_add(&names, gpu_name(each->gpu));
    return names;
}
