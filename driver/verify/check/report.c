/* The table that --cross-check prints, and its exit status. */
#include "verify/check/check.h"

/* With more files than this, those with nothing to say are only counted. */
enum { MOST_ROWS = 20, WIDEST_NAME = 44 };

static const char *summary_of(const struct context *context, const struct judged *row)
{
    const struct entry *entry = row->entry;
    struct strings gpus = entry_gpus(context, entry);
    struct strings parts =
        STRINGS(entry->kind == WHEEL ? "wheel's tags" : entry_kind(entry), gpus.count ? some_of(gpus) : NULL);
    if (entry->kernels_compared)
        strings_add(&parts, format("layouts agree in %zu kernel%s", entry->kernels_compared,
                                   entry->kernels_compared == 1 ? "" : "s"));
    if (row->verdict.excluded && !verdict_has(row->verdict, ALLOWED))
        strings_add(&parts, format("only on %s", systems_text(context->systems, row->verdict.excluded)));
    return strings_join(parts, "; ");
}

static const char *indented_name(const struct entry *entry)
{
    int depth = 0;
    for (const struct entry *package = entry->package; package; package = package->package)
        depth++;
    return format("%*s%s", 2 * depth, "", entry->name);
}

static void print_row(const struct context *context, const struct judged *row, int width)
{
    struct strings lines = STRINGS(verdict_has(row->verdict, CAUSE) ? NULL : summary_of(context, row));
    EACH (const struct finding, finding, row->verdict.findings)
        strings_add(&lines, finding_text(finding));
    const char *name = indented_name(row->entry);
    printf("%-8s%-*s", verdict_mark(row->verdict), width, printable(name));
    bool is_beside = (int)strlen(name) <= width;
    EACH_STRING (line, lines) {
        printf("%s%*s  %s", is_beside ? "" : "\n", is_beside ? 0 : width + 8, "", printable(line));
        is_beside = false;
    }
    putchar('\n');
}

static void print_table(const struct context *context, const struct judged *rows)
{
    size_t count = 0;
    int width = 0;
    EACH (const struct judged, row, rows) {
        size_t length = strlen(indented_name(row->entry));
        width = length <= WIDEST_NAME && (int)length > width ? (int)length : width;
        count++;
    }
    size_t unlisted = 0;
    struct table *fixes = NULL;
    EACH (const struct judged, row, rows) {
        EACH (const struct finding, finding, row->verdict.findings)
            if (finding->weight != ALLOWED)
                table_add(&fixes, finding->fix, NULL);
        if (count > MOST_ROWS && row->entry->object && !row->verdict.findings && !row->verdict.excluded)
            unlisted++;
        else
            print_row(context, row, width);
    }
    if (unlisted)
        printf("%-8s%zu %sfiles\n", "ok", unlisted, unlisted < count ? "more " : "");
    EACH_ENTRY (fix, fixes)
        printf("%-8s%s\n", "fix:", printable(fix->key));
}

static const char *outermost_name(const struct entry *entry)
{
    while (entry->package)
        entry = entry->package;
    return entry->name;
}

void report_entries(const struct context *context, const struct entry *entries)
{
    struct judged *rows = NULL;
    struct table *failing = NULL;
    struct table *excluded = NULL;
    struct finding *causes = NULL;
    EACH (const struct entry, entry, entries) {
        limits_start_on(entry->name);
        struct judged *row = BOXED(struct judged, entry, .verdict = verdict_on(context, entry));
        DL_APPEND(rows, row);
        EACH_ENTRY (system, row->verdict.excluded)
            table_add(&excluded, system->key, NULL);
        EACH (const struct finding, finding, row->verdict.findings) {
            if (finding->weight != CAUSE)
                continue;
            table_add(&failing, outermost_name(entry), NULL);
            struct finding *cause = COPY(struct finding, finding);
            DL_APPEND(causes, cause);
        }
    }
    bool share_a_system = !context->systems || *systems_text(context->systems, excluded);
    if (context->settings.json)
        print_json(context, rows, !failing && share_a_system);
    else
        print_table(context, rows);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to the standard output");
    if (failing)
        fail("%s cannot work on %s\n  note: the %s has the causes%s", printable(some_of(table_keys(failing))),
             target_and_system(context), context->settings.json ? "JSON" : "table", override_line(causes));
    if (!share_a_system)
        fail("no JetPack of %s loads all of the files, although each loads on some"
             "\n  fix: name one, as in --cross-target=%s@%s, to see the causes",
             context->target->name, context->target->name, context->systems->name);
}
