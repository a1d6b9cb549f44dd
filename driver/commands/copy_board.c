/* --cross-from: copies a board's headers and libraries, and saves them as a target. */
#include "commands/commands.h"
#include "resolve/resolve.h"
#include "store/board_copy.h"
#include "store/boards.h"
#include "store/places.h"

static const char *name_to_save(const struct settings *settings)
{
    if (!settings->fetch.is_given || !settings->target)
        fail("--cross-from goes with --cross-fetch and a name for the board"
             "\n  fix: write it like: --cross-target=my-robot --cross-fetch --cross-from=USER@HOST");
    if (settings->sysroot)
        fail("--cross-from makes a new sysroot, so it does not go with --cross-sysroot"
             "\n  fix: remove one of them");
    const char *name = target_without_system(settings->target);
    if (rules_know(rules_shipped(), name))
        fail("%s is a shipped target"
             "\n  fix: give the board a name of its own, such as --cross-target=my-%s",
             name, name);
    if (!equal(name, settings->target))
        fail("--cross-from reads the system from the board\n  fix: name the target as %s alone", name);
    store_path(STORE_BOARDS); /* which fails if there is none */
    if (!saved_folder(name))
        fail("the name '%s' must start with a letter or digit, and may hold only those and - _ . +", name);
    return name;
}

/* The user's own rule of that name, if it says what the board is. */
static const struct target *declared_board(struct rules *rules, const char *name)
{
    const struct record *own = table_get(rules->targets.own, name);
    const struct record_entry *sysroot = layers_entry(own, "sysroot");
    if (sysroot)
        fail("%s: your rule for %s has a sysroot, which would hide the copy"
             "\n  fix: remove that line, or choose another name",
             sysroot->place, name);
    return layers_entry(own, "extends") || layers_entry(own, "triple") ? rules_target(rules, name) : NULL;
}

static _Noreturn void fail_unrecognised(const char *address, const char *name, struct strings compatible)
{
    const char *configuration = xdg_directory("XDG_CONFIG_HOME", ".config");
    fail("cannot tell which board %s is: %s"
         "\n  note: what was copied is kept"
         "\n  fix: write this in %s/%s.yaml, with its name from --cross-list, and run the command again:\n   "
         " name: %s\n    extends: BOARD",
         address,
         compatible.count ? format("no rule lists its device tree (%s)", strings_join(compatible, " "))
                          : "it shows no device tree",
         configuration ? configuration : "$XDG_CONFIG_HOME/nvcc-cross", name, name);
}

/* Judges the tree as a build will, before it replaces one that works. */
static const struct context *examine(struct rules *rules, const struct target *board, const char *root,
                                     const char *address)
{
    struct context *context = BOXED(struct context, .rules = rules, .target = board);
    find_sysroot(context, root);
    const struct cpu *cpu = context->sysroot->libc ? binary_cpu(context->sysroot->libc) : NULL;
    if (!cpu)
        fail("%s gave no C library\n  fix: check that its user can read /lib and /usr/lib", address);
    if (cpu != board->platform.cpu)
        fail("%s is %s, but %s is %s\n  fix: check the host, and the board that your rule extends", address,
             cpu->name, board->name, board->platform.cpu->name);
    const char *problem = find_known_system(context);
    if (problem)
        fail("%s", problem);
    return context;
}

static const char *describe(const struct context *context, const char *name, const char *address)
{
    /* The nearest rule that is not the saved target itself. */
    struct strings lineage = context->target->lineage;
    const char *board = !equal(lineage.at[0], name) ? lineage.at[0]
                        : lineage.count > 1         ? lineage.at[1]
                                                    : context->target->triple;
    return format("%s%s, from %s", board,
                  context->systems ? format(" with %s", context->systems->description) : "", address);
}

void copy_board(const struct settings *settings)
{
    const char *address = settings->from;
    const char *name = name_to_save(settings);
    struct rules *rules = rules_load(settings->rules);
    const struct target *declared = declared_board(rules, name);
    transfer_check(address);

    struct update update = folder_begin_update(name);
    printf("Copying the headers and libraries of %s to %s\n", address, update.folder);
    fflush(stdout);
    transfer_run(address, update.root, update.previous);
    struct strings dangling = links_confine(update.root);

    struct strings compatible = device_tree_compatible(update.root);
    const struct target *found = device_tree_board(rules, compatible, name);
    if (!found && !declared)
        fail_unrecognised(address, name, compatible);
    if (found && declared && found->gpu.number != declared->gpu.number)
        warn("%s looks like a %s, whose GPU is not that of your rule for %s; the rule stands", address,
             found->name, name);
    const struct context *context = examine(rules, declared ? declared : found, update.root, address);
    warn_of_dangling_links(update.root, dangling);
    warn_of_missing_headers(context->sysroot, context->target->platform.cpu);

    /* The user's rule goes on top of this one, which must stand even without it. */
    const struct target *base = found ? found : rules_target_for(rules_shipped(), declared->platform);
    const char *description = describe(context, name, address);
    folder_commit(&update, &(struct target){.name = name,
                                            .extends = base ? base->name : NULL,
                                            .triple = base ? NULL : declared->triple,
                                            .description = description});
    printf("Saved the target %s: %s\n", name, description);
    fflush(stdout);
}
