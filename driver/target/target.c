#include "target/target.h"

#include "target/checks.h"
#include "target/cpu_features.h"

#define AT(member) offsetof(struct target, member)

enum { DEFAULT_API_LEVEL = 24 };

const struct field target_fields[] = {
    {"name", FIELD_TEXT, AT(name)},
    {"extends", FIELD_TEXT, AT(extends)},
    {"description", FIELD_TEXT, AT(description)},
    {"triple", FIELD_TEXT, AT(triple)},
    {"other-triples", FIELD_LIST, AT(other_triples)},
    {"api-level", FIELD_NUMBER, AT(api_level)},
    {"ndk", FIELD_TEXT, AT(ndk)},
    {"qpp-config", FIELD_TEXT, AT(qpp_config)},
    {"gpu", FIELD_GPU, AT(gpu)},
    {"cuda-min", FIELD_VERSION, AT(cuda_min)},
    {"cuda-max", FIELD_VERSION, AT(cuda_max)},
    {"cuda-directories", FIELD_LIST, AT(cuda_directories)},
    {"sbsa-from", FIELD_VERSION, AT(sbsa_from)},
    {"glibc", FIELD_VERSION, AT(glibc)},
    {"default-system", FIELD_TEXT, AT(default_system)},
    {"mcpu", FIELD_LIST, AT(mcpu)},
    {"missing-cpu-features", FIELD_LIST, AT(missing_features)},
    {"page-sizes", FIELD_LIST, AT(page_sizes)},
    {"device-tree", FIELD_LIST, AT(device_tree)},
    {"sysroot", FIELD_TEXT, AT(sysroot)},
    {"packages", FIELD_GROWING_LIST, AT(packages)},
    {"repositories", FIELD_GROWING_LIST, AT(repositories)},
    {"copy", FIELD_GROWING_LIST, AT(copy)},
    {"leave-out", FIELD_GROWING_LIST, AT(leave_out)},
    {"soc", FIELD_TEXT, AT(soc)},
    {"backend", FIELD_TEXT, AT(backend)},
    {"allow", FIELD_GROWING_LIST, AT(allow)},
    {"shims", FIELD_GROWING_LIST, AT(shims)},
    {"host-flags", FIELD_GROWING_LIST, AT(host_flags)},
    {"system-libraries", FIELD_LIST, AT(system_libraries)},
    {"absent-libraries", FIELD_LIST, AT(absent_libraries)},
    {"compiler-source", FIELD_TEXT, AT(compiler_source)},
    {"cuda-source", FIELD_TEXT, AT(cuda_source)},
    {0},
};

void target_complete(struct target *target, const char *place)
{
    if (!target->triple)
        fail("%s: target '%s' has no platform"
             "\n  fix: add 'extends: aarch64-linux-gnu' or a 'triple'",
             place, target->name);
    if (equal(target->triple, "native"))
        target->triple = build_triple();
    target->platform = platform_of_triple(target->triple);
    check_names_exist(target->allow, place);
    cpu_features_exist(target->missing_features, place);
    EACH_STRING (size, target->page_sizes)
        if (!is_one_of(size, "4096 16384 65536"))
            fail("%s: '%s' is no page size\n  fix: write 4096, 16384 or 65536", place, size);
    if (target->cuda_max && target->cuda_min > target->cuda_max)
        fail("%s: target '%s' has a cuda-min above its cuda-max\n  fix: set both", place, target->name);
}

const char *target_without_system(const char *name)
{
    return slice(name, strcspn(name, "@"));
}

bool target_accepts(const struct target *target, struct platform platform)
{
    EACH_STRING (triple, target->other_triples)
        if (platform.cpu == target->platform.cpu && platform_equal(platform_of_triple(triple), platform))
            return true;
    return platform_equal(target->platform, platform);
}

bool target_is_foreign(const struct target *target)
{
    return !platform_equal(target->platform, build_platform());
}

int target_api_level(const struct target *target)
{
    return target->api_level ? target->api_level : DEFAULT_API_LEVEL;
}

const char *target_clang_triple(const struct target *target)
{
    return target->platform.os == OS_ANDROID ? format("%s%d", target->triple, target_api_level(target))
                                             : target->triple;
}

struct strings target_cuda_directories(const struct target *target, int cuda_version)
{
    bool takes_sbsa = target->sbsa_from && cuda_version >= target->sbsa_from;
    return strings_concat(STRINGS(takes_sbsa ? "sbsa-linux" : NULL), target->cuda_directories);
}

const char *target_cuda_range(const struct target *target)
{
    const char *min = version_text(target->cuda_min);
    const char *max = version_text(target->cuda_max);
    if (!target->cuda_max)
        return target->cuda_min ? format("CUDA %s and later", min) : "";
    if (!target->cuda_min)
        return format("CUDA up to %s", max);
    return equal(min, max) ? format("CUDA %s", min) : format("CUDA %s to %s", min, max);
}

const char *shim_directory(const char *shim)
{
    return *shim == '/' ? shim : shipped_path(format("runtime-shims/%s", shim));
}

const char *target_compiler_source(const struct target *target)
{
    return target->compiler_source ? target->compiler_source : format("apt install g++-%s", target->triple);
}

struct target target_for_builds(const struct target *target)
{
    struct target copy = *target;
    copy.packages = copy.repositories = copy.copy = copy.leave_out = NO_STRINGS;
    copy.soc = NULL;
    return copy;
}
