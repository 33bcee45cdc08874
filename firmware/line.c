#include "line.h"

static bool at_end(const line *in) {
    return in->next == '\n' || in->next < 0;
}

static bool at_space(const line *in) {
    return in->next == ' ' || in->next == '\t' || in->next == '\r';
}

static bool in_field(const line *in) {
    return !at_end(in) && !at_space(in);
}

static uint8_t take(line *in) {
    const uint8_t byte = (uint8_t)in->next;

    in->length += in->length <= LINE_LIMIT;
    in->next = in->read();
    return byte;
}

static void skip_spaces(line *in) {
    while (at_space(in)) {
        take(in);
    }
}

bool line_begin(line *in, line_source read) {
    in->read = read;
    in->error = NULL;
    do {
        in->length = 0;
        in->next = read();
        skip_spaces(in);
    } while (in->next == '\n');
    return in->next >= 0;
}

void line_fail(line *in, const char *error) {
    if (!in->error) {
        in->error = error;
    }
}

void line_read_word(line *in, char word[LINE_WORD_SIZE]) {
    size_t length = 0;
    bool valid = true;

    for (skip_spaces(in); in_field(in);) {
        const uint8_t byte = take(in);
        valid = valid && byte > ' ' && byte <= '~' && length < LINE_WORD_SIZE - 1;
        if (valid) {
            word[length++] = (char)byte;
        }
    }
    word[valid ? length : 0] = '\0';
}

bool line_word_is(const char *word, const char *text) {
    while (*word && *word == *text) {
        word++;
        text++;
    }
    return *word == *text;
}

/* Fields may be secret, so digits are converted without a branch or a table. */
static uint32_t is_between(uint32_t byte, uint32_t first, uint32_t last) {
    return ((first - 1 - byte) & (byte - last - 1)) >> 31;
}

void line_read_hex(line *in, uint8_t *out, size_t size, const char *wrong_length) {
    size_t digits = 0;
    uint32_t value = 0;
    uint32_t valid = 1;

    for (skip_spaces(in); in_field(in); digits += digits <= 2 * size) {
        const uint32_t byte = take(in);
        const uint32_t is_letter = is_between(byte | 0x20, 'a', 'f');
        valid &= is_letter | is_between(byte, '0', '9');
        value = value << 4 | ((byte & 15) + 9 * is_letter);
        if (digits < 2 * size) {
            out[digits / 2] = (uint8_t)value;
        }
    }
    if (digits == 0) {
        line_fail(in, "too few fields");
    } else if (!valid) {
        line_fail(in, "bad hex");
    } else if (digits != 2 * size) {
        line_fail(in, wrong_length);
    }
}

bool line_end(line *in) {
    for (skip_spaces(in); !at_end(in); take(in)) {
        line_fail(in, "too many fields");
    }
    if (in->length > LINE_LIMIT) {
        in->error = "line too long";
    }
    return !in->error;
}

void line_write(line_sink write, const char *text) {
    while (*text) {
        write((uint8_t)*text++);
    }
}

/* By subtraction, since the Cortex-M0 has no divider. */
void line_write_number(line_sink write, uint32_t number) {
    static const uint32_t powers[] = {1000000000, 100000000, 10000000, 1000000, 100000,
                                      10000,      1000,      100,      10};
    uint32_t rest = number;

    for (size_t i = 0; i < sizeof powers / sizeof powers[0]; i++) {
        uint8_t digit = '0';
        for (; rest >= powers[i]; rest -= powers[i]) {
            digit++;
        }
        if (number >= powers[i]) {
            write(digit);
        }
    }
    write((uint8_t)('0' + rest));
}

static uint8_t hex_digit(uint32_t nibble) {
    return (uint8_t)('0' + nibble + ('a' - '0' - 10) * is_between(nibble, 10, 15));
}

void line_write_hex(line_sink write, const uint8_t *bytes, size_t size) {
    write(' ');
    for (size_t i = 0; i < size; i++) {
        write(hex_digit(bytes[i] >> 4U));
        write(hex_digit(bytes[i] & 15U));
    }
}
