/* The warnings of nvcc's front end, as clang's. One that is to be an error and has no counterpart is
   refused. */
#include "backend/clang/lowering.h"

static const struct {
    const char *names;  /* nvcc's numbers and tags */
    const char *groups; /* clang's */
} counterparts[] = {
    {"39 divide_by_zero", "division-by-zero"},
    {"69 integer_truncated", "constant-conversion"},
    {"111 code_is_unreachable 128 loop_not_reachable", "unreachable-code"},
    {"117 no_value_returned_in_non_void_function 940 implicit_return_from_non_void_function", "return-type"},
    {"174 expr_has_no_effect", "unused-value"},
    {"175 subscript_out_of_range", "array-bounds"},
    {"177 declared_but_not_referenced", "unused-variable unused-function unused-label"},
    {"181 printf_arg_mismatch", "format"},
    {"186 unsigned_compare_with_zero", "tautological-unsigned-zero-compare"},
    {"549 used_before_set", "uninitialized"},
    {"550 set_but_not_used", "unused-but-set-variable"},
    {"611 partial_override", "overloaded-virtual"},
    {"1215 deprecated_entity 1444 deprecated_entity_with_custom_message deprecated-declarations",
     "deprecated-declarations"},
    {"1719 out_of_order_ctor_init reorder", "reorder-ctor"},
    {"2809", "unused-result"},
    {"this_addr_capture_ext_lambda ext-lambda-captures-this", "gpu-maybe-wrong-side"},
    /* A call to the wrong side is always an error for clang. */
    {"20011 20014 h_hd_illegal_call h_hd_illegal_call_generic cross-execution-space-call", ""},
};

enum level { SUPPRESSED, WARNING, ERROR };

struct reader {
    struct clang_flags *flags;
    enum level launch_bounds, default_stream; /* clang has no warning for these, so the checks are ours */
};

static void set_level(struct reader *reader, const char *name, enum level level, const char *option)
{
    if (is_one_of(name, "missing-launch-bounds missing_launch_bounds")) {
        reader->launch_bounds = level;
        return;
    }
    if (is_one_of(name, "default-stream-launch default_stream_launch")) {
        reader->default_stream = level;
        return;
    }
    static const char *const prefixes[] = {[SUPPRESSED] = "-Wno-", [WARNING] = "-W", [ERROR] = "-Werror="};
    for (size_t i = 0; i < COUNT(counterparts); i++) {
        if (!is_one_of(name, counterparts[i].names))
            continue;
        strings_extend(&reader->flags->source,
                       strings_wrapped(prefixes[level], strings_split(counterparts[i].groups, " "), ""));
        return;
    }
    if (level == ERROR)
        refuse_under_clang(format("%s %s", option, name));
}

static void set_levels(struct reader *reader, const struct item *item, enum level level)
{
    EACH_STRING (name, strings_split(item->value, ", \""))
        if (!equal(name, "all-warnings"))
            set_level(reader, name, level, item->option->short_name);
}

/* Builds use -Xcudafe to tune the same messages. A value may be in the next -Xcudafe. */
static void read_front_end_options(struct reader *reader, const struct item *item, const char **pending)
{
    EACH_STRING (word, strings_split(item->value, ",= \"")) {
        if (*word != '-')
            set_level(reader, word,
                      equal(*pending, "--diag_error")       ? ERROR
                      : is_one_of(*pending, "--diag_warn*") ? WARNING
                                                            : SUPPRESSED,
                      "-Xcudafe --diag_error");
        else if (is_one_of(word, "--diag_*"))
            *pending = word;
        else if (!is_one_of(word, "--display_error_number --no_warnings -w"))
            refuse_under_clang(format("-Xcudafe %s", word));
    }
}

void add_default_warnings(struct clang_flags *flags)
{
    APPEND(&flags->source, "-Wno-unknown-cuda-version", "-Wno-c++11-narrowing", "-Wno-cuda-compat",
           "-Wno-register", "-Wno-unknown-warning-option", "-Wno-unused-command-line-argument");
    APPEND(&flags->device_code, "-Wno-unknown-cuda-version", "-Wno-pass-failed");
    APPEND(&flags->host_code, "-Wno-unknown-warning-option", "-Wno-unused-command-line-argument",
           "-Wno-pass-failed");
    /* nvcc has these on unasked, so they are among all its warnings. */
    if (intent_makes_warnings_errors(flags->invocation))
        APPEND(&flags->source, "-Wunused-variable", "-Wunused-but-set-variable");
}

void add_diagnostics(struct clang_flags *flags)
{
    struct reader reader = {flags, SUPPRESSED, SUPPRESSED};
    const struct invocation *invocation = flags->invocation;
    if (invocation_has(invocation, OPT_WLAUNCH_BOUNDS))
        reader.launch_bounds = WARNING;
    if (invocation_has(invocation, OPT_WDEFAULT_STREAM))
        reader.default_stream = WARNING;
    const char *pending = NULL;
    EACH_ITEM (item, invocation) {
        if (item_is(item, OPT_WERROR, OPT_DIAG_ERROR))
            set_levels(&reader, item, ERROR);
        else if (item_is(item, OPT_DIAG_WARN, OPT_DIAG_SUPPRESS))
            set_levels(&reader, item, item->id == OPT_DIAG_WARN ? WARNING : SUPPRESSED);
        else if (item->id == OPT_XCUDAFE)
            read_front_end_options(&reader, item, &pending);
    }
    if (intent_switch(invocation, OPT_BRIEF_DIAGNOSTICS, false))
        strings_add(&flags->source, "-fno-caret-diagnostics");

    bool is_strict = intent_makes_warnings_errors(invocation);
    bool is_quiet = invocation_has(invocation, OPT_NO_WARNINGS);
    if (is_strict) {
        strings_add(&flags->source, "-Werror");
        strings_add(&flags->ptxas, "--warning-as-error");
    }
    if (is_quiet) {
        strings_add(&flags->device_code, "-w");
        strings_add(&flags->host_code, "-w");
        strings_add(&flags->host_edits, "quiet");
        strings_add(&flags->ptxas, "-w");
    }
    if (reader.launch_bounds == ERROR || (reader.launch_bounds == WARNING && !is_quiet))
        strings_add(&flags->device_edits, reader.launch_bounds == ERROR || is_strict
                                              ? "launch-bounds=error"
                                              : "launch-bounds=warning");
    if (reader.default_stream != SUPPRESSED)
        strings_add(&flags->source, format("-D__NVCC_CROSS_DEFAULT_STREAM_LAUNCH=\"%s\"",
                                           reader.default_stream == ERROR ? "error" : "warning"));
}
