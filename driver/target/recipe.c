#include "target/recipe.h"

#include "store/places.h"
#include "target/catalogue.h"
#include "target/repository.h"

#include <sys/param.h>

#define AT(member) offsetof(struct recipe, member)

const struct field recipe_fields[] = {
    {"recipe", FIELD_TEXT, AT(name)},
    {"runs-on", FIELD_TEXT, AT(runs_on)},
    {"cpu", FIELD_TEXT, AT(cpu)},
    {"cuda-directory", FIELD_TEXT, AT(cuda_directory)},
    {"cuda-min", FIELD_VERSION, AT(cuda_min)},
    {"cuda-max", FIELD_VERSION, AT(cuda_max)},
    {"default-cuda", FIELD_VERSION, AT(default_cuda)},
    {"conda", FIELD_LIST, AT(conda)},
    {"from", FIELD_TEXT, AT(from)},
    {"debs", FIELD_LIST, AT(debs)},
    {"packages", FIELD_LIST, AT(packages)},
    {"wheels", FIELD_LIST, AT(wheels)},
    {"platforms", FIELD_LIST, AT(platforms)},
    {"take", FIELD_TEXT, AT(take)},
    {"path", FIELD_TEXT, AT(path)},
    {"with", FIELD_LIST, AT(with)},
    {"otherwise", FIELD_TEXT, AT(otherwise)},
    {0},
};

struct versions {
    int cuda, gcc, glibc, cudnn, tensorrt;
    const char *nvcc;
};

/* A version that is not known leaves its placeholder. */
static const char *filled(const char *text, struct versions known)
{
    const struct {
        const char *placeholder;
        int version;
        bool is_major;
    } rows[] = {
        {"{cuda}", known.cuda, false},   {"{cuda-major}", known.cuda, true},
        {"{gcc}", known.gcc, true},      {"{glibc}", known.glibc, false},
        {"{cudnn}", known.cudnn, false}, {"{tensorrt}", known.tensorrt, false},
    };
    for (size_t i = 0; text && i < COUNT(rows); i++)
        if (rows[i].version)
            text = replace_all(text, rows[i].placeholder,
                               rows[i].is_major ? format("%d", VERSION_MAJOR(rows[i].version))
                                                : version_text(rows[i].version));
    bool is_arm = build_platform().cpu->machine == EM_AARCH64;
    text = text ? replace_all(replace_all(text, "{conda-platform}", is_arm ? "linux-aarch64" : "linux-64"),
                              "{own-cuda-directory}", is_arm ? "sbsa-linux" : "x86_64-linux")
                : NULL;
    text = text && known.cuda
               ? replace_all(text, "{cuda-dashed}", replace_all(version_text(known.cuda), ".", "-"))
               : text;
    return text && known.nvcc ? replace_all(text, "{nvcc}", known.nvcc) : text;
}

static bool has_placeholder(const char *text)
{
    return strchr(replace_all(text, INSTALLED_VERSION, ""), '{') != NULL;
}

/* Where the system states no version, any will do. A URL has no form without one. */
static struct strings filled_specs(struct strings specs, struct versions known)
{
    struct strings result = {0};
    EACH_STRING (spec, specs) {
        const char *text = filled(spec, known);
        bool is_open = has_placeholder(text) && !strstr(text, "://");
        strings_add(&result, is_open ? slice(text, strcspn(text, " <>=~!")) : text);
    }
    return result;
}

struct recipe *recipe_read(const struct record *record)
{
    struct recipe *recipe = BOXED(struct recipe, .take = "all");
    record_apply(record, recipe_fields, recipe);
    if (!made_of(recipe->name, NAME_ALPHABET))
        fail("%s: the name '%s' may hold only letters, digits and - _ . +", record->place, recipe->name);
    if (!is_one_of(recipe->take, "all named"))
        fail("%s: 'take' must be all or named, not '%s'", record->place, recipe->take);
    if (!!recipe->conda.count + !!recipe->wheels.count + !!recipe->debs.count + !!recipe->packages.count > 1)
        fail("%s: a recipe takes only one of 'conda', 'wheels', 'debs' and 'packages'\n  fix: write one for "
             "each",
             record->place);
    package_names_check(strings_concat(recipe->debs, recipe->packages), record->place);
    EACH_STRING (text, strings_concat(strings_concat(recipe->conda, recipe->wheels), STRINGS(recipe->path)))
        if (has_placeholder(filled(text, (struct versions){1, 1, 1, 1, 1, "1"})))
            fail("%s: '%s' has an unknown placeholder"
                 "\n  fix: use {cuda}, {cuda-major}, {cuda-dashed}, {nvcc}, {gcc}, {glibc}, {cudnn}, "
                 "{tensorrt}, {conda-platform}, {own-cuda-directory} or {installed}",
                 record->place, text);
    return recipe;
}

