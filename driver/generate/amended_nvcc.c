#include "generate/amended_nvcc.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/process.h"

static void add_tools(const struct toolkit *toolkit, struct amendment *amendment)
{
    EACH_STRING (name, amendment->tools) {
        const char *path = toolkit_tool(toolkit, name);
        if (!path)
            continue;
        tree_add_script(&amendment->files, format("tools/%s", name),
                        format("#!/bin/sh\nexec %s \"$@\"\n",
                               shell_words(strings_concat(amendment->launcher, STRINGS(path)))));
        strings_add(&amendment->lines, equal(name, "cicc") ? "CICC_PATH = $(_HERE_)/tools" : NULL);
    }
    strings_add(&amendment->lines, amendment->tools.count ? "PATH += $(_HERE_)/tools:" : NULL);
}

/* nvcc reads the profile beside the name that it was run by, and does not follow the link. It also looks for
   ../targets from there, and tells its tools that the toolkit is there. */
const char *amended_nvcc(const struct toolkit *toolkit, const char *nvcc, struct amendment amendment)
{
    add_tools(toolkit, &amendment);
    if (!amendment.lines.count)
        return nvcc;
    const char *home = directory_of(nvcc);
    const char *root = directory_of(home);
    const UT_string *own = read_file(format("%s.profile", nvcc), MEBIBYTE);
    struct tree tree = {0};
    tree_add_text(&tree, "bin/nvcc.profile",
                  format("CUDA_ROOT = %s\n%s\n%s\n", root,
                         own ? replace_all(utstring_body(own), "$(_HERE_)", home) : "",
                         strings_join(amendment.lines, "\n")));
    EACH_STRING (name, STRINGS("nvcc", "crt", "__nvcc_device_query"))
        tree_add_link(&tree, format("bin/%s", name), format("%s/%s", home, name));
    if (is_directory(format("%s/targets", root)))
        tree_add_link(&tree, "targets", format("%s/targets", root));
    tree_add_tree(&tree, "bin", amendment.files);
    return format("%s/bin/nvcc", tree_cached(tree, "toolkits"));
}
