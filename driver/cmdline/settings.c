#include "cmdline/settings.h"

#include "base/diag.h"
#include "base/paths.h"
#include "base/spelling.h"

/* A LIST can stand alone, so its value never is the next word. */
enum setting_type { SWITCH, TEXT, NAME, PATH, PATHS, LIST, REST };

static const struct setting {
    const char *name;
    enum setting_type type;
    size_t offset;
    const char *placeholder;
    const char *help;
} known[] = {
#define AT(member) offsetof(struct settings, member)
    {"--cross-target", NAME, AT(target), "NAME[@SYSTEM]", "the board or platform, and the software on it"},
    {"--cross-backend", NAME, AT(backend), "nvcc|clang", "what compiles CUDA sources"},
    {"--cross-cuda", PATH, AT(cuda), "DIR", "the CUDA toolkit"},
    {"--cross-clang", NAME, AT(clang), "PATH", "the clang++ of the clang backend"},
    {"--cross-sysroot", PATH, AT(sysroot), "DIR", "the target's root file system"},
    {"--cross-cuda-libs", PATH, AT(cuda_libs), "DIR", "the target's CUDA libraries"},
    {"--cross-rules", PATHS, AT(rules), "FILE", "more targets and systems, or changes to the shipped ones"},
    {"--cross-launcher", NAME, AT(launcher), "PROG", "compile under ccache or sccache"},
    {"--cross-toolkit", PATH, AT(toolkit), "DIR", "write a toolkit directory for build systems"},
    {"--cross-exec", REST, AT(exec), "COMMAND...", "run a build command in the target's environment"},
    {"--cross-fetch", LIST, AT(fetch), "LIBRARY,...", "download what the target needs, and those libraries"},
    {"--cross-from", TEXT, AT(from), "[USER@]HOST",
     "with --cross-fetch: copy that board, and save it as NAME"},
    {"--cross-lock", PATH, AT(lock), "FILE", "fetch the versions in that file, or record them there"},
    {"--cross-fetched", SWITCH, AT(fetched), NULL, "list what was fetched"},
    {"--cross-unfetch", SWITCH, AT(unfetch), NULL, "remove what was fetched for the target"},
    {"--cross-check", SWITCH, AT(check), NULL, "judge the files, directories and wheels that follow"},
    {"--cross-explain", SWITCH, AT(explain), NULL, "print each edit and the commands; build nothing"},
    {"--cross-doctor", SWITCH, AT(doctor), NULL, "show what the target needs and what was found"},
    {"--cross-list", SWITCH, AT(list), NULL, "list the targets and systems"},
    {"--cross-help", SWITCH, AT(help), NULL, "print this help"},
    {"--cross-version", SWITCH, AT(version), NULL, "print the version of nvcc-cross"},
#undef AT
};

static const struct setting *setting_named(const char *name)
{
    struct strings names = {0};
    for (size_t i = 0; i < COUNT(known); i++) {
        if (equal(known[i].name, name))
            return &known[i];
        strings_add(&names, known[i].name);
    }
    fail("unknown option '%s'%s (--cross-help lists ours)", name, suggestion(name, names));
}

bool setting_lacks_value(const char *word)
{
    return !strchr(word, '=') && setting_named(word)->type != SWITCH && setting_named(word)->type != LIST;
}

void settings_apply(struct settings *settings, const char *word)
{
    const struct setting *setting = setting_named(slice(word, strcspn(word, "=")));
    const char *value = after_marker(word, "=");
    void *member = (char *)settings + setting->offset;
    if (setting->type == SWITCH) {
        if (value)
            fail("%s takes no value", setting->name);
        *(bool *)member = true;
        return;
    }
    if (setting->type == REST)
        fail("%s takes the rest of the command line, as in: %s make -j4", setting->name, setting->name);
    if (setting->type == LIST) {
        struct listing *list = member;
        list->is_given = true;
        EACH_STRING (name, strings_split(value ? value : "", ", "))
            strings_add_once(&list->names, name);
        return;
    }
    if (!value || !*value)
        fail("%s needs a value: %s=%s", setting->name, setting->name, setting->placeholder);
    if (setting->type == TEXT) {
        *(const char **)member = value;
        return;
    }
    /* Shells leave the tilde alone after an option's '='. */
    if (starts_with(value, "~/") && environment("HOME"))
        value = format("%s%s", environment("HOME"), value + 1);
    if (setting->type != NAME || strchr(value, '/'))
        value = absolute_path(value);
    if (setting->type == PATHS)
        strings_add(member, value);
    else
        *(const char **)member = value;
}

struct strings settings_words(const struct settings *settings)
{
    struct strings words = {0};
    for (size_t i = 0; i < COUNT(known); i++) {
        const void *member = (const char *)settings + known[i].offset;
        if (known[i].type == SWITCH || known[i].type >= LIST)
            continue;
        struct strings values =
            known[i].type == PATHS ? *(const struct strings *)member : STRINGS(*(const char *const *)member);
        EACH_STRING (value, values)
            strings_add(&words, format("%s=%s", known[i].name, value));
    }
    return words;
}

const char *settings_help(void)
{
    UT_string *text = buffer_new();
    for (size_t i = 0; i < COUNT(known); i++) {
        const char *usage = known[i].placeholder ? format(known[i].type == LIST   ? "%s[=%s]"
                                                          : known[i].type == REST ? "%s %s"
                                                                                  : "%s=%s",
                                                          known[i].name, known[i].placeholder)
                                                 : known[i].name;
        buffer_add(text, format("  %-29s %s\n", usage, known[i].help));
    }
    return utstring_body(text);
}
