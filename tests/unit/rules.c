#include "check/check.h"

#include "target/rules.h"

static const char *records(const char *text)
{
    struct strings parts = {0};
    EACH (const struct record, record, records_parse(text, "f")) {
        strings_add(&parts, record->place);
        EACH (const struct record_entry, entry, record->entries)
            strings_add(&parts, format("%s=%s", entry->key,
                                       entry->is_list ? bracketed(entry->values) : entry->values.at[0]));
    }
    return strings_join(parts, " ");
}

static const struct row record_rows[] = {
    {"# nothing\n", ""},
    {"a: 1  \r\nb: [x, 'y z']\r\n", "f:1 a=1 b=<x><y z>"},
    {"a: 1\n---\n- b: &list [x]\n- c: *list\n", "f:1 a=1 f:3 b=<x> f:4 c=<x>"},
    {"a: 1\na: 2\n", "error: f:2: 'a' is given twice..."},
    {"a:1\n", "error: f:1: expected lines of 'key: value', with a blank after each colon"},
    {"a:\n\t- x\n", "error: f:2: the line is indented with a tab..."},
    {"a: {b: c}\n", "error: f:1: a value of 'a' must be plain text..."},
    {"a: &loop [*loop]\n", "error: f:1: a value of 'a' must be plain text..."},
    {"a: [[[[[[[[x]]]]]]]]\n", "error: f:1: past the limit of 8 levels..."},
    {"a: 1\nb: caf\xe9 noir\n",
     "error: f:2: invalid trailing UTF-8 octet\n  fix: save the file as plain UTF-8"},
};

static struct target applied(const char *text)
{
    struct target target = {0};
    EACH (const struct record, record, records_parse(text, "f"))
        record_apply(record, target_fields, &target);
    return target;
}

static const char *rewritten(const char *text)
{
    struct target target = applied(text);
    return record_text(target_fields, &target);
}

static const struct row field_rows[] = {
    {"gpu: 87", "gpu: sm_87\n"},
    {"gpu: 8.7", "gpu: sm_87\n"},
    {"glibc: 2.30\ncuda-min: 12\napi-level: 24", "api-level: 24\ncuda-min: 12.0\nglibc: 2.30\n"},
    {"host-flags: [a]\n---\nhost-flags: [b]", "host-flags: [\"a\", \"b\"]\n"},
    {"system-libraries: [a]\n---\nsystem-libraries: [b]", "system-libraries: [\"b\"]\n"},
    {"gpu: compute_87", "error: f:1: 'gpu' must be one real architecture, such as sm_87, not 'compute_87'"},
    {"gpu: [sm_87]", "error: f:1: 'gpu' takes one value, not a list"},
    {"gpu:", "error: f:1: 'gpu' has no value..."},
    {"shims: a", "error: f:1: 'shims' takes a list\n  fix: write it as [a]"},
    {"glibc: new", "error: f:1: 'glibc' must be a version, such as 12.2, not 'new'"},
    {"extend: a", "error: f:1: unknown key 'extend'; did you mean 'extends'?"},
};

static void check_texts_read_back(void)
{
    struct strings texts = STRINGS("a: \"b\" \\ #c", " a\n\tb\r ", "\x01\b\x7f", "a\xc2\x85 \xe2\x80\xa8 b",
                                   "\xef\xbf\xbe", "caf\xc3\xa9");
    EACH_STRING (text, texts) {
        const char *written = record_text(target_fields, &(struct target){.description = text});
        check_text(written, applied(written).description, text);
    }
}

/* The target named "a". */
static const char *merged(const char *text)
{
    struct rules *rules = rules_shipped();
    rules_add(rules, records_parse(text, "f"), "f");
    const struct target *target = rules_target(rules, "a");
    return format("%s %d %s", target_clang_triple(target), target->gpu.number, target_cuda_range(target));
}

static const struct row inheritance_rows[] = {
    {"[{name: a, extends: b, gpu: 86}, {name: b, triple: arm64-linux, gpu: 72, cuda-max: 11.4}]",
     "arm64-linux 86 CUDA up to 11.4"},
    {"[{name: a, extends: jetson-orin}, {name: jetson-orin, cuda-min: 12.2, cuda-max: 12.6}]",
     "aarch64-linux-gnu 87 CUDA 12.2 to 12.6"},
    {"{name: a, extends: aarch64-linux-android30}", "aarch64-linux-android30 0 "},
    {"[{name: a, extends: b}, {name: b, extends: a}]",
     "error: f:1: 'extends' forms a cycle\n  note: the chain is a -> b -> a"},
    {"{name: a, extends: orin}", "error: f:1: unknown target 'orin'; did you mean 'jetson-orin'?..."},
    {"{name: a}", "error: f:1: target 'a' has no platform..."},
    {"{gpu: 87}", "error: f:1: the rule has no name..."},
    {"{name: ../a}", "error: f:1: the name '../a' may hold only..."},
    {"{name: a, triple: x86_64-w64-mingw32}", "error: f:1: 'x86_64-w64-mingw32' is no triple of..."},
    {"{name: a, triple: native, cuda-min: 12, cuda-max: 11}",
     "error: f:1: target 'a' has a cuda-min above..."},
};

void run_checks(void)
{
    CHECK_ROWS(records, record_rows);
    CHECK_ROWS(rewritten, field_rows);
    check_texts_read_back();
    CHECK_ROWS(merged, inheritance_rows);
}
