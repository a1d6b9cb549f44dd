/* A warning that is an error, and that CUDA's own headers or generated code set off, is kept from CUDA
   sources. */
#include "base/cleanup.h"
#include "base/paths.h"
#include "cmdline/gcc_flags.h"
#include "probe/cache.h"
#include "rewrite/passes.h"

/* Both were found by compiling a clean kernel with every warning of gcc and clang. The first are groups, or
   are about line markers, and trip in every release. The others depend on the release and the host
   compiler. */
#define ALWAYS_TRIPPED                                                                                       \
    "pedantic system-headers everything gnu gnu-line-marker reserved-identifier reserved-id-macro"
#define SOMETIMES_TRIPPED                                                                                    \
    "old-style-cast undef redundant-decls redundant-tags zero-as-null-pointer-constant useless-cast "        \
    "missing-declarations sign-promo long-long arith-conversion conditionally-supported namespaces "         \
    "templates unused-macros"

static const char blameless_source[] = "static __device__ int offset;\n"
                                       "static __global__ void set(int *p) { *p = offset; }\n"
                                       "template <class T> __global__ void clear(T *p) { *p = T(); }\n"
                                       "int main() { int i; set<<<1, 1>>>(&i); clear<<<1, 1>>>(&i); }\n";

/* Whether the warning is on and an error, once all flags are read. */
static bool is_fatal(const struct invocation *invocation, const char *name)
{
    bool is_pedantic = equal(name, "pedantic");
    const struct item *last = invocation_find_flag(
        invocation,
        replace_all(is_pedantic ? "-W@ -Werror=@ -Wno-@ -@* --@*" : "-W@ -Werror=@ -Wno-@", "@", name));
    if (!last || starts_with(last->value, "-Wno-") || invocation_has(invocation, OPT_NO_WARNINGS) ||
        invocation_find_flag(invocation, "-w"))
        return false;
    const struct item *level =
        invocation_find_flag(invocation, format("-Werror=%s -Wno-error=%s%s", name, name,
                                                is_pedantic ? " -pedantic-errors --pedantic-errors" : ""));
    level = level ? level : invocation_find_flag(invocation, "-Werror -Wno-error");
    return level ? !starts_with(level->value, "-Wno-") : intent_makes_warnings_errors(invocation);
}

/* The warnings that a compile of the blameless source sets off; null if that cannot be told. */
static const char *tripped_in_trial(const struct context *context, const struct invocation *invocation)
{
    struct settings settings = context->settings;
    settings.target = settings.target ? settings.target : context->target->name;
    settings.launcher = NULL;
    const char *standard = invocation_value(invocation, OPT_STD);
    struct strings words = settings_words(&settings);
    APPEND(&words, "-ccbin", context->compiler->path, "-allow-unsupported-compiler",
           intent_is_relocatable(invocation) ? "-dc" : "-c", standard ? format("-std=%s", standard) : NULL);
    EACH_ITEM (item, invocation)
        if (item->id == OPT_SYSTEM_INCLUDE && same_file(item->value, context->cuda.include))
            APPEND(&words, "-isystem", context->cuda.include);
    EACH_STRING (name, strings_split(SOMETIMES_TRIPPED, " "))
        APPEND(&words, "-Xcompiler", format("-W%s", name), "-Xcompiler", format("-Wno-error=%s", name));

    const char *key = format("warnings\n%s\n%s", context->toolkit->nvcc, shell_words(words));
    const char *recalled = cache_get_text(key);
    if (recalled)
        return recalled;
    APPEND(&words, scratch_file("blameless.cu", blameless_source), "-o", scratch_path("blameless.o"));
    struct captured trial = command_capture_own(words);
    if (trial.status != 0)
        return NULL;
    UT_string *tripped = buffer_new();
    EACH_STRING (name, strings_split(SOMETIMES_TRIPPED, " "))
        buffer_add(tripped, strstr(trial.text, format("[-W%s]", name)) ? format("%s ", name) : "");
    return cache_put_text(key, utstring_body(tripped),
                          STRINGS(context->toolkit->nvcc, context->compiler->path));
}

static bool trips(const struct context *context, const struct invocation *invocation, const char *name)
{
    const char *tripped = is_one_of(name, ALWAYS_TRIPPED) ? NULL : tripped_in_trial(context, invocation);
    return !tripped || is_one_of(name, tripped);
}

void rewrite_generated_code_warnings(const struct context *context, struct invocation *invocation)
{
    bool generates = context->route == ROUTE_NVCC && intent_inputs(invocation) & ROLE_CUDA &&
                     invocation->phase > PHASE_PREPROCESS;
    struct strings hidden = {0};
    EACH_ITEM (item, invocation) {
        const char *name = item->id == OPT_HOST_FLAG ? gcc_warning_name(item->value) : NULL;
        if (!is_one_of(name, ALWAYS_TRIPPED " " SOMETIMES_TRIPPED) || !is_fatal(invocation, name))
            continue;
        /* A link compiles nothing but nvcc's own stub. */
        item->hidden_from |= ROLE_LINK;
        if (generates && trips(context, invocation, name)) {
            item->hidden_from |= ROLE_CUDA;
            strings_add_once(&hidden, item->value);
        }
    }
    if (hidden.count)
        invocation_warn(invocation,
                        "not applying %s to CUDA sources: it would make errors of CUDA's own code",
                        strings_join(hidden, " "));
}
