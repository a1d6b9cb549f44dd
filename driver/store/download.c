#include "base/urls.h"
#include "store/fetching.h"
#include "store/places.h"

static struct strings recipe_words(const struct recipe *recipe)
{
    struct strings words =
        STRINGS(recipe->conda.count ? "client=conda" : "client=pip", format("take=%s", recipe->take));
    strings_extend(&words, strings_wrapped("specs=", strings_concat(recipe->conda, recipe->wheels), ""));
    return strings_concat(words, strings_wrapped("platforms=", recipe->platforms, ""));
}

const char *recipe_request(const struct recipe *recipe)
{
    struct strings words = strings_concat(strings_concat(recipe->conda, recipe->wheels), recipe->platforms);
    return format("%s, %s: %s", recipe->conda.count ? "conda" : "wheels", recipe->take,
                  urls_hashed(strings_join(words, "; ")));
}

struct part *download(const struct order *orders, const char *staging)
{
    const char *python = find_program("python3");
    const char *program = shipped_path("fetch/main.py");
    if (!python)
        fail("--cross-fetch needs python3 and its pip"
             "\n  fix: get them with: apt install python3-pip");
    if (!is_file(program))
        fail("%s is missing\n  fix: keep bin/ and share/ of the installed tree together", program);
    struct command command = {.argv = STRINGS(python, "-B", program, store_path(STORE_FETCHED), staging)};
    EACH (const struct order, order, orders) {
        APPEND(&command.argv, format("part=%s", order->recipe->name),
               order->unless ? format("unless=%s", order->unless) : NULL);
        strings_extend(&command.argv, recipe_words(order->recipe));
        strings_extend(&command.argv, strings_wrapped("pins=", order->pins, ""));
    }
    if (command_run(&command) != 0)
        fail("nothing was fetched, and nothing has changed"
             "\n  fix: check the network, the settings of pip and conda, and the room in %s",
             store_path(STORE_FETCHED));
    struct part *parts = NULL;
    EACH (const struct record, record, records_read(format("%s/answer.json", staging), "answer")) {
        struct part *part = part_read(record);
        LL_APPEND(parts, part);
    }
    return parts;
}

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
                format("python3 has no %s whose version to fetch"
                       "\n  fix: activate the environment that builds with it, and run this again",
                       package);
            break;
        }
        strings_add(&result->wheels, replace_all(spec, INSTALLED_VERSION, version));
    }
    return result;
}
