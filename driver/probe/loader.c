#include "probe/loader.h"

#include "base/files.h"
#include "base/paths.h"

static void read_configuration(const char *root, const char *pattern, struct table **seen,
                               struct strings *found)
{
    struct strings files = paths_matching(sysroot_resolve(root, directory_of(pattern)), base_name(pattern));
    for (size_t i = files.count; i--;) {
        const char *path = sysroot_resolve(root, files.at[i] + strlen(root));
        if (!table_add(seen, path, NULL))
            continue;
        EACH_STRING (line, strings_split(read_text(path, MEBIBYTE), "\r\n")) {
            struct strings words = strings_split(slice(line, strcspn(line, "#")), BLANKS ":,");
            bool includes = words.count && equal(words.at[0], "include");
            EACH_STRING (word, strings_after(words, includes)) {
                if (includes)
                    read_configuration(root, *word == '/' ? word : format("/etc/%s", word), seen, found);
                else if (strchr(word, '/'))
                    strings_add(found, sysroot_resolve(root, strchr(word, '/')));
            }
        }
    }
}

struct strings loader_directories(const struct sysroot *sysroot, struct platform platform)
{
    struct table *seen = NULL;
    struct strings named = {0};
    read_configuration(sysroot->root, "/etc/ld.so.conf", &seen, &named);
    read_configuration(sysroot->root, "/etc/ld.so.conf.d/*.conf", &seen, &named);
    strings_extend(&named,
                   sysroot_directories(sysroot->root, "usr/lib/@/nvidia usr/lib/@/tegra usr/lib/@/tegra-egl",
                                       platform_multiarch(platform)));
    struct strings directories = {0};
    EACH_STRING (directory, named)
        if (is_directory(directory) && !strings_contain(sysroot->libraries, directory))
            strings_add_once(&directories, directory);
    return directories;
}
