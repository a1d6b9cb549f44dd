/* Decides which systems a finished file is held to. */
#include "resolve/resolve.h"

#include <sys/param.h>

/* What a sysroot says of itself. */
struct evidence {
    const struct sysroot *sysroot;
    const char *os_release;
    struct system libraries; /* only the symbol versions */
};

static const char *given_system(const struct context *context)
{
    return context->settings.target ? after_marker(context->settings.target, "@") : NULL;
}

static const struct system *stated_system(const struct context *context)
{
    if (context->stated_system)
        return context->stated_system;
    const char *name = given_system(context) ? given_system(context) : context->target->default_system;
    return name ? system_for(&context->rules->systems, context->target, name, NULL) : NULL;
}

bool is_for_another_jetson(const struct context *context)
{
    if (build_platform().cpu->machine != EM_AARCH64 || is_entered())
        return false;
    bool is_jetson = false;
    EACH (const struct system, system, systems_of(&context->rules->systems, context->target))
        is_jetson |= system->l4t.count > 0;
    const char *own = l4t_release(read_text("/etc/nv_tegra_release", MEBIBYTE));
    const struct system *stated = stated_system(context);
    return is_jetson && (!own || (stated && stated->l4t.count && !strings_contain(stated->l4t, own)));
}

/* RHEL's VERSION_ID has a minor number, which changes nothing that we know of. */
static const char *without_minor(const char *os_release)
{
    return slice(os_release, strcspn(os_release, "."));
}

/* What the tree has that `system` has not, or null. A tree that does not say what it is may be older than the
   system: it is then a set of libraries to link against, and what links there loads on the newer one. */
static const char *contradiction(const struct evidence *tree, const struct system *system)
{
    const char *l4t = tree->sysroot->l4t;
    if (l4t && system->l4t.count && !strings_contain(system->l4t, l4t))
        return format("L4T %s", l4t);
    if (tree->os_release && system->os_release.count &&
        !strings_contain(system->os_release, tree->os_release) &&
        !strings_contain(system->os_release, without_minor(tree->os_release)))
        return tree->os_release;
    int glibc = system_glibc(&tree->libraries);
    int stated = system_glibc(system);
    if (glibc && stated &&
        (glibc > stated || (glibc < system_glibc_release(system) && (l4t || tree->os_release))))
        return format("glibc %s", version_text(glibc));
    return NULL;
}

static const struct system *distribution_of(const struct evidence *tree, struct rule_set *set)
{
    if (!tree->os_release)
        return NULL;
    const struct system *found = system_listing(set, "os-release", tree->os_release);
    return found ? found : system_listing(set, "os-release", without_minor(tree->os_release));
}

/* The rule that the tree's files are laid over. A JetPack says more than the distribution under it. */
static const struct system *recognise(const struct evidence *tree, const struct system *stated,
                                      struct rule_set *set)
{
    const char *l4t = tree->sysroot->l4t;
    const struct system *jetpack =
        l4t && !(stated && stated->l4t.count) ? system_listing(set, "l4t", l4t) : NULL;
    if (jetpack || stated)
        return jetpack ? jetpack : stated;
    const struct system *distribution = distribution_of(tree, set);
    return distribution && !contradiction(tree, distribution) ? distribution : NULL;
}

/* Null if neither a rule nor the tree tells anything. */
static const struct system *system_in(const struct evidence *tree, const struct system *rule,
                                      const struct cpu *cpu)
{
    struct system *system = BOXED(struct system, .name = "sysroot", .description = "the sysroot's system");
    if (rule)
        *system = *rule;
    int cuda = sysroot_cuda(tree->sysroot, cpu, 0);
    int driver = tree->sysroot->driver_cuda;
    /* An older libc to link against does not make the named system older. */
    if (!rule || !sysroot_is_only_libc(tree->sysroot))
        system->symbol_versions =
            symbol_versions_merged(system->symbol_versions, tree->libraries.symbol_versions);
    /* A compatibility package comes with the libraries of its release. */
    if (cuda || (system->cuda && driver > system->driver))
        system->cuda = cuda ? cuda : driver;
    system->driver = MAX(system->driver, driver);
    return rule || system->symbol_versions.count || cuda || driver ? system : NULL;
}

static const char *follow_sysroot(struct context *context, const struct system **system)
{
    const struct sysroot *sysroot = context->sysroot;
    const struct target *target = context->target;
    struct rule_set *set = &context->rules->systems;
    struct evidence tree = {
        sysroot, sysroot_os_release(sysroot), {.symbol_versions = sysroot_symbol_versions(sysroot)}};
    const char *found = *system ? contradiction(&tree, *system) : NULL;
    if (found && given_system(context))
        return format("the sysroot %s has %s, so it is not %s"
                      "\n  fix: name the target as %s alone, or name a tree of that system",
                      sysroot->root, found, (*system)->description, target->name);
    const struct system *rule = recognise(&tree, found ? NULL : *system, set);
    const struct system *own = rule && rule != *system && rule->boards.count && !system_is_for(rule, target)
                                   ? systems_of(set, target)
                                   : NULL;
    if (own)
        return format("the sysroot %s is %s, but %s runs %s\n  fix: name that board's own tree",
                      sysroot->root, rule->description, target->name, systems_names(own));
    *system = system_in(&tree, rule, target->platform.cpu);
    return NULL;
}

const char *find_known_system(struct context *context)
{
    /* A --sysroot host flag shows only once the command is parsed. */
    if (context->is_system_known && (context->settings.sysroot || !context->sysroot))
        return NULL;
    const struct system *system = stated_system(context);
    /* For cc, what the sysroot said when its directory was written will do. */
    const char *problem =
        context->sysroot && context->called_as == AS_NVCC ? follow_sysroot(context, &system) : NULL;
    if (system || context->is_system_known)
        context->systems = problem ? NULL : system;
    context->is_system_known = system && !problem;
    return problem;
}

const char *find_systems(struct context *context, const struct invocation *invocation)
{
    const char *problem = find_known_system(context);
    /* An object loads nowhere, so the commonest command of a build is spared the reading of every system. */
    bool makes_objects =
        invocation_has(invocation, OPT_COMPILE, OPT_DC, OPT_DW) && !context->settings.toolkit;
    if (!problem && !context->systems && !makes_objects && context->target->gpu.number)
        context->systems = systems_of(&context->rules->systems, context->target);
    return problem;
}
