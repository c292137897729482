/* What is written is read back the same, and what a spreadsheet spoiled is refused by its cause. */
#include "tests/support/unit.h"

#include "bench/results/columns.h"
#include "bench/results/dataset.h"
#include "bench/results/writer.h"

#include <float.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char *written(const row *rows, size_t count) {
    char *text;
    FILE *out = open_memstream(&text, &(size_t){0});
    columns_write_header(out);
    for (size_t i = 0; i < count; i++) columns_write_row(out, &rows[i]);
    fclose(out);
    return text;
}

static row random_pi_row(uint64_t *random) {
    static const char *const texts[] = {
        "",  "plain",    "a,b;c", "\"quoted\"", "=1+1",   "'=x",
        "-", " spaced ", "NA",    "`ls` $(ls)", "é 显卡", "kernel,precision,rng,seed,grid,block"};
    row r = row_blank();
    r.format = FORMAT_PI;
    r.ranks = 1;
    r.device = "gpu:0";
    r.device_name = "Card";
    r.label = texts[pick(random, COUNT_OF(texts))];
    r.kernel = (int)pick(random, KERNEL_COUNT);
    r.rng = (int)pick(random, RNG_COUNT);
    r.status = (int)pick(random, ROW_WRONG + 1);
    const uint64_t seed_bits = pick(random, 64);
    r.seed = ~pick(random, UINT64_C(1) << seed_bits);
    r.grid = 1 + pick(random, UINT32_MAX);
    r.block = 1 + pick(random, 1024);
    r.points = 1 + pick(random, JOB_MAX_POINTS);
    r.hits = pick(random, r.points);
    r.time.median = (double)(1 + pick(random, 999999)) / 1e7;
    row_derive(&r);
    return r;
}

static row sampler_row(uint64_t *random, double estimate) {
    row r = random_pi_row(random);
    r.format = FORMAT_SAMPLER;
    r.status = ROW_OK;
    r.sampler = "asian.c";
    r.sampler_hash = "0x12e4";
    r.math = "default";
    r.hits = UNKNOWN;
    r.estimate = estimate;
    r.std_error = fabs(estimate) / 3;
    row_derive(&r);
    return r;
}

static results parsed(const char *file) {
    results r = {0};
    error err = {0};
    results_parse("file", file, strlen(file), &r, &err);
    assert_string_equal(err.message, "");
    return r;
}

TEST(rows_come_back_as_they_were_written) {
    row rows[300];
    uint64_t random = 5;
    for (size_t i = 0; i < COUNT_OF(rows); i++) rows[i] = random_pi_row(&random);
    char *first = written(rows, COUNT_OF(rows));
    results back = parsed(first);
    assert_int_equal(back.count, COUNT_OF(rows));
    for (size_t i = 0; i < back.count; i++) {
        assert_string_equal(back.rows[i].label, rows[i].label);
        assert_int_equal(back.rows[i].hits, rows[i].hits);
    }
    char *second = written(back.rows, back.count);
    assert_string_equal(first, second);
    assert_null(strstr(first, ",=1+1"));
    free(first);
    free(second);
    results_free(&back);
}

#define HEAD "format,device,device_name,kernel,rng,precision,seed,grid,block,points,hits,time_s,status"
#define ROW(points, hits, time) "1,cpu,Chip,tuned,philox,double,0x2a,1,256," points "," hits "," time ",ok"
#define GOOD ROW("512000000", "402126846", "0.25")