const struct recipe *recipes_with_shipped(const struct recipe *own)
{
    struct recipe *recipes = NULL;
    EACH (const struct recipe, recipe, own) {
        struct recipe *copy = COPY(struct recipe, recipe);
        LL_APPEND(recipes, copy);
    }
    struct record *records = records_read(shipped_path("rules/recipes/tools.yaml"), "installed file");
    LL_CONCAT(records, (struct record *)catalogue_recipes());
    EACH (const struct record, record, records) {
        struct recipe *recipe = recipe_read(record);
        LL_APPEND(recipes, recipe);
    }
    return recipes;
}

struct strings recipes_names(const struct recipe *recipes)
{
    struct strings names = {0};
    EACH (const struct recipe, recipe, recipes)
        strings_add_once(&names, recipe->name);
    return names;
}

static bool suits(const struct recipe *recipe, const struct target *target, int cuda)
{
    /* The packages run on x86-64 or aarch64, and build for 64-bit glibc. */
    return is_one_of(build_platform().cpu->name, recipe->runs_on ? recipe->runs_on : "x86_64 aarch64") &&
           target->platform.os == OS_GLIBC && target->platform.cpu->bits == 64 &&
           (!recipe->cpu || equal(recipe->cpu, target->platform.cpu->name)) && cuda >= recipe->cuda_min &&
           (!recipe->cuda_max || cuda <= recipe->cuda_max) &&
           (!recipe->cuda_directory ||
            strings_contain(target_cuda_directories(target, cuda), recipe->cuda_directory));
}

const struct recipe *recipe_for(const struct recipe *recipes, const char *name, const struct target *target,
                                const struct system *system, int cuda, const char *nvcc)
{
    struct versions known = {.cuda = cuda, .gcc = release_newest_gcc(cuda), .glibc = target->glibc};
    if (system)
        known = (struct versions){cuda,
                                  system->gcc ? MIN(system->gcc, known.gcc) : known.gcc,
                                  system_glibc(system),
                                  system->cudnn,
                                  system->tensorrt,
                                  version_parse(nvcc) == cuda ? nvcc : NULL};
    EACH (const struct recipe, recipe, recipes) {
        if (!equal(recipe->name, name) || !suits(recipe, target, cuda) ||
            (recipe->from &&
             !(system && system->cuda == cuda && strings_contain(system->repositories, recipe->from))))
            continue;
        /* A container of the board's system has apt, and may have no Python. */
        if (recipe->conda.count && is_in_container() && system &&
            strings_contain(system->repositories, "jetson-pc") && equal(name, "toolkit"))
            continue;
        struct recipe *result = COPY(struct recipe, recipe);
        result->conda = filled_specs(recipe->conda, known);
        result->wheels = filled_specs(recipe->wheels, known);
        result->debs = filled_specs(recipe->debs, known);
        result->packages = filled_specs(recipe->packages, known);
        result->path = filled(recipe->path, known);
        result->otherwise = filled(recipe->otherwise, known);
        return result;
    }
    return NULL;
}

bool recipe_can_fetch(const struct recipe *recipe)
{
    return recipe &&
           (recipe->conda.count || recipe->wheels.count || recipe->debs.count || recipe->packages.count);
}

int recipes_default_cuda(const struct recipe *recipes, const struct target *target)
{
    EACH (const struct recipe, recipe, recipes)
        if (recipe->default_cuda) {
            int cuda = MAX(recipe->default_cuda, target->cuda_min);
            return target->cuda_max ? MIN(cuda, target->cuda_max) : cuda;
        }
    return 0;
}
