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

pages() {
    printf '%s\n' README.md CONTRIBUTING.md examples/README.md docs/*.md docs/guides/*.md
}

# anchors PAGE: the names that GitHub gives its headings.
anchors() {
    # shellcheck disable=SC2016 # the backticks are Markdown's
    sed -nE '/^```/,/^```/d; s/^#+ //p' "$1" | sed 's/[^A-Za-z0-9 _-]//g; s/ /-/g; s/.*/\L&/'
}

test_links_lead_somewhere() {
    cd "$TESTS/.." || return
    local page link file broken=() count=0
    for page in $(pages); do
        while read -r link; do
            file=$(dirname "$page")/${link%%#*}
            [[ $link != '#'* ]] || file=$page
            if [[ ! -e $file || ($link == *'#'* && $'\n'$(anchors "$file")$'\n' != *$'\n'"${link#*#}"$'\n'*) ]]; then
                broken+=("$page links to the missing $link")
            fi
            count=$((count + 1))
        done < <(matching -oE '\]\([^):]+\)' "$page" | sed 's/^](//; s/)$//')
    done
    ((${#broken[@]} == 0)) || complain "${broken[@]}"
    test "$count" -gt 100
}

test_the_readme_lists_every_page() {
    cd "$TESTS/.." || return
    local page
    for page in docs/*.md docs/guides/*.md; do
        has README.md "]($page)"
    done
}

test_the_guides_name_only_real_options() {
    ok "$X" --cross-help
    local option
    for option in $(cd "$TESTS/.." || exit; grep -ohE -e '--cross-[a-z-]*[a-z]' README.md docs/{walk-through,choosing,glossary,troubleshooting}.md docs/guides/*.md | sort -u); do
        grep -qE -e "^  ${option}[ =[]" out || complain "there is no option $option"
    done
}
