# shellcheck shell=bash
# The docs agree with the program.

test_every_listed_target_is_documented() {
    ok "$X" --cross-list
    has out native
    local name
    while read -r name _; do
        has "$TESTS/../docs/targets.md" "| \`${name#@}\` |"
    done <out
}

test_the_changelog_has_this_version() {
    ok "$X" --cross-version
    has out 'nvcc-cross '
    has "$TESTS/../CHANGELOG.md" "## $(cut -d' ' -f2 out)"
}

test_every_shipped_target_has_a_plan() {
    local rule
    for rule in "$TESTS"/../rules/*.yaml; do
        rule=$(basename "$rule" .yaml)
        has "$TESTS/plans/targets/$rule.plan" "--cross-target=$rule "
    done
    for rule in "$TESTS"/../rules/systems/*.yaml; do
        has "$TESTS/plans/systems/shipped.plan" "@$(basename "$rule" .yaml) "
    done
}

test_every_recipe_is_documented() {
    local name
    while read -r name; do
        has "$TESTS/../docs/fetching.md" "\`$name\`"
    done < <("$X" --cross-step values fetch)
}

test_every_check_is_documented() {
    try "$X" --cross-allow=zzzzzzzzzzzz
    refused 'the names are'
    local name
    while read -r name; do
        has "$TESTS/../docs/checking.md" "| \`$name\` |"
        grep -qw -e "${name/-/\\\\-}" "$TESTS/../docs/man/nvcc-cross.1"
    done < <(sed -n 's/.*the names are //p' out | tr -s ', ' '\n')
}
