#include "fetch/installed.h"

#include "base/paths.h"
#include "base/process.h"

/* Without its +cu126 or the like, which no index has for another CPU. */
static const char *installed_version(const char *package)
{
    const char *python = find_program("python3");
    const char *program = "import importlib.metadata, sys; print(importlib.metadata.version(sys.argv[1]))";
    struct captured answer = python
                                 ? command_capture(STRINGS(python, "-c", program, package), "", NO_TIME_LIMIT)
                                 : (struct captured){1, ""};
    struct strings lines = strings_split(answer.text, "\r\n");
    return answer.status || !lines.count ? NULL
                                         : slice(strings_last(lines), strcspn(strings_last(lines), "+"));
}

const struct recipe *recipe_with_installed(const struct recipe *recipe)
{
    if (!recipe)
        return NULL;
    struct recipe *result = COPY(struct recipe, recipe);
    result->wheels = NO_STRINGS;
    EACH_STRING (spec, recipe->wheels) {
        const char *package = slice(spec, strcspn(spec, " <>=~![@:"));
        const char *version = strstr(spec, INSTALLED_VERSION) ? installed_version(package) : "";
        if (!version) {
            result->wheels = NO_STRINGS;
            result->otherwise =
                format("python3 has no %s whose version to fetch; activate the environment that "
                       "builds with it, and run this again",
                       package);
            break;
        }
        strings_add(&result->wheels, replace_all(spec, INSTALLED_VERSION, version));
    }
    return result;
}
