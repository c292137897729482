#!/usr/bin/env bash
# Set-up and installing.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

test_install_works_from_anywhere_and_uninstalls() {
    exits 0 make -C "$ROOT" -o "$BUILD/pibench" -o "$BUILD/pibench-mpi" BUILD="$BUILD" install DESTDIR="$PWD/a b" PREFIX=/opt
    exits 0 'a b/opt/bin/pibench' compare reference:h100 reference:h100
    has 'a b/opt/share/man/man1/pibench.1' '\-\-fail\-if\-slower'
    bash -n 'a b/opt/share/bash-completion/completions/pibench'
    diff -r "$ROOT/examples" 'a b/opt/share/pibench/examples'
    exits 0 'a b/opt/bin/pibench' run --device cpu --points 1e4 --sampler 'a b/opt/share/pibench/examples/european.c'
    exits 0 make -C "$ROOT" uninstall DESTDIR="$PWD/a b" PREFIX=/opt
    equal "$(find 'a b' -type f -o -name pibench)" ''
}

test_uninstall_leaves_a_users_own_sampler() {
    mkdir -p share/pibench/examples
    touch share/pibench/examples/{asian,mine}.c
    exits 0 make -C "$ROOT" uninstall PREFIX="$PWD"
    equal "$(ls share/pibench/examples)" mine.c
}

# program PATH LINE... makes a shell script.
program() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' '#!/bin/sh' "${@:2}" >"$1"
    chmod +x "$1"
}

test_an_old_compiler_gets_one_line_before_anything_is_built() {
    program old/cc 'echo 8.5.0'
    exits 2 make -s -C "$ROOT" CC="$PWD/old/cc" BUILD="$PWD/build"
    has err 'needs gcc 9'
    equal "$(cat out err | wc -l)" 1
    [[ ! -e build ]] || fail 'something was built'
    exits 0 make -C "$ROOT" CC="$PWD/old/cc" help
}

test_nvcc_is_found_on_path() {
    program toolkit/nvcc
    exits 0 env -u CUDA_HOME -u NVCC -u CUDA PATH="$PWD/toolkit:$PATH" make -C "$ROOT" BUILD="$PWD/build" "$PWD/build/cuda.flags"
    has build/cuda.flags "$PWD/toolkit/nvcc"
}

test_an_mpicc_off_path_is_found() {
    program openmpi/hidden-mpicc 'touch "$0.ran"'
    exits 0 make -C "$ROOT" setup NEEDS=mpi CUDA=0 MPICC=hidden-mpicc MPI_FOLDERS="$PWD/openmpi"
    [[ -e openmpi/hidden-mpicc.ran ]] || fail 'it was not tried'
    has err "export PATH=\$PATH:$PWD/openmpi"
}

# A PATH with just what the script needs, and a compiler that links nothing until something is installed.
bare_machine() {
    mkdir bin
    for tool in bash sh cat mktemp rm env; do ln -s "$(command -v "$tool")" bin; done
    program bin/cc 'cat >/dev/null' "test -e '$PWD/installed'"
    program bin/id "echo $1"
    program bin/apt-get "echo \"\$*\" >>'$PWD/installed'"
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
    has err 'apt-get install libcsv-dev libcmocka-dev' 'dnf install libcsv-devel'
    exits 0 setup gnuplot
    has err 'without charts'
    [[ ! -e installed ]]
}

test_a_dnf_without_libcsv_still_installs_the_rest() {
    bare_machine 0
    rm bin/apt-get
    program bin/dnf 'case "$*" in *libcsv*) exit 1 ;; esac' "echo \"\$*\" >>'$PWD/packages'"
    exits 1 setup libcsv gnuplot
    equal "$(cat packages)" 'install -y gnuplot'
    has err 'git clone'
}

# The downloads are stand-ins that hold one function each, which the system's libraries lack.
test_the_lines_for_a_user_without_root_work_as_printed() {
    bare_machine 1000
    exits 1 setup libcsv cmocka gnuplot
    sed -n '/^Without root/,$s/^  //p' err >lines
    awk 'length > 100 { exit 1 }' err || fail 'a line is too long'
    program tools/git 'mkdir -p "$3" && cd "$3" && echo "int own_csv(void);" >csv.h' \
        'echo "int own_csv(void) { return 0; }" >libcsv.c'
    program tools/conda 'mkdir -p "$4/bin" "$4/include" "$4/lib" && cd "$4"' \
        'if [ "$7" = gnuplot ]; then ln -s /bin/true bin/own_gnuplot; exit; fi' \
        'echo "int own_cmocka(void);" >include/cmocka.h' \
        'echo "int own_cmocka(void) { return 0; }" | cc -shared -fPIC -x c - -o lib/libcmocka.so'
    printf '%s\n' '#include <cmocka.h>' '#include <csv.h>' 'int main(void) { return own_csv() + own_cmocka(); }' >uses.c
    echo 'cc -Werror $CPPFLAGS uses.c $LDFLAGS -lcsv -lcmocka -o uses && ./uses && own_gnuplot' >>lines
    exits 0 env -u CPPFLAGS -u LDFLAGS -u LD_LIBRARY_PATH HOME="$PWD" PATH="$PWD/tools:$PATH" bash -e lines
}

run_tests
