/* libFuzzer's input chooses a call of saber.h or bulk.h, and spoils its context and arguments.
 *
 * The headers' rules are the oracle. The status names a rule that was broken, or is SABER_OK if
 * none was. After an error the outputs are zero; else they are those of plain calls with another
 * profile. Inputs stay as they were, and the workspace is clean. Each buffer is a block of its own
 * from malloc, so that the sanitizer sees a step beyond it. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <saber/bulk.h>
#include <saber/profiles.h>

enum { DIRT = 0xa5, MAX_COUNT = 6, MAX_SETS = 32, MAX_BLOCKS = 32, SS = SABER_SS_BYTES };

#define REQUIRE(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "broken rule: %s\n", #condition), abort()))

/* The input, as a series of choices. Past its end all are 0, which spoils nothing. */
static const uint8_t *choices, *choices_end;

static size_t choose(size_t options) {
    return choices == choices_end ? 0 : *choices++ % options;
}

static bool rarely(void) {
    return choose(32) == 31;
}

static const saber_set *choose_set(size_t *index) {
    *index = choose(MAX_SETS);
    while (!saber_set_by_index(*index)) {
        *index /= 2;
    }
    return saber_set_by_index(*index);
}

/* Half the time `fast`, which may have vector kernels and so the most code of its own. */
static const saber_profile *choose_profile(void) {
    const saber_profile *profile = saber_profile_by_index(choose(48));
    return profile ? profile : &saber_profile_fast;
}

/* The errors that the call under way may return, a bit for each. */
static unsigned allowed;

static void allow_if(bool broken, saber_status error) {
    allowed |= (unsigned)broken << error;
}

typedef struct {
    void *bytes;
    size_t size;
} buffer;

static void *blocks[MAX_BLOCKS];
static size_t block_count;

static buffer allocate(size_t size, size_t misalignment) {
    REQUIRE(block_count < MAX_BLOCKS);
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): an empty block is meant */
    uint8_t *block = blocks[block_count++] = malloc(misalignment + size);
    return (buffer){memset(block + misalignment, DIRT, size), size};
}

static buffer copy_of(buffer original) {
    const buffer copy = allocate(original.bytes ? original.size : 0, 0);
    memcpy(copy.bytes, original.bytes ? original.bytes : "", copy.size);
    return copy;
}

static bool same(buffer expected, const void *bytes) {
    return !expected.size || !memcmp(expected.bytes, bytes, expected.size);
}

static bool all_are(buffer whole, uint8_t value) {
    const uint8_t *bytes = whole.bytes;
    return !bytes || !whole.size || (*bytes == value && !memcmp(bytes, bytes + 1, whole.size - 1));
}

/* Mostly the right size; else one that is off by a few bytes, or by whole items, or is 0. */
static size_t choose_size(size_t right, size_t item) {
    if (!rarely()) {
        return right;
    }
    const size_t step = choose(2) ? item : 1 + choose(16);
    return choose(2) ? right + step : right > step && choose(4) ? right - step : 0;
}

static buffer maybe_null(buffer given, bool needed) {
    if (rarely()) {
        given.bytes = NULL;
        allow_if(needed, SABER_ERROR_NULL);
    }
    return given;
}

static saber_ctx choose_context(const saber_set *set, const saber_profile *profile, bool batch) {
    const size_t needed = (batch ? saber_batch_work_bytes : saber_work_bytes)(set, profile);
    const buffer work = maybe_null(allocate(choose_size(needed, 8) / 8 * 8, 8 * choose(4)), true);
    const saber_ctx ctx = {rarely() ? NULL : set, rarely() ? NULL : profile, work.bytes, work.size};

    allow_if(work.size < needed, SABER_ERROR_WORKSPACE);
    allow_if(!ctx.set || !ctx.profile, SABER_ERROR_NULL);
#if defined(SABER_ARCH_AVX2)
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    allow_if(profile == &saber_profile_avx2 && !has_avx2, SABER_ERROR_CPU);
#endif
    return ctx;
}

