#include "verify/check/check.h"

#include "verify/layout/layouts.h"

/* With more files than this, those with nothing to say are only counted. */
enum { MOST_ROWS = 20, WIDEST_NAME = 44 };

struct report {
    const struct context *context;
    size_t count;
    size_t unlisted;
    int width;
    struct strings failing;
    struct strings fixes;
    struct finding *findings; /* of the files that fail */
    struct table *excluded;
};

static struct verdict verdict_on(const struct context *context, const struct entry *entry)
{
    static judge *const of_wheel[] = {judge_wheel_tags, NULL};
    static judge *const of_code[] = {CODE_JUDGES, judge_module_name, NULL};
    struct inspection inspection = {
        .context = context, .provenance = &entry->provenance, .object = entry->object};
    struct verdict verdict = {0};
    if (entry->object || entry->provenance.wheel)
        verdict = verdict_by(entry->object ? of_code : of_wheel, inspection);
    inspection.findings = verdict.findings;
    if (entry->problem)
        add_finding(&inspection, CAUSE, entry->problem, NULL, NULL);
    EACH_STRING (difference, entry->layout_differences)
        add_refusal(&inspection, CHECK_LAYOUT, difference, NULL, LAYOUT_FIX);
    return (struct verdict){inspection.findings, verdict.excluded};
}

static const char *summary_of(const struct context *context, const struct entry *entry,
                              struct verdict verdict)
{
    static const char *const kinds[] = {[FILE_PROGRAM] = "program",
                                        [FILE_LIBRARY] = "shared library",
                                        [FILE_OBJECT] = "object",
                                        [FILE_GPU_CODE] = "GPU code"};
    const struct object *first = entry->object;
    struct strings parts = STRINGS(!first ? "wheel's tags" : first->member ? "archive" : kinds[first->kind]);
    struct gpu_list *gpus = NULL;
    EACH (const struct object, object, first) {
        const struct fatbin *fatbins = object_unlinked(object) ? object_unlinked(object) : object->fatbins;
        EACH (const struct fatbin, fatbin, fatbins)
            if (!fatbin->is_empty)
                fatbin_gpus(fatbin, &gpus);
    }
    int board = context->target->gpu.number;
    struct strings names = {0};
    for (enum gpu_form form = GPU_SASS; form <= GPU_LTO; form++)
        EACH (const struct gpu_list, each, gpus)
            if (each->gpu.form == form && (!board || gpu_runs_on(each->gpu, board)))
                strings_add(&names, gpu_name(each->gpu));
    strings_add(&parts, names.count ? some_of(names) : NULL);
    if (entry->kernels_compared)
        strings_add(&parts, format("layouts agree in %zu kernel%s", entry->kernels_compared,
                                   entry->kernels_compared == 1 ? "" : "s"));
    if (verdict.excluded && !verdict_has(verdict, ALLOWED))
        strings_add(&parts, format("only on %s", systems_text(context->systems, verdict.excluded)));
    return strings_join(parts, "; ");
}

static void print_row(int width, const char *mark, const char *name, struct strings lines)
{
    printf("%-8s%-*s", mark, width, printable(name));
    bool is_beside = (int)strlen(name) <= width;
    EACH_STRING (line, lines) {
        printf("%s%*s  %s", is_beside ? "" : "\n", is_beside ? 0 : width + 8, "", printable(line));
        is_beside = false;
    }
    putchar('\n');
}

static void report_entry(struct report *report, const struct entry *entry)
{
    limits_start_on(entry->name);
    struct verdict verdict = verdict_on(report->context, entry);
    bool fails = verdict_has(verdict, CAUSE);
    struct strings lines = STRINGS(fails ? NULL : summary_of(report->context, entry, verdict));
    EACH (const struct finding, finding, verdict.findings) {
        strings_add(&lines, finding_text(finding));
        if (finding->fix && finding->weight != ALLOWED)
            strings_add_once(&report->fixes, finding->fix);
    }
    if (fails)
        DL_CONCAT(report->findings, verdict.findings);
    EACH_ENTRY (system, verdict.excluded)
        table_add(&report->excluded, system->key, NULL);
    const char *cause = entry->provenance.wheel ? entry->provenance.wheel : entry->name;
    if (fails && !(report->failing.count && equal(strings_last(report->failing), cause)))
        strings_add(&report->failing, cause);
    if (report->count > MOST_ROWS && entry->object && !verdict.findings && !verdict.excluded)
        report->unlisted++;
    else
        print_row(report->width,
                  fails                           ? "FAILS"
                  : verdict_has(verdict, ALLOWED) ? "warning"
                  : verdict_has(verdict, DOUBT)   ? "unsure"
                                                  : "ok",
                  entry->name, lines);
}

void report_entries(const struct context *context, const struct entry *entries)
{
    struct report report = {.context = context};
    EACH (const struct entry, entry, entries) {
        size_t length = strlen(entry->name);
        report.width = length <= WIDEST_NAME && (int)length > report.width ? (int)length : report.width;
        report.count++;
    }
    EACH (const struct entry, entry, entries)
        report_entry(&report, entry);
    if (report.unlisted)
        printf("%-8s%zu %sfiles\n", "ok", report.unlisted, report.unlisted < report.count ? "more " : "");
    EACH_STRING (fix, report.fixes)
        printf("%-8s%s\n", "fix:", fix);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to the standard output");
    if (report.failing.count)
        fail("%s cannot work on %s\n  note: the table has the causes%s", printable(some_of(report.failing)),
             target_and_system(context), override_line(report.findings));
    if (context->systems && !*systems_text(context->systems, report.excluded))
        fail("no JetPack of %s loads all of the files, although each loads on some"
             "\n  fix: name one, as in --cross-target=%s@%s, to see the causes",
             context->target->name, context->target->name, context->systems->name);
}
