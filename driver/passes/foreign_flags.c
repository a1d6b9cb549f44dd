/* Drops flags that the target's compiler cannot follow: other CPUs' in a cross build, and gcc's own under
   clang. "native" means the board. */
#include "passes/passes.h"
#include "resolve/compiler_search.h"
#include "target/cpu_features.h"

/* For the CPUs whose compiler need not be installed. Each list is narrow enough that a slip in one of the
   target's own flags stays an error. */
static const struct {
    int machine;
    const char *cpu;
    const char *flags;
    const char *models; /* for -march, -mcpu and -mtune */
} families[] = {
    {EM_ARM, "32-bit ARM",
     "-mfpu=* -mfloat-abi=* -mhard-float -marm -mthumb -mno-thumb -mthumb-interwork -mno-thumb-interwork "
     "-mfp16-format=* -munaligned-access -mno-unaligned-access -mvectorize-with-neon-* -mneon-for-64bits "
     "-mapcs* -mno-apcs* -mabi=aapcs-linux -mabi=aapcs -mlong-calls -mno-long-calls -mword-relocations "
     "-mrestrict-it "
     "-mno-restrict-it -mtls-dialect=gnu -mimplicit-it=* -mno-sched-prolog",
     "armv4* armv5* armv6* armv7* generic-armv7-a arm1* arm9* cortex-a5 cortex-a7 cortex-a8 cortex-a9 "
     "cortex-a12 cortex-a15 cortex-a15.cortex-a7 cortex-a17 cortex-a17.cortex-a7 cortex-a32 krait"},
    {EM_AARCH64, "aarch64",
     "-moutline-atomics -mno-outline-atomics -mbranch-protection=* -msign-return-address=* "
     "-mfix-cortex-a53-* -mno-fix-cortex-a53-* -msve-vector-bits=* -mlow-precision-* -mstrict-align "
     "-mabi=lp64",
     "armv8* armv9* cortex-a* cortex-x* neoverse-* carmel grace"},
    {EM_PPC64, "POWER", "-maltivec -mno-altivec -mvsx -mno-vsx -mpower* -mfloat128 -mno-float128 -mabi=elfv2",
     "power*"},
};

/* The other CPU that the flag is known to be for, or null. */
static const char *family_of(const struct context *context, const char *flag)
{
    const char *model = is_one_of(flag, "-march=* -mcpu=* -mtune=*") ? after_marker(flag, "=") : NULL;
    model = model ? slice(model, strcspn(model, "+")) : NULL;
    for (size_t i = 0; i < COUNT(families) && context->is_cross; i++)
        if (is_one_of(flag, families[i].flags) || is_one_of(model, families[i].models))
            return families[i].machine == context->target->platform.cpu->machine ? NULL : families[i].cpu;
    return NULL;
}

static const struct compiler *native_compiler(const struct context *context)
{
    const char *path = find_program("g++");
    path = path ? path : find_program("gcc");
    path = path ? path : context->compiler->path;
    const struct compiler *compiler = compiler_identify(NO_STRINGS, path);
    return !compiler->problem && platform_equal(compiler->platform, build_platform()) ? compiler : NULL;
}

/* What the flag is meant for, if not for the target; else null. No list could keep up with x86's or gcc's
   flags, so the two compilers are asked. One that neither takes is a mistake, which the target's reports. */
static const char *meant_for(const struct context *context, const char *flag)
{
    const char *own = context->route == ROUTE_CLANG ? "this machine's CPU or gcc" : "this machine's CPU";
    if (ends_with(flag, "=native") || strstr(flag, "=native+"))
        return context->is_cross ? own : NULL;
    bool is_alike = !context->compiler->is_clang && context->target->platform.cpu == build_platform().cpu;
    bool can_ask = context->compiler->version != 0;
    if (is_alike || (can_ask && compiler_takes_flag(context->compiler, flag)))
        return NULL;
    const struct compiler *native = native_compiler(context);
    return native && compiler_takes_flag(native, flag) ? own : family_of(context, flag);
}

void rewrite_foreign_flags(const struct context *context, struct invocation *invocation)
{
    bool is_clang = context->route == ROUTE_CLANG;

    struct table *judged = NULL;
    struct strings dropped = {0};
    struct strings owners = {0};
    EACH_ITEM (item, invocation) {
        bool is_suspect =
            is_clang ? item_is_flag(item, "-m* -f*") : context->is_cross && item->traits & GCC_FOR_CPU;
        if (!is_suspect || item->argument || item->traits & GCC_LINKS)
            continue;
        const char *boards = flag_for_board_cpu(context, item->value);
        if (boards) {
            invocation_note(invocation, "%s becomes %s: it means the CPU of %s", item->value, boards,
                            context->target->name);
            item_become(item, OPT_HOST_FLAG, boards);
            continue;
        }
        if (!table_has(judged, item->value)) {
            const char *owner = meant_for(context, item->value);
            table_add(&judged, item->value, (void *)owner);
            strings_add(&dropped, owner ? item->value : NULL);
            if (owner)
                strings_add_once(&owners, owner);
        }
        if (table_get(judged, item->value))
            invocation_remove(invocation, item);
    }
    if (dropped.count)
        invocation_warn(invocation, "dropping %s: meant for %s, not for %s%s", strings_join(dropped, " "),
                        strings_join(owners, " or "), is_clang ? "clang and " : "", context->target->name);
}

/* Only a warning: a project may compile some sources for a newer CPU, and choose among them at run time. */
void check_cpu_features(const struct context *context, struct invocation *invocation)
{
    const struct target *target = context->target;
    struct strings flags = {0};
    EACH_ITEM (item, invocation)
        if (item_is_flag(item, "-march=* -mcpu=*"))
            strings_add(&flags, item->value);
    if (!flags.count || !target->missing_features.count || !context->compiler->version)
        return;
    const char *missing =
        cpu_features_text(compiler_cpu_features(context->compiler, flags), target->missing_features);
    if (*missing)
        invocation_warn(invocation,
                        "%s lets the compiler use %s, which the CPU of %s does not have"
                        "\n  fix: use -mcpu=native, unless the program asks the CPU before it runs this code",
                        strings_join(flags, " "), missing, target->name);
}
