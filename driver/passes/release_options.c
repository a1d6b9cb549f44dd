/* Options that were written for another CUDA release than the toolkit's. */
#include "passes/passes.h"
#include "probe/cache.h"

#define TUNES "it only tunes the build"
#define REPORTS "it only changes what nvcc reports"
#define IS_DEFAULT "that release behaves so anyway"
#define DROPPED(why) .why_dropped = (why), .other = OPTION_COUNT
#define BECOMES(id, value) .other = OPT_##id, .other_value = (value)

/* The first row that matches wins. */
static const struct absence {
    enum option_id id;
    const char *values; /* for is_one_of(); null for any */
    struct {
        const char *why_dropped;
        const char *other_value; /* @ stands for the value, or for each of a list */
        enum option_id other;
    };
} absences[] = {
    {OPT_COMPRESS_MODE, "size", BECOMES(XFATBIN, "-compress-all")},
    {OPT_COMPRESS_MODE, "none", BECOMES(NO_COMPRESS, NULL)},
    {OPT_COMPRESS_MODE, "default speed balance", DROPPED(TUNES)},
    {OPT_CONCAT, NULL, DROPPED(TUNES)},
    {OPT_PRUNE, NULL, DROPPED(TUNES)},
    {OPT_XNVPRUNE, NULL, DROPPED(TUNES)},
    {OPT_THREADS, NULL, DROPPED(TUNES)},
    {OPT_JOBSERVER, NULL, DROPPED(TUNES)},
    {OPT_SPLIT_COMPILE, NULL, DROPPED(TUNES)},
    {OPT_SPLIT_COMPILE_EXTENDED, NULL, DROPPED(TUNES)},
    {OPT_OFAST_COMPILE, NULL, DROPPED(TUNES)},
    {OPT_GEN_OPT_LTO, NULL, DROPPED(TUNES)},
    {OPT_JUMP_TABLE_DENSITY, NULL, DROPPED(TUNES)},
    {OPT_EXTRA_VECTORIZATION, NULL, DROPPED(TUNES)},
    {OPT_DEVICE_SYNTAX_ONLY, NULL, DROPPED(TUNES)},
    {OPT_SKIP_PTX_CHECK, NULL, DROPPED(TUNES)},
    {OPT_OBJTEMP, NULL, DROPPED(TUNES)},

    {OPT_VERBOSE2, NULL, BECOMES(VERBOSE, NULL)},
    {OPT_BRIEF_DIAGNOSTICS, NULL, DROPPED(REPORTS)},
    {OPT_DEVICE_TIME_TRACE, NULL, DROPPED(REPORTS)},
    {OPT_TIME_TRACE_GRANULARITY, NULL, DROPPED(REPORTS)},
    {OPT_ERROR_NUMBER, NULL, DROPPED(REPORTS)},
    {OPT_NO_ERROR_NUMBER, NULL, DROPPED(REPORTS)},
    {OPT_WNO_DEPRECATED_GPU, NULL, DROPPED(REPORTS)},
    {OPT_WDEFAULT_STREAM, NULL, DROPPED(REPORTS)},
    {OPT_WLAUNCH_BOUNDS, NULL, DROPPED(REPORTS)},
    {OPT_WLAMBDA_THIS, NULL, DROPPED(REPORTS)},
    {OPT_DIAG_SUPPRESS, NULL, BECOMES(XCUDAFE, "--diag_suppress=@")},
    {OPT_DIAG_WARN, NULL, BECOMES(XCUDAFE, "--diag_warning=@")},
    {OPT_DIAG_ERROR, NULL, BECOMES(XCUDAFE, "--diag_error=@")},

    {OPT_GLOBAL_TEMPLATE_STUB, "false", DROPPED(IS_DEFAULT)},
    {OPT_HIDDEN_VISIBILITY, "false", DROPPED(IS_DEFAULT)},
    {OPT_STACK_PROTECTOR, "false", DROPPED(IS_DEFAULT)},
    {OPT_SIMT_ONLY, NULL, DROPPED(IS_DEFAULT)},
    {OPT_ALLOW_UNSUPPORTED, NULL, DROPPED("its check of the compiler cannot be turned off")},
    {OPT_USE_LOCAL_ENV, NULL, DROPPED("it is for Windows")},
    {OPT_FORCE_CL_ENV, NULL, DROPPED("it is for Windows")},
    {OPT_FORWARD_TO_COMPILER, NULL, DROPPED("we pass the host's flags on ourselves")},
    {OPT_FORWARD_TO_LINKER, NULL, DROPPED("we pass the host's flags on ourselves")},
    {OPT_FORWARD_TO_BOTH, NULL, DROPPED("we pass the host's flags on ourselves")},

    {OPT_UTF_8, NULL, BECOMES(XCUDAFE, "--unicode_source_kind=UTF-8")},
    {OPT_EXTENDED_LAMBDA, NULL, BECOMES(EXPT_EXTENDED_LAMBDA, NULL)},
    {OPT_SANITIZE, NULL, BECOMES(DEVICE_SANITIZE, "@")},
    {OPT_DEVICE_SANITIZE, NULL, BECOMES(SANITIZE, "@")},
    {OPT_RANDOM_SEED, NULL, BECOMES(HOST_FLAG, "-frandom-seed=@")},
    {OPT_WCONVERSION, NULL, BECOMES(HOST_FLAG, "-Wconversion")},
    {OPT_MAX_ERRORS, NULL, BECOMES(HOST_FLAG, "-fmax-errors=@")},
};

