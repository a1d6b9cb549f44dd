# shellcheck shell=bash
# The README's commands, run in order in a copy of the project.

test_commands() {
    mkdir project home
    tar -C "$TESTS/.." -c --exclude=./build --exclude='./.*' . | tar -C project -x
    cd project || return
    # scripts/test is what runs this test.
    # shellcheck disable=SC2016 # the backticks are Markdown's
    sed -n '/^```sh$/,/^```$/p' README.md | grep -v -e '^```' -e '^scripts/test' >../commands
    shared_fetch --cross-target=jetson-orin@jp6.2 --cross-fetch=toolkit,libc
    shared_fetch --cross-target=jetson-thor@jp7.2 --cross-fetch=toolkit,cublas
    ok env -u CUDA_HOME HOME="$WORK/work/home" bash -e ../commands
    has out 'program; sm_87' 'program; sm_110' 'no GPU to run on' 'linked a program for aarch64'
    local program
    for program in build/quickstart/saxpy-orin examples/make/squares; do
        same "$(cpu "$program") $(gpus "$program")" 'AArch64 sm_87'
    done
    for program in build/quickstart/saxpy saxpy build/squares/squares; do
        same "$(cpu "$program") $(gpus "$program")" 'AArch64 sm_110'
    done
}

test_links_lead_somewhere() {
    cd "$TESTS/.." || return
    local page link count=0
    for page in README.md docs/*.md; do
        while read -r link; do
            test -e "$(dirname "$page")/$link" || complain "$page links to the missing $link"
            count=$((count + 1))
        done < <(matching -oE '\]\([^):#]+[#)]' "$page" | sed 's/^](//; s/.$//')
    done
    test "$count" -gt 20
}
