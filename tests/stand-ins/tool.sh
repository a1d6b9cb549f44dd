# shellcheck shell=sh
# A stand-in for any tool that builds. It prints its command, and copies STAND_IN_OUTPUT, if set, to its -o.

echo "stand-in ${0##*/} $*"
previous=
for word; do
    [ "$previous" != -o ] || [ -z "${STAND_IN_OUTPUT:-}" ] || cp "$STAND_IN_OUTPUT" "$word"
    previous=$word
done
