#include "probe/sources.h"

struct span {
    const char *at, *end;
};

/* What was read since the last ; { or }. */
struct statement {
    int tokens;
    int depth;  /* of ( and [ */
    int angles; /* of < */
    int names;  /* outside all of those, with a::b as one */
    bool is_template, is_record, has_value, has_call, has_kernel, has_long_double;
};

struct scan {
    struct statement statement;
    struct span last; /* token */
    uint64_t records; /* a bit for each open brace, from the innermost: whether it is a class's */
    bool is_header;
    bool has_hazard;
};

static bool is(struct span token, const char *word)
{
    size_t length = (size_t)(token.end - token.at);
    return length == strlen(word) && memcmp(token.at, word, length) == 0;
}

/* `words` has a blank before and after each. */
static bool is_among(struct span token, const char *words)
{
    size_t length = (size_t)(token.end - token.at);
    for (const char *at = words; length && (at = strchr(at + 1, *token.at));)
        if (at[-1] == ' ' && strncmp(at, token.at, length) == 0 && at[length] == ' ')
            return true;
    return false;
}

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c & 0x80;
}

/* Where `marker` ends, or the text. */
static const char *past(struct span text, const char *marker)
{
    const char *found = memmem(text.at, (size_t)(text.end - text.at), marker, strlen(marker));
    return found ? found + strlen(marker) : text.end;
}

static bool begins(struct span text, const char *start)
{
    return (size_t)(text.end - text.at) >= strlen(start) && memcmp(text.at, start, strlen(start)) == 0;
}

/* A comment is a token too. */
static const char *token_end(struct span text)
{
    const char *at = text.at + 1;
    if (is_in_name(*text.at)) {
        while (at < text.end && (is_in_name(*at) || (*at == '\'' && isdigit((unsigned char)*text.at))))
            at++;
        bool is_raw_string = at[-1] == 'R' && at < text.end && *at == '"';
        const char *body = is_raw_string ? memchr(at, '(', (size_t)(text.end - at)) : NULL;
        return body ? past((struct span){body, text.end}, format(")%.*s\"", (int)(body - at - 1), at + 1))
                    : at;
    }
    if (*text.at == '"' || *text.at == '\'') {
        while (at < text.end && *at != *text.at && *at != '\n')
            at += *at == '\\' && at + 1 < text.end ? 2 : 1;
        return at + (at < text.end);
    }
    if (begins(text, "//") || begins(text, "/*"))
        return past((struct span){at + 1, text.end}, *at == '/' ? "\n" : "*/");
    return begins(text, "<<<") ? at + 2 : at + begins(text, "::");
}

/* Libraries have overloads and traits for every type, which put no long double into anyone's data. */
static void end_statement(struct scan *scan, char end)
{
    const struct statement *statement = &scan->statement;
    bool is_generic = statement->has_call || (statement->is_template && statement->is_record);
    scan->has_hazard |=
        statement->has_long_double && (!scan->is_header || !is_generic || statement->has_kernel);
    if (end == '{')
        scan->records = scan->records << 1 | (statement->is_record && !statement->has_call);
    else if (end == '}')
        scan->records >>= 1;
    scan->statement = (struct statement){0};
}

static void read_colon(struct scan *scan)
{
    const struct statement *statement = &scan->statement;
    if (is_among(scan->last, " public protected private ")) {
        end_statement(scan, ':');
    } else if (scan->records & 1 && !statement->depth && !statement->angles && !statement->has_call) {
        bool follows_type = statement->names <= 1 && !statement->is_record && !statement->has_value;
        scan->has_hazard |=
            follows_type || is_among(scan->last, " , bool char short int long signed unsigned __int128 ");
    }
}

static void read_name(struct scan *scan, struct span name)
{
    struct statement *statement = &scan->statement;
    scan->has_hazard |= is_among(name, " vector_size __vector_size__ ext_vector_type no_unique_address "
                                       "__no_unique_address__ ");
    statement->has_long_double |=
        (is(name, "double") && is(scan->last, "long")) || (is(name, "long") && is(scan->last, "double"));
    statement->has_kernel |= is(name, "global") || is(name, "__global__");
    statement->is_template |= is(name, "template");
    if (statement->depth || statement->angles)
        return;
    statement->is_record |= is(name, "struct") || is(name, "class") || is(name, "union") || is(name, "enum");
    statement->names += !is(scan->last, "::") &&
                        !is_among(name, " const volatile mutable typename __extension__ __attribute__ ");
}

