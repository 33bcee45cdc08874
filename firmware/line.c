#include "line.h"

typedef struct {
    line_source read;
    int next;      /* the byte looked at, and not yet taken */
    size_t length; /* stops counting past the limit */
} scanner;

static bool at_end(const scanner *text) {
    return text->next == '\n' || text->next < 0;
}

static bool at_space(const scanner *text) {
    return text->next == ' ' || text->next == '\t' || text->next == '\r';
}

static bool in_field(const scanner *text) {
    return !at_end(text) && !at_space(text);
}

static uint8_t take(scanner *text) {
    const uint8_t byte = (uint8_t)text->next;

    text->length += text->length <= LINE_LIMIT;
    text->next = text->read();
    return byte;
}

static bool find_field(scanner *text) {
    while (at_space(text)) {
        take(text);
    }
    return !at_end(text);
}

static void read_word(scanner *text, char word[LINE_WORD_SIZE]) {
    size_t length = 0;
    bool valid = true;

    while (in_field(text)) {
        const uint8_t byte = take(text);
        valid = valid && byte > ' ' && byte <= '~' && length < LINE_WORD_SIZE - 1;
        if (valid) {
            word[length++] = (char)byte;
        }
    }
    word[valid ? length : 0] = '\0';
}

/* Fields may be secret, so digits are converted without a branch or a table. */
static uint32_t is_between(uint32_t byte, uint32_t first, uint32_t last) {
    return ((first - 1 - byte) & (byte - last - 1)) >> 31;
}

static size_t read_hex(scanner *text, uint8_t *out, size_t capacity, bool *bad_hex) {
    size_t digits = 0;
    uint32_t value = 0;
    uint32_t valid = 1;

    for (; in_field(text); digits += digits <= LINE_LIMIT) {
        const uint32_t byte = take(text);
        const uint32_t is_letter = is_between(byte | 0x20, 'a', 'f');
        valid &= is_letter | is_between(byte, '0', '9');
        value = value << 4 | ((byte & 15) + 9 * is_letter);
        if (digits / 2 < capacity) {
            out[digits / 2] = (uint8_t)value;
        }
    }
    *bad_hex = *bad_hex || !valid;
    return digits;
}

bool line_read(line *in, line_source read, uint8_t *bytes, size_t capacity) {
    scanner text = {read, 0, 0};
    size_t used = 0;

    do {
        text.length = 0;
        text.next = read();
    } while (!find_field(&text) && text.next >= 0);

    in->command[0] = in->subject[0] = '\0';
    in->digits[0] = in->digits[1] = 0;
    in->bad_hex = false;
    for (in->fields = 0; find_field(&text); in->fields += in->fields <= LINE_LIMIT) {
        if (in->fields < LINE_WORDS) {
            read_word(&text, in->fields == 0 ? in->command : in->subject);
        } else if (in->fields < LINE_WORDS + LINE_HEX_FIELDS) {
            const size_t digits = read_hex(&text, bytes + used, capacity - used, &in->bad_hex);
            in->digits[in->fields - LINE_WORDS] = digits;
            used = digits / 2 < capacity - used ? used + digits / 2 : capacity;
        } else {
            take(&text);
        }
    }
    in->too_long = text.length > LINE_LIMIT;
    in->last = text.next < 0;
    return in->fields > 0;
}

const char *line_check(const line *in, size_t fields) {
    if (in->too_long) {
        return "line too long";
    }
    if (in->fields != fields) {
        return in->fields < fields ? "too few fields" : "too many fields";
    }
    return in->bad_hex ? "bad hex" : NULL;
}

bool line_word_is(const char *word, const char *text) {
    while (*word && *word == *text) {
        word++;
        text++;
    }
    return *word == *text;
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