TEST(files_as_people_keep_them_give_the_same_row) {
    static const char *const files[] = {
        HEAD "\n" GOOD,
        "\xef\xbb\xbf" HEAD "\r\n" GOOD "\r\n",
        "My runs, with kernel and precision\n\n" HEAD "\n,,,\n" GOOD "\n\n",
        HEAD "\n" ROW("\"512,000,000\"", "402126846.0", "2.5E-01") "\n",
        HEAD "\n" HEAD "\r" GOOD "\r",
        "Status ; Time_S;HITS;Points;notes;block;grid;seed;precision;rng;kernel;Device Name;device;format\n"
        "ok;0,25;402.126.846;512000000;\"a;\nb\";256;1;42;double;philox;tuned;Chip;cpu;1\n",
        "\"\"\tformat\tdevice\tdevice_name\tkernel\trng\tprecision\tseed\tgrid\tblock\tpoints\thits\ttime_s\tdrift\tstatus\n"
        "\"1\"\t1\t\"cpu\"\tChip\ttuned\tphilox\tdouble\t0X2A\t1\t256\t512000000\t402126846\t0.25\tNA\tok\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        results r = parsed(files[i]);
        assert_int_equal(r.count, 1);
        assert_true(r.rows->hits == 402126846 && r.rows->seed == 42 && r.rows->points_per_s == 2048e6);
        assert_string_equal(r.rows->device_name, "Chip");
        results_free(&r);
    }
}

TEST(the_files_decimal_mark_settles_a_number_that_reads_two_ways) {
#define NAMES(s)                                                                                             \
    "format" s "device" s "device_name" s "kernel" s "rng" s "precision" s "seed" s "block" s "points" s     \
    "hits" s "grid" s "time_s" s "waves" s "clock_mhz" s "status\n"
#define START(s) "1" s "cpu" s "Chip" s "tuned" s "philox" s "double" s "1" s "1" s "5" s "4" s
    static const char *const files[] = {NAMES(";") START(";") "1.000;0,25;1,125;1.980;ok\n",
                                        NAMES(";") START(";") "1000.000;0.25;1.125;1,980;ok\n",
                                        NAMES("\t") START("\t") "1.000\t0,25\t1,125\t1\u00a0980\tok\n",
                                        NAMES(",") START(",") "\"1,000\",0.25,1.125,\"1,980.0\",ok\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        results r = parsed(files[i]);
        assert_true(r.rows->grid == 1000 && r.rows->time.median == 0.25 && r.rows->waves == 1.125 &&
                    r.rows->clock_mhz == 1980);
        results_free(&r);
    }
}

static void refused(const char *file, const char *cause) {
    results r = {0};
    error err = {0};
    assert_false(results_parse("x.csv", file, strlen(file), &r, &err));
    assert_int_equal(err.status, STATUS_USAGE);
    assert_mentions(err.message, cause);
    results_free(&r);
}

TEST(spoiled_files_are_refused_by_their_cause) {
    refused(HEAD "\n" ROW("512000000", "4.02127E+08", "1"),
            "x.csv, row 2: column hits: '4.02127E+08' was rounded");
    refused(HEAD "\n" GOOD "\n1,cpu,Chip,tuned,philox,double,0x2a,1,256,512000000,4021",
            "row 3: the row is cut off");
    refused(HEAD "\n1,cpu,Chip,tuned,philox,double,0x2a,1,256,512000000,402126846,1,o", "cut off");
    refused(HEAD "\n1,cpu,\"Chip,tuned\n" GOOD "\n", "quote is not closed");
    refused(HEAD "\n3,cpu,Chip,tuned,philox,double,0x2a,1,256,5,4,1,ok\n", "format 3 is unknown");
    refused(HEAD "\n" ROW("5", "6", "1") "\n", "column hits");
    refused(HEAD "\n" ROW("5", "4", "0.00") "\n", "column time_s");
    refused(HEAD "\n" ROW("5", "4", "\"1,250\"") "\n", "decimal comma or a thousands separator");
    refused(HEAD "\n" GOOD HEAD "\n", "line break before joining");
    refused("name,age\nAda,36\n", "not a pibench results file");
    refused("format,device,device_name,kernel,rng,precision,seed\n", "no column 'grid'");
    char *wide = text_format(HEAD "\n1,cpu,%05000d,tuned,philox,double,0x2a,1,256,5,4,1,ok\n", 0);
    refused(wide, "limit of 4096 bytes");
    free(wide);
}

