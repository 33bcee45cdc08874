#include "kem/expand.h"

/* The arguments come from the table in saber/sizes.h. */
#define SHAPE(l, t, s, m) \
    .rank = (l), .t_bits = (t), .secret_bits = (s), .matrix = (m), .mu = 14 - 2 * (l)

#define READER(l, t, s, m)                               \
    ((m) == SABER_PAIRED_    ? saber_read_paired_matrix  \
     : (m) == SABER_INDEXED_ ? saber_read_indexed_matrix \
                             : saber_read_plain_matrix)

#define SET(id, text, ...)                                                     \
    static const char id##_name[] = text;                                      \
    static const saber_set_details id##_details = {id##_name, &saber_sha3,     \
                                                   SABER_SET_##id##_(READER)}; \
    const saber_set saber_set_##id = {{SABER_SET_##id##_(SHAPE), __VA_ARGS__}, &id##_details}

#define ROUND_1 .cm_rounding = 0
#define ROUND_3 .cm_rounding = 4
#define PLUS_1 ROUND_3, .gapped_keygen = true
#define PLUS_2_AND_3 PLUS_1, .gapped_encrypt = true

SET(lightsaber, "lightsaber", ROUND_3);
SET(saber, "saber", ROUND_3);
SET(firesaber, "firesaber", ROUND_3);
SET(lightsaber_plus1, "lightsaber-plus1", PLUS_1);
SET(lightsaber_plus2, "lightsaber-plus2", PLUS_2_AND_3);
SET(lightsaber_plus3, "lightsaber-plus3", PLUS_2_AND_3);
SET(saber_plus1, "saber-plus1", PLUS_1);
SET(saber_plus2, "saber-plus2", PLUS_2_AND_3);
SET(saber_plus3, "saber-plus3", PLUS_2_AND_3);
SET(firesaber_plus1, "firesaber-plus1", PLUS_1);
SET(firesaber_plus2, "firesaber-plus2", PLUS_2_AND_3);
SET(firesaber_plus3, "firesaber-plus3", PLUS_2_AND_3);
SET(saber_r1, "saber-r1", ROUND_1);
SET(saber_sharp, "saber-sharp", ROUND_1);

const saber_set *saber_set_by_index(size_t index) {
    static const saber_set *const sets[] = {
        &saber_set_lightsaber,       &saber_set_saber,
        &saber_set_firesaber,        &saber_set_lightsaber_plus1,
        &saber_set_lightsaber_plus2, &saber_set_lightsaber_plus3,
        &saber_set_saber_plus1,      &saber_set_saber_plus2,
        &saber_set_saber_plus3,      &saber_set_firesaber_plus1,
        &saber_set_firesaber_plus2,  &saber_set_firesaber_plus3,
        &saber_set_saber_r1,         &saber_set_saber_sharp};
    return index < sizeof sets / sizeof sets[0] ? sets[index] : NULL;
}
