#include "store/generated.h"
#include "target/catalogue.h"

static const char profile[] = "TOP = $(_HERE_)/..\n"
                              "CICC_PATH = $(TOP)/nvvm/bin\n"
                              "NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice\n"
                              "PATH += $(TOP)/nvvm/bin:$(TOP)/bin:\n"
                              "INCLUDES += \"-I$(TOP)/@/include\" $(_SPACE_)\n"
                              "LIBRARIES =+ $(_SPACE_) \"-L$(TOP)/@/lib/stubs\" \"-L$(TOP)/@/lib\"\n";

static const char cccl_profile[] = "SYSTEM_INCLUDES += \"-isystem\" \"$(TOP)/@/include/cccl\" $(_SPACE_)\n";

void toolkit_view_add(struct tree *tree, const struct toolkit *toolkit, const char *target_folder)
{
    EACH_STRING (name, toolkit_tool_names(toolkit))
        if (toolkit_tool(toolkit, name))
            tree_add_link(tree, format("bin/%s", name), toolkit_tool(toolkit, name));
    if (toolkit->tree.layout == LAYOUT_DEBIAN) {
        tree_add_link(tree, "nvvm/bin/cicc", format("%s/cicc", directory_of(toolkit->nvcc)));
        tree_add_link(tree, "nvvm/libdevice", toolkit_libdevice(toolkit));
        tree_add_link(tree, "nvvm/lib64", toolkit->tree.libraries.at[0]);
    } else {
        tree_add_link(tree, "nvvm", format("%s/nvvm", toolkit->tree.root));
    }

    /* nvcc reads the profile beside the name that it was run by, and does not follow the link. */
    bool has_cccl = cccl_directory(toolkit->tree.include) != NULL;
    tree_add_link(tree, "libexec/nvcc", toolkit->nvcc);
    tree_add_link(tree, "libexec/crt", "../bin/crt");
    tree_add_link(tree, "libexec/__nvcc_device_query", "../bin/__nvcc_device_query");
    const char *text = replace_all(format("%s%s", profile, has_cccl ? cccl_profile : ""), "@", target_folder);
    /* Tools such as tileiras find the build machine's libraries by this, which nvcc derives from its own
       path. */
    tree_add_text(tree, "libexec/nvcc.profile", format("%sCUDA_ROOT = %s\n", text, toolkit->tree.root));
}

const char *toolkit_view_nvcc(const char *directory)
{
    return format("%s/libexec/nvcc", directory);
}

struct tree cuda_headers_tree(const char *directory)
{
    struct tree tree = {0};
    EACH_STRING (name, directory_names(directory))
        if (is_named_like_nvidias_header(name))
            tree_add_link(&tree, name, format("%s/%s", directory, name));
    return tree;
}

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
    const char *own = read_text(format("%s.profile", nvcc), MEBIBYTE);
    struct tree tree = {0};
    tree_add_text(&tree, "bin/nvcc.profile",
                  format("CUDA_ROOT = %s\n%s\n%s\n", root, own ? replace_all(own, "$(_HERE_)", home) : "",
                         strings_join(amendment.lines, "\n")));
    EACH_STRING (name, STRINGS("nvcc", "crt", "__nvcc_device_query"))
        tree_add_link(&tree, format("bin/%s", name), format("%s/%s", home, name));
    if (is_directory(format("%s/targets", root)))
        tree_add_link(&tree, "targets", format("%s/targets", root));
    tree_add_tree(&tree, "bin", amendment.files);
    return format("%s/bin/nvcc", tree_cached(tree, "toolkits"));
}