static void read_token(struct scan *scan, struct span token)
{
    struct statement *statement = &scan->statement;
    bool is_outermost = !statement->depth && !statement->angles;
    if (is_in_name(*token.at))
        read_name(scan, token);
    else if (is(token, "::"))
        statement->names += !statement->tokens;
    else if (is(token, "<<<"))
        statement->has_kernel = true;
    else if (*token.at == ':')
        read_colon(scan);
    else if (strchr(";{}", *token.at))
        end_statement(scan, *token.at);
    else if (*token.at == '(' && is_outermost && !statement->has_value)
        statement->has_call |= !is_among(scan->last, " __attribute__ __align__ alignas decltype __typeof__ ");
    else if (*token.at == '=' && is_outermost)
        statement->has_value |= !is(scan->last, "operator");
    else if (*token.at == '<' && !statement->depth && !statement->has_value)
        statement->angles += !is_among(scan->last, " operator < ");
    else if (*token.at == '>' && !statement->depth && statement->angles)
        statement->angles--;
    statement->depth +=
        (*token.at == '(' || *token.at == '[') - (statement->depth && strchr(")]", *token.at));
    statement->tokens += !strchr(";{}", *token.at) && !is(token, ":");
    scan->last = token;
}

static void read_code(struct scan *scan, struct span code)
{
    while (code.at < code.end && !scan->has_hazard) {
        struct span token = {code.at, code.at + 1};
        if (*code.at == '#') {
            /* A directive is no part of the statement around it, but may define a type. */
            token.end = past(code, "\n");
            struct scan directive = {0};
            const char *rest = code.at;
            while (rest < token.end && *rest == '#')
                rest++;
            const char *next = memchr(rest, '#', (size_t)(token.end - rest));
            read_code(&directive, (struct span){rest, next ? next : token.end});
            scan->has_hazard |= directive.has_hazard || directive.statement.has_long_double;
        } else if ((unsigned char)*code.at > ' ') {
            token.end = token_end(code);
            if (*token.at != '/')
                read_token(scan, token);
        }
        code.at = token.end;
    }
}

bool source_has_hazard(const char *text, size_t size, bool is_header)
{
    struct scan scan = {.is_header = is_header};
    read_code(&scan, (struct span){text, text + size});
    end_statement(&scan, ';');
    return scan.has_hazard;
}

/* The start of the next line of the form  # 12 "file" FLAG..., or the end. */
static const char *next_marker(const char *start, struct span text)
{
    for (const char *at = text.at; (at = memchr(at, '#', (size_t)(text.end - at))); at++)
        if ((at == start || at[-1] == '\n') && text.end - at > 2 && at[1] == ' ' &&
            isdigit((unsigned char)at[2]))
            return at;
    return text.end;
}

static bool starts_like(struct span text, struct span start)
{
    return start.at && text.end - text.at >= start.end - start.at &&
           memcmp(text.at, start.at, (size_t)(start.end - start.at)) == 0;
}

bool preprocessed_has_hazard(const char *text, size_t size)
{
    static const char runtime[] = "cuda_runtime.h\"";
    struct scan scan = {0};
    struct span rest = {text, text + size};
    struct span source = {0};  /* its name, in quotes */
    struct span toolkit = {0}; /* nvcc names it with -I, so it is not marked as the system's */
    struct span file = {0};
    bool is_users = true;
    while (!scan.has_hazard) {
        const char *marker = next_marker(text, rest);
        if (is_users)
            read_code(&scan, (struct span){rest.at, marker});
        rest.at = memchr(marker, '\n', (size_t)(rest.end - marker));
        const char *quote = rest.at ? memchr(marker, '"', (size_t)(rest.at - marker)) : NULL;
        if (!quote)
            break;
        struct span name = {quote, (const char *)memrchr(quote, '"', (size_t)(rest.at - quote)) + 1};
        source = source.at ? source : name;
        if (!toolkit.at && name.end - name.at > (ptrdiff_t)sizeof runtime &&
            is((struct span){name.end - strlen(runtime), name.end}, runtime))
            toolkit = (struct span){name.at, name.end - strlen(runtime)};
        scan.is_header = !starts_like(name, source);
        /* Within one file, the flag 3 only marks what a system header's macro has put there. */
        if (!starts_like(name, file))
            is_users = !scan.is_header ||
                       !(memchr(name.end, '3', (size_t)(rest.at - name.end)) || starts_like(name, toolkit));
        file = name;
    }
    return scan.has_hazard && (memmem(text, size, "(global)", 8) || memmem(text, size, "__global__", 10));
}
