/* Cuts a command into one compile for each source, and the rest. */
#include "base/cleanup.h"
#include "base/diag.h"
#include "base/paths.h"
#include "cmdline/inputs.h"
#include "link/passes.h"
#include "stages/stages.h"

static bool is_for_roles(const struct item *item, unsigned roles)
{
    return !item->hidden_from || roles & ~item->hidden_from;
}

static bool is_for_link(const struct item *item, unsigned role)
{
    return !item_is(item, OPT_MD, OPT_MMD, OPT_MF, OPT_MP, OPT_MT, OPT_LANGUAGE) && is_for_roles(item, role);
}

static bool is_for_compile(const struct item *item, unsigned role)
{
    /* What clang leaves to the link is for the link alone, but for three that a compile by nvcc needs. */
    bool is_link_item = item->option && item->option->clang.treatment == TREAT_LINK_STEP &&
                        !item_is(item, OPT_ALLOW_UNSUPPORTED, OPT_QPP_CONFIG, OPT_TARGET_DIR);
    return !item_is(item, OPT_INPUT, OPT_LANGUAGE) && !is_link_item && is_for_roles(item, role);
}

/* The roles that the command has steps for. */
static unsigned roles_of(const struct invocation *invocation)
{
    unsigned sources = intent_inputs(invocation) & ROLE_SOURCE;
    return sources | (intent_links(invocation) || !sources ? ROLE_LINK : 0);
}

/* nvcc has one -x for all inputs, objects included. */
static bool has_one_language(const struct invocation *invocation)
{
    const struct item *first = NULL;
    EACH_ITEM (item, invocation) {
        if (item->id != OPT_INPUT)
            continue;
        first = first ? first : item;
        if ((item->role != ROLE_LINK && !nvcc_takes_input(item)) ||
            (item->language != first->language && !equal(item->language, first->language)))
            return false;
    }
    return true;
}

static size_t source_count(const struct invocation *invocation)
{
    size_t count = 0;
    EACH_ITEM (item, invocation)
        count += item_is_input(item, ROLE_SOURCE);
    return count;
}

/* Why each source needs a command of its own; null if one command will do. */
static const char *reason_to_split(const struct context *context, const struct invocation *invocation)
{
    size_t sources = source_count(invocation);
    if (!sources || intent_inputs(invocation) & ROLE_UNKNOWN)
        return NULL;
    if (context->route == ROUTE_CLANG)
        return "clang compiles, and nvcc does the rest";
    unsigned roles = roles_of(invocation);
    EACH_ITEM (item, invocation)
        if (item->hidden_from & roles && roles & ~item->hidden_from)
            return format("%s is for some steps only", item->value ? item->value : item->option->short_name);
    if (context->route == ROUTE_HOST)
        return NULL;
    enum phase phase = intent_phase(invocation);
    if (context->settings.launcher && (phase > PHASE_COMPILE || (phase == PHASE_COMPILE && sources > 1)))
        return "a cache holds single compiles";
    if (phase > PHASE_COMPILE && files_to_compare(context, invocation).count)
        return "the layouts in each object are checked before it is used";
    if (phase == PHASE_ASSEMBLY && sources > 1)
        return "nvcc has no name for the output of -S";
    if (!has_one_language(invocation))
        return "nvcc would apply one -x to every input, objects included";
    return device_link_needs_objects(context, invocation) ? "the link depends on what the objects hold"
                                                          : NULL;
}

static planner *backend_for(const struct context *context, const struct item *source, enum phase phase)
{
    if (context->route == ROUTE_CLANG && source->role == ROLE_CUDA)
        return plan_clang;
    if (context->route == ROUTE_NVCC && nvcc_takes_input(source))
        return plan_nvcc;
    if (phase >= PHASE_CUDA && phase <= PHASE_FATBIN)
        fail("%s has no device code to write; add -x cu, or leave it out", source->value);
    return plan_host;
}

/* Turns a copy of the command's options into the compile of one source to a temporary object. */
static const char *compile_to_object(struct invocation *part, const struct invocation *whole,
                                     const char *source)
{
    const char *name = format("%s.o", without_suffix(base_name(source)));
    const char *object = scratch_path(*name == '-' ? "stdin.o" : name);
    const char *dependencies = intent_dependency_file(whole, source);
    if (dependencies) {
        invocation_set(part, OPT_MF, dependencies);
        if (!invocation_has(part, OPT_MT) && intent_output(whole, source))
            invocation_add(part, OPT_MT, intent_output(whole, source));
    }
    if (invocation_has(whole, OPT_DLINK)) {
        invocation_remove_all(part, OPT_CUBIN);
        invocation_remove_all(part, OPT_FATBIN);
        invocation_set(part, OPT_RDC, "true");
    }
    invocation_set(part, OPT_OUTPUT, object);
    invocation_add(part, OPT_COMPILE, NULL);
    return object;
}

static struct invocation *split(struct plan *plan, const struct context *context,
                                struct invocation *invocation)
{
    bool goes_on = intent_phase(invocation) > PHASE_COMPILE;
    if (!goes_on && source_count(invocation) > 1 && invocation_has(invocation, OPT_OUTPUT))
        fail("-o names one output, but there are several sources and no link; compile one at a time, or use "
             "-odir");
    if (!goes_on && intent_inputs(invocation) & ROLE_GPU_CODE)
        fail("PTX and cubin inputs cannot share this command with sources; give them a command of their own");

    /* Selected once for each role, so that the work stays linear in a command with many sources. */
    struct invocation *options[ROLE_CUDA + 1] = {0};
    struct invocation *link = invocation_select(invocation, is_for_link, ROLE_LINK);
    struct invocation *whole = invocation_select(invocation, is_for_compile, ROLE_SOURCE);
    EACH_ITEM (item, invocation)
        if (item_is(item, OPT_DLINK, OPT_LIB))
            invocation_add_copy(whole, item);
    EACH_ITEM (source, link) {
        if (!item_is_input(source, ROLE_SOURCE))
            continue;
        if (!options[source->role])
            options[source->role] = invocation_select(invocation, is_for_compile, source->role);
        struct invocation *part = invocation_select(options[source->role], NULL, 0);
        invocation_add_copy(part, source);
        const char *object = goes_on ? compile_to_object(part, whole, source->value) : NULL;
        struct strings compared = files_to_compare(context, part);
        backend_for(context, source, intent_phase(part))(plan, context, part);
        plan_layout_checks(plan, compared);
        *source = (struct item){OPT_INPUT, .value = object, .role = ROLE_LINK, .prev = source->prev,
                                .next = source->next};
    }
    return goes_on ? link : NULL;
}

struct invocation *split_compiles(struct plan *plan, const struct context *context,
                                  struct invocation *invocation)
{
    const char *reason = reason_to_split(context, invocation);
    if (reason) {
        invocation_note(invocation, "sources are compiled one at a time: %s", reason);
        return split(plan, context, invocation);
    }
    unsigned roles = roles_of(invocation);
    EACH_ITEM (item, invocation)
        if (!is_for_roles(item, roles))
            invocation_remove(invocation, item);
    return invocation;
}
