/* Lines of words and hex fields, decoded as they arrive: as text, one would not fit in RAM. */
#ifndef LINE_H
#define LINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    LINE_LIMIT = 10000, /* bytes before the LF; the longest request has 9,042 */
    LINE_WORD_SIZE = 24
};

typedef int (*line_source)(void); /* a byte, or a negative number at the end of input */
typedef void (*line_sink)(uint8_t byte);

typedef struct {
    line_source read;
    int next; /* the byte looked at, and not yet taken */
    size_t length;
    const char *error; /* the first thing found wrong */
} line;

/* Waits for a line that is not blank. False at the end of input. */
bool line_begin(line *in, line_source read);

/* A word that is missing, too long or not printable comes out empty. */
void line_read_word(line *in, char word[LINE_WORD_SIZE]);
bool line_word_is(const char *word, const char *text);

/* A field of exactly `size` bytes; else the line fails, with `wrong_length` if that is why. */
void line_read_hex(line *in, uint8_t *out, size_t size, const char *wrong_length);

void line_fail(line *in, const char *error);

/* Takes the rest of the line, where nothing should be left. True if nothing was wrong. */
bool line_end(line *in);

void line_write(line_sink write, const char *text);
void line_write_number(line_sink write, uint32_t number);
/* A space, then the bytes in lower-case hex. */
void line_write_hex(line_sink write, const uint8_t *bytes, size_t size);

#endif
