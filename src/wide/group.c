/* A group's memory, and the streams that the XOF writes there. */
#include "wide/wide.h"

#if defined(SABER_WIDE)
#include "bytes.h"
#include "kem/expand.h"
#include "wide/group.h"

enum { GROUP_BYTES = (sizeof(saber_group) + SABER_VECTOR_BYTES - 1) & -(size_t)SABER_VECTOR_BYTES };
_Static_assert(GROUP_BYTES + SABER_VECTOR_BYTES <= SABER_WIDE_GROUP_BYTES, "the group must fit");
_Static_assert(sizeof(saber_spectrum) == SABER_WIDE_SPECTRUM_BYTES,
               "the public sizes count spectra");

static size_t streams_bytes(size_t rank) {
    return SABER_WIDE_SECRET_STREAM_BYTES + rank * rank * SABER_WIDE_ENTRY_STREAM_BYTES;
}

size_t saber_wide_work_bytes(const saber_params *params, bool batch) {
    return SABER_WIDE_GROUP_BYTES +
           params->rank * (sizeof(saber_prepared) + sizeof(saber_spectrum)) +
           (batch ? SABER_WAYS : 1U) * streams_bytes(params->rank);
}

size_t saber_wide_tables_bytes(const saber_params *params, bool secret) {
    return params->rank *
           ((params->rank + 1U) * sizeof(saber_spectrum) + (secret ? sizeof(saber_prepared) : 0));
}

/* It is aligned as a vector for speed alone. */
saber_group *saber_start_group(saber_call *call) {
    uint8_t *const work = (uint8_t *)call->ctx->work;
    saber_group *const group = (void *)(work + (0 - (uintptr_t)work) % SABER_VECTOR_BYTES);

    group->kernels = call->ctx->profile->vectors->for_this_cpu();
    group->params = call->params;
    group->secret = (void *)((uint8_t *)group + GROUP_BYTES);
    group->row = (void *)(group->secret + call->params.rank);
    group->streams = (void *)(group->row + call->params.rank);
    group->packed_matrix = NULL;
    saber_hasher_reset(&group->hasher, group->kernels, &call->hash.mark);
    return group;
}

void saber_wide_clean_up(const saber_call *call, size_t work_bytes) {
    const saber_vector_kernels *const kernels = call->ctx->profile->vectors->for_this_cpu();

    kernels->wipe(call->ctx->work, work_bytes);
    kernels->clean_up();
}

uint8_t *saber_secret_stream(const saber_group *group, size_t way) {
    return group->streams + way * streams_bytes(group->params.rank);
}

static uint8_t *matrix_stream(const saber_group *group, size_t way) {
    return saber_secret_stream(group, way) + SABER_WIDE_SECRET_STREAM_BYTES;
}

saber_hash_task saber_secret_task(const saber_group *group, size_t way, const uint8_t *seed) {
    /* With or without gaps, the secret ends in the last of four or five blocks. */
    const size_t blocks = group->params.rank == 2 ? 4 : 5;
    return saber_task_xof(saber_secret_stream(group, way),
                          blocks * SABER_XOF_RATE * SABER_LANE_BYTES, seed, SABER_SHAKE_SUFFIX);
}

/* A paired matrix, as saber_read_paired_matrix reads it: the bytes of two entries, where the second
 * begins, and where the carry does. */
enum { BOTH_ENTRIES = 840, SECOND_ENTRY = 504, CARRY = SECOND_ENTRY - SABER_CARRY_BYTES };

void saber_queue_matrix(saber_group *group, size_t way, const uint8_t *seed) {
    const unsigned rank = group->params.rank, entries = rank * rank;
    const unsigned size = group->params.matrix == SABER_MATRIX_PAIRED
                              ? entries / 2 * BOTH_ENTRIES + entries % 2 * SABER_Q_POLY_BYTES
                              : entries * SABER_Q_POLY_BYTES;
    uint8_t *out = matrix_stream(group, way);

    if (group->params.matrix != SABER_MATRIX_INDEXED) {
        saber_hasher_queue(&group->hasher, saber_task_xof(out, size, seed, SABER_SHAKE_SUFFIX));
        return;
    }
    for (unsigned i = 0; i < rank; i++) {
        for (unsigned j = 0; j < rank; j++, out += SABER_Q_POLY_BYTES) {
            saber_hasher_queue(&group->hasher, saber_task_xof(out, SABER_Q_POLY_BYTES, seed,
                                                              saber_indexed_suffix(i, j)));
        }
    }
}

const uint8_t *saber_packed_entry(saber_group *group, size_t way, size_t entry) {
    const uint8_t *const stream = matrix_stream(group, way);

    if (group->params.matrix != SABER_MATRIX_PAIRED) {
        return stream + entry * SABER_Q_POLY_BYTES;
    }
    const uint8_t *const both = stream + entry / 2 * BOTH_ENTRIES;
    if (entry % 2 == 0) {
        return both;
    }
    saber_copy(group->packed, both + SECOND_ENTRY, BOTH_ENTRIES - SECOND_ENTRY);
    saber_copy(group->packed + BOTH_ENTRIES - SECOND_ENTRY, both + CARRY, SABER_CARRY_BYTES);
    return group->packed;
}
#endif