TEST(format_1_and_the_references_open_whole) {
    results r = {0};
    assert_true(results_read("tests/data/format-1.csv", &r, &(error){0}));
    assert_int_equal(r.count, 12);
    assert_true(r.rows->hits == 785405578 && r.rows->time.low > 0 && r.rows->total.high > 0 &&
                r.rows->multiprocessors == 132);
    text_list references = results_references();
    assert_true(references.count >= 2);
    for (size_t i = 0; i < references.count; i++)
        assert_true(results_read(references.items[i], &r, &(error){0}));
    text_list_free(&references);
    results_free(&r);
}

TEST(format_2_opens_whole) {
    results r = {0};
    assert_true(results_read("tests/data/format-2.csv", &r, &(error){0}));
    assert_int_equal(r.count, 6);
    assert_true(r.rows->estimate == -3.141622312 / 7 && r.rows->std_error == 7.41866e-06);
    assert_true(r.rows->hits == UNKNOWN && isnan(r.rows->pi));
    char *model = row_describe_model(&r.rows[3]);
    assert_string_equal(model, "made-up.c N=4 SIGN=-1, fast math");
    free(model);
    results_free(&r);
}

TEST(estimates_come_back_to_the_bit) {
    static const double edges[] = {0,       -0.0,         1.125, -8.208e-5, 1e22, 123456789012345678.0,
                                   DBL_MAX, -DBL_TRUE_MIN};
    row rows[1000];
    uint64_t random = 7;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const double fraction = ldexp((double)pick(&random, UINT64_C(1) << 53), -52) - 1;
        const double any = ldexp(fraction, (int)pick(&random, 2000) - 1000);
        rows[i] = sampler_row(&random, i < COUNT_OF(edges) ? edges[i] : any);
    }
    char *text = written(rows, COUNT_OF(rows));
    results back = parsed(text);
    assert_int_equal(back.count, COUNT_OF(rows));
    for (size_t i = 0; i < back.count; i++) {
        assert_memory_equal(&back.rows[i].estimate, &rows[i].estimate, sizeof(double));
        assert_memory_equal(&back.rows[i].std_error, &rows[i].std_error, sizeof(double));
    }
    free(text);
    results_free(&back);
}

#define SAMPLER_HEAD HEAD ",sampler,estimate,std_error\n"
#define AFTER_FORMAT ",cpu,Chip,tuned,philox,double,0x2a,1,256,8,6,0.25,ok,"

TEST(a_rows_format_must_fit_its_sampler) {
    refused(SAMPLER_HEAD "1" AFTER_FORMAT "asian.c,1.5,0.1\n", "format 1 is for pi");
    refused(SAMPLER_HEAD "2" AFTER_FORMAT ",1.5,0.1\n", "format 2 is for a sampler");
    refused(SAMPLER_HEAD "2" AFTER_FORMAT "asian.c,,0.1\n", "column estimate");
    refused(SAMPLER_HEAD "2" AFTER_FORMAT "asian.c,inf,0.1\n", "'inf' is not a number");
    refused(SAMPLER_HEAD "2" AFTER_FORMAT "asian.c,1.5,-0.1\n", "column std_error");
    results r = parsed(SAMPLER_HEAD "1" AFTER_FORMAT ",#VALUE!,7\n");
    assert_true(r.rows->estimate == 3 && r.rows->std_error == job_standard_error(8));
    assert_string_equal(r.rows->verified, "exact");
    results_free(&r);
}

TEST(typography_does_not_change_a_rows_meaning) {
    results typed = parsed(SAMPLER_HEAD "1,GPU:0,Card,tuned,philox,double,1,1,1,8,6,1,ok,PI,,\n"
                                        "2" AFTER_FORMAT "asian.c,\u22121.5,0.1\n");
    assert_true(row_is_gpu(typed.rows) && row_is_pi(typed.rows) && typed.rows[1].estimate == -1.5);
    results_free(&typed);
    results r = parsed(
        HEAD
        "\n1,cpu,\u200bA100\u2011SXM4\u00a080\u202fGB\u2003x\u00a0,tuned,philox,double,1,1,1,8,6,1,ok\n");
    assert_string_equal(r.rows->device_name, "A100-SXM4 80 GB x");
    results_free(&r);
}

