/* Private to saber/workspace.h: what src/wide needs, at rank l. `fast` needs the same,
 * whichever CPU it meets. */
#ifndef SABER_WORKSPACE_X86_64_H
#define SABER_WORKSPACE_X86_64_H

#define SABER_WIDE_GROUP_ 4608
#define SABER_WIDE_SPECTRUM_ 1024 /* a transformed polynomial; a prepared secret is two */
#define SABER_WIDE_SECRET_STREAM_ 840
#define SABER_WIDE_STREAMS_(l) (SABER_WIDE_SECRET_STREAM_ + 424 * (l) * (l)) /* with overrun */
#define SABER_WIDE_WORK_(l, ways) \
    (SABER_WIDE_GROUP_ + 3 * (l)*SABER_WIDE_SPECTRUM_ + (ways)*SABER_WIDE_STREAMS_(l))

/* An expanded key holds the spectra of A and b, and a secret one also s. */
#define SABER_WIDE_SPECTRA_(l) (((l) + 1) * (l)*SABER_WIDE_SPECTRUM_)
#define SABER_WIDE_TABLES_(l, secret) \
    (SABER_WIDE_SPECTRA_(l) + ((secret) ? 2 * (l)*SABER_WIDE_SPECTRUM_ : 0))

#define SABER_WORK_avx2_(l, t, s, m) SABER_WIDE_WORK_((size_t)(l), 1)
#define SABER_WORK_fast_ SABER_WORK_avx2_
#define SABER_WORK_small_ SABER_WORK_portable_small_
#define SABER_WORK_tiny_ SABER_WORK_portable_tiny_

/* For workspace/bulk.h. */
#define SABER_ENGINE_avx2_ ~, AVX2
#define SABER_ENGINE_fast_ ~, AVX2
#define SABER_AVX2_BATCH_EXTRA_(l, t, s, m) (3 * SABER_WIDE_STREAMS_((size_t)(l)))
#define SABER_AVX2_EXPANDED_PK_(l, t, s, m) \
    (SABER_LABELLED_PK_(l, t, s, m) + SABER_WIDE_TABLES_((size_t)(l), 0))
#define SABER_AVX2_EXPANDED_SK_(l, t, s, m) \
    (SABER_LABELLED_SK_(l, t, s, m) + SABER_WIDE_TABLES_((size_t)(l), 1))

#endif
