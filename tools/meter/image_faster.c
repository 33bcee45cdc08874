/* KIND=faster: as KIND=stream, with the workspace that holds the whole secret. */
#define WORK_LEN SABER_STREAM_FASTER_WORK_LEN
#include "image_stream.c" /* NOLINT(bugprone-suspicious-include) */
