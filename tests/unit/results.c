/* What is written is read back the same, and what a spreadsheet spoiled is refused by its cause. */
#include "tests/support/rows.h"

#include <float.h>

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

RUN_TESTS(T(rows_come_back_as_they_were_written), T(files_as_people_keep_them_give_the_same_row),
          T(the_files_decimal_mark_settles_a_number_that_reads_two_ways),
          T(spoiled_files_are_refused_by_their_cause), T(format_1_and_the_references_open_whole),
          T(format_2_opens_whole), T(estimates_come_back_to_the_bit), T(a_rows_format_must_fit_its_sampler),
          T(typography_does_not_change_a_rows_meaning), T(cells_that_contradict_each_other_are_refused),
          T(rounding_noise_and_edits_are_no_contradiction))
