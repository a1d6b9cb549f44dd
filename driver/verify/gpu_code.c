/* Judges each fatbin: whether the GPU can run one of its images, and whether the driver can load that. */
#include "target/catalogue.h"
#include "verify/verdict.h"

#include <inttypes.h>
#include <sys/param.h>

/* In rising order. */
enum fitness { NO_CODE, PTX_TOO_NEW, MAY_RUN, RUNS };

/* A stale object or two have one or two sets of architectures; a library with a module for each has more. */
enum { SETS_OF_A_LIBRARY = 3 };

struct module {
    const struct fatbin *fatbin;
    const char *origin; /* or null */
    enum fitness fitness;
    struct gpu_list *gpus;
    struct module *next;
};

static enum fitness fitness_of_image(const struct inspection *inspection, const struct fatbin *fatbin,
                                     const struct image *image, bool is_linked)
{
    int board = inspection->context->target->gpu.number;
    int driver = inspection->system ? inspection->system->driver : 0;
    struct gpu gpu = image->gpu;
    /* With no toolkit to say which, a board that takes CUDA 12 and 13 may have either name for its GPU. */
    if (!inspection->context->toolkit && inspection->context->target->cuda_min < VERSION(13, 0) &&
        gpu.number == gpu_other_number(board))
        board = gpu.number;
    if (board && !gpu_runs_on(gpu, board)) {
        int release = fatbin->release ? fatbin->release : inspection->provenance->runtime;
        if (!gpu_may_run_on_orin(gpu, board, driver, release))
            return NO_CODE;
        return gpu.number == 80 && release ? RUNS : MAY_RUN;
    }
    if (!is_linked || gpu.form != GPU_PTX || !driver)
        return RUNS;
    return release_of_ptx(image->isa) <= driver ? RUNS : PTX_TOO_NEW;
}

static enum fitness fitness_of(const struct inspection *inspection, const struct fatbin *fatbin,
                               bool is_linked)
{
    enum fitness best =
        fatbin->has_unknown || fatbin->has_tile_ir || fatbin->may_be_empty ? MAY_RUN : NO_CODE;
    bool has_other_forms = false;
    EACH (const struct image, image, fatbin->images)
        has_other_forms |= image->gpu.form != GPU_LTO;
    EACH (const struct image, image, fatbin->images) {
        /* The runtime loads no LTO code. Where there is nothing else, it is there for nvJitLink. */
        if (is_linked && has_other_forms && image->gpu.form == GPU_LTO)
            continue;
        enum fitness fitness = fitness_of_image(inspection, fatbin, image, is_linked);
        best = fitness > best ? fitness : best;
    }
    return best;
}

static bool has_machine_code(const struct module *module, int board)
{
    EACH (const struct gpu_list, each, module->gpus)
        if (each->gpu.form == GPU_SASS && each->gpu.number / 10 == board / 10)
            return module->fitness >= MAY_RUN;
    return false;
}

/* A file that is built for many GPUs may keep some modules for a few of them, and choose at run time. It then
   has another module for both those and ours, or modules for many sets of GPUs. */
static bool is_per_architecture(const struct module *modules, int board, bool is_for_board_alone)
{
    struct gpu_list *spanned = NULL;
    struct table *sets = NULL;
    bool has_any = false;
    bool are_all_spanned = !is_for_board_alone;
    EACH (const struct module, module, modules) {
        has_any |= module->fitness >= MAY_RUN && !module->fatbin->may_be_empty;
        if (has_machine_code(module, board))
            EACH (const struct gpu_list, each, module->gpus)
                gpu_list_add(&spanned, each->gpu);
    }
    EACH (const struct module, module, modules) {
        if (module->fitness >= MAY_RUN || HASH_COUNT(sets) >= SETS_OF_A_LIBRARY)
            continue;
        table_add(&sets, gpu_list_text(module->gpus), NULL);
        EACH (const struct gpu_list, each, module->gpus)
            are_all_spanned &= gpu_list_has(spanned, each->gpu.number);
    }
    return has_any && (are_all_spanned || HASH_COUNT(sets) >= SETS_OF_A_LIBRARY);
}

struct tally {
    size_t count;
    int isa;
    struct gpu_list *gpus;
    struct strings origins;
};

