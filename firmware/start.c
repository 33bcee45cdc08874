/* From reset to main and back. The code in cores/ calls these with a fresh stack. */
#include "board.h"
#include "line.h"

extern uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[];

int main(void);

static _Noreturn void halt(void) {
    line_write(board_write, "halted\n");
    for (;;) {
        board_read();
    }
}

_Noreturn void start(void) {
    const uint32_t *initial = data_image;

    for (uint32_t *word = data_start; word != data_end; word++) {
        *word = *initial++;
    }
    for (uint32_t *word = bss_start; word != bss_end; word++) {
        *word = 0;
    }
    board_init();
    main();
    halt();
}

_Noreturn void fault(void) {
    line_write(board_write, "error processor fault\n");
    halt();
}
