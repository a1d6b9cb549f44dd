# shellcheck shell=bash disable=SC2016
# The helpers themselves: a command that fails, wherever it stands, fails its test.

# verdict STATUS LINE...: a test of these lines ends with that status. It does not end on the last of them.
verdict() {
    printf '%s\n' 'test_it() {' "${@:2}" true '}' >case.sh
    script crashes 'echo ran' 'kill -KILL $$'
    try env -u CI PATH="$PWD:$PATH" "$TESTS/run-case" "$PWD/case.sh" it
    lacks out 'syntax error'
    exited "$1"
}

fails() {
    verdict 1 "$@"
}

test_what_is_right_passes() {
    verdict 0 'has <(echo ran) ran' 'lacks <(echo ran) X' 'same "$(echo a | sort)" a' 'try false' 'exited 1' \
        'same "$(matching X hello.cu)" ""' 'if ! true && true; then false; fi' "echo 'a && b'" 'ok true'
    verdict 77 'skip "a reason"'
}

test_a_false_assertion_fails() {
    fails 'has hello.cu main absent'
    fails 'lacks hello.cu absent main'
    fails 'same a b'
    fails 'same a b || true'
    fails 'try true' 'exited 1'
    fails 'try false' 'refused'
    fails 'ok echo "nvcc-cross: warning: a"' 'warned a b'
    fails 'ok printf "nvcc-cross: warning: %s\n" a a' 'warned a'
}

test_a_failure_in_a_process_substitution_fails() {
    fails 'lacks <(readelf -d absent) X'
    fails 'has <(crashes) ran'
    has out 'exit status 137' case.sh:2
    fails 'while read -r _; do :; done < <(crashes)'
}

test_a_failure_in_a_command_substitution_fails() {
    fails 'same "$(./missing)" "$(./missing2)"'
    fails 'same "$(crashes 2>/dev/null)" ran'
    fails 'same "$(false; echo a)" a'
    fails 'local text=$(false)'
    fails 'for word in $(false); do :; done'
    fails '[[ -z $(false) ]]'
}

test_a_failure_in_a_pipeline_fails() {
    fails 'false | cat'
    fails 'same "$(crashes | xargs)" ran'
    fails 'same "$(matching X absent | sort)" ""'
}

test_a_helper_that_cannot_read_its_file_fails() {
    fails 'lacks absent X'
    fails 'same "$(cpu absent)" ""'
    fails 'same "$(gpus absent)" ""'
    fails 'same "$(ptx absent)" ""'
}

test_a_failure_inside_a_function_fails() {
    fails 'steps() { false; true; }' 'ok steps'
    fails 'steps() { echo "$(false)"; }' 'ok steps'
    fails 'source "$TESTS/toolchains/build_systems.sh"' 'mkdir b' 'same "$(rebuilt false)" ""'
    has out 'exit status 1: false'
}

test_what_bash_would_ignore_is_refused() {
    fails '! true'
    fails 'false && true'
    fails 'same "$(false && true)" ""'
}

test_a_skip_hides_no_failure() {
    fails 'same "$(false)" ""' 'skip "there is no GPU"'
}

# run_plan LINE...
run_plan() {
    printf '%s\n' '# A plan.' "$@" >it.plan
    try env -u UPDATE_PLANS "$TESTS/run-plan" it.plan
}

test_a_plan_that_differs_fails_with_a_diff_until_it_is_updated() {
    run_plan '$ echo new; echo "$WORK" >&2; false' old
    exited 1
    has out $'-old\n+new\n+! $WORK\n+? 1'
    UPDATE_PLANS=1 ok "$TESTS/run-plan" it.plan
    ok env -u UPDATE_PLANS "$TESTS/run-plan" it.plan
}

test_a_plan_cannot_expect_a_crash() {
    run_plan '$ (exit 99)' '? 99'
    exited 1
    has out 'exit status 99'
}
