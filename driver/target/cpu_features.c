#include "target/cpu_features.h"

#include "base/suggestions.h"

const struct cpu_feature cpu_features[FEATURE_COUNT] = {
    [FEATURE_LSE] = {"lse", "LSE atomics", "__ARM_FEATURE_ATOMICS"},
    [FEATURE_RCPC] = {"rcpc", "RCpc loads", "__ARM_FEATURE_RCPC"},
    [FEATURE_FP16] = {"fp16", "FP16 arithmetic", "__ARM_FEATURE_FP16_SCALAR_ARITHMETIC"},
    [FEATURE_DOTPROD] = {"dotprod", "the dot product (dotprod)", "__ARM_FEATURE_DOTPROD"},
    [FEATURE_SVE] = {"sve", "SVE", "__ARM_FEATURE_SVE"},
    [FEATURE_BF16] = {"bf16", "BF16", "__ARM_FEATURE_BF16_VECTOR_ARITHMETIC"},
    [FEATURE_I8MM] = {"i8mm", "I8MM", "__ARM_FEATURE_MATMUL_INT8"},
};

void cpu_features_exist(struct strings names, const char *place)
{
    struct strings all = {0};
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        strings_add(&all, cpu_features[i].name);
    EACH_STRING (name, names)
        if (!strings_contain(all, name))
            fail("%s: there is no CPU feature named '%s'%s\n  note: the names are %s", place, name,
                 suggestion(name, all), strings_join(all, ", "));
}

const char *cpu_features_text(unsigned bits, struct strings names)
{
    struct strings titles = {0};
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        if (bits >> i & 1 && strings_contain(names, cpu_features[i].name))
            strings_add(&titles, cpu_features[i].title);
    return strings_join(titles, ", ");
}
