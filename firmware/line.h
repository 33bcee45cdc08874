/* Lines of the form COMMAND [SUBJECT [HEX [HEX]]].
 *
 * Hex is decoded as it arrives, since a line as text would not fit in RAM. All other work waits for
 * the end of the line, so that a UART without flow control loses no byte. */
#ifndef LINE_H
#define LINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    LINE_LIMIT = 10000, /* bytes before the LF; the longest request has 9,042 */
    LINE_WORD_SIZE = 24,
    LINE_WORDS = 2,
    LINE_HEX_FIELDS = 2
};

typedef int (*line_source)(void); /* a byte, or a negative number at the end of input */
typedef void (*line_sink)(uint8_t byte);

typedef struct {
    /* A word that is missing, too long or not printable is empty. */
    char command[LINE_WORD_SIZE], subject[LINE_WORD_SIZE];
    size_t fields; /* words included */
    size_t digits[LINE_HEX_FIELDS];
    bool bad_hex, too_long;
    bool last; /* the input ended here */
} line;

/* Waits for a line that is not blank; false if the input ends first. The hex fields go to `bytes`,
 * one after the other, as far as they fit. */
bool line_read(line *in, line_source read, uint8_t *bytes, size_t capacity);

/* What is wrong with a line that should have so many fields, or null. */
const char *line_check(const line *in, size_t fields);

bool line_word_is(const char *word, const char *text);

void line_write(line_sink write, const char *text);
void line_write_number(line_sink write, uint32_t number);
/* A space, then the bytes in lower-case hex. */
void line_write_hex(line_sink write, const uint8_t *bytes, size_t size);

#endif