static int by_number(const struct gpu_list *a, const struct gpu_list *b)
{
    return a->gpu.number - b->gpu.number;
}

static struct tally tally_of(const struct module *modules, enum fitness fitness)
{
    struct tally tally = {0};
    struct table *seen = NULL;
    EACH (const struct module, module, modules) {
        if (module->fitness != fitness)
            continue;
        tally.count++;
        fatbin_gpus(module->fatbin, &tally.gpus);
        if (module->origin && table_add(&seen, module->origin, NULL))
            strings_add(&tally.origins, module->origin);
        EACH (const struct image, image, module->fatbin->images)
            tally.isa = image->isa > tally.isa ? image->isa : tally.isa;
    }
    LL_SORT(tally.gpus, by_number);
    return tally;
}

/* Such as " in 2 of its 5 GPU modules (from a.o, b.o)". */
static const char *where(struct tally tally, const struct module *modules)
{
    size_t total = 0;
    EACH (const struct module, module, modules)
        total++;
    return format("%s%s",
                  tally.count < total ? format(" in %zu of its %zu GPU modules", tally.count, total) : "",
                  tally.origins.count ? format(" (from %s)", some_of(tally.origins)) : "");
}

/* Whose modules they are, which decides what one without code for the GPU means. */
enum owner { OWN, NVIDIAS, EMBEDDED, OWNERS };

struct survey {
    struct module *modules[OWNERS]; /* of which none may excuse another's */
    int release;
    bool has_empty; /* one that nvcc's device link has added */
};

static bool any_may_run(const struct module *modules)
{
    EACH (const struct module, module, modules)
        if (module->fitness >= MAY_RUN)
            return true;
    return false;
}

/* NVIDIA's libraries are known to choose their modules by GPU. Of other files we cannot tell. */
static enum weight weight_of_faults(const struct inspection *inspection, const struct survey *survey,
                                    enum owner owner)
{
    const struct module *modules = survey->modules[owner];
    const char *name = inspection->provenance->at.path;
    name = inspection->object->soname ? inspection->object->soname : name;
    bool is_nvidias = owner == NVIDIAS || library_named(library_name(name));
    bool chooses = owner == EMBEDDED
                       ? is_nvidias || any_may_run(modules) || any_may_run(survey->modules[OWN])
                       : is_per_architecture(modules, inspection->context->target->gpu.number,
                                             inspection->provenance->is_linked_now && !is_nvidias);
    return !chooses ? CAUSE : is_nvidias ? REMARK : DOUBT;
}

static void find_fault(struct inspection *inspection, enum weight weight, const char *text,
                       const char *instead, const char *fix)
{
    if (weight == CAUSE)
        add_refusal(inspection, CHECK_GPU_CODE, text, instead, fix);
    else if (weight == DOUBT)
        add_finding(inspection, DOUBT, format("whether it chooses its modules by GPU: it %s", text), instead,
                    NULL);
    else
        add_finding(inspection, REMARK, format("chooses its modules by GPU, and %s", text), instead, NULL);
}

static void judge_modules(struct inspection *inspection, const struct survey *survey, enum owner owner)
{
    const struct module *modules = survey->modules[owner];
    const struct target *target = inspection->context->target;
    const char *gpu = target->gpu.number ? gpu_name(target->gpu) : "the GPU";
    const char *fix = owner == NVIDIAS ? format("link NVIDIA's libraries for %s", target->name)
                                       : format("compile that code again for %s", target->name);
    enum weight weight = weight_of_faults(inspection, survey, owner);
    if (weight == REMARK && owner != OWN)
        return;

    struct tally tally = tally_of(modules, NO_CODE);
    if (tally.count)
        find_fault(
            inspection, weight,
            format("has no code for %s%s, only %s", gpu, where(tally, modules), gpu_list_text(tally.gpus)),
            NULL, fix);
    tally = tally_of(modules, PTX_TOO_NEW);
    if (tally.count)
        find_fault(
            inspection, weight,
            format("has only PTX %s for %s%s, which takes a driver for CUDA %s", version_text(tally.isa), gpu,
                   where(tally, modules), version_text(release_of_ptx(tally.isa))),
            format("that of %s is for %s", inspection->system->description,
                   version_text(inspection->system->driver)),
            "compile it to machine code, or with a CUDA that is no newer than the driver (--cross-cuda)");
    tally = tally_of(modules, MAY_RUN);
    if (tally.count && target->gpu.number && owner != NVIDIAS)
        add_finding(inspection, DOUBT,
                    format("whether %s can run the code%s, of which we can read %s", gpu,
                           where(tally, modules), tally.gpus ? gpu_list_text(tally.gpus) : "nothing"),
                    NULL, NULL);
}

