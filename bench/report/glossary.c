#include "bench/report/glossary.h"

#include "bench/report/document.h"

/* What a report must have in it for a term to be of use. */
enum { NEEDS_NOTHING = 0, NEEDS_GPU = 1, NEEDS_CPU = 2, NEEDS_PI = 4, NEEDS_SAMPLER = 8 };

static const struct {
    const char *term, *meaning;
    unsigned needs;
} terms[] = {
    {"Point", "Two random numbers, x and y, and the test of whether they lie in a circle. G is a billion.",
     NEEDS_PI},
    {"Sample",
     "One run of a sampler, which is your own model in a file of C. M is a million, and G a billion.",
     NEEDS_SAMPLER},
    {"Generator", "What makes the random numbers: xorwow, philox or mrg32k3a, as in NVIDIA's cuRAND.",
     NEEDS_NOTHING},
    {"Stream", "A generator's sequence that no one else draws from. Each GPU thread has one.", NEEDS_NOTHING},
    {"Seeding", "Setting each stream to its start. More streams take longer.", NEEDS_NOTHING},
    {"Counting",
     "Drawing the numbers and working on them. On a GPU it leaves seeding out. Hardware is ranked by it.",
     NEEDS_NOTHING},
    {"Whole job", "Seeding, counting and fetching the result: the time that you wait.", NEEDS_NOTHING},
    {"Launch", "A grid of blocks of threads. 132 x 512 is 132 blocks of 512 threads each.", NEEDS_GPU},
    {"Multiprocessor", "One of a GPU's cores. Each block runs on one.", NEEDS_GPU},
    {"Warp", "A group of 32 threads of a block, which run in step.", NEEDS_GPU},
    {"Wave", "As many blocks as the GPU can hold at once.", NEEDS_GPU},
    {"Occupancy", "The warps that a multiprocessor holds, as a share of the most that it can.", NEEDS_GPU},
    {"The scalar kernel", "Plain C on the CPU, one number at a time.", NEEDS_CPU},
    {"The naive kernel", "A first attempt on the GPU, as tutorials write it.", NEEDS_GPU | NEEDS_PI},
    {"The curand kernel", "NVIDIA's cuRAND library, used well. It is what ordinary CUDA code would use.",
     NEEDS_GPU},
    {"The tuned kernel", "pibench's own generators, which give the same numbers as cuRAND's in less time.",
     NEEDS_NOTHING},
};

static unsigned contents_of(const dataset *d) {
    unsigned has = 0;
    for (const source *device = d->sources; device < d->sources + d->source_count; device++) {
        has |= device->gpu ? NEEDS_GPU : NEEDS_CPU;
        has |= row_is_pi(device->first) ? NEEDS_PI : NEEDS_SAMPLER;
    }
    return has;
}

void glossary_write(const page *p, const scope *s) {
    const unsigned has = contents_of(s->data);
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        if ((terms[i].needs & has) == terms[i].needs) document_term(p, terms[i].term, terms[i].meaning);
}