static bool is_taken(const struct toolkit *toolkit, const struct nvcc_option *option)
{
    return toolkit_has_option(toolkit, option->short_name) ||
           toolkit_takes_option(toolkit, option->long_name);
}

static const struct absence *absence_of(const struct toolkit *toolkit, const struct item *item)
{
    for (const struct absence *row = absences; row < absences + COUNT(absences); row++)
        if (row->id == item->id && (!row->values || is_one_of(item->value, row->values)) &&
            (row->why_dropped || is_taken(toolkit, &nvcc_options[row->other])))
            return row;
    return NULL;
}

static const char *spelling_of(const struct item *item)
{
    return format("%s%s%s", item->option->short_name, item->value ? "=" : "", item->value ? item->value : "");
}

static const char *value_for(const struct absence *row, const struct item *item)
{
    if (!row->other_value || !strchr(row->other_value, '@'))
        return row->other_value;
    struct strings values = {0};
    EACH_STRING (value, strings_split(item->value, ","))
        strings_add(&values, replace_all(row->other_value, "@", value));
    return strings_join(values, ",");
}

static void do_without(struct invocation *invocation, struct item *item, const struct absence *row,
                       const char *release)
{
    const char *given = spelling_of(item);
    if (item_is(item, OPT_FORWARD_TO_COMPILER, OPT_FORWARD_TO_LINKER, OPT_FORWARD_TO_BOTH))
        EACH_ITEM (other, invocation)
            if (item_is(other, OPT_HOST_FLAG, OPT_LINKER_FLAG))
                item_touch(other);
    if (row->why_dropped) {
        INVOCATION_DROP(invocation, item, "%s is left out: CUDA %s does not have it, and %s", given, release,
                        row->why_dropped);
        return;
    }
    item_become(item, row->other, value_for(row, item));
    invocation_note(invocation, "%s becomes %s: CUDA %s does not have it", given, spelling_of(item), release);
}

/* A tool has one of these from the release in which nvcc has it. */
static void drop_from_tool_words(const struct toolkit *toolkit, struct invocation *invocation,
                                 struct item *item)
{
    struct strings kept = {0};
    struct strings words = strings_split(item->value, ", ");
    EACH_STRING (word, words) {
        const char *name = word + strspn(word, "-");
        bool is_tuning =
            is_one_of(name, "compress-mode=* split-compile=* split-compile-extended=* Ofast-compile=*");
        if (is_tuning && !toolkit_takes_option(toolkit, format("--%.*s", (int)strcspn(name, "="), name)))
            invocation_note(invocation, "%s %s is left out: CUDA %s does not have it, and " TUNES,
                            item->option->short_name, word, version_text(toolkit->version));
        else
            strings_add(&kept, word);
    }
    if (!kept.count && words.count)
        invocation_remove(invocation, item);
    else if (kept.count < words.count)
        item_become(item, item->id, strings_join(kept, ","));
}

/* clang has its own way with an option that the link does not get. */
static bool reaches_nvcc(const struct context *context, const struct invocation *invocation)
{
    return context->route == ROUTE_NVCC || invocation->phase > PHASE_COMPILE;
}

/* An option of another CUDA release is dropped or respelt where that loses nothing, and refused otherwise. */
void rewrite_absent_options(const struct context *context, struct invocation *invocation)
{
    const struct toolkit *toolkit = context->toolkit;
    const char *release = version_text(toolkit->version);
    EACH_ITEM (item, invocation)
        if (item_is(item, OPT_XFATBIN, OPT_XPTXAS, OPT_XNVLINK))
            drop_from_tool_words(toolkit, invocation, item);
    /* Other passes add or judge these. */
    bool is_settled[OPTION_COUNT] = {[OPT_CUDADEVRT] = true, [OPT_M32] = true, [OPT_M64] = true};
    EACH_ITEM (item, invocation) {
        if (item->id >= OPTION_COUNT || is_settled[item->id] ||
            (is_settled[item->id] = is_taken(toolkit, item->option)))
            continue;
        const struct absence *row = absence_of(toolkit, item);
        if (row)
            do_without(invocation, item, row, release);
        else if (reaches_nvcc(context, invocation))
            fail("CUDA %s has no %s, and the result would differ without it"
                 "\n  fix: remove it, or name a toolkit that has it with --cross-cuda",
                 release, spelling_of(item));
    }
}

