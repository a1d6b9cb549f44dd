#include "passes/passes.h"

enum { MOST_NAMES = 8 };

bool may_hide_kernels(const struct context *context, const struct invocation *invocation)
{
    return context->uses_cuda && release_has(context->toolkit->version, HIDES_KERNELS) &&
           invocation->phase == PHASE_LINK && intent_links(invocation);
}

/* The functions that GNU ld, gold, lld or mold have called undefined: fill, for `void
   ns::fill<int>(int*)'. */
static struct strings undefined_names(const char *errors)
{
    struct strings names = {0};
    EACH_STRING (line, strings_split(errors, "\n"))
        EACH_STRING (marker,
                     STRINGS("undefined reference to ", "undefined symbol: ", "undefined hidden symbol: ")) {
            const char *text = after_marker(line, marker);
            const char *name =
                text ? strings_last(strings_split(slice(text, strcspn(text, "<(")), " :`'")) : NULL;
            if (name && names.count < MOST_NAMES)
                strings_add_once(&names, name);
        }
    return names;
}

/* Each kernel is registered with the runtime by its name, which outlasts stripping. */
static bool names_unasked(const struct binary *binary, const char *name)
{
    const char *mangled = format("%zu%s", strlen(name), name);
    bool has_gpu_code = false;
    EACH (const struct object, object, binary->objects) {
        has_gpu_code |= object->gpus != NULL;
        EACH (const struct symbol, symbol, object->symbols)
            if (!symbol->is_defined && (equal(symbol->name, name) || strstr(symbol->name, mangled)))
                return false;
    }
    struct mapping file = has_gpu_code ? map_file(binary->path) : (struct mapping){0};
    bool is_named = file.size && (memmem(file.bytes, file.size, mangled, strlen(mangled)) ||
                                  memmem(file.bytes, file.size, format("%c%s", 0, name), strlen(name) + 2));
    unmap_file(file);
    return is_named;
}

const char *advice_on_hidden_kernels(const struct context *context, const struct link *link,
                                     const char *errors)
{
    struct strings names = undefined_names(errors);
    EACH (const struct link_file, file, link->files) {
        if (!names.count || !file->binary || is_nvidias_library(context->toolkit, file->binary->path))
            continue;
        const struct binary *binary =
            binary_read(file->binary->path, READ_USES | READ_GPU_CODE | READ_SYMBOLS);
        EACH_STRING (name, names)
            if (names_unasked(binary, name))
                return format("if %s is a kernel of %s, CUDA 13 and later hide it without %s=false\n  fix: "
                              "compile both with that%s",
                              name, binary->path,
                              binary->is_shared ? "-device-entity-has-hidden-visibility"
                                                : "-static-global-template-stub",
                              binary->is_shared ? " (and -static-global-template-stub=false for a template), "
                                                  "and link both with -cudart shared"
                                                : ", or with -rdc=true");
    }
    return NULL;
}
