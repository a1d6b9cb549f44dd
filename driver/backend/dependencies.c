#include "backend/dependencies.h"

#include "backend/plan.h"
#include "store/parts.h"
#include "store/places.h"
#include "toolkit/choices.h"

struct dependency_lists {
    struct strings files;
    bool is_printed;
    struct strings added;
    struct strings passing; /* folders whose files may be gone by the next build */
};

static const char *quoted_for_make(const char *path)
{
    return escaped(replace_all(path, "$", "$$"), " #");
}

/* Null if the name is to be left out. Most files of the cache are links to lasting ones. */
static const char *lasting_name(const struct dependency_lists *lists, const char *name)
{
    EACH_STRING (folder, lists->passing) {
        if (!starts_with(name, folder))
            continue;
        const char *path = replace_all(replace_all(replace_all(name, "\\ ", " "), "\\#", "#"), "$$", "$");
        const char *real = equal(folder, lists->passing.at[0]) ? quoted_for_make(real_path(path)) : name;
        return equal(real, name) ? NULL : lasting_name(lists, real);
    }
    return name;
}

/* Takes the words of one rule off `text`. They stay quoted. */
static struct strings next_rule(const char **text)
{
    struct strings words = {0};
    const char *c = *text;
    while (*c && *c != '\n') {
        const char *start = c;
        for (; *c && !strchr(BLANKS, *c) && !starts_with(c, "\\\n"); c++)
            c += starts_with(c, "\\ ");
        if (c > start)
            strings_add(&words, slice(start, (size_t)(c - start)));
        else
            c += starts_with(c, "\\\n") ? 2 : 1;
    }
    *text = c + (*c == '\n');
    return words;
}

/* One name on each line, as nvcc writes them and FindCUDA reads them. Returns whether it has
   prerequisites. */
static bool add_rule(UT_string *text, const struct dependency_lists *lists, struct strings words)
{
    size_t targets = 1;
    while (targets < words.count && !ends_with(words.at[targets - 1], ":"))
        targets++;
    const char *head = strings_join(strings_of(words.at, words.count ? targets : 0), " ");
    /* One of -MP, or a line that is no rule. */
    if (targets >= words.count || starts_with(head, ".PHONY")) {
        const char *line = strings_join(words, " ");
        const char *name = ends_with(line, ":") ? lasting_name(lists, slice(line, strlen(line) - 1)) : NULL;
        buffer_add(text, name ? format("%s:\n", name) : ends_with(line, ":") ? "" : format("%s\n", line));
        return false;
    }
    struct strings names = {0};
    EACH_STRING (name, strings_after(words, targets))
        strings_add(&names, strings_contain(lists->added, name) ? NULL : lasting_name(lists, name));
    buffer_add(text, format("%s %s\n", head, strings_join(strings_concat(names, lists->added), " \\\n    ")));
    return true;
}

static const char *edited(const struct dependency_lists *lists, const char *original)
{
    bool needs_edit = lists->added.count && !strstr(original, lists->added.at[0]);
    EACH_STRING (folder, lists->passing)
        needs_edit |= strstr(original, folder) != NULL;
    if (!needs_edit)
        return original;
    UT_string *text = buffer_new();
    bool has_rule = false;
    for (const char *rest = original; *rest;)
        has_rule |= add_rule(text, lists, next_rule(&rest));
    /* If one of them is gone, make compiles again and does not stop. */
    if (has_rule)
        buffer_add(text, strings_join(strings_wrapped("", lists->added, ":\n"), ""));
    return utstring_body(text);
}

/* "-" is the standard output. */
static struct strings files_of(const struct invocation *invocation)
{
    struct strings files = {0};
    if (invocation->phase == PHASE_DEPENDENCIES)
        return STRINGS(invocation_has(invocation, OPT_MF) ? invocation_value(invocation, OPT_MF)
                       : intent_output(invocation, NULL)  ? intent_output(invocation, NULL)
                                                          : "-");
    EACH_ITEM (item, invocation) {
        const char *file =
            item_is_input(item, ROLE_SOURCE) ? intent_dependency_file(invocation, item->value) : NULL;
        if (item_is_flag(item, "-Wp,-MD,* -Wp,-MMD,*"))
            file = strings_split(format("%s,-", item->value), ",").at[2];
        if (file)
            strings_add_once(&files, file);
    }
    return files;
}

const struct dependency_lists *dependency_lists_of(const struct context *context,
                                                   const struct invocation *invocation)
{
    struct strings files = files_of(invocation);
    /* Bazel, which sets this, refuses a dependency that the build has not declared. */
    if (!files.count || equal(environment("PWD"), "/proc/self/cwd"))
        return NULL;
    struct dependency_lists *lists = BOXED(struct dependency_lists, .files = files);
    struct strings passing = STRINGS(xdg_directory("XDG_CACHE_HOME", ".cache"), store_find(STORE_PARTS));
    lists->passing = strings_wrapped("", strings_mapped(passing, quoted_for_make), "/");
    if (context->directory)
        strings_add(&lists->added, format("%s/" CHOICES_FILE, context->directory));
    if (context->is_cross || context->settings.target)
        strings_extend(&lists->added, context->sources);
    lists->added = strings_mapped(lists->added, quoted_for_make);
    lists->is_printed = invocation->phase == PHASE_DEPENDENCIES && is_one_of(files.at[0], "- /dev/stdout");
    return lists;
}

bool dependency_lists_are_printed(const struct dependency_lists *lists)
{
    return lists && lists->is_printed;
}

/* As a compiler does, since the file may be a link or a device. */
static void write_in_place(const char *path, const char *text)
{
    FILE *file = fopen(path, "we");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        fail("cannot write %s: %s", path, strerror(errno));
}

void dependency_lists_edit(const struct dependency_lists *lists, UT_string *printed)
{
    if (!lists)
        return;
    if (lists->is_printed) {
        const char *text = edited(lists, format("%s", utstring_body(printed)));
        utstring_clear(printed);
        buffer_add(printed, text);
        return;
    }
    EACH_STRING (path, lists->files) {
        const UT_string *original = is_file(path) ? read_file(path, 256 * MEBIBYTE) : NULL;
        const char *text = original ? edited(lists, utstring_body(original)) : NULL;
        if (text && text != utstring_body(original))
            write_in_place(path, text);
    }
}

/* clang reads a CUDA source once for each side, and each may include other headers. */
int merge_dependencies(struct strings arguments)
{
    const char *path = arguments.at[0];
    struct table *names = NULL;
    EACH_STRING (side, strings_after(arguments, 3)) {
        const char *rule = after_marker(read_user_text(side, "dependency file", 64 * MEBIBYTE), ":");
        while (rule && *rule)
            EACH_STRING (name, next_rule(&rule))
                table_add(&names, name, NULL);
    }
    struct strings all = table_keys(names);
    const char *text = format("%s : %s\n", arguments.at[1], strings_join(all, " \\\n    "));
    if (all.count && equal(arguments.at[2], "phony"))
        text = format("%s%s", text, strings_join(strings_wrapped("\n", strings_after(all, 1), ":\n"), ""));
    if (equal(path, "-"))
        fputs(text, stdout);
    else
        write_in_place(path, text);
    return 0;
}
