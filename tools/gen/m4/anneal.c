/* Simulated annealing over the order of straight Cortex-M4 code, for keccak_search.py.
 * It computes in integers, so that a seed gives the same order on every machine. */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MAX_STEPS = 512, REGISTERS = 13, REACH = 20, NONE = -1 };
enum { ARITHMETIC, LOAD, STORE };

/* The prices of a cycle in both of the meter's models, and of one in the strict model alone. */
enum { CYCLE = 1000, STRICT_CYCLE = 250 };

__extension__ typedef unsigned __int128 values;

typedef struct {
    int32_t kind, optional, writes, reads[2], after[4]; /* values, then steps; or NONE */
} step;

/* A place in the order. What follows `active` sums up this step and the later ones. */
typedef struct {
    int16_t step;
    bool active;
    int8_t first_kind, first_address;
    int32_t cost;
    values live;
} place;

static uint32_t draw(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * limit >> 32);
}

static values only(int32_t value) {
    return value == NONE ? 0 : (values)1 << value;
}

/* Fills in a place from the next one. Its cost is that of its own step. */
static void price(place *here, const place *next, const step *s, int excess) {
    *here = (place){here->step, here->active, next->first_kind, next->first_address, 0, next->live};
    if (!here->active) {
        return;
    }
    const int held =
        __builtin_popcountll((uint64_t)next->live) + __builtin_popcountll(next->live >> 64);
    here->cost = CYCLE + (held > REGISTERS ? excess * (held - REGISTERS) : 0);
    if (s->kind == LOAD && (next->first_kind == ARITHMETIC || next->first_address == s->writes)) {
        here->cost += CYCLE;
    } else if (s->kind + next->first_kind == LOAD + STORE) {
        here->cost += STRICT_CYCLE;
    }
    here->first_kind = (int8_t)s->kind;
    here->first_address = (int8_t)(s->kind == LOAD ? s->reads[0] : NONE);
    here->live = (next->live & ~only(s->writes)) | only(s->reads[0]) | only(s->reads[1]);
}

static bool waits_for(const step *s, int other) {
    return s->after[0] == other || s->after[1] == other || s->after[2] == other ||
           s->after[3] == other;
}

/* Moves a step past the others up to `to`, and pushes along those that it may not pass. */
static void move(place *order, const step *steps, int from, int to) {
    const int way = to > from ? 1 : -1;
    place pushed[MAX_STEPS];
    int count = 1, end = from;

    pushed[0] = order[from];
    for (int at = from; at != to;) {
        at += way;
        bool blocks = false;
        for (int i = 0; i < count && !blocks; i++) {
            blocks = way > 0 ? waits_for(&steps[order[at].step], pushed[i].step)
                             : waits_for(&steps[pushed[i].step], order[at].step);
        }
        if (blocks) {
            pushed[count++] = order[at];
        } else {
            order[end] = order[at];
            end += way;
        }
    }
    for (int i = 0; i < count; i++) {
        order[end + way * i] = pushed[i];
    }
}

/* Where a load goes that is switched on: just before some step that reads its value. */
static int before_a_reader(const place *order, const step *steps, int count, int from, int at) {
    const int32_t value = steps[order[from].step].writes;

    while (steps[order[at].step].reads[0] != value && steps[order[at].step].reads[1] != value) {
        at = (at + 1) % count;
    }
    return at - (at > from);
}

/* `sequence` holds the steps by number, and as ~number those that are left out. `kept` are the
 * values that must be in registers at the end, and `excess` is the price of a register too many
 * during one step. Returns the cost of the order that it leaves. */
int anneal(int32_t *sequence, const step *steps, int count, const int32_t *kept, int kept_count,
           uint64_t seed, int moves, int heat, int excess) {
    place order[MAX_STEPS + 1] = {0}, trial[MAX_STEPS + 1];
    int cost = 0;

    order[count].first_address = NONE;
    for (int i = 0; i < kept_count; i++) {
        order[count].live |= only(kept[i]);
    }
    for (int at = count - 1; at >= 0; at--) {
        order[at].active = sequence[at] >= 0;
        order[at].step = (int16_t)(order[at].active ? sequence[at] : ~sequence[at]);
        price(&order[at], &order[at + 1], &steps[order[at].step], excess);
        cost += order[at].cost;
    }
    memcpy(trial, order, sizeof order);
    for (int left = moves; left > 0; left--) {
        const int from = (int)draw(&seed, count), reach = 1 + (int)draw(&seed, REACH);
        int to = from + (int)draw(&seed, 2 * reach + 1) - reach;
        if (to < 0 || to >= count) {
            continue;
        }
        if (steps[order[from].step].optional && (!order[from].active || draw(&seed, 2))) {
            trial[from].active = !order[from].active;
            to = trial[from].active
                     ? before_a_reader(order, steps, count, from, (int)draw(&seed, count))
                     : from;
        }
        move(trial, steps, from, to);

        const int low = from < to ? from : to, high = from < to ? to : from;
        int at = high + 1, change = 0;
        do { /* until what is live is as it was */
            at--;
            price(&trial[at], &trial[at + 1], &steps[trial[at].step], excess);
            change += trial[at].cost - order[at].cost;
        } while (at > 0 && (at >= low || !trial[at].active || trial[at].live != order[at].live));

        /* The chance of taking a loss halves with each `heat` of it. */
        const int halvings = __builtin_clz(draw(&seed, UINT32_MAX) | 1);
        const bool take = change <= heat * halvings + (int)draw(&seed, heat);
        memcpy(take ? &order[at] : &trial[at], take ? &trial[at] : &order[at],
               (high + 1 - at) * sizeof(place));
        cost += take ? change : 0;
    }
    for (int at = 0; at < count; at++) {
        sequence[at] = order[at].active ? order[at].step : ~order[at].step;
    }
    return cost;
}
