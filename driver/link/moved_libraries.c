#include "link/moved_libraries.h"

#include "base/diag.h"
#include "base/paths.h"
#include "base/version.h"
#include "cmdline/intent.h"
#include "link/cuda_library.h"
#include "link/link.h"
#include "probe/libraries.h"

#define V VERSION
#define NPPI_PARTS "nppial nppicc nppicom nppidei nppif nppig nppim nppist nppisu nppitc"

static const struct move {
    const char *name;       /* also with _static, which its successors then get too */
    int first, last;        /* the releases in which the row holds; 0 leaves that end open */
    const char *successors; /* those that the toolkit has are linked; null if there is none */
    const char *story;
    const char *functions; /* with no successor, an object that calls one of these cannot be linked */
    const char *remedy;
    const char *header; /* with which a source would call them, if the toolkit still has it */
} moves[] = {
    {"nvToolsExt", 0, 0, NULL, "NVTX 3 is all in its headers", "nvtx*",
     "compile it again, with the headers of NVTX 3", "nvToolsExt.h"},
    {"npp", V(5, 5), 0, "nppc npps nppi " NPPI_PARTS, "NPP was split in CUDA 5.5", NULL, NULL, NULL},
    {"nppi", V(9, 0), 0, NPPI_PARTS, "it was split in CUDA 9", NULL, NULL, NULL},
    {"nppicom", V(11, 0), 0, NULL, "it was removed in CUDA 11", "nppiDCT* nppiDecode* nppiEncode* nppiQuant*",
     "port it to nvJPEG", NULL},
    {"nvgraph", V(11, 0), 0, NULL, "it was removed in CUDA 11", "nvgraph*",
     "port it to cuGraph, or use CUDA 10", NULL},
    {"cublas_device", V(10, 0), 0, NULL, "it was removed in CUDA 10", NULL, NULL, NULL},
    {"cufft_static_nocallback", V(13, 0), 0, "cufft_static", "it was removed in CUDA 13", NULL, NULL, NULL},
    {"nvJitLink", 0, V(11, 8), NULL, "it came with CUDA 12", "nvJitLink* __nvJitLink*",
     "use CUDA 12 or later", NULL},
    {"culibos", 0, 0, NULL, "only NVIDIA's static libraries need it", "culibos*",
     "get the target's static CUDA libraries", NULL},
};

static const struct move *move_of(const struct toolkit *toolkit, const char *name)
{
    for (const struct move *move = moves; move < moves + COUNT(moves); move++)
        if (is_one_of(after_prefix(name, move->name), " _static") && toolkit->version >= move->first &&
            (!move->last || toolkit->version <= move->last))
            return move;
    return NULL;
}

bool library_has_moved(const struct toolkit *toolkit, const char *name)
{
    return move_of(toolkit, name) != NULL;
}

static void refuse_calls(const struct context *context, struct table *reached, const struct move *move)
{
    struct table *defined = NULL;
    EACH_ENTRY (entry, reached)
        EACH (const struct symbol, symbol, ((const struct object *)entry->value)->symbols)
            if (symbol->is_defined && is_one_of(symbol->name, move->functions))
                table_add(&defined, symbol->name, NULL);
    EACH_ENTRY (entry, reached) {
        const struct object *object = entry->value;
        EACH (const struct symbol, symbol, object->symbols)
            if (object->kind == FILE_OBJECT && !symbol->is_defined && !symbol->is_weak &&
                is_one_of(symbol->name, move->functions) && !table_has(defined, symbol->name))
                refuse(context->settings.allow, CHECK_LIBRARY, "%s calls %s, but there is no lib%s: %s; %s",
                       object->name, symbol->name, move->name, move->story, move->remedy);
    }
}

void check_moved_libraries(const struct context *context, struct invocation *invocation)
{
    EACH_STRING (name, invocation->link->left_out)
        refuse_calls(context, link_reached(invocation->link), move_of(context->toolkit, name));
}

bool moved_libraries_need_objects(const struct invocation *invocation)
{
    return invocation->link && invocation->link->left_out.count && invocation_has(invocation, OPT_SHARED) &&
           !invocation_has(invocation, OPT_DRYRUN);
}

static bool links_static_math(const struct link *link)
{
    EACH (const struct link_file, file, link->files) {
        const char *value = file->item->value;
        const char *name =
            file->item->id == OPT_INPUT || *value == ':' ? library_name(value + (*value == ':')) : value;
        if (is_toolkit_library(name) && strstr(name, "_static") && !equal(name, "cudart_static"))
            return true;
    }
    return false;
}

/* The row would hide that the library is missing. */
static bool is_still_needed(const struct context *context, const struct invocation *invocation,
                            const struct move *move)
{
    if (equal(move->name, "culibos"))
        return links_static_math(invocation->link);
    return move->header && is_file(format("%s/%s", context->cuda.include, move->header)) &&
           intent_inputs(invocation) & ROLE_SOURCE;
}

bool library_successors(const struct context *context, struct invocation *invocation, const char *name,
                        struct strings *successors)
{
    const struct move *move = move_of(context->toolkit, name);
    if (!move || is_still_needed(context, invocation, move))
        return false;
    if (move->functions)
        strings_add_once(&invocation->link->left_out, name);
    struct strings all = strings_wrapped("", strings_split(move->successors, " "), name + strlen(move->name));
    EACH_STRING (successor, all) {
        struct cuda_library library = cuda_library_find(context, successor, false);
        bool is_there =
            library.real || library.model || library_in(invocation->link->directories, successor, false);
        strings_add(successors, is_there ? successor : NULL);
    }
    if (all.count && !successors->count)
        fail("there is no lib%s: %s, and %s has none of %s; %s", name, move->story, context->target->name,
             strings_join(strings_wrapped("-l", all, ""), " "), cuda_libraries_advice(context, all.at[0]));
    invocation_note(invocation, "-l%s %s: %s", name,
                    all.count
                        ? format("becomes %s", strings_join(strings_wrapped("-l", *successors, ""), " "))
                        : "is left out",
                    move->story);
    return true;
}
