#include "cmdline/inputs.h"

#include "cmdline/intent.h"

#define NVCC_LINK_SUFFIXES ".o .obj .a .lib .so .res"

static const struct {
    const char *suffixes;
    enum role role;
    const char *language; /* for the suffixes that only gcc knows */
} by_suffix[] = {
    {".cu .cup", ROLE_CUDA, NULL},
    {".cpp .cc .cxx .ii", ROLE_CXX, NULL},
    {".C .CPP .c++ .cp", ROLE_CXX, "c++"},
    {".hh .hpp .hxx .h++ .H .HPP .hp .tcc", ROLE_CXX, "c++-header"},
    {".c .i .s .S", ROLE_C, NULL},
    {".sx", ROLE_C, "assembler-with-cpp"},
    {".h", ROLE_C, "c-header"},
    {".ptx .cubin .fatbin .ltoir", ROLE_GPU_CODE, NULL},
};

bool is_link_file_name(const char *path)
{
    const char *version = after_marker(base_name(path), ".so.");
    return is_one_of(suffix_of(path), NVCC_LINK_SUFFIXES " .lo .os .ko .ld .lds") ||
           (version && made_of(version, DIGITS "."));
}

bool is_input_file_name(const char *path)
{
    return is_link_file_name(path) ||
           is_one_of(suffix_of(path), ".c .cc .cpp .cxx .s .S .bc .rlib .x .script");
}

bool nvcc_takes_input(const struct item *input)
{
    if (input->role == ROLE_LINK)
        return is_one_of(suffix_of(input->value), NVCC_LINK_SUFFIXES);
    return !input->language || is_one_of(input->language, "c c++ cu");
}

/* Makefile variables get pasted from a README onto the compiler's command line. */
static void refuse_make_variable(const char *word)
{
    const char *name = slice(word, strspn(word, ALPHANUMERIC "_"));
    if (!*name || word[strlen(name)] != '=' || path_exists(word))
        return;
    const char *option = "--cross-target=NAME for the platform (--cross-list shows the names)";
    if (is_one_of(name, "SMS GENCODE* CUDA_ARCH*"))
        option = "-arch or -gencode, or a board's name in --cross-target";
    else if (is_one_of(name, "HOST_COMPILER CC CXX GCC CCBIN"))
        option = "-ccbin, or let --cross-target choose the compiler";
    else if (is_one_of(name, "TARGET_FS SYSROOT"))
        option = "--cross-sysroot=DIR";
    else if (is_one_of(name, "CUDA_PATH CUDA_HOME"))
        option = "--cross-cuda=DIR";
    fail("'%s' is a make variable, not a compiler argument"
         "\n  fix: give it to make, or here use %s",
         word, option);
}

static enum role role_of_language(const char *language)
{
    if (equal(language, "cu"))
        return ROLE_CUDA;
    if (is_one_of(language, "c++ c++-* objective-c++*"))
        return ROLE_CXX;
    if (is_one_of(language, "c c-header cpp-output assembler assembler-with-cpp objective-c*"))
        return ROLE_C;
    fail("-x %s names no language\n  fix: use c, c++, cu or another of gcc's C family", language);
}

static void classify(struct item *input, const char *language, bool links)
{
    refuse_make_variable(input->value);
    input->role = ROLE_LINK;
    if (is_link_file_name(input->value))
        return;
    if (language) {
        input->language = equal(language, "cuda") ? "cu" : language;
        input->role = role_of_language(input->language);
        return;
    }
    for (size_t i = 0; i < COUNT(by_suffix); i++)
        if (is_one_of(suffix_of(input->value), by_suffix[i].suffixes)) {
            input->role = by_suffix[i].role;
            input->language = by_suffix[i].language;
            return;
        }
    if (equal(input->value, "-")) {
        input->role = ROLE_C;
        input->language = "c";
    } else if (!links || !is_file(input->value) || is_one_of(suffix_of(input->value), ".cuh .CU")) {
        /* gcc links a file of any name. One that is not there is a stray word, which gets a better error. */
        input->role = ROLE_UNKNOWN;
    }
}

/* nvcc's -x holds for the whole command. With an input between two of them, gcc's meaning was intended. */
static bool is_language_positional(const struct invocation *invocation)
{
    bool has_language = false;
    bool has_input_after = false;
    EACH_ITEM (item, invocation) {
        if (item->id == OPT_LANGUAGE && has_input_after)
            return true;
        has_language |= item->id == OPT_LANGUAGE;
        has_input_after |= has_language && item->id == OPT_INPUT;
    }
    return false;
}

void inputs_classify(struct invocation *invocation)
{
    bool is_positional = is_language_positional(invocation);
    bool links = invocation->phase > PHASE_COMPILE;
    const char *language = is_positional ? NULL : invocation_value(invocation, OPT_LANGUAGE);
    EACH_ITEM (item, invocation) {
        if (item->id == OPT_LANGUAGE) {
            language = is_positional ? item->value : language;
            if (is_positional || !is_one_of(item->value, "c c++ cu"))
                invocation_remove(invocation, item);
        } else if (item->id == OPT_INPUT && !item->role) {
            classify(item, equal(language, "none") ? NULL : language, links);
        }
    }
    if (intent_inputs(invocation) == ROLE_LINK && invocation_has(invocation, OPT_LANGUAGE)) {
        invocation_note(invocation, "-x is left out: there is no source, and nvcc would compile the objects");
        invocation_remove_all(invocation, OPT_LANGUAGE);
    }
}
