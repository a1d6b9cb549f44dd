#include "verify/specifiers.h"

enum { MOST_NUMBERS = 8, HIGHEST_PATCH = 30, DEEPEST_MARKER = 64 };

const char *project_name(const char *name)
{
    char *joined = (char *)strings_join(strings_split(name, "-_."), "-");
    for (char *c = joined; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return joined;
}

struct release {
    long numbers[MOST_NUMBERS];
    size_t count; /* 0 if it is malformed */
    int side;     /* -1 for a pre-release of those numbers, and 1 for a post-release */
    bool is_prefix;
};

static struct release release_of(const char *text)
{
    struct release release = {0};
    text += *text == 'v';
    while (isdigit((unsigned char)*text) && release.count < MOST_NUMBERS) {
        char *end;
        release.numbers[release.count++] = strtol(text, &end, 10);
        text = end + (*end == '.' && isdigit((unsigned char)end[1]));
    }
    const char *word = text + strspn(text, ".-_");
    release.is_prefix = equal(text, ".*");
    release.side = is_one_of(word, "a* b* c* rc* pre* dev*") ? -1 : is_one_of(word, "post* r* +*") ? 1 : 0;
    if (*text && !release.is_prefix && (!release.side || strchr(text, '*')))
        release.count = 0;
    return release;
}

static int compare(struct release own, struct release other, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (own.numbers[i] != other.numbers[i])
            return own.numbers[i] < other.numbers[i] ? -1 : 1;
    return count == MOST_NUMBERS ? -other.side : 0;
}

static bool order_holds(const char *relation, int order)
{
    if (equal(relation, "!="))
        return order != 0;
    return strchr(relation, order < 0 ? '<' : order > 0 ? '>' : '=') != NULL;
}

enum answer { NO, YES, MALFORMED };

static enum answer clause_allows(const char *clause, const char *version)
{
    const char *relation = slice(clause, strspn(clause, "<>=!~"));
    const char *text = trimmed(clause + strlen(relation));
    struct release own = release_of(version);
    struct release other = release_of(text);
    if (equal(relation, "==="))
        return equal(text, version);
    if (!other.count || !is_one_of(relation, "< <= == != >= > ~=") ||
        (other.is_prefix && !is_one_of(relation, "== !=")) || (equal(relation, "~=") && other.count < 2))
        return MALFORMED;
    if (equal(relation, "~="))
        return compare(own, other, MOST_NUMBERS) >= 0 && compare(own, other, other.count - 1) == 0;
    return order_holds(relation, compare(own, other, other.is_prefix ? other.count : MOST_NUMBERS));
}

bool specifiers_allow(const char *specifiers, const char *release)
{
    bool allows = true;
    EACH_STRING (clause, strings_split(specifiers, ",")) {
        enum answer answer = *trimmed(clause) ? clause_allows(trimmed(clause), release) : YES;
        if (answer == MALFORMED)
            return true;
        allows &= answer == YES;
    }
    return allows;
}

/* Null if the rule does not give it, or gives it for the Python of a system that it extends. */
static const char *full_python(const struct system *system, int python)
{
    return system && version_parse(system->python_release) == python ? system->python_release : NULL;
}

bool specifiers_allow_python(const char *specifiers, const struct system *system, int python)
{
    if (full_python(system, python))
        return specifiers_allow(specifiers, system->python_release);
    for (int patch = 0; patch <= HIGHEST_PATCH; patch++)
        if (specifiers_allow(specifiers, format("%s.%d", version_text(python), patch)))
            return true;
    return false;
}

/* If any release of a major number is allowed, then its last is, or one that a clause names or follows. */
int specifiers_newest_major(const char *specifiers, int highest)
{
    struct strings named = strings_split(specifiers, "<>=!~,*" BLANKS);
    for (int major = highest; major > 0; major--) {
        struct strings candidates = STRINGS(format("%d", major), format("%d.9999", major));
        EACH_STRING (version, named)
            if (leading_number(version) == major)
                APPEND(&candidates, slice(version, strspn(version, DIGITS ".") - ends_with(version, ".")),
                       format("%s%s9999", version, ends_with(version, ".") ? "" : "."));
        EACH_STRING (candidate, candidates)
            if (specifiers_allow(specifiers, candidate))
                return major;
    }
    return 0;
}

struct parser {
    const char *at;
    struct marker_values values;
    bool is_malformed;
};

static bool takes(struct parser *parser, const char *token)
{
    parser->at += strspn(parser->at, BLANKS);
    bool is_next = starts_with(parser->at, token);
    parser->at += is_next ? strlen(token) : 0;
    return is_next;
}

/* Null if we do not know it. */
static const char *variable(const struct parser *parser, const char *name)
{
    const struct system *system = parser->values.system;
    struct platform platform = parser->values.target->platform;
    int python = system ? system->python : 0;
    const struct {
        const char *names, *value;
    } variables[] = {
        {"os_name os.name", "posix"},
        {"sys_platform sys.platform", platform_is_linux(platform) ? "linux" : NULL},
        {"platform_system", platform_is_linux(platform) ? "Linux" : NULL},
        {"platform_machine platform.machine", platform.cpu->name},
        {"implementation_name", "cpython"},
        {"platform_python_implementation python_implementation", "CPython"},
        {"python_version", python ? version_text(python) : NULL},
        {"python_full_version implementation_version", python ? full_python(system, python) : NULL},
        {"extra", parser->values.extra},
    };
    for (size_t i = 0; i < COUNT(variables); i++)
        if (is_one_of(name, variables[i].names))
            return variables[i].value;
    return NULL;
}

static const char *operand(struct parser *parser, const char **name)
{
    takes(parser, "");
    const char *start = parser->at;
    const char *end = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    if (end) {
        parser->at = end + 1;
        return slice(start + 1, (size_t)(end - start - 1));
    }
    *name = slice(start, strspn(start, ALPHANUMERIC "_."));
    parser->at += strlen(*name);
    parser->is_malformed |= !**name;
    return variable(parser, *name);
}

/* A comparison with a value that we do not know may hold. Markers have no negation that would undo that. */
static bool comparison(struct parser *parser)
{
    const char *name = NULL;
    const char *left = operand(parser, &name);
    bool is_negated = takes(parser, "not");
    bool is_membership = takes(parser, "in");
    const char *relation = slice(parser->at, strspn(parser->at, "<>=!~"));
    parser->at += strlen(relation);
    parser->is_malformed |= is_membership == (*relation != 0);
    const char *right = operand(parser, &name);
    const struct system *system = parser->values.system;
    /* People tell a Jetson by the name of its kernel. */
    if (equal(name, "platform_release") && is_membership && equal(left, "tegra") && system &&
        system->l4t.count)
        return !is_negated;
    if (!left || !right)
        return true;
    if (is_membership)
        return (strstr(right, left) != NULL) != is_negated;
    if (equal(name, "extra"))
        return order_holds(relation, strcmp(project_name(left), project_name(right)));
    enum answer answer =
        release_of(left).count ? clause_allows(format("%s%s", relation, right), left) : MALFORMED;
    return answer == MALFORMED ? order_holds(relation, strcmp(left, right)) : answer == YES;
}

static bool alternatives(struct parser *parser, int depth)
{
    bool any = false;
    parser->is_malformed |= depth > DEEPEST_MARKER;
    if (parser->is_malformed)
        return false;
    do {
        bool all = true;
        do {
            bool is_group = takes(parser, "(");
            all &= is_group ? alternatives(parser, depth + 1) : comparison(parser);
            parser->is_malformed |= is_group && !takes(parser, ")");
        } while (takes(parser, "and"));
        any |= all;
    } while (takes(parser, "or"));
    return any;
}

bool marker_may_hold(const char *marker, struct marker_values values)
{
    struct parser parser = {marker, .values = values};
    return alternatives(&parser, 0) && !parser.is_malformed && !*trimmed(parser.at);
}