/* Each word of the workspace is wiped or untouched. Its comparisons would only distract the fuzzer.
 */
__attribute__((no_sanitize("coverage"))) static bool is_clean(const saber_ctx *ctx) {
    bool clean = true;
    for (size_t i = 0; ctx->work && i < ctx->work_size / 8; i++) {
        clean &= !ctx->work[i].opaque || ctx->work[i].opaque == DIRT * 0x0101010101010101U;
    }
    return clean;
}

static void check_outcome(const saber_ctx *ctx, saber_status status, const buffer outputs[2]) {
    REQUIRE(allowed ? allowed >> status & 1 : status == SABER_OK);
    REQUIRE(!status || (all_are(outputs[0], 0) && all_are(outputs[1], 0)));
    REQUIRE(is_clean(ctx));
}

typedef enum { NOTHING, PK, SK, CT, SECRET, SEED, COINS, KINDS } kind;
typedef enum { KEYGEN, ENCAPS, DECAPS, CHECK, OPERATIONS } operation;

/* A key is the first input. */
static const kind inputs_of[][2] = {{SEED}, {PK, COINS}, {SK, CT}, {SK}};
static const kind outputs_of[][2] = {{PK, SK}, {CT, SECRET}, {SECRET}, {NOTHING}};

static size_t bytes_of(const saber_set *set, kind item) {
    const size_t sizes[] = {
        0,  saber_pk_bytes(set),      saber_sk_bytes(set),     saber_ct_bytes(set),
        SS, SABER_KEYGEN_COINS_BYTES, SABER_ENCAPS_COINS_BYTES};
    return sizes[item];
}

static saber_status call_plain(const saber_ctx *ctx, operation op, const buffer *out,
                               const buffer *in) {
    switch (op) {
    case KEYGEN:
        return saber_keygen(ctx, out[0].bytes, out[0].size, out[1].bytes, out[1].size, in[0].bytes);
    case ENCAPS:
        return saber_encaps(ctx, out[0].bytes, out[0].size, out[1].bytes, in[0].bytes, in[0].size,
                            in[1].bytes);
    case DECAPS:
        return saber_decaps(ctx, out[0].bytes, in[1].bytes, in[1].size, in[0].bytes, in[0].size);
    default:
        return saber_check_secret_key(ctx, in[0].bytes, in[0].size);
    }
}

#define BOTH(given) (given).bytes, (given).size

static saber_status call_batch(const saber_ctx *ctx, operation op, size_t n, const buffer *out,
                               const buffer *in) {
    if (op == KEYGEN) {
        return saber_keygen_batch(ctx, n, BOTH(out[0]), BOTH(out[1]), BOTH(in[0]));
    }
    return op == ENCAPS
               ? saber_encaps_batch(ctx, n, BOTH(out[0]), BOTH(out[1]), BOTH(in[0]), BOTH(in[1]))
               : saber_decaps_batch(ctx, n, BOTH(out[0]), BOTH(in[1]), BOTH(in[0]));
}

static saber_status call_expanded(const saber_ctx *ctx, operation op, const buffer *out,
                                  const buffer *in) {
    return op == ENCAPS
               ? saber_encaps_expanded(ctx, BOTH(out[0]), out[1].bytes, BOTH(in[0]), in[1].bytes)
               : saber_decaps_expanded(ctx, out[0].bytes, BOTH(in[1]), BOTH(in[0]));
}

static saber_status call_expanded_batch(const saber_ctx *ctx, operation op, size_t n,
                                        const buffer *out, const buffer *in) {
    return op == ENCAPS
               ? saber_encaps_expanded_batch(ctx, n, BOTH(out[0]), BOTH(out[1]), BOTH(in[0]),
                                             BOTH(in[1]))
               : saber_decaps_expanded_batch(ctx, n, BOTH(out[0]), BOTH(in[1]), BOTH(in[0]));
}

