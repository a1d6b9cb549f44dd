/* --cross-from: copies a board, an image, an archive or a folder, and saves it as a target's sysroot. */
#include "base/urls.h"
#include "commands/commands.h"
#include "resolve/resolve.h"
#include "store/board_copy.h"
#include "store/boards.h"
#include "store/places.h"
#include "store/sysroots.h"

static const char *name_to_save(const struct settings *settings, enum source_kind kind)
{
    if (!settings->fetch.is_given || !settings->target)
        fail("--cross-from goes with --cross-fetch and a name for the board"
             "\n  fix: write it like: --cross-target=my-robot --cross-fetch --cross-from=USER@HOST");
    if (settings->sysroot)
        fail("--cross-from makes a new sysroot, so it does not go with --cross-sysroot"
             "\n  fix: remove one of them");
    const char *name = target_without_system(settings->target);
    store_path(STORE_BOARDS); /* which fails if there is none */
    bool is_shipped = rules_know(rules_shipped(), name);
    /* An image does not say which board it is for, so the target may. */
    if (is_shipped && kind != FROM_BOARD && !equal(name, settings->target))
        return NULL;
    if (is_shipped)
        fail("%s is a shipped target"
             "\n  fix: give the board a name of its own, such as --cross-target=my-%s%s",
             name, name,
             kind == FROM_BOARD ? "" : format("\n  fix: or name its system, as in %s@SYSTEM", name));
    if (!equal(name, settings->target))
        fail("--cross-from reads the system from the board\n  fix: name the target as %s alone", name);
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

static _Noreturn void fail_unrecognised(const char *address, const char *name, struct strings compatible,
                                        enum source_kind kind)
{
    const char *configuration = xdg_directory("XDG_CONFIG_HOME", ".config");
    fail("cannot tell which board %s is: %s%s"
         "\n  fix: write this in %s/%s.yaml, with its name from --cross-list, and run the command again:\n   "
         " name: %s\n    extends: BOARD",
         address,
         compatible.count ? format("no rule lists its device tree (%s)", strings_join(compatible, " "))
                          : "it shows no device tree",
         kind == FROM_BOARD ? "\n  note: what was copied is kept" : "",
         configuration ? configuration : "$XDG_CONFIG_HOME/nvcc-cross", name, name);
}

/* Judges the tree as a build will, before it replaces one that works. */
static const struct context *examine(const struct settings *settings, struct rules *rules,
                                     const struct target *board, const char *root)
{
    const char *address = settings->from;
    struct context *context =
        BOXED(struct context, .settings.target = settings->target, .rules = rules, .target = board);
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

/* Returns the links that lead to nothing. */
static struct strings fill(const struct update *update, const char *source, enum source_kind kind,
                           const struct target *rule)
{
    if (sysroot_is_of_packages(update->previous))
        fail("this target has a sysroot from packages, which the copy would replace"
             "\n  fix: remove that with --cross-unfetch, or choose another name");
    if (kind == FROM_FOLDER && is_within(update->folder, real_path(source)))
        fail("%s holds the store, and cannot be copied into it\n  fix: name a root file system", source);
    printf("Copying %s to %s\n", urls_masked(source), update->folder);
    fflush(stdout);
    if (kind == FROM_BOARD || kind == FROM_FOLDER)
        transfer_run(source, update->root, update->previous, rule);
    else
        source_unpack(source, kind, update,
                      rule ? rule->platform.cpu : platform_of_triple("aarch64-linux-gnu").cpu);
    return tree_make_safe(update->root);
}

/* `rule` is the text of the saved one, or null. */
static void commit(const struct update *update, const struct context *context, struct strings dangling,
                   const char *rule, struct strings allowed)
{
    warn_of_dangling_links(update->root, dangling);
    warn_of_missing_headers(context->sysroot, context->target->platform.cpu);
    changes_date(update->root, update->previous);
    bool is_changed = contents_settle(update, allowed);
    if (rule) {
        write_text(format("%s/" SAVED_RULE, update->next), rule);
        is_changed |= !file_holds(format("%s/" SAVED_RULE, directory_of(update->previous)), rule);
    }
    update_commit(update, is_changed);
}

static void copy_for_shipped_target(const struct settings *settings, enum source_kind kind)
{
    struct context named = {.settings = *settings};
    find_named_target(&named);
    find_known_system(&named);
    struct update update = update_begin(sysroot_folder(fetched_name(&named)));
    struct strings dangling = fill(&update, settings->from, kind, named.target);
    commit(&update, examine(settings, named.rules, named.target, update.root), dangling, NULL,
           named.settings.allow);
    printf("Saved the sysroot of %s\n", fetched_name(&named));
}

static void copy_as_target(const struct settings *settings, enum source_kind kind, const char *name)
{
    const char *address = urls_masked(settings->from);
    struct rules *rules = rules_load(settings->rules);
    const struct target *declared = declared_board(rules, name);
    struct target additions = {0};
    EACH (const struct record, record, table_get(rules->targets.own, name))
        record_apply(record, target_fields, &additions);
    additions.platform = platform_of_triple("aarch64-linux-gnu");

    struct update update = update_begin(saved_folder(name));
    struct strings dangling = fill(&update, settings->from, kind, declared ? declared : &additions);
    struct strings compatible = device_tree_compatible(update.root);
    const struct target *found = device_tree_board(rules, compatible, name);
    if (!found && !declared)
        fail_unrecognised(address, name, compatible, kind);
    if (found && declared && found->gpu.number != declared->gpu.number)
        warn("%s looks like a %s, whose GPU is not that of your rule for %s; the rule stands", address,
             found->name, name);
    const struct context *context = examine(settings, rules, declared ? declared : found, update.root);

    /* The user's rule goes on top of this one, which must stand even without it. */
    const struct target *base = found ? found : rules_target_for(rules_shipped(), declared->platform);
    struct target rule = {.name = name,
                          .extends = base ? base->name : NULL,
                          .triple = base ? NULL : declared->triple,
                          .description = describe(context, name, address)};
    commit(&update, context, dangling, saved_text(&rule), strings_concat(settings->allow, additions.allow));
    printf("Saved the target %s: %s\n", name, rule.description);
}

void copy_system(const struct settings *settings)
{
    enum source_kind kind = source_kind_of(settings->from);
    const char *name = name_to_save(settings, kind);
    source_check(settings->from, kind);
    if (name)
        copy_as_target(settings, kind, name);
    else
        copy_for_shipped_target(settings, kind);
    fflush(stdout);
}
