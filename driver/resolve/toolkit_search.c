#include "resolve/toolkit_search.h"

#include "base/diag.h"
#include "base/paths.h"
#include "base/version.h"
#include "context/frozen.h"
#include "target/release.h"

int system_cuda_for(const struct context *context, int version)
{
    int cuda = context->is_system_known ? context->systems->cuda : 0;
    /* A board can have several releases side by side. */
    int other = cuda && cuda != version && context->sysroot
                    ? sysroot_cuda(context->sysroot, context->target->platform.cpu, version)
                    : 0;
    return other ? other : cuda;
}

int system_older_release(const struct context *context, int version)
{
    int cuda = system_cuda_for(context, version);
    int driver = context->is_system_known ? context->systems->driver : 0;
    if (cuda && cuda < version && release_suits(version, cuda))
        return cuda;
    return driver < version ? driver : 0;
}

static const char *system_misfit(const struct context *context, int version, const char *found)
{
    const struct system *system = context->systems;
    int cuda = system_cuda_for(context, version);
    const char *remedy = format("install CUDA %s, and name it with --cross-cuda=DIR if it is not found",
                                version_text(cuda ? cuda : system->driver));
    const struct sysroot *sysroot = context->sysroot;
    const char *source = sysroot && sysroot->driver && sysroot->driver_cuda == system->driver
                             ? format(" (%s)", sysroot->driver)
                             : "";
    if (system->driver && version > system->driver && !release_suits(version, system->driver))
        return format("%s has a driver for CUDA %s%s, but %s, whose programs would stop there with "
                      "cudaErrorInsufficientDriver; %s",
                      system->description, version_text(system->driver), source, found, remedy);
    /* Whoever names the libraries brings them along. */
    if (!release_suits(version, cuda) && !context->settings.cuda_libs)
        return format("%s has the libraries of CUDA %s, but %s; %s", system->description, version_text(cuda),
                      found, remedy);
    return NULL;
}

const char *toolkit_misfit(const struct context *context, const struct toolkit *toolkit)
{
    const struct target *target = context->target;
    int version = toolkit->version;
    const char *found = format("%s is CUDA %s", toolkit->tree.root, version_text(version));
    const char *remedy = "name another toolkit with --cross-cuda=DIR";
    if (version < target->cuda_min || (target->cuda_max && version > target->cuda_max))
        return format("%s needs %s, but %s; %s", target->name, target_cuda_range(target), found, remedy);
    if (target->platform.cpu->bits == 32 && !release_has(version, HAS_32_BIT_TARGETS))
        return format("%s is a 32-bit target, which needs CUDA 11.8 or older, but %s; %s", target->name,
                      found, remedy);
    if (target->gpu.number && toolkit->gpus &&
        !gpu_list_has(toolkit->gpus, toolkit_name_for_gpu(toolkit, target->gpu).number))
        return format("%s has an %s GPU, but %s, which compiles for %s; %s", target->name,
                      gpu_name(target->gpu), found, gpu_list_text(toolkit->gpus), remedy);
    return context->is_system_known ? system_misfit(context, version, found) : NULL;
}

/* Of the system's major release, a toolkit is best with its minor release too, and worst with a newer one. */
enum fit { UNFIT, NEWER, OLDER, EXACT };

static enum fit fit_of(const struct context *context, const struct toolkit *toolkit)
{
    if (!toolkit || !context->target)
        return toolkit ? EXACT : UNFIT;
    if (toolkit_misfit(context, toolkit))
        return UNFIT;
    if (system_older_release(context, toolkit->version))
        return NEWER;
    return system_cuda_for(context, toolkit->version) > toolkit->version ? OLDER : EXACT;
}

/* A toolkit directory of ours leads to the toolkit under it. Only --cross-cuda brings its target along:
   a compiler cache cannot see a variable. */
static const struct toolkit *toolkit_behind(const char *place)
{
    const struct frozen *frozen = frozen_read(place);
    return frozen ? frozen_toolkit(frozen) : toolkit_at(place);
}

static struct strings usual_places(void)
{
    struct strings places = strings_wrapped("", program_directories(), "/nvcc");
    const char *home = environment("HOME");
    strings_add(&places, "/usr/local/cuda");
    strings_extend(&places, paths_matching("/usr/local", "cuda-*"));
    APPEND(&places, "/opt/cuda", "/usr", environment("CONDA_PREFIX"), environment("VIRTUAL_ENV"),
           home ? format("%s/.local", home) : NULL);
    return places;
}

const struct toolkit *search_toolkit(struct context *context)
{
    const struct toolkit *fetched = context->fetched.toolkit ? toolkit_at(context->fetched.toolkit) : NULL;
    if (fit_of(context, fetched) != UNFIT)
        return fetched;
    const struct toolkit *best = NULL;
    const char *passed_over = NULL;
    EACH_STRING (variable, STRINGS("CUDA_HOME", "CUDA_PATH")) {
        const char *place = environment(variable);
        const struct toolkit *toolkit = place ? toolkit_behind(place) : NULL;
        if (place && !toolkit && !best)
            warn("%s is %s, which has no nvcc; looking elsewhere", variable, place);
        if (fit_of(context, toolkit) != UNFIT) {
            context->toolkit_loss = passed_over;
            return toolkit;
        }
        if (toolkit && !best) {
            best = toolkit;
            passed_over = format("%s is CUDA %s", variable, version_text(toolkit->version));
        }
    }
    enum fit best_fit = UNFIT;
    EACH_STRING (place, usual_places()) {
        const struct toolkit *toolkit =
            best_fit != EXACT && path_exists(place) ? toolkit_behind(place) : NULL;
        enum fit fit = fit_of(context, toolkit);
        if (fit > best_fit || !best) {
            best = toolkit;
            best_fit = fit;
        }
    }
    context->toolkit_loss = best_fit == UNFIT ? NULL : passed_over;
    return best;
}
