"""`make serve KIND=masked`: the board gets a seed for its masks."""

from tools.emulator import seed, serve

serve.main(seed.with_fresh_coins)
