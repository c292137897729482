#!/usr/bin/env bash
# Set-up and installing.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

test_install_works_from_anywhere_and_uninstalls() {
    exits 0 make -C "$ROOT" -o "$BUILD/pibench" -o "$BUILD/pibench-mpi" BUILD="$BUILD" install DESTDIR="$PWD/a b" PREFIX=/opt
    exits 0 'a b/opt/bin/pibench' compare reference:h100 reference:h100
    has 'a b/opt/share/man/man1/pibench.1' '\-\-fail\-if\-slower'
    bash -n 'a b/opt/share/bash-completion/completions/pibench'
    exits 0 make -C "$ROOT" uninstall DESTDIR="$PWD/a b" PREFIX=/opt
    equal "$(find 'a b' -type f)" ''
}

# A PATH with just what the script needs, and a compiler that links nothing until something is installed.
bare_machine() {
    mkdir bin
    for tool in bash sh cat mktemp rm env; do ln -s "$(command -v "$tool")" bin; done
    printf '#!/bin/sh\ncat >/dev/null; test -e "%s/installed"\n' "$PWD" >bin/cc
    printf '#!/bin/sh\necho %s\n' "$1" >bin/id
    printf '#!/bin/sh\necho "$*" >>"%s/installed"\n' "$PWD" >bin/apt-get
    chmod +x bin/cc bin/id bin/apt-get
}
setup() { env -u CC PATH="$PWD/bin" "$ROOT/scripts/setup.sh" "$@"; }

test_setup_as_root_says_what_it_installs() {
    bare_machine 0
    exits 0 setup libcsv cmocka
    has err 'Installing with apt: libcsv-dev libcmocka-dev'
    has installed 'install -y'
    exits 0 setup libcsv
    equal "$(cat err)" ''
}

test_setup_without_root_gives_the_lines_to_run() {
    bare_machine 1000
    exits 1 setup libcsv cmocka
    has err 'apt-get install libcsv-dev libcmocka-dev' 'dnf install libcsv-devel' 'conda install -c conda-forge cmocka'
    exits 0 setup gnuplot
    has err 'without charts'
    [[ ! -e installed ]]
}

run_tests
