/* pkg-config puts the sysroot before every path, also those of the user's own prefix outside it. */
#include "base/paths.h"
#include "commands/commands.h"

#include <stdio.h>

static bool is_users_own(const char *root, const char *path)
{
    return !is_one_of(path,
                      "/usr/include* /usr/lib* /usr/share* /usr/local/include* /usr/local/lib* /lib*") &&
           !path_exists(format("%s%s", root, path)) && path_exists(path);
}

int run_pkg_config(const char *program, const char *root, struct strings arguments)
{
    struct captured answer =
        command_capture(strings_concat(STRINGS(program, "--silence-errors"), arguments), "", NO_TIME_LIMIT);
    if (answer.status || !strstr(answer.text, root))
        command_exec(&(struct command){.argv = strings_concat(STRINGS(program), arguments)});
    const char *rest = answer.text;
    for (const char *found; (found = strstr(rest, root));) {
        const char *path = found + strlen(root);
        size_t length = 0;
        while (path[length] && !strchr(BLANKS ",:", path[length]))
            length += path[length] == '\\' && path[length + 1] ? 2 : 1;
        bool is_own = is_users_own(root, replace_all(slice(path, length), "\\", ""));
        printf("%.*s", (int)((is_own ? found : path) - rest), rest);
        rest = path;
    }
    printf("%s", rest);
    return 0;
}
