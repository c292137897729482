/* What is written is read back the same, and what a spreadsheet spoiled is refused by its cause. */
#include "tests/support/unit.h"

#include "bench/results/columns.h"
#include "bench/results/reader.h"

static char *written(const row *rows, size_t count) {
    char *text;
    FILE *out = open_memstream(&text, &(size_t){0});
    columns_write_header(out);
    for (size_t i = 0; i < count; i++) columns_write_row(out, &rows[i]);
    fclose(out);
    return text;
}

TEST(rows_come_back_as_they_were_written) {
    static const char *const texts[] = {
        "",  "plain",    "a,b;c", "\"quoted\"", "=1+1",   "'=x",
        "-", " spaced ", "NA",    "`ls` $(ls)", "é 显卡", "kernel,precision,rng,seed,grid,block"};
    row rows[300];
    uint64_t random = 5;
    for (row *w = rows; w < rows + COUNT_OF(rows); w++) {
        *w = row_blank();
        w->format = w->ranks = 1;
        w->device = w->device_name = "gpu:0";
        w->label = texts[pick(&random, COUNT_OF(texts))];
        w->kernel = (int)pick(&random, KERNEL_COUNT), w->rng = (int)pick(&random, RNG_COUNT),
        w->status = (int)pick(&random, 4);
        w->seed = ~pick(&random, UINT64_C(1) << pick(&random, 64));
        w->grid = 1 + pick(&random, UINT32_MAX), w->block = 1 + pick(&random, 1024);
        w->points = 1 + pick(&random, JOB_MAX_POINTS), w->hits = pick(&random, w->points);
        w->time.median = (double)(1 + pick(&random, 999999)) / 1e7;
        row_derive(w);
    }
    char *first = written(rows, COUNT_OF(rows));
    results back = {0};
    error err = {0};
    results_parse("memory", first, strlen(first), &back, &err);
    assert_string_equal(err.message, "");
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
        results r = {0};
        error err = {0};
        results_parse("file", files[i], strlen(files[i]), &r, &err);
        assert_string_equal(err.message, "");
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
        results r = {0};
        assert_true(results_parse("file", files[i], strlen(files[i]), &r, &(error){0}));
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
    refused(HEAD "\n2,cpu,Chip,tuned,philox,double,0x2a,1,256,5,4,1,ok\n", "format 2 is unknown");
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

RUN_TESTS(T(rows_come_back_as_they_were_written), T(files_as_people_keep_them_give_the_same_row),
          T(the_files_decimal_mark_settles_a_number_that_reads_two_ways),
          T(spoiled_files_are_refused_by_their_cause), T(format_1_and_the_references_open_whole))
