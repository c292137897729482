/* A file of format 1 gains a sampler's columns, and loses nothing if that fails. */
#include "tests/support/rows.h"

#include "bench/results/writer.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static contents read_whole(const char *path) {
    contents file;
    assert_true(file_read(path, RESULTS_MAX_BYTES, &file, &(error){0}));
    return file;
}

static void assert_locked(const char *path) {
    writer other = {0};
    error err = {0};
    assert_false(writer_open(&other, path, WRITE_OVER, NULL, &err));
    assert_mentions(err.message, "being written by another pibench");
}

TEST(a_narrow_file_is_widened_under_its_lock_for_a_sampler) {
    const contents narrow = read_whole("tests/data/format-1.csv");
    const shown path = temporary_file(narrow.bytes);
    const shown link = show("%s-link", path.text);
    assert_int_equal(symlink(path.text, link.text), 0);
    chmod(path.text, 0640);
    uint64_t random = 1;
    const row added[] = {random_pi_row(&random), sampler_row(&random, -2.5), random_pi_row(&random)};
    writer out;
    results rows = {0};
    error err = {0};
    assert_true(writer_open(&out, link.text, WRITE_ON, &rows, &err));
    for (size_t i = 0; i < COUNT_OF(added); i++) {
        assert_true(writer_add(&out, &added[i], &err));
        assert_locked(path.text);
    }
    assert_true(writer_close(&out, &err));

    rows.rows = must(reallocarray(rows.rows, rows.count + COUNT_OF(added), sizeof(row)));
    memcpy(rows.rows + rows.count, added, sizeof added);
    char *wanted = written(rows.rows, rows.count + COUNT_OF(added));
    const contents wide = read_whole(path.text);
    assert_string_equal(wide.bytes, wanted);
    struct stat status;
    stat(path.text, &status);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0640);
    unlink(link.text);
    unlink(path.text);
    free(narrow.bytes);
    free(wide.bytes);
    free(wanted);
    results_free(&rows);
}

TEST(a_full_disk_leaves_a_narrow_file_as_it_was) {
    const contents narrow = read_whole("tests/data/format-1.csv");
    const shown path = temporary_file(narrow.bytes);
    uint64_t random = 1;
    const row added = sampler_row(&random, 1);
    writer out;
    results rows = {0};
    error err = {0};
    assert_true(writer_open(&out, path.text, WRITE_ON, &rows, &err));

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){narrow.size, usual.rlim_max});
    const bool was_added = writer_add(&out, &added, &err);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(was_added);
    assert_mentions(err.message, "is left as it was");
    assert_locked(path.text);
    writer_close(&out, &err);
    const contents after = read_whole(path.text);
    assert_string_equal(after.bytes, narrow.bytes);
    assert_int_not_equal(access(show("%s.pibench-copy", path.text).text, F_OK), 0);
    unlink(path.text);
    free(narrow.bytes);
    free(after.bytes);
    results_free(&rows);
}

RUN_TESTS(T(a_narrow_file_is_widened_under_its_lock_for_a_sampler),
          T(a_full_disk_leaves_a_narrow_file_as_it_was))