static struct module *module_of(const struct inspection *inspection, const struct fatbin *fatbin,
                                const char *origin, bool is_linked)
{
    struct module *module =
        BOXED(struct module, fatbin, origin, .fitness = fitness_of(inspection, fatbin, is_linked));
    fatbin_gpus(fatbin, &module->gpus);
    return module;
}

static void add_modules(const struct inspection *inspection, const struct object *object, bool is_linked,
                        struct survey *survey)
{
    const struct provenance *provenance = inspection->provenance;
    const struct fatbin *fatbins = is_linked ? object->fatbins : object_unlinked(object);
    EACH (const struct fatbin, fatbin, fatbins) {
        survey->release = MAX(survey->release, fatbin->release);
        survey->has_empty |= fatbin->is_empty;
        if (fatbin->is_empty)
            continue;
        const struct origin_of_code *origin =
            provenance->origins ? table_get(provenance->origins, format("%" PRIx64, fatbin->fingerprint))
                                : NULL;
        struct module *module =
            module_of(inspection, fatbin, origin ? origin->name : object->member, is_linked);
        LL_PREPEND(survey->modules[origin && origin->is_nvidias ? NVIDIAS : OWN], module);
    }
}

/* The file loads these by itself, so one that is too new for the driver need not stop it. */
static void add_embedded_modules(const struct inspection *inspection, const struct object *object,
                                 struct survey *survey)
{
    EACH (const struct fatbin, fatbin, object->embedded) {
        if (fatbin->is_empty)
            continue;
        enum gpu_form form = fatbin->images->gpu.form;
        const char *kind = fatbin->images->next ? "a fatbin" : form == GPU_PTX ? "PTX" : "a cubin";
        struct module *module = module_of(inspection, fatbin, format("%s among its data", kind), true);
        LL_PREPEND(survey->modules[EMBEDDED], module);
        if (!object->embedded->next || (!object->fatbins && module->fitness == RUNS && !survey->release))
            survey->release = MAX(survey->release, fatbin->release);
    }
}

static void judge_release(struct inspection *inspection, const struct survey *survey)
{
    const struct object *object = inspection->object;
    int runtime =
        object->has_runtime && !is_toolkit_library(library_name(object->soname ? object->soname : ""))
            ? object->runtime_names
            : 0;
    bool has_modules = survey->modules[OWN] || survey->modules[NVIDIAS] || survey->modules[EMBEDDED];
    int release = MAX(survey->release, runtime);
    if (driver_takes(inspection->system, release))
        return;
    const char *what = runtime > survey->release
                           ? format("holds the static runtime of CUDA %d", VERSION_MAJOR(runtime))
                           : format("was built with CUDA %s", version_text(release));
    if (has_modules || inspection->provenance->runtime || !survey->has_empty)
        add_refusal(inspection, CHECK_LIBRARY, what, driver_text(inspection->system), DRIVER_FIX);
    else /* nvcc links its runtime into plain C too */
        add_finding(
            inspection, DOUBT,
            format("whether it calls CUDA %s, which it was linked with and which is too new for the driver",
                   version_text(release)),
            NULL, NULL);
}

void judge_gpu_code(struct inspection *inspection)
{
    struct survey survey = {.release = inspection->provenance->runtime};
    EACH (const struct object, object, inspection->object) {
        if (object->is_damaged)
            continue;
        add_modules(inspection, object, true, &survey);
        add_modules(inspection, object, false, &survey);
        add_embedded_modules(inspection, object, &survey);
    }
    for (enum owner owner = OWN; owner < OWNERS; owner++)
        if (survey.modules[owner])
            judge_modules(inspection, &survey, owner);
    judge_release(inspection, &survey);
}
