/* An input holds one argument on each line. What follows a line of "%" is the content of the file "f". */
#include "harness/harness.h"

#include "cmdline/gpu_request.h"
#include "cmdline/parse.h"
#include "cmdline/quoting.h"
#include "cmdline/words.h"

#include <stdlib.h>
#include <string.h>

static void check_round_trips(void *text)
{
    static const enum syntax syntaxes[] = {SYNTAX_WORD,  SYNTAX_TOOL_WORDS, SYNTAX_MACROS,
                                           SYNTAX_PATHS, SYNTAX_HOST_WORDS, SYNTAX_LINKER_WORDS};
    for (size_t i = 0; i < COUNT(syntaxes); i++) {
        const char *encoded = quoting_encode(syntaxes[i], text);
        if (encoded)
            require_same(quoting_decode(syntaxes[i], encoded).values, STRINGS(text), encoded);
    }
}

/* A line that starts with one of nvcc's variables and '=' sets it instead. */
static struct strings take_variables(struct strings lines)
{
    static const char *const names[] = {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN"};
    for (size_t i = 0; i < COUNT(names); i++)
        unsetenv(names[i]);
    struct strings argv = STRINGS("nvcc-cross");
    EACH_STRING (line, lines) {
        size_t i = 0;
        while (i < COUNT(names) && !starts_with(line, format("%s=", names[i])))
            i++;
        if (i < COUNT(names))
            putenv((char *)line);
        else
            strings_add(&argv, line);
    }
    return argv;
}

static void parse_command(void *argv)
{
    struct command_line line = command_line_read(*(struct strings *)argv);
    struct invocation *invocation = parse_words(line.words, help_parse("--new-flag\n--new <value> (-n)\n"));
    struct gpu_list *gpus = NULL;
    gpu_list_add(&gpus, (struct gpu){GPU_SASS, 75, 0});
    gpu_list_add(&gpus, (struct gpu){GPU_SASS, 80, 0});
    gpu_requests_store(invocation, gpu_requests(invocation, gpus, gpus));
}

static void parse_for_gcc(void *argv)
{
    gcc_parse(gcc_words_expanded(strings_after(*(struct strings *)argv, 1)), true);
}

void fuzz(const struct input *input)
{
    const char *file = after_marker(input->text, "\n%\n");
    size_t length = file ? (size_t)(file - input->text) : strlen(input->text);
    struct strings lines = strings_split(slice(input->text, file ? length - strlen("%\n") : length), "\n");
    if (*input->text)
        require_success(check_round_trips, (void *)input->text);
    EACH_STRING (line, lines)
        require_success(check_round_trips, (void *)line);

    if (file)
        fake_file_write(file, input->size - length);
    struct strings argv = take_variables(lines);
    attempt(parse_command, &argv);
    attempt(parse_for_gcc, &argv);
    /* The environment must not point into memory that is about to be freed. */
    take_variables((struct strings){0});
}
