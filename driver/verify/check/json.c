/* --cross-json. docs/checking.md has the format. */
#include "verify/check/check.h"

#include <jansson.h>

enum { JSON_FORMAT = 1 };

/* JSON is UTF-8, and a file's name need not be. */
static json_t *text_value(const char *text)
{
    if (!text)
        return json_null();
    json_t *value = json_string(text);
    if (value)
        return value;
    char *plain = (char *)format("%s", text);
    for (char *c = plain; *c; c++)
        *c = (char)(isascii((unsigned char)*c) ? *c : '?');
    return json_string(plain);
}

static json_t *list_value(struct strings texts)
{
    json_t *list = json_array();
    EACH_STRING (text, texts)
        json_array_append_new(list, text_value(text));
    return list;
}

static json_t *systems_value(const struct context *context, struct table *excluded)
{
    struct strings names = {0};
    EACH (const struct system, system, context->systems)
        strings_add(&names, table_has(excluded, system->name) ? NULL : system->name);
    return list_value(names);
}

static json_t *file_value(const struct context *context, const struct judged *row)
{
    static const char *const levels[] = {[REMARK] = "remark",
                                         [DOUBT] = "unsure",
                                         [PENDING] = "warning",
                                         [ALLOWED] = "warning",
                                         [CAUSE] = "fails"};
    json_t *findings = json_array();
    EACH (const struct finding, finding, row->verdict.findings)
        json_array_append_new(findings, json_pack("{ss ss? so so}", "level", levels[finding->weight], "check",
                                                  finding->check, "text", text_value(finding_text(finding)),
                                                  "fix", text_value(finding->fix)));
    const struct entry *entry = row->entry;
    bool fails = verdict_has(row->verdict, CAUSE);
    return json_pack("{so so ss ss so so so}", "path", text_value(entry->name), "package",
                     text_value(entry->package ? entry->package->name : NULL), "kind", entry_kind(entry),
                     "verdict", fails ? levels[CAUSE] : verdict_mark(row->verdict), "systems",
                     fails ? json_array() : systems_value(context, row->verdict.excluded), "gpus",
                     list_value(entry_gpus(context, entry)), "findings", findings);
}

void print_json(const struct context *context, const struct judged *rows, bool is_ok)
{
    json_t *files = json_array();
    EACH (const struct judged, row, rows)
        json_array_append_new(files, file_value(context, row));
    json_t *report =
        json_pack("{si so so sb so}", "format", JSON_FORMAT, "target", text_value(context->target->name),
                  "systems", systems_value(context, NULL), "ok", is_ok, "files", files);
    if (!report)
        out_of_memory();
    json_dumpf(report, stdout, JSON_INDENT(2));
    putchar('\n');
}
