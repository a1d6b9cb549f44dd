#include "cmdline/settings.h"

#include "base/suggestions.h"
#include "target/checks.h"

/* A LIST can stand alone, so its value never is the next word. */
enum setting_type { JOB, SWITCH, TEXT, NAME, PATH, PATHS, CHECKS, LIST, REST };

static const struct setting {
    const char *name;
    enum setting_type type;
    enum job job; /* that it asks for */
    size_t offset;
    const char *placeholder;
    const char *help;
} known[] = {
#define AT(member) JOB_BUILD, offsetof(struct settings, member)
    {"--cross-target", NAME, AT(target), "NAME[@SYSTEM]", "the board or platform, and the software on it"},
    {"--cross-backend", NAME, AT(backend), "nvcc|clang", "what compiles CUDA sources"},
    {"--cross-cuda", PATH, AT(cuda), "DIR", "the CUDA toolkit"},
    {"--cross-clang", NAME, AT(clang), "PATH", "the clang++ of the clang backend"},
    {"--cross-sysroot", PATH, AT(sysroot), "DIR", "the target's root file system"},
    {"--cross-cuda-libs", PATH, AT(cuda_libs), "DIR", "the target's CUDA libraries"},
    {"--cross-rules", PATHS, AT(rules), "FILE", "more targets and systems, or changes to the shipped ones"},
    {"--cross-launcher", NAME, AT(launcher), "PROG", "compile under ccache, sccache or distcc"},
    {"--cross-allow", CHECKS, AT(allow), "CHECK,...", "turn the errors of those checks into warnings"},
    {"--cross-toolkit", PATH, JOB_TOOLKIT, offsetof(struct settings, toolkit), "DIR",
     "write a toolkit directory for build systems"},
    {"--cross-exec", REST, JOB_EXEC, 0, "COMMAND...", "run a build command in the target's environment"},
    {"--cross-enter", REST, JOB_ENTER, 0, "[COMMAND...]",
     "run a command, or a shell, inside the target's sysroot"},
    {"--cross-run", REST, JOB_RUN, 0, "PROGRAM...", "run a program that was built for the target"},
    {"--cross-on", TEXT, AT(on), "[USER@]HOST", "run the project's programs on that board"},
    {"--cross-fetch", LIST, AT(fetch), "LIBRARY,...", "download what the target needs, and those libraries"},
    {"--cross-packages", LIST, AT(packages), "NAME,...",
     "with --cross-fetch: make a sysroot with those packages"},
    {"--cross-from", TEXT, AT(from), "SOURCE", "with --cross-fetch: copy a board, image, archive or folder"},
    {"--cross-save", PATH, JOB_SAVE, offsetof(struct settings, save), "FILE",
     "write the target's sysroot to a tar file"},
    {"--cross-lock", PATH, AT(lock), "FILE", "fetch the versions in that file, or record them there"},
    {"--cross-fetched", JOB, JOB_FETCHED, 0, NULL, "list what was fetched"},
    {"--cross-unfetch", JOB, JOB_UNFETCH, 0, NULL, "remove what was fetched for the target"},
    {"--cross-check", JOB, JOB_CHECK, 0, NULL, "judge the files, directories and packages that follow"},
    {"--cross-json", SWITCH, AT(json), NULL, "with --cross-check: print the verdicts as JSON"},
    {"--cross-explain", JOB, JOB_EXPLAIN, 0, NULL, "print each edit and the commands; build nothing"},
    {"--cross-doctor", JOB, JOB_DOCTOR, 0, NULL, "show what the target needs and what was found"},
    {"--cross-list", JOB, JOB_LIST, 0, NULL, "list the targets and systems"},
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

bool setting_awaits_value(const char *word)
{
    return !strchr(word, '=') && setting_named(word)->placeholder && setting_named(word)->type != LIST;
}

static const char *job_option(enum job job)
{
    const struct setting *setting = known;
    while (setting->job != job)
        setting++;
    return setting->name;
}

enum job job_taking_rest(const char *word)
{
    for (size_t i = 0; i < COUNT(known) && starts_with(word, "--cross-"); i++)
        if (known[i].type == REST && equal(known[i].name, word))
            return known[i].job;
    return JOB_BUILD;
}

void settings_add_job(struct settings *settings, enum job job)
{
    /* --cross-toolkit also says where --cross-exec keeps its directory. */
    bool is_place_for_exec = job == JOB_EXEC && settings->job == JOB_TOOLKIT;
    if (settings->job != JOB_BUILD && settings->job != job && !is_place_for_exec)
        fail("%s and %s are two different jobs\n  fix: give each a command of its own",
             job_option(settings->job), job_option(job));
    settings->job = job;
}

void settings_apply(struct settings *settings, const char *word)
{
    const struct setting *setting = setting_named(slice(word, strcspn(word, "=")));
    const char *value = after_marker(word, "=");
    void *member = (char *)settings + setting->offset;
    if (value && !setting->placeholder)
        fail("%s takes no value", setting->name);
    if (setting->job != JOB_BUILD)
        settings_add_job(settings, setting->job);
    if (setting->type == SWITCH)
        *(bool *)member = true;
    if (!setting->placeholder)
        return;
    if (setting->type == REST)
        fail("%s takes the rest of the command line, as in: %s %s", setting->name, setting->name,
             setting->job == JOB_RUN ? "./app" : "make -j4");
    if (setting->type == LIST) {
        struct listing *list = member;
        list->is_given = true;
        EACH_STRING (name, strings_split(value, ", "))
            strings_add_once(&list->names, name);
        return;
    }
    if (!value || !*value)
        fail("%s needs a value: %s=%s", setting->name, setting->name, setting->placeholder);
    if (setting->type == CHECKS) {
        check_names_exist(strings_split(value, ", "), setting->name);
        EACH_STRING (name, strings_split(value, ", "))
            strings_add_once(member, name);
        return;
    }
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

struct strings settings_apply_leading(struct settings *settings, struct strings words)
{
    for (; words.count && !equal(words.at[0], "--"); words = strings_after(words, 1))
        settings_apply(settings, words.at[0]);
    if (words.count < 2)
        fail("this step needs -- and a program after its options");
    return strings_after(words, 1);
}

struct strings settings_words(const struct settings *settings)
{
    struct strings words = {0};
    for (size_t i = 0; i < COUNT(known); i++) {
        const void *member = (const char *)settings + known[i].offset;
        if (known[i].type <= SWITCH || known[i].type >= LIST)
            continue;
        struct strings values =
            known[i].type >= PATHS ? *(const struct strings *)member : STRINGS(*(const char *const *)member);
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
