/* Cuts a command into one compile for each source, and the rest. */
#include "backend/results.h"
#include "backend/stages.h"
#include "cmdline/inputs.h"
#include "passes/passes.h"

static bool is_for_roles(const struct item *item, unsigned roles)
{
    return !item->hidden_from || roles & ~item->hidden_from;
}

static bool is_for_link(const struct item *item, unsigned role)
{
    return !item_is(item, OPT_MD, OPT_MMD, OPT_MF, OPT_MP, OPT_MT, OPT_LANGUAGE) && is_for_roles(item, role);
}

bool is_for_compile(const struct item *item, unsigned role)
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

/* A flag whose files the compiler names after the object, in a command where that is a temporary one. */
static const struct item *flag_with_side_files(const struct invocation *invocation)
{
    if (invocation->phase <= PHASE_COMPILE || invocation_has(invocation, OPT_DRYRUN))
        return NULL;
    return invocation_find_trait(invocation, GCC_BESIDE_OBJECT);
}

/* Why each source needs a command of its own; null if one command will do. */
static const char *reason_to_split(const struct context *context, const struct invocation *invocation)
{
    size_t sources = invocation_inputs(invocation, ROLE_SOURCE).count;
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
    enum phase phase = invocation->phase;
    if (context->settings.launcher && (phase > PHASE_COMPILE || (phase == PHASE_COMPILE && sources > 1)))
        return "a cache holds single compiles";
    if (phase > PHASE_COMPILE && files_to_compare(context, invocation).count)
        return "the layouts in each object are checked before it is used";
    if (invocation_has(invocation, OPT_RUN) && phase == PHASE_LINK && hides_layouts(context, invocation))
        return "the layouts in each source are checked before the program runs";
    if (flag_with_side_files(invocation))
        return format("the files of %s would be lost with nvcc's temporary objects",
                      flag_with_side_files(invocation)->value);
    if (phase > PHASE_COMPILE && sources > 1 && intent_is_reproducible(invocation))
        return "with names that stay the same, their temporary files could collide";
    if (phase == PHASE_ASSEMBLY && sources > 1)
        return "nvcc has no name for the output of -S";
    if (!has_one_language(invocation))
        return "nvcc would apply one -x to every input, objects included";
    return device_link_needs_objects(context, invocation) || moved_libraries_need_objects(invocation)
               ? "the link depends on what the objects hold"
               : NULL;
}

static planner *backend_for(const struct context *context, const struct item *source, enum phase phase)
{
    if (context->route == ROUTE_CLANG && source->role == ROLE_CUDA)
        return plan_clang;
    if (context->route == ROUTE_NVCC && nvcc_takes_input(source))
        return plan_nvcc;
    if (phase >= PHASE_CUDA && phase <= PHASE_FATBIN)
        fail("%s has no device code to write\n  fix: add -x cu, or leave it out", source->value);
    return plan_host;
}

static const char *stem_of(const char *source)
{
    return *base_name(source) == '-' ? "stdin" : without_suffix(base_name(source));
}

/* A name for the object that gives its side files the names that gcc would: app-main.gcno, for main.c and -o
   app. Only the suffix is ours, so no file of the user's is in the way. */
static const char *object_beside_output(const struct invocation *invocation, const char *source,
                                        bool is_alone)
{
    const char *output = intent_output(invocation, NULL);
    const char *base = !output || starts_with(output, "/dev/") ? "a"
                       : equal(base_name(output), "a.out")     ? without_suffix(output)
                                                               : output;
    bool shares_name = is_alone && equal(base_name(base), stem_of(source));
    return format("%s.%s", shares_name ? base : format("%s-%s", base, stem_of(source)),
                  base_name(scratch_directory()));
}

static void plan_move(struct plan *plan, const char *from, const char *to)
{
    const char *program = find_program("mv");
    plan_add(plan, STRINGS(program ? program : "/bin/mv", "--", from, to))->finishes = STRINGS(from);
}

/* Turns a copy of the command's options into the compile of one source to a temporary object. */
static void compile_to_object(struct invocation *part, const struct invocation *whole, const char *source,
                              const char *object)
{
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
    intent_stop_at(part, OPT_COMPILE);
}

static struct invocation *split(struct plan *plan, const struct context *context,
                                struct invocation *invocation)
{
    bool goes_on = invocation->phase > PHASE_COMPILE;
    bool is_alone = invocation_inputs(invocation, ROLE_SOURCE).count == 1;
    if (!goes_on && !is_alone && invocation_has(invocation, OPT_OUTPUT))
        fail("-o names one output, but there are several sources and no link"
             "\n  fix: compile one at a time, or use -odir");
    if (!goes_on && intent_inputs(invocation) & ROLE_GPU_CODE)
        fail("PTX and cubin inputs cannot share this command with sources"
             "\n  fix: give them a command of their own");

    /* Selected once for each role, so that the work stays linear in a command with many sources. */
    struct invocation *options[ROLE_CUDA + 1] = {0};
    struct invocation *link = invocation_select(invocation, is_for_link, ROLE_LINK);
    struct invocation *whole = invocation_select(invocation, is_for_compile, ROLE_SOURCE);
    EACH_ITEM (item, invocation)
        if (item_is(item, OPT_DLINK, OPT_LIB))
            invocation_add_copy(whole, item);
    intent_settle(whole);
    bool has_side_files = flag_with_side_files(invocation) != NULL;
    EACH_ITEM (source, link) {
        if (!item_is_input(source, ROLE_SOURCE))
            continue;
        if (!options[source->role])
            options[source->role] = invocation_select(invocation, is_for_compile, source->role);
        struct invocation *part = invocation_select(options[source->role], NULL, 0);
        invocation_add_copy(part, source);
        const char *object = goes_on ? scratch_path(format("%s.o", stem_of(source->value))) : NULL;
        const char *written =
            has_side_files ? object_beside_output(invocation, source->value, is_alone) : object;
        if (goes_on)
            compile_to_object(part, whole, source->value, written);
        struct strings compared = files_to_compare(context, part);
        plan_with_result(plan, context, part, backend_for(context, source, part->phase));
        plan_layout_checks(plan, context, compared);
        if (has_side_files)
            plan_move(plan, written, object);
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
