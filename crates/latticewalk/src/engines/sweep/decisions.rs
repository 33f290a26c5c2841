//! One small number for each state, packed, from which a path is read back.

pub(super) struct Decisions {
    /// Of each decision. All of them may have more bits than an index can count.
    bits: u64,
    words: Vec<u64>,
}

impl Decisions {
    /// The bits of one decision among this many. A power of two, so that none straddles words.
    pub fn bits(choices: f64) -> usize {
        (choices.max(2.0).log2().ceil() as usize).next_power_of_two().min(32)
    }

    pub fn new(states: usize, choices: f64) -> Decisions {
        let bits = Decisions::bits(choices) as u64;
        Decisions { bits, words: vec![0; (states as u64 * bits).div_ceil(64) as usize] }
    }

    /// Each state may be set once.
    #[inline]
    pub fn set(&mut self, state: usize, choice: u32) {
        let place = (state as u64).wrapping_mul(self.bits);
        self.words[(place / 64) as usize] |= u64::from(choice) << (place % 64);
    }

    pub fn get(&self, state: usize) -> usize {
        let place = state as u64 * self.bits;
        (self.words[(place / 64) as usize] >> (place % 64) & ((1 << self.bits) - 1)) as usize
    }
}