/* What gcc calls it; null for another option. */
static const char *host_flag_of(const struct item *item, const char *value)
{
    if (item->id == OPT_WERROR)
        return equal(value, "conversion") ? "-Werror=conversion" : NULL;
    if (item->id == OPT_MAX_ERRORS)
        return format("-fmax-errors=%s", value);
    return item->id == OPT_WCONVERSION ? "-Wconversion" : NULL;
}

/* The other routes spell the first two from the table. */
static unsigned roles_that_lose(const struct context *context, const struct item *item)
{
    if (context->route != ROUTE_NVCC)
        return item->id == OPT_WERROR ? ROLE_SOURCE : 0;
    bool is_useless = item->id == OPT_MAX_ERRORS && context->compiler->is_clang;
    return is_useless ? 0 : ROLE_C | ROLE_CXX;
}

/* In nvcc's spellings, such as -Werror reorder,conversion, for an nvcc that lacks the kind. */
static void hand_conversion_to_host(struct invocation *invocation, struct item *item)
{
    struct strings others = {0};
    EACH_STRING (kind, strings_split(item->value, ","))
        strings_add(&others, equal(kind, "conversion") ? NULL : kind);
    invocation_note(invocation,
                    "-Werror=conversion goes to the host compiler: this nvcc does not have that kind");
    if (others.count)
        invocation_insert(invocation, item, OPT_WERROR, strings_join(others, ","));
    item_become(item, OPT_HOST_FLAG, "-Werror=conversion");
}

/* Some of gcc's flags became options of nvcc, which then gives them to its own front end alone. C and C++
   sources never pass through that, and would lose them. */
void rewrite_adopted_flags(const struct context *context, struct invocation *invocation)
{
    EACH_ITEM (item, invocation) {
        if (item_is_flag(item, "-stdlib=libstdc++") && !context->compiler->is_clang &&
            !compiler_takes_flag(context->compiler, item->value))
            INVOCATION_DROP(invocation, item, "%s is left out: gcc has no other", item->value);
        if (item->id == OPT_WERROR && strings_contain(strings_split(item->value, ","), "conversion") &&
            context->toolkit && !toolkit_has_option(context->toolkit, "--Wconversion"))
            hand_conversion_to_host(invocation, item);
        if (!item_is(item, OPT_WERROR, OPT_MAX_ERRORS, OPT_WCONVERSION))
            continue;
        unsigned roles = roles_that_lose(context, item);
        struct strings values = item->value ? strings_split(item->value, ",") : STRINGS("");
        EACH_STRING (value, values) {
            const char *flag = host_flag_of(item, value);
            if (!flag || !(intent_inputs(invocation) & roles))
                continue;
            invocation_insert(invocation, item, OPT_HOST_FLAG, flag)->hidden_from =
                (ROLE_SOURCE | ROLE_LINK) & ~roles;
            invocation_note(invocation,
                            "%s goes to the host compiler too: nvcc keeps it for its own front end", flag);
        }
    }
}

static bool stops_before_link(const struct context *context, const struct invocation *invocation)
{
    struct strings argv = STRINGS(context->nvcc, "--dryrun", "-ccbin", context->linker->path, "phase.cu");
    const struct origin *last = NULL;
    EACH_ITEM (item, invocation) {
        /* nvcc may take the new option only together with these. */
        bool is_needed =
            item_is(item, OPT_NEWER, OPT_ENABLE_TILE, OPT_TILE_ONLY, OPT_TILE_PREVIEW, OPT_DLTO, OPT_RDC);
        if (is_needed && item_is_verbatim(item) && item->origin != last)
            strings_extend(&argv, item->origin->words);
        last = item->origin;
    }
    const struct gpu_list *newest = context->toolkit->gpus;
    while (newest && newest->next)
        newest = newest->next;
    strings_add(&argv, newest ? format("-arch=%s", gpu_name(newest->gpu)) : NULL);
    struct captured steps = probe_run(argv, "", NULL);
    return steps.status == 0 && strstr(steps.text, "#$ ") && !strstr(steps.text, "\"a.out\"");
}

/* An option that is newer than our table may end the command early, as -ptx does. Taken for a link, or for a
   compile that a cache can hold, that command would lose its output. So nvcc is asked. */
void rewrite_unknown_phase(const struct context *context, struct invocation *invocation)
{
    if (!invocation_has(invocation, OPT_NEWER) || invocation->phase < PHASE_COMPILE ||
        !stops_before_link(context, invocation))
        return;
    struct strings names = {0};
    EACH_ITEM (item, invocation)
        if (item->id == OPT_NEWER) {
            item->id = OPT_UNKNOWN_PHASE;
            strings_add_once(&names, item->option->short_name);
        }
    intent_settle(invocation);
    invocation_note(invocation, "with %s, this nvcc stops before the link", strings_join(names, " "));
}
