#!/usr/bin/env bash
# Fails on an include that runs against the order of the folders, which docs/architecture.md explains.
# Usage: include_order.sh [ROOT]
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# What each folder may include besides its own files.
declare -A allowed
allowed[include]=''
allowed[core]='include'
allowed[cpu]='include core'
allowed[kernels]='include core'

earlier='include core bench/version.h'
for folder in text stats results compare report; do
    allowed[bench/$folder]=$earlier
    earlier+=" bench/$folder"
done
earlier+=' cpu kernels'
for folder in sampler devices jobs measure run sweep tune check speed cli; do
    allowed[bench/$folder]=$earlier
    earlier+=" bench/$folder"
done

# Sets `folder` to the one that a path belongs to. Only bench/ has folders of its own in the order.
find_folder() {
    if [[ $1 =~ ^bench/[^/]+ ]]; then folder=${BASH_REMATCH[0]}; else folder=${1%%/*}; fi
}

status=0
object() {
    echo "$*" >&2
    status=1
}

includes=$(grep -rnE '^\s*#\s*include\s*("|<(include|core|cpu|kernels|bench|tests)/)' \
    include/pibench core cpu kernels bench)
while IFS=: read -r file line directive; do
    [[ $directive =~ [\"\<]([^\"\>]+) ]]
    included=${BASH_REMATCH[1]}
    find_folder "$file"
    own=$folder
    find_folder "$included"
    if [[ ! -v allowed[$own] ]]; then
        object "$file: $own has no place in the order; give it one in scripts/include_order.sh"
    elif [[ $included == *..* ]]; then
        object "$file:$line: write $included as a path from the project's root"
    elif [[ $included == */* && " $own ${allowed[$own]} " != *" $folder "* ]]; then
        object "$file:$line: $own may not include $included; see docs/architecture.md"
    fi
done <<<"$includes"
exit "$status"