/* A plain call with the profile that is not under test, on the i-th items. */
static saber_status call_reference(const saber_set *set, const saber_profile *tested, operation op,
                                   const buffer *out, const buffer *in, size_t i, bool one_key) {
    static saber_work work[SABER_WORK_LEN(portable_fast, any) + SABER_WORK_LEN(fast, any)];
    const saber_profile *portable = &saber_profile_portable_fast;
    const saber_ctx ctx = {set, tested == portable ? &saber_profile_small : portable, work,
                           sizeof work};
    buffer item_out[2], item_in[2];

    for (size_t k = 0; k < 2; k++) {
        item_out[k].size = bytes_of(set, outputs_of[op][k]);
        item_in[k].size = bytes_of(set, inputs_of[op][k]);
        item_out[k].bytes = (uint8_t *)out[k].bytes + i * item_out[k].size;
        item_in[k].bytes = (uint8_t *)in[k].bytes + (one_key && k == 0 ? 0 : i * item_in[k].size);
    }
    return call_plain(&ctx, op, item_out, item_in);
}

/* An item of one of two honest exchanges, which no input would find by chance. */
static const uint8_t *honest(size_t set_index, size_t which, kind item) {
    static uint8_t exchanges[MAX_SETS][2][KINDS][SABER_SK_BYTES(any)];
    uint8_t(*items)[SABER_SK_BYTES(any)] = exchanges[set_index][which];

    if (!items[SEED][0]) {
        const saber_set *set = saber_set_by_index(set_index);
        const buffer keys[] = {{items[PK], 0}, {items[SK], 0}},
                     seed[] = {{items[SEED], 0}, keys[0]};
        const buffer sent[] = {{items[CT], 0}, {items[SECRET], 0}}, to[] = {keys[0], seed[0]};
        items[SEED][0] = items[SEED][32] = items[SEED][64] = (uint8_t)(1 + which);
        REQUIRE(!call_reference(set, NULL, KEYGEN, keys, seed, 0, false));
        REQUIRE(!call_reference(set, NULL, ENCAPS, sent, to, 0, false));
    }
    return items[item];
}

/* Honest items, with a few bytes changed or runs of them set to one value. */
static buffer choose_input(size_t set_index, kind item, size_t count, bool sized) {
    const size_t each = bytes_of(saber_set_by_index(set_index), item), right = count * each;
    const buffer in = allocate(sized && item ? choose_size(right, each) : right, choose(8));
    uint8_t *bytes = in.bytes;

    for (size_t at = 0; at < in.size; at += each) {
        const size_t left = in.size - at;
        memcpy(bytes + at, honest(set_index, at / each % 2, item), left < each ? left : each);
    }
    for (size_t edits = in.size ? choose(4) : 0; edits; edits--) {
        const size_t high = choose(256), at = (256 * high + choose(256)) % in.size;
        const size_t run = choose(4) ? 1 : 1 + 16 * choose(256);
        memset(bytes + at, (int)choose(256), run < in.size - at ? run : in.size - at);
    }
    allow_if(in.size != right, SABER_ERROR_INPUT_LENGTH);
    return item ? maybe_null(in, count) : in;
}

static buffer choose_output(size_t each, size_t count, bool sized, size_t misalignment) {
    const buffer out = allocate(sized ? choose_size(count * each, each) : each, misalignment);
    allow_if(out.size < count * each, SABER_ERROR_OUTPUT_SIZE);
    return each ? maybe_null(out, count) : out;
}

/* Expands a key, which it leaves in `plain`, and gives a copy at another address. That copy serves
 * the operation if `fits` is still true. */
