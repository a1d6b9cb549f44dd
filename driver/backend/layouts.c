#include "backend/results.h"
#include "backend/stages.h"
#include "probe/sources.h"

static bool has_debug_information_on_both_sides(const struct invocation *invocation)
{
    const struct item *level = invocation_find_flag(invocation, "-g -g0 -g1 -g2 -g3 -ggdb* -gdwarf*");
    return invocation_has(invocation, OPT_DEVICE_DEBUG) &&
           (invocation_has(invocation, OPT_DEBUG) || (level && !ends_with(level->value, "0")));
}

struct strings files_to_compare(const struct context *context, const struct invocation *invocation)
{
    struct strings files = {0};
    if (invocation->phase < PHASE_COMPILE || !has_debug_information_on_both_sides(invocation) ||
        !leaves_outputs_to_judge(context, invocation))
        return files;
    EACH_ITEM (item, invocation) {
        const char *file = item_is_input(item, ROLE_CUDA) ? intent_output(invocation, item->value) : NULL;
        if (can_be_read_back(file))
            strings_add(&files, file);
    }
    return files;
}

struct strings comparing_command(const struct context *context, const char *object, const char *source)
{
    bool is_allowed = check_is_allowed(context->settings.allow, CHECK_LAYOUT);
    return STRINGS(helper_path("inspect"), "layouts", is_allowed ? "--allow" : NULL, source ? "--for" : NULL,
                   source, object);
}

void plan_layout_checks(struct plan *plan, const struct context *context, struct strings objects)
{
    /* If one fails, those after it are not known to be right. */
    for (size_t i = 0; i < objects.count; i++)
        plan_add(plan, comparing_command(context, objects.at[i], NULL))->finishes = strings_after(objects, i);
}

bool hides_layouts(const struct context *context, const struct invocation *invocation)
{
    enum phase phase = invocation->phase;
    return intent_inputs(invocation) & ROLE_CUDA && (phase >= PHASE_ASSEMBLY || phase == PHASE_CUDA) &&
           leaves_outputs_to_judge(context, invocation) && !files_to_compare(context, invocation).count;
}

bool text_gives_cause(const struct context *context, const struct invocation *invocation, const char *source)
{
    struct strings files = STRINGS(source);
    struct strings directories = {0};
    EACH_ITEM (item, invocation) {
        if (item->id == OPT_DEFINE && source_has_hazard(item->value, strlen(item->value), false))
            return true;
        strings_add(&files,
                    item->id == OPT_PRE_INCLUDE ? item->value : item_flag_value(item, "-include", true));
        const char *directory = item_include_directory(item);
        if (directory && item->id != OPT_SYSTEM_INCLUDE && !item_is_flag(item, "-isystem* -idirafter*") &&
            !is_within(real_path(directory), real_path(context->cuda.include)))
            strings_add(&directories, directory);
    }
    bool has_hazard = false;
    EACH_STRING (
        path, files_reached(files, strings_concat(directories, strings_split(environment("CPATH"), ":")))) {
        struct mapping file = has_hazard ? (struct mapping){0} : map_file(path);
        has_hazard |= file.size && source_has_hazard(file.bytes, file.size, !same_file(path, source));
        unmap_file(file);
    }
    return has_hazard;
}

/* The first line marker names the source. */
static bool is_preprocessed_from(struct mapping file, const char *source)
{
    const char *end = file.size ? memchr(file.bytes, '\n', file.size) : NULL;
    return end && ends_with(slice(file.bytes, (size_t)(end - file.bytes)),
                            format(" \"%s\"", escaped(source, "\\\"")));
}

static bool gives_cause(const struct context *context, const struct result *result, struct strings sides,
                        const char *source)
{
    EACH_STRING (side, sides) {
        struct mapping file =
            strstr(side, without_suffix(base_name(source))) ? map_file(side) : (struct mapping){0};
        bool is_its = is_preprocessed_from(file, source);
        bool has_hazard = is_its && preprocessed_has_hazard(file.bytes, file.size);
        unmap_file(file);
        if (is_its)
            return has_hazard;
    }
    return text_gives_cause(context, result->request, source);
}

struct strings sources_to_compare(const struct context *context, const struct result *result)
{
    struct strings sources = {0};
    if (!hides_layouts(context, result->request))
        return sources;
    struct strings sides = intermediates_in(result->folders, ".cpp4.ii");
    /* A pipe cannot be compiled again. */
    EACH_ITEM (item, result->request)
        if (item_is_input(item, ROLE_CUDA) && is_file(item->value) &&
            result_has(result, intent_output(result->request, item->value)) &&
            gives_cause(context, result, sides, item->value))
            strings_add(&sources, item->value);
    return sources;
}

/* The others choose the outputs, or would optimise, hide or move what is to be compared. */
static bool is_for_debug_compile(const struct item *item, unsigned role)
{
    return is_for_compile(item, role) &&
           !item_is(item, OPT_CUDA, OPT_CUBIN, OPT_FATBIN, OPT_PTX, OPT_LTOIR, OPT_COMPILE, OPT_ODIR, OPT_MD,
                    OPT_MMD, OPT_MF, OPT_MP, OPT_MT, OPT_KEEP, OPT_KEEP_DIR, OPT_SAVE_TEMPS, OPT_TIME,
                    OPT_DEVICE_TIME_TRACE, OPT_EXPORT_DIR, OPT_VERBOSE, OPT_WERROR, OPT_OPTIMIZE,
                    OPT_OFAST_COMPILE, OPT_DOPT, OPT_LINEINFO, OPT_DLTO, OPT_LTO, OPT_GEN_OPT_LTO, OPT_XPTXAS,
                    OPT_ENTRIES, OPT_MAXRREGCOUNT, OPT_THREADS, OPT_JOBSERVER, OPT_SPLIT_COMPILE,
                    OPT_SPLIT_COMPILE_EXTENDED, OPT_DEVICE_SYNTAX_ONLY) &&
           !(item->traits & GCC_NOT_FOR_LAYOUTS);
}

struct invocation *debug_compile(const struct context *context, const struct invocation *request,
                                 const char *source, const char *object)
{
    struct invocation *compile = invocation_select(request, is_for_debug_compile, ROLE_CUDA);
    EACH_ITEM (item, request)
        if (item->id == OPT_INPUT && item->value == source)
            invocation_add_copy(compile, item);
    /* What gives cause is the same on every GPU. Only machine code can be compared. */
    const struct gpu_request *newest = effective_gpus(context, request);
    EACH (const struct gpu_request, each, newest)
        newest = each->source.number >= newest->source.number ? each : newest;
    struct gpu_request *one = NULL;
    gpu_request_add(&one, newest->source,
                    (struct gpu){GPU_SASS, newest->source.number, newest->source.suffix});
    gpu_requests_store(compile, one);
    if (invocation_has(request, OPT_DLINK))
        invocation_set(compile, OPT_RDC, "true");
    invocation_set(compile, OPT_DEBUG, NULL);
    invocation_set(compile, OPT_DEVICE_DEBUG, NULL);
    invocation_set(compile, OPT_NO_WARNINGS, NULL);
    /* Otherwise clang only declares a type that host code only points to. */
    if (context->compiler->is_clang)
        invocation_add(compile, OPT_HOST_FLAG, "-fstandalone-debug");
    invocation_set(compile, OPT_OUTPUT, object);
    intent_stop_at(compile, OPT_COMPILE);
    return compile;
}
