#include "base/urls.h"
#include "store/apt.h"
#include "store/board_copy.h"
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
    struct strings words = strings_concat(strings_concat(recipe->conda, recipe->wheels),
                                          strings_concat(recipe->debs, recipe->platforms));
    return format("%s, %s: %s",
                  recipe->conda.count  ? "conda"
                  : recipe->debs.count ? "debs"
                                       : "wheels",
                  recipe->take, urls_hashed(strings_join(words, "; ")));
}

/* NVIDIA's nvcc also depends on a whole compiler for its own machine. */
static bool is_part_of_cuda(const char *name)
{
    return starts_with(name, "cuda-");
}

static struct part *download_debs(const struct context *context, const struct order *order,
                                  const char *staging)
{
    const struct recipe *recipe = order->recipe;
    struct part *part = BOXED(struct part, .name = recipe->name);
    const char *architecture =
        recipe->platforms.count ? recipe->platforms.at[0] : build_platform().cpu->debian;
    if (!context->is_system_known) {
        part->problem = "which packages there are depends on the system, and none is named";
        return part;
    }
    struct system system = *context->systems;
    system.repositories = recipe->from ? STRINGS(recipe->from) : system.repositories;
    const struct apt *apt =
        apt_open(context->rules, context->target, &system, architecture, NULL, &part->problem);
    struct strings specs = !apt                         ? NO_STRINGS
                           : order->pins.count          ? pinned_specs(apt, order->pins)
                           : equal(recipe->take, "all") ? apt_dependencies(apt, recipe->debs, is_part_of_cuda)
                                                        : recipe->debs;
    const struct deb *debs = apt ? apt_plan_download(apt, specs, &part->problem) : NULL;
    if (part->problem)
        return part;
    debs_check_pins(debs, order->pins);
    EACH (const struct deb, deb, debs)
        strings_add(&part->packages, deb_pin(deb));
    part->packages = strings_sorted(part->packages);
    part->folder = format("%s-%.12s", part->name, fingerprint_text(strings_join(part->packages, " ")));
    debs_announce(format("the %s", part->name), debs);
    apt_download(apt, debs);
    const char *folder = format("%s/parts/%s", staging, part->folder);
    EACH (const struct deb, deb, debs)
        deb_extract(deb, folder);
    tree_make_safe(folder);
    return part;
}

struct strings installed_clients(void)
{
    struct table *clients = NULL;
    EACH_STRING (path, paths_matching(store_path(STORE_FETCHED), "clients/*/*.dist-info")) {
        struct strings words = strings_split(without_suffix(base_name(path)), "-");
        if (words.count == 2)
            table_add(&clients, replace_all(words.at[0], "_", "-"), (void *)words.at[1]);
    }
    struct strings pins = {0};
    EACH_ENTRY (client, clients)
        strings_add(&pins, format("%s==%s", client->key, (const char *)client->value));
    return strings_sorted(pins);
}

static struct part *download_with_python(const struct order *orders, struct strings clients,
                                         const char *staging)
{
    const char *python = find_program("python3");
    const char *program = shipped_path("fetch/main.py");
    if (!python)
        fail("--cross-fetch needs python3 and its pip"
             "\n  fix: get them with: apt install python3-pip");
    if (!is_file(program))
        fail("%s is missing\n  fix: keep bin/ and share/ of the installed tree together", program);
    struct command command = {.argv = STRINGS(python, "-B", program, store_path(STORE_FETCHED), staging)};
    strings_extend(&command.argv, strings_wrapped("clients=", clients, ""));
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

struct part *download(const struct context *context, const struct order *orders, struct strings clients,
                      const char *staging)
{
    struct order *for_python = NULL;
    struct part *parts = NULL;
    EACH (const struct order, order, orders) {
        struct order *copy = COPY(struct order, order);
        struct part *part = order->recipe->debs.count ? download_debs(context, order, staging) : NULL;
        if (part)
            LL_APPEND(parts, part);
        else
            LL_APPEND(for_python, copy);
    }
    struct part *others = for_python ? download_with_python(for_python, clients, staging) : NULL;
    LL_CONCAT(parts, others);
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
