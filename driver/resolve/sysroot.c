#include "resolve/compiler_search.h"
#include "resolve/resolve.h"

static bool has_libc_headers(struct strings directories)
{
    return first_file(strings_wrapped("", directories, "/stdio.h")) != NULL;
}

static struct strings libc_flags_of(const struct invocation *invocation, bool has_own_sysroot)
{
    struct strings flags = {0};
    EACH_ITEM (item, invocation) {
        const char *directory = item_include_directory(item);
        if (directory && is_file(format("%s/features.h", directory)))
            APPEND(&flags, "-isystem", absolute_path(directory));
        else if (item_is_flag(item, "--sysroot=*") && !has_own_sysroot)
            strings_add(&flags, format("--sysroot=%s", absolute_path(after_marker(item->value, "="))));
        else if (item->traits & GCC_CHOOSES_LIBC ||
                 (item_is_flag(item, "--sysroot -isysroot*") && !has_own_sysroot))
            item_append_for_gcc(item, &flags);
    }
    return flags;
}

static const char *sysroot_obstacle(const struct context *context)
{
    const struct sysroot *sysroot = context->sysroot;
    const struct target *target = context->target;
    const struct cpu *cpu = sysroot->libc ? binary_cpu(sysroot->libc) : NULL;
    if (cpu && cpu != target->platform.cpu)
        return format("the sysroot %s is for %s (%s), but the target %s is %s"
                      "\n  fix: name the target's own tree, or its target with --cross-target",
                      sysroot->root, cpu->name, sysroot->libc, target->name, target->platform.cpu->name);
    bool has_musl = paths_matching(sysroot->root, "lib/ld-musl-*").count ||
                    paths_matching(sysroot->root, "usr/lib/*-musl").count;
    bool has_glibc = sysroot->libc && !ends_with(sysroot->libc, ".a");
    if (has_musl && !has_glibc && target->platform.os == OS_GLIBC)
        return format("the sysroot %s has musl, but %s uses glibc"
                      "\n  fix: name a target such as %s-linux-musl",
                      sysroot->root, target->name, target->platform.cpu->name);
    if (context->builds_nothing)
        return NULL;
    if (sysroot->libc && !has_libc_headers(sysroot->c_includes))
        return format("the sysroot %s has a libc but not its headers"
                      "\n  fix: install libc6-dev and libstdc++-dev on the board, and copy it again, which "
                      "--cross-fetch --cross-from=HOST does",
                      sysroot->root);
    if (!sysroot->libc && !has_libc_headers(sysroot->c_includes) && platform_is_linux(target->platform))
        warn("the sysroot %s has no libc, so the compiler's own is used"
             "\n  fix: --cross-fetch --cross-from=HOST copies all that a build needs from a board",
             sysroot->root);
    return NULL;
}

void find_sysroot(struct context *context, const char *root)
{
    struct platform platform = context->target->platform;
    if (!context->sysroot && root && is_directory(root) && !equal(real_path(root), "/"))
        context->sysroot =
            context->needs_only_headers ? sysroot_probe_libc(root, platform) : sysroot_probe(root, platform);
}

/* It is for a compiler whose own is too new. One that was fetched, or named with an older one, keeps its
   own. */
static bool takes_fetched_libc(const struct context *context, const struct invocation *invocation)
{
    if (!context->fetched.libc)
        return false;
    const struct compiler *named = named_compiler(invocation);
    if (named && !named->problem && target_accepts(context->target, named->platform))
        return named->glibc > newest_glibc(context);
    return !context->fetched.compiler;
}

const char *resolve_sysroot(struct context *context, struct invocation *invocation)
{
    const char *root = context->settings.sysroot;
    /* Debian's cross compilers prefer their own libc to --sysroot, so that flag needs the same care. */
    const struct item *flag = invocation_find_flag(invocation, "--sysroot --sysroot=*");
    if (!root && flag && context->is_cross)
        root = item_flag_value(flag, "--sysroot", false);
    if (!root && !flag && takes_fetched_libc(context, invocation)) {
        root = context->settings.sysroot = context->fetched.libc;
        context->is_cross = true;
    }
    if (root && !is_directory(root))
        return format("the sysroot %s is no directory\n  fix: name a copy of the target's root file system",
                      root);
    find_sysroot(context, root);
    const char *obstacle = context->sysroot ? sysroot_obstacle(context) : NULL;
    if (obstacle)
        return obstacle;
    bool has_libc = context->sysroot && (has_libc_headers(context->sysroot->c_includes) ||
                                         !platform_is_linux(context->target->platform));
    context->libc_flags = libc_flags_of(invocation, has_libc);
    if (has_libc)
        strings_add(&context->libc_flags, format("--sysroot=%s", context->sysroot->root));
    return find_systems(context, invocation);
}
