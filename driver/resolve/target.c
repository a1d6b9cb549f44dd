#include "cmdline/host_words.h"
#include "resolve/compiler_search.h"
#include "resolve/resolve.h"
#include "store/sysroots.h"
#include "toolkit/choices.h"

struct guess {
    struct platform platform;
    const char *source; /* for messages */
};

/* Builds for CUDA 5.5 to 7 said "ARM" with these, and left the word size to -m32. */
static const char *triple_of_old_options(const struct invocation *invocation)
{
    const char *cpu = invocation_value(invocation, OPT_TARGET_CPU);
    cpu = cpu ? cpu : invocation_value(invocation, OPT_CPU_ARCH);
    const char *system = invocation_value(invocation, OPT_TARGET_OS);
    bool is_android = system && strcasecmp(system, "android") == 0;
    if (!is_android && (!cpu || strncasecmp(cpu, "x86", 3) == 0))
        return NULL;
    if (cpu && strcasecmp(cpu, "ppc64le") == 0)
        return "powerpc64le-linux-gnu";
    if (cpu && strncasecmp(cpu, "arm", 3) != 0 && strcasecmp(cpu, "aarch64") != 0)
        fail("-target-cpu-arch=%s names no CPU that we know"
             "\n  fix: name the target with --cross-target",
             cpu);
    if ((cpu && strstr(cpu, "64")) || intent_bits(invocation) == 64)
        return is_android ? "aarch64-linux-android" : "aarch64-linux-gnu";
    return is_android ? "arm-linux-androideabi" : "arm-linux-gnueabihf";
}

/* Only where there is nothing to compile: beside a source, a foreign object is a mistake to be named. */
static struct guess guess_from_objects(const struct invocation *invocation)
{
    struct guess guess = {build_platform(), "this machine"};
    if (intent_inputs(invocation) & ROLE_SOURCE || invocation->phase <= PHASE_COMPILE)
        return guess;
    EACH_ITEM (item, invocation) {
        const struct cpu *cpu = item_is_input(item, ROLE_LINK) ? binary_cpu(item->value) : NULL;
        if (cpu && cpu->macro)
            return (struct guess){{.cpu = cpu, .os = guess.platform.os}, item->value};
    }
    return guess;
}

static struct guess guess_platform(const struct invocation *invocation)
{
    const char *triple = named_triple(invocation);
    if (triple)
        return (struct guess){platform_of_triple(triple), format("--target=%s", triple)};
    const struct compiler *compiler = named_compiler(invocation);
    bool is_known = compiler && !compiler->problem;
    if (is_known && !platform_equal(compiler->platform, build_platform()))
        return (struct guess){compiler->platform, format("%s (%s)", compiler->path, compiler->triple)};
    triple = triple_of_old_options(invocation);
    if (triple)
        return (struct guess){platform_of_triple(triple), "-target-cpu-arch"};
    const char *folder = invocation_value(invocation, OPT_TARGET_DIR);
    struct platform of_folder = platform_of_triple(folder ? replace_all(folder, "sbsa", "aarch64") : "");
    if (of_folder.cpu && of_folder.cpu != build_platform().cpu)
        return (struct guess){of_folder, "-target-dir"};
    if (intent_bits(invocation) == 32 && build_platform().cpu->machine == EM_X86_64)
        return (struct guess){platform_of_triple("i686-linux-gnu"), "-m32"};
    return guess_from_objects(invocation);
}

static const struct target *infer_target(struct rules *rules, const struct invocation *invocation)
{
    struct guess guess = guess_platform(invocation);
    const struct target *target = rules_target_for(rules, guess.platform);
    if (!target)
        fail("%s is for %s, and no rule describes that"
             "\n  fix: --cross-list shows the targets, and --cross-rules adds one",
             guess.source, platform_text(guess.platform));
    return target;
}

