#include "base/urls.h"
#include "resolve/fetched_files.h"
#include "store/fetching.h"

struct gathering {
    const struct context *context;
    const struct fetched *old;
    const char *spare_toolkit;
    bool has_spare_compiler;
    struct gathered result;
    struct order *orders;
    struct table *found; /* name -> its part */
};

static bool answers(const struct part *part, const struct order *order)
{
    if (part && order->pins.count)
        return equal(strings_join(part->packages, ","), strings_join(order->pins, ","));
    /* Earlier releases stored URLs whole. */
    return part && equal(urls_hashed(part->request), recipe_request(order->recipe));
}

/* The target's own comes first, so that its versions stay. */
static const struct part *stored_part(const struct gathering *gathering, const struct order *order)
{
    const struct part *part = fetched_part(gathering->old, order->recipe->name);
    EACH_STRING (target, store_targets())
        part = answers(part, order) ? part : fetched_part(store_read(target), order->recipe->name);
    return answers(part, order) ? part : NULL;
}

static void take(struct gathering *gathering, const struct part *part, const struct recipe *recipe)
{
    table_add(&gathering->found, part->name,
              BOXED(struct part, .name = part->name, .folder = part->folder, .packages = part->packages,
                    .request = recipe ? recipe_request(recipe) : urls_hashed(part->request),
                    .path = recipe ? recipe->path : part->path));
}

static void give_up(struct gathering *gathering, const char *name, const struct recipe *recipe,
                    const char *why)
{
    const struct target *target = gathering->context->target;
    int cuda = gathering->result.fetched.cuda;
    /* What the target has stays, if it is for this release. */
    const struct part *old = fetched_part(gathering->old, name);
    if (old && gathering->old->cuda == cuda)
        take(gathering, old, NULL);
    if (!why && table_has(gathering->found, name))
        return;
    if (equal(name, "toolkit") && gathering->spare_toolkit) {
        if (!table_has(gathering->found, name))
            gathering->result.fetched.installed_toolkit = gathering->spare_toolkit;
        warn("the build of nvcc that the sysroot has cannot be fetched, so under --cross-enter that runs "
             "emulated"
             "\n  note: %s",
             first_line(why ? why : "no recipe has it"));
        return;
    }
    const char *way = "name a copy of the target's root file system that has it with --cross-sysroot";
    if (equal(name, "toolkit"))
        way = "install NVIDIA's CUDA Toolkit, and run this again with --cross-cuda=DIR";
    else if (equal(name, "compiler"))
        way = format("get one with: %s", target_compiler_source(target));
    way = recipe && recipe->otherwise ? recipe->otherwise : way;
    if (equal(name, "compiler") && gathering->has_spare_compiler)
        warn("no cross compiler can be fetched, so only --cross-enter can build for %s"
             "\n  note: %s\n  fix: for the other ways, %s",
             target->name, first_line(why ? why : "no recipe has it"), way);
    else
        strings_add(
            &gathering->result.problems,
            format("%s, with CUDA %s: %s%s", name, version_text(cuda), way,
                   why ? replace_all(format("\nThe package client says: %s", why), "\n", "\n    ") : ""));
}

static const struct recipe *recipe_of(const struct gathering *gathering, const char *name)
{
    return recipe_with_installed(context_recipe(gathering->context, name, gathering->result.fetched.cuda));
}

static void find_or_order(struct gathering *gathering, const char *name, const struct part *locked)
{
    const struct recipe *recipe = recipe_of(gathering, name);
    if (!recipe_can_fetch(recipe)) {
        give_up(gathering, name, recipe, NULL);
        return;
    }
    if (recipe->packages.count) /* which the sysroot has got */
        return;
    struct order *order =
        BOXED(struct order, .recipe = recipe, .pins = locked ? locked->packages : NO_STRINGS);
    const struct part *stored = stored_part(gathering, order);
    const struct settings *settings = &gathering->context->settings;
    if (equal(name, "libc") && !locked && !fetched_part(gathering->old, name) &&
        !strings_contain(settings->fetch.names, name) && !gathering->context->keeps_ccbin)
        order->unless = "compiler";
    if (order->unless && table_has(gathering->found, order->unless))
        return;
    if (stored)
        take(gathering, stored, recipe);
    else
        LL_APPEND(gathering->orders, order);
}

static void receive(struct gathering *gathering, const struct part *part, const char *staging)
{
    const struct recipe *recipe = recipe_of(gathering, part->name);
    if (part->problem) {
        give_up(gathering, part->name, recipe, part->problem);
        return;
    }
    const char *path = recipe->path ? recipe->path : "";
    if (!path_exists(format("%s/parts/%s/%s", staging, part->folder, path)) &&
        !path_exists(format("%s/%s", part_directory(part), path)))
        fail("the packages of the %s have no %s, so nothing has changed"
             "\n  fix: correct 'path' in its recipe",
             part->name, path);
    take(gathering, part, recipe);
}

/* The tools in their order, and then the libraries with those that they need. */
static struct strings wanted_parts(const struct gathering *gathering, struct missing_parts missing)
{
    struct strings wanted = missing.parts;
    if (gathering->old)
        EACH (const struct part, part, gathering->old->parts)
            if (!equal(part->name, "toolkit") || !missing.installed_toolkit)
                strings_add(&wanted, part->name);
    struct strings names = {0};
    EACH_STRING (name, strings_concat(strings_split(TOOL_PARTS, " "),
                                      recipes_names(rules_recipes(gathering->context->rules))))
        if (strings_contain(wanted, name))
            strings_add_once(&names, name);
    EACH_STRING (name, wanted) {
        const struct recipe *recipe = context_recipe(gathering->context, name, missing.cuda);
        strings_add_once(&names, name);
        if (recipe)
            EACH_STRING (needed, recipe->with)
                strings_add_once(&names, needed);
    }
    return names;
}

struct gathered gather(const struct context *context, struct missing_parts missing,
                       const struct fetched *lock)
{
    const char *target = fetched_name(context);
    struct gathering gathering = {
        .context = context,
        .old = store_read(target),
        .spare_toolkit = missing.spare_toolkit,
        .has_spare_compiler = missing.has_spare_compiler,
        .result.fetched = {FETCHED_FORMAT, target, missing.cuda, missing.installed_toolkit, NO_STRINGS, NULL},
    };
    struct strings names = wanted_parts(&gathering, missing);
    EACH_STRING (name, names)
        find_or_order(&gathering, name, fetched_part(lock, name));
    const char *staging = gathering.orders ? store_staging() : NULL;
    if (staging)
        EACH (const struct part, part,
              download(context, gathering.orders, lock ? lock->clients : NO_STRINGS, staging))
            receive(&gathering, part, staging);

    /* In one order, so that the same parts give the same text. */
    struct gathered *result = &gathering.result;
    missing.parts = names;
    EACH_STRING (name, wanted_parts(&gathering, missing)) {
        struct part *part = table_get(gathering.found, name);
        if (part)
            LL_APPEND(result->fetched.parts, part);
    }
    result->is_changed = gathering.old ? !equal(fetched_text(gathering.old), fetched_text(&result->fetched))
                                       : result->fetched.parts || missing.installed_toolkit;
    if (result->is_changed)
        store_commit(&result->fetched, staging);
    return *result;
}