static buffer choose_expanded_key(size_t set_index, const saber_profile *profile, operation op,
                                  buffer *plain, bool *fits) {
    const saber_set *set = saber_set_by_index(set_index);
    const bool secret = (op == DECAPS) != rarely();
    const size_t size = (secret ? saber_expanded_sk_bytes : saber_expanded_pk_bytes)(set, profile);
    const saber_ctx ctx = choose_context(set, profile, false);
    const buffer in[2] = { *plain = choose_input(set_index, secret ? SK : PK, 1, true),
                           allocate(0, 0)};
    const buffer out[2] = {choose_output(size, 1, true, 8 * choose(4)), in[1]};

    if (!allowed && secret) {
        const saber_status range = call_reference(set, profile, CHECK, out, in, 0, false);
        allow_if(range == SABER_ERROR_KEY_RANGE, range);
    }
    const saber_status status = secret ? saber_expand_sk(&ctx, BOTH(out[0]), BOTH(in[0]))
                                       : saber_expand_pk(&ctx, BOTH(out[0]), BOTH(in[0]));
    check_outcome(&ctx, status, out);

    const buffer key = allocate(choose_size(size, 8) / 8 * 8, 8 * choose(4));
    memcpy(key.bytes, status ? "" : out[0].bytes, status ? 0 : key.size < size ? key.size : size);
    *fits &= !status && secret == (op == DECAPS) && key.size >= size;
    return key;
}

static void fuzz_call(void) {
    size_t set_index = 0;
    const saber_set *set = choose_set(&set_index);
    const saber_profile *profile = choose_profile();
    const operation op = (operation)choose(OPERATIONS);
    const bool batch = op != CHECK && choose(2);
    const bool expanded = (op == ENCAPS || op == DECAPS) && choose(2);
    const size_t count = batch ? choose(MAX_COUNT + 1) : 1;
    buffer in[2], plain[2], before[2], out[2], expected[2];

    allowed = 0;
    if (expanded) {
        size_t its_set = set_index;
        const saber_profile *its_profile = rarely() ? choose_profile() : profile;
        bool fits = (!rarely() || choose_set(&its_set) == set) && its_profile == profile;
        const buffer key = choose_expanded_key(its_set, its_profile, op, &plain[0], &fits);
        allowed = 0;
        allow_if(!fits, SABER_ERROR_EXPANDED_KEY);
        in[0] = maybe_null(key, true);
    }
    const saber_ctx ctx = choose_context(set, profile, batch);
    const saber_ctx *given = maybe_null((buffer){(void *)&ctx, 0}, true).bytes;
    for (size_t k = 0; k < 2; k++) {
        const kind from = inputs_of[op][k], to = outputs_of[op][k];
        if (!expanded || k) {
            in[k] = plain[k] = choose_input(set_index, from, count, batch || from < SECRET);
        }
        before[k] = copy_of(in[k]);
        out[k] = choose_output(bytes_of(set, to), count, to && (batch || to < SECRET), choose(8));
        expected[k] = allocate(count * bytes_of(set, to), 0);
    }
    for (size_t i = 0; !allowed && i < count; i++) {
        const saber_status status = call_reference(set, profile, op, expected, plain, i, expanded);
        REQUIRE(!status || status == SABER_ERROR_KEY_RANGE || status == SABER_ERROR_KEY_HASH);
        allow_if(status, status);
    }

    const saber_status status = expanded && batch ? call_expanded_batch(given, op, count, out, in)
                                : expanded        ? call_expanded(given, op, out, in)
                                : batch           ? call_batch(given, op, count, out, in)
                                                  : call_plain(given, op, out, in);
    check_outcome(&ctx, status, out);
    for (size_t k = 0; k < 2; k++) {
        REQUIRE(same(before[k], in[k].bytes));
        REQUIRE(status || same(expected[k], out[k].bytes));
    }
}

/* The whole input as a name. */
static void fuzz_names(const uint8_t *data, size_t size) {
    char *name = memcpy(allocate(size + 1, 0).bytes, data, size);
    name[size] = 0;
    const saber_set *set = saber_set_by_name(name);
    const saber_profile *profile = saber_profile_by_name(name);

    REQUIRE(!set || !strcmp(saber_set_name(set), name));
    REQUIRE(!profile || !strcmp(saber_profile_name(profile), name));
    REQUIRE(*saber_status_text((saber_status)(*name & 15)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    choices = data;
    choices_end = data + size;
    fuzz_call();
    fuzz_names(data, size);
    while (block_count) {
        free(blocks[--block_count]);
    }
    return 0;
}