static void set_target(struct context *context, const struct target *target)
{
    context->target = target;
    context->sources = rule_sources(context->rules, target);
    strings_extend(&context->settings.allow, target->allow);
    context->settings.sysroot = context->settings.sysroot ? context->settings.sysroot : target->sysroot;
    if (!context->settings.sysroot && sysroot_names().count && !find_known_system(context) &&
        context->is_system_known)
        context->settings.sysroot = sysroot_in(sysroot_folder(fetched_name(context)));
    /* The sysroot has a say in the system. */
    context->is_system_known = false;
    context->systems = NULL;
}

void find_named_target(struct context *context)
{
    struct settings *settings = &context->settings;
    if (context->rules)
        return;
    context->rules = rules_load(settings->rules);
    if (!settings->target && settings->prefix &&
        rules_know(context->rules, target_without_system(settings->prefix)))
        settings->target = settings->prefix;
    if (settings->target)
        set_target(context, rules_target(context->rules, target_without_system(settings->target)));
}

static const struct target *unnamed_target(const struct context *context, const struct invocation *invocation)
{
    const struct settings *settings = &context->settings;
    const struct target *target = infer_target(context->rules, invocation);
    const struct choices *home =
        !settings->cuda && environment("CUDA_HOME") ? choices_read(environment("CUDA_HOME")) : NULL;
    if (home && !platform_equal(home->target.platform, target->platform))
        warn("building for %s, although CUDA_HOME is a toolkit directory for %s"
             "\n  fix: no variable sets the target, so run %s/bin/nvcc, or pass --cross-target",
             target->name, home->target.name, home->directory);
    return target;
}

/* They go in before anything else is chosen, to count there as the command's own host flags do. */
static void add_rules_flags(const struct target *target, struct invocation *invocation)
{
    struct strings flags = {0};
    /* nvcc puts its -std before the host flags, so the command's could not override a rule's. */
    EACH_STRING (flag, target->host_flags)
        if (!is_one_of(flag, "-std=c++* -std=gnu++*") || !invocation_has(invocation, OPT_STD))
            strings_add(&flags, flag);
    host_words_prepend(invocation, flags);
    if (flags.count)
        invocation_note(invocation, "%s: from the rule for %s", strings_join(flags, " "), target->name);
}

/* Build systems give nvcc their C++ compiler, which under --cross-exec is a front. */
static void look_behind_front(const struct context *context, struct invocation *invocation)
{
    struct item *named = invocation_find(invocation, OPT_CCBIN);
    const struct front *front =
        named && context->directory ? compiler_front(named->value, context->directory) : NULL;
    if (front && front->words.count)
        item_become(named, OPT_CCBIN, front->words.at[0]);
    else if (front)
        invocation_remove_all(invocation, OPT_CCBIN);
}

const char *resolve_target(struct context *context, struct invocation *invocation)
{
    struct settings *settings = &context->settings;
    look_behind_front(context, invocation);
    find_named_target(context);
    if (!context->target)
        set_target(context, unnamed_target(context, invocation));
    add_rules_flags(context->target, invocation);
    const char *triple = named_triple(invocation);
    if (triple && !target_accepts(context->target, platform_of_triple(triple)))
        fail("the host flag --target=%s contradicts the target %s (%s)\n  fix: remove one of them", triple,
             context->target->name, platform_text(context->target->platform));

    const char *backend = settings->backend ? settings->backend : context->target->backend;
    if (backend && !is_one_of(backend, "nvcc clang"))
        fail("--cross-backend takes nvcc or clang, not '%s'", backend);
    context->prefers_clang = equal(backend, "clang");
    context->is_cross =
        target_is_foreign(context->target) || settings->sysroot || is_for_another_jetson(context);
    /* The run paths in it are vetted like those of -rpath. */
    if (context->is_cross && environment("LD_RUN_PATH"))
        strings_add(&context->variables_read, "LD_RUN_PATH");
    return NULL;
}