/* A row of 1e9 points with more columns, which has its own time_s. */
#define WITH(names, cells)                                                                                   \
    "format;device;device_name;kernel;rng;precision;seed;grid;block;points;hits;status;time_s;" names "\n"   \
    "1;gpu:0;Card;tuned;philox;double;0x2a;528;256;1000000000;785398163;ok;" cells "\n"

TEST(cells_that_contradict_each_other_are_refused) {
    refused(WITH("time_high_s", "8,21E-02;8.2176e-05"), "row 2: time_s is 0.0821, above time_high_s");
    refused(WITH("time_low_s", "8.2081e-05;8,19E-02"), "below time_low_s");
    refused(WITH("points_per_s", "1125;8.88889e+08"), "too large for points and points_per_s");
    refused(WITH("points_per_s", "0.08208;1.21832e+13"), "too large for points and points_per_s");
    refused(WITH("total_s", "1125;1.12512"), "time_s is 1125, far too large for total_s");
    refused(WITH("total_s", "1.12512;1126"), "total_s is 1126");
    refused(WITH("setup_s;total_s", "0.2512;125;0.3762"), "setup_s is 125");
    refused(WITH("setup_s", "0.0012;6,37E-03"), "'6,37E-03' in column setup_s in doubt");
    refused(WITH("drift;waves", "0,0012;1.0012;1.125"), "'1.125' in column waves in doubt");
    refused(WITH("occupancy", "0.0012;625"), "occupancy is 625");
    refused(WITH("drift", "0.0012;998"), "drift is 998");
    refused(WITH("waves;multiprocessors", "0.0012;125;132"), "waves is 125");
    refused(WITH("power_w;power_limit_w", "0.0012;350125;700"), "power_w is 350125");
    refused(WITH("power_w;energy_j", "0.0012;350.12;425"), "energy_j is 425");
    refused(WITH("startup_s", "0.0012;1125"), "language set to English");
}

TEST(rounding_noise_and_edits_are_no_contradiction) {
    static const char *const files[] = {
        WITH("time_low_s;time_high_s", "8,21E-05;8,2051E-05;8,2062E-05"),
        WITH("time_low_s;time_high_s", "0.0001;0.00014;0.000141"),
        WITH("time_low_s;time_high_s", "0.00014;0.000;0.000"),
        WITH("points_per_s", "0.0036;8.33333e+11"),
        WITH("points_per_s", "0.0012;###"),
        WITH("total_s;drift", "2.1e-06;0.0312345;23.4567"),
        WITH("setup_s;setup_high_s", "0,0012;6.368e-06;6,4e-06"),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        results r = parsed(files[i]);
        assert_true(r.rows->points_per_s == 1e9 / r.rows->time.median);
        results_free(&r);
    }
}

/* A file that the test removes. */
static shown temporary_file(const char *text) {
    shown path = {"/tmp/pibench-test-XXXXXX"};
    const int fd = mkstemp(path.text);
    assert_true(file_write_all(fd, text, strlen(text)));
    close(fd);
    return path;
}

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

RUN_TESTS(T(rows_come_back_as_they_were_written), T(files_as_people_keep_them_give_the_same_row),
          T(the_files_decimal_mark_settles_a_number_that_reads_two_ways),
          T(spoiled_files_are_refused_by_their_cause), T(format_1_and_the_references_open_whole),
          T(format_2_opens_whole), T(estimates_come_back_to_the_bit), T(a_rows_format_must_fit_its_sampler),
          T(typography_does_not_change_a_rows_meaning), T(cells_that_contradict_each_other_are_refused),
          T(rounding_noise_and_edits_are_no_contradiction), T(sources_are_told_apart_by_card_and_model),
          T(rows_with_no_label_join_their_neighbours_unless_they_clash),
          T(filters_keep_every_machine_and_refuse_what_matches_nothing),
          T(estimates_of_one_job_must_agree_within_their_errors),
          T(a_narrow_file_is_widened_under_its_lock_for_a_sampler),
          T(a_full_disk_leaves_a_narrow_file_as_it_was))
