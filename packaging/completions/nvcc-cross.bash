# shellcheck shell=bash
# Completes nvcc-cross's own options and their values. Other words complete as files.

_nvcc_cross() {
    local program=${1/#\~/$HOME} line=${COMP_LINE:0:COMP_POINT} word option value words rules=() each names
    # From the line, because COMP_WORDS is split at '='. Without -r, an escaped blank stays in its word.
    # shellcheck disable=SC2162
    read -a words <<<"${line}."
    word=${words[-1]%.}
    option=${word%%=*}
    value=${word#*=}
    COMPREPLY=()
    for each in "${words[@]}"; do
        [[ $each != --cross-rules=* ]] || rules+=("$each")
    done

    case $word in
    --cross-target=*)
        names=$("$program" "${rules[@]}" --cross-list 2>/dev/null | cut -d ' ' -f 1)
        if [[ $value == *@* ]]; then
            # Where @ breaks words, bash replaces only from there on.
            [[ $COMP_WORDBREAKS != *@* ]] || option='' value=@${value#*@}
            mapfile -t COMPREPLY < <(compgen -P "${value%%@*}" -W "$names" -- "@${value#*@}")
        else
            mapfile -t COMPREPLY < <(compgen -X '@*' -W "$names" -- "$value")
        fi
        ;;
    --cross-from=[./]* | --cross-save=* | --cross-launcher=*/* | --cross-clang=*/* | --cross-rules=* | --cross-lock=*)
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -- "$value")
        ;;
    # This machine's packages are not the target's.
    --cross-packages=*) ;;
    --cross-from=* | --cross-on=*)
        # As for a target, bash may replace only from the @ on.
        [[ $value != *@* || $COMP_WORDBREAKS != *@* ]] || option='' value=@${value#*@}
        mapfile -t COMPREPLY < <(compgen -P "${value%"${value#*@}"}" -A hostname -- "${value#*@}")
        ;;
    --cross-fetch=* | --cross-allow=*)
        names=$("$program" --cross-step values "${option#--cross-}" "${rules[@]}" 2>/dev/null)
        mapfile -t COMPREPLY < <(compgen -P "${value%"${value##*,}"}" -W "$names" -- "${value##*,}")
        ;;
    --cross-backend=*) mapfile -t COMPREPLY < <(compgen -W 'nvcc clang' -- "$value") ;;
    --cross-launcher=*) mapfile -t COMPREPLY < <(compgen -W 'ccache sccache distcc' -- "$value") ;;
    --cross-clang=*) mapfile -t COMPREPLY < <(compgen -c -X '!clang++*' -- "$value") ;;
    --cross-*=*)
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -d -- "$value")
        ;;
    -*)
        mapfile -t COMPREPLY < <(
            compgen -W "$("$program" --cross-help 2>/dev/null | sed -n 's/^  \(--cross-[a-z-]*=\?\).*/\1/p')" -- "$word"
        )
        [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2>/dev/null
        return 0
        ;;
    *) return 0 ;;
    esac
    compopt +o default 2>/dev/null
    [[ $COMP_WORDBREAKS == *=* || ! $option ]] || COMPREPLY=("${COMPREPLY[@]/#/$option=}")
    return 0
}

complete -o default -F _nvcc_cross nvcc-cross
