/* The rule for calling the CPU shared, on a made-up clock. */
#include "tests/support/unit.h"

#include "bench/measure/sharing.h"

enum { CORES = 4 };
#define SHORT_JOB_S 0.01

/* The watch's stand-in takes no argument, so these are the file's. */
static double now_s, waited_s;
static double read_waited_s(void) { return waited_s; }

static sharing_watch new_watch(void) {
    now_s += 100;
    return (sharing_watch){read_waited_s};
}

static bool is_flagged(sharing_watch *watch, double job_s, double waiting_s, uint32_t threads) {
    sharing_before_job(watch, now_s);
    now_s += job_s;
    waited_s += waiting_s;
    return sharing_after_job(watch, now_s, threads, CORES);
}

static int flagged_of_100_short_jobs(sharing_watch *watch, double waiting_share) {
    int flagged = 0;
    for (int i = 0; i < 100; i++)
        if (is_flagged(watch, SHORT_JOB_S, waiting_share * SHORT_JOB_S, CORES)) flagged++;
    return flagged;
}

TEST(an_interruption_that_fills_a_short_job_is_no_sharing) {
    sharing_watch watch = new_watch();
    for (int i = 0; i < 100; i++)
        assert_false(is_flagged(&watch, SHORT_JOB_S, i % 10 ? 0 : SHORT_JOB_S, CORES));
}

TEST(a_busy_process_is_seen_across_short_jobs_until_it_ends) {
    sharing_watch watch = new_watch();
    assert_in_range(flagged_of_100_short_jobs(&watch, 0.5), 90, 100);
    assert_in_range(flagged_of_100_short_jobs(&watch, 0), 0, 40);
    assert_int_equal(flagged_of_100_short_jobs(&watch, 0), 0);
}

TEST(a_pause_does_not_hide_sharing) {
    sharing_watch watch = new_watch();
    assert_false(is_flagged(&watch, 1, 0, CORES));
    now_s += 60;
    assert_true(is_flagged(&watch, 1, 0.5, CORES));
}

TEST(more_threads_than_cores_flag_their_own_job_alone) {
    sharing_watch watch = new_watch();
    assert_true(is_flagged(&watch, 0.1, 0.4, 2 * CORES));
    assert_int_equal(flagged_of_100_short_jobs(&watch, 0), 0);
}

TEST(a_thread_that_ends_does_not_clear_the_flag) {
    sharing_watch watch = new_watch();
    assert_true(is_flagged(&watch, 1, 2, CORES));
    assert_true(is_flagged(&watch, 1, -1, 2));
}

RUN_TESTS(T(an_interruption_that_fills_a_short_job_is_no_sharing),
          T(a_busy_process_is_seen_across_short_jobs_until_it_ends), T(a_pause_does_not_hide_sharing),
          T(more_threads_than_cores_flag_their_own_job_alone), T(a_thread_that_ends_does_not_clear_the_flag))
