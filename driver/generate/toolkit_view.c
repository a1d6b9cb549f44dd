#include "generate/toolkit_view.h"

#include "base/paths.h"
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
