/* How rows are sorted into machines and devices, filtered, and checked against one another. */
#include "tests/support/rows.h"

#define DATASET_HEAD                                                                                         \
    "kernel,rng,precision,seed,grid,block,points,time_s,status,"                                             \
    "format,label,device,device_name,host,uuid,hits,sampler,math,estimate,std_error\n"
#define JOB(seed) "tuned,philox,double," seed ",1,256,8,0.25,ok,"
#define PI_ROW(seed, label, device, name) JOB(seed) "1," label "," device "," name ",,,6,,,,\n"
#define CARD_ROW(host, uuid) JOB("1") "1,rack,gpu:0,Card," host "," uuid ",6,,,,\n"
#define MODEL_ROW(device, math, estimate)                                                                    \
    JOB("1") "2,a," device ",Chip,,,,asian.c," math "," estimate ",0.01\n"

/* `d` is to be freed. */
static error load(dataset *d, const char *file, row_filter filter) {
    shown path = temporary_file(file);
    char *paths[] = {path.text};
    error err = {0};
    *d = (dataset){0};
    dataset_load_filtered(d, &(text_list){paths, 1}, &filter, &err);
    unlink(path.text);
    return err;
}

static void assert_names(const char *file, const char *wanted) {
    dataset d;
    const error err = load(&d, file, (row_filter){0});
    assert_string_equal(err.message, "");
    char *names = must(strdup(""));
    for (size_t i = 0; i < d.source_count; i++) text_append(&names, "%s|", d.sources[i].name);
    assert_mentions(names, wanted);
    free(names);
    dataset_free(&d);
}

TEST(sources_are_told_apart_by_card_and_model) {
    assert_names(DATASET_HEAD CARD_ROW("n1", "GPU-a") CARD_ROW("n1", "GPU-b") CARD_ROW("n2", "GPU-c"),
                 "n1 gpu:0 (GPU-a)|n1 gpu:0 (GPU-b)|n2 gpu:0|");
    assert_names(DATASET_HEAD CARD_ROW("n", "GPU-00000000-a") CARD_ROW("n", "GPU-00000000-b"),
                 "n gpu:0 (1)|n gpu:0 (2)|");
    static const char models[] = DATASET_HEAD PI_ROW("1", "a", "cpu", "Chip") MODEL_ROW("cpu", "fast", "5")
        MODEL_ROW("gpu:0", "fast", "5") MODEL_ROW("gpu:0", "default", "5");
    assert_names(models, "cpu pi|cpu asian.c, fast math|gpu:0 asian.c, fast math|gpu:0 asian.c|");
    dataset d;
    load(&d, models, (row_filter){0});
    assert_int_equal(d.sources[0].device_index, d.sources[1].device_index);
    assert_int_not_equal(d.sources[1].device_index, d.sources[2].device_index);
    assert_ptr_equal(dataset_cpu_beside(&d, &d.sources[2]), &d.sources[1]);
    assert_null(dataset_cpu_beside(&d, &d.sources[3]));
    dataset_free(&d);
}

static size_t machines_in(const char *file) {
    dataset d;
    load(&d, file, (row_filter){0});
    const size_t count = d.machine_count;
    dataset_free(&d);
    return count;
}

TEST(rows_with_no_label_join_their_neighbours_unless_they_clash) {
#define LABELLED DATASET_HEAD PI_ROW("1", "a", "cpu", "Chip")
    assert_int_equal(machines_in(LABELLED PI_ROW("2", "", "cpu", "Chip")), 1);
    assert_int_equal(machines_in(LABELLED PI_ROW("1", "", "gpu:0", "Card")), 1);
    assert_int_equal(machines_in(LABELLED PI_ROW("1", "", "cpu", "Chip")), 2);
    assert_int_equal(machines_in(LABELLED PI_ROW("2", "", "cpu", "Other")), 2);
}

#define ONLY(list, name) .list = {(char *[]){name}, 1}
#define TWO_MACHINES LABELLED PI_ROW("1", "b", "gpu:1", "Card") PI_ROW("1", "b", "gpu:0+cpu", "Team")

static void filter_refused(row_filter filter, const char *cause) {
    dataset d;
    const error err = load(&d, TWO_MACHINES MODEL_ROW("cpu", "fast", "5"), filter);
    assert_int_equal(err.status, STATUS_USAGE);
    assert_mentions(err.message, cause);
    dataset_free(&d);
}

TEST(filters_keep_every_machine_and_refuse_what_matches_nothing) {
    dataset d;
    load(&d, TWO_MACHINES, (row_filter){ONLY(devices, "GPU")});
    assert_true(d.machine_count == 2 && d.source_count == 2 && d.sources[0].machine == 1);
    assert_string_equal(d.machines[0].label, "a");
    dataset_free(&d);
    load(&d, TWO_MACHINES MODEL_ROW("cpu", "fast", "5"), (row_filter){ONLY(samplers, "models/Asian.c")});
    assert_true(d.source_count == 1 && d.sources[0].first->estimate == 5);
    dataset_free(&d);
    filter_refused((row_filter){ONLY(rngs, "filox")}, "--rng: 'filox' is unknown; did you mean 'philox'?");
    filter_refused((row_filter){ONLY(kernels, "naive")}, "--kernel: no row has 'naive'; choose from tuned");
    filter_refused((row_filter){ONLY(devices, "gpu:0")}, "choose from cpu, gpu:1, gpu:0+cpu");
    filter_refused((row_filter){ONLY(devices, "gpu"), ONLY(samplers, "asian.c")}, "filters together");
}

static status_code agreement_of(const char *file) {
    dataset d;
    error err = load(&d, file, (row_filter){0});
    dataset_check_counts(&d, &err);
    dataset_free(&d);
    return err.status;
}

TEST(estimates_of_one_job_must_agree_within_their_errors) {
#define FIVE DATASET_HEAD MODEL_ROW("cpu", "fast", "5")
    assert_int_equal(agreement_of(FIVE MODEL_ROW("gpu:0", "fast", "5.08")), STATUS_OK);
    assert_int_equal(agreement_of(FIVE MODEL_ROW("gpu:0", "fast", "5.09")), STATUS_WRONG);
    assert_int_equal(agreement_of(FIVE MODEL_ROW("gpu:0", "default", "6")), STATUS_OK);
    assert_int_equal(agreement_of(FIVE MODEL_ROW("gpu:0", "fast", "5.05") MODEL_ROW("gpu:1", "fast", "5.1")),
                     STATUS_WRONG);
}

RUN_TESTS(T(sources_are_told_apart_by_card_and_model),
          T(rows_with_no_label_join_their_neighbours_unless_they_clash),
          T(filters_keep_every_machine_and_refuse_what_matches_nothing),
          T(estimates_of_one_job_must_agree_within_their_errors))
