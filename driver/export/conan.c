/* conan.profile: what is added to the user's host profile, so that packages are built and filed for the
 * target. */
#include "base/paths.h"
#include "export/directory.h"

void export_conan(struct tree *tree, struct toolkit_directory *directory)
{
    if (!directory->context->is_cross)
        return;
    /* Two boards with one CPU differ in their GPU and their libc, so the stamp is a part of each package's
     * ID. */
    tree_add_text(tree, CONAN_PROFILE,
                  format(NOTICE "[settings]\narch=%s\n\n"
                                "[conf]\ntools.cmake.cmaketoolchain:user_toolchain+=['%s/toolchain.cmake']\n"
                                "user.nvcc_cross:target=%s-%s\n"
                                "tools.info.package_id:confs+=['user.nvcc_cross:target']\n\n"
                                "[buildenv]\n%s\nPATH=+(path)%s/" EXEC_FOLDER "\n",
                         directory->target->platform.cpu->conan, directory->path, directory->target->name,
                         directory->stamp, strings_join(build_variables(directory), "\n"), directory->path));
}
