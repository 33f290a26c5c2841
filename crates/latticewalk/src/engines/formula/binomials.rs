//! Binomial coefficients, exactly and modulo any number.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::limits::{Cost, Watch};
use crate::numbers::{multiplying_work, paced_product, word_length};
use crate::threads::join;
use crate::{Integer, Result};

/// The moves of one kind and of the other, whose orders a binomial counts.
pub(super) type Moves = (i64, i64);

pub(super) trait Binomials {
    type Number: From<u8> + 'static;
    /// The orders of `ups` moves of one kind and `downs` of another.
    fn paths(&mut self, ups: i64, downs: i64) -> Result<Self::Number>;
    /// The sum of such binomials, each times its weight.
    fn weighted<'a>(
        &mut self,
        terms: impl Iterator<Item = (&'a Self::Number, Moves)>,
    ) -> Result<Self::Number>;
    /// The true difference is never negative.
    fn subtract(&self, from: &mut Self::Number, amount: Self::Number);
    fn publish(number: Self::Number) -> Integer;
    /// A hint of two binomials that will be needed.
    fn foresee(&mut self, _goal: Moves, _closed: Option<Moves>) -> Result<()> {
        Ok(())
    }
    /// Work done since the last call, beyond a constant for each binomial.
    fn take_work(&mut self) -> f64 {
        0.0
    }
}

/// Tells the watch of a loop of short turns, at one turn in many.
#[inline(always)]
fn pace(watch: &Watch, turn: usize) -> Result<()> {
    if turn.is_multiple_of(1 << 16) { watch.pass(1e6) } else { Ok(()) }
}

/// Factorials modulo `modulus`, kept apart from the primes that they share with it. What is left
/// has an inverse, so this is right for composite moduli and for primes below the path's length.
pub(super) struct Modular {
    pub modulus: u64,
    factorials: Vec<u64>,
    inverses: Vec<u64>,
    shared_primes: Vec<u64>,
}

impl Modular {
    pub fn new(modulus: u64, longest: usize, watch: &Watch) -> Result<Modular> {
        let (mut shared_primes, mut rest) = (Vec::new(), modulus);
        for divisor in (2..=longest as u64).take_while(|divisor| divisor * divisor <= modulus) {
            shared_primes.extend(rest.is_multiple_of(divisor).then_some(divisor));
            while rest.is_multiple_of(divisor) {
                rest /= divisor;
            }
            pace(watch, divisor as usize)?;
        }
        shared_primes.extend((2..=longest as u64).contains(&rest).then_some(rest));
        let (factorials, inverses) = (vec![1 % modulus; longest + 1], vec![0; longest + 1]);
        let mut table = Modular { modulus, factorials, inverses, shared_primes };
        for number in 1..=longest {
            table.factorials[number] =
                table.multiply(table.factorials[number - 1], table.coprime_part(number));
            pace(watch, number)?;
        }
        table.inverses[longest] = inverse(table.factorials[longest], modulus);
        for number in (1..=longest).rev() {
            table.inverses[number - 1] =
                table.multiply(table.inverses[number], table.coprime_part(number));
            pace(watch, number)?;
        }
        Ok(table)
    }

    #[inline]
    pub fn multiply(&self, one: u64, other: u64) -> u64 {
        match one.checked_mul(other) {
            Some(product) => product % self.modulus,
            None => (u128::from(one) * u128::from(other) % u128::from(self.modulus)) as u64,
        }
    }

    fn coprime_part(&self, number: usize) -> u64 {
        let mut part = number as u64;
        for &prime in &self.shared_primes {
            while part.is_multiple_of(prime) {
                part /= prime;
            }
        }
        part
    }
}

impl Binomials for Modular {
    type Number = u64;

    #[inline]
    fn paths(&mut self, ups: i64, downs: i64) -> Result<u64> {
        let below = self.multiply(self.inverses[ups as usize], self.inverses[downs as usize]);
        let coprime = self.multiply(self.factorials[(ups + downs) as usize], below);
        let power = |&prime: &u64| prime_power(prime, ups as u64, downs as u64);
        let powers = self.shared_primes.iter().map(power);
        Ok(powers.fold(coprime, |all, power| self.multiply(all, power)))
    }

    fn weighted<'a>(&mut self, terms: impl Iterator<Item = (&'a u64, Moves)>) -> Result<u64> {
        let mut sum = 0;
        for (&weight, (ups, downs)) in terms {
            let paths = self.paths(ups, downs)?;
            sum += u128::from(self.multiply(weight, paths));
        }
        Ok((sum % u128::from(self.modulus)) as u64)
    }

    #[inline]
    fn subtract(&self, from: &mut u64, amount: u64) {
        *from = if *from >= amount { *from - amount } else { *from + self.modulus - amount };
    }

    fn publish(number: u64) -> Integer {
        number.into()
    }
}

fn inverse(number: u64, modulus: u64) -> u64 {
    let (mut remainders, mut factors) = ((i128::from(modulus), i128::from(number)), (0, 1));
    while remainders.1 != 0 {
        let quotient = remainders.0 / remainders.1;
        remainders = (remainders.1, remainders.0 - quotient * remainders.1);
        factors = (factors.1, factors.0 - quotient * factors.1);
    }
    factors.0.rem_euclid(modulus.into()) as u64
}

/// The power of a prime in a binomial, by Legendre's formula. It is at most `ups + downs`.
#[inline]
fn prime_power(prime: u64, mut ups: u64, mut downs: u64) -> u64 {
    let (mut all, mut power) = (ups + downs, 1);
    while all >= prime {
        (all, ups, downs) = (all / prime, ups / prime, downs / prime);
        power *= if all > ups + downs { prime } else { 1 };
    }
    power
}

/// Products of prime powers. Closed cells tend to stand together, so a binomial near a recent one
/// is derived from it by a ratio.
pub(super) struct Exact<'w> {
    primes: Vec<u32>,
    sieved: u64,
    recent: Vec<(Moves, UBig)>,
    threads: usize,
    work: f64,
    watch: Watch<'w>,
}

/// A binomial whose smaller side is this many times below its larger is a short product instead.
const LOPSIDED: i64 = 64;

impl Exact<'_> {
    pub fn new(threads: usize, watch: Watch<'_>) -> Exact<'_> {
        Exact { primes: Vec::new(), sieved: 0, recent: Vec::new(), threads, work: 0.0, watch }
    }

    pub fn cost((ups, downs): Moves, binomials: f64, is_printed: bool) -> Cost {
        let (short, all) = (ups.min(downs).max(1) as f64, (ups + downs).max(1) as f64);
        let bits = (short * (std::f64::consts::E * all / short).log2()).min(all);
        let digits = if is_printed { bits * std::f64::consts::LOG10_2 } else { 0.0 };
        let work = (binomials + 8.0) * (300.0 + 6.0 * bits);
        Cost { digits, ..Cost::new(work, bits * (8.0 + binomials.sqrt() / 4.0)) }
    }

    fn sieve(&mut self, limit: u64) -> Result<()> {
        if limit <= self.sieved {
            return Ok(());
        }
        let mut composite = vec![false; limit as usize / 2 + 1];
        self.primes = vec![2];
        for odd in (3..=limit as usize).step_by(2) {
            if !composite[odd / 2] {
                self.primes.push(odd as u32);
                let multiples = composite.iter_mut().skip(odd.saturating_mul(odd) / 2).step_by(odd);
                self.watch.pass(30.0 + 4.0 * multiples.len() as f64)?;
                multiples.for_each(|flag| *flag = true);
            }
        }
        self.sieved = limit;
        Ok(())
    }

    fn is_short(ups: i64, downs: i64) -> bool {
        ups.min(downs) < (ups.max(downs) / LOPSIDED).max(32) || ups + downs >= i64::from(u32::MAX)
    }
}

fn by_primes(primes: &[u32], (ups, downs): Moves, watch: &Watch) -> Result<UBig> {
    let primes = primes.iter().map(|&prime| u64::from(prime));
    let primes = primes.take_while(|&prime| prime <= (ups + downs) as u64);
    product_of_words(primes.map(|prime| prime_power(prime, ups as u64, downs as u64)), watch)
}

fn product_of_words(factors: impl Iterator<Item = u64>, watch: &Watch) -> Result<UBig> {
    let (mut words, mut word) = (Vec::new(), 1_u64);
    for factor in factors {
        if let Some(product) = word.checked_mul(factor) {
            word = product;
        } else {
            words.push(std::mem::replace(&mut word, factor));
            watch.pass(100.0)?;
        }
    }
    words.push(word);
    let multiply = |chunk: &[u64]| chunk.iter().fold(UBig::ONE, |all, &word| all * word);
    paced_product(words.chunks(16).map(multiply).collect(), |work| watch.pass(work))
}

/// `high! / low!`, or 1 where that would be a fraction.
fn falling(high: i64, low: i64, watch: &Watch) -> Result<UBig> {
    product_of_words((low + 1..=high).map(|factor| factor as u64), watch)
}

fn are_near(one: Moves, other: Moves) -> bool {
    (one.0 - other.0).abs() + (one.1 - other.1).abs() < 64
}

/// The second binomial over the first, as a numerator and a denominator.
fn ratio(first: Moves, second: Moves, watch: &Watch) -> Result<(UBig, UBig)> {
    let part = |(a, b): Moves, (ups, downs): Moves| -> Result<UBig> {
        let all = falling(ups + downs, a + b, watch)?;
        Ok(all * falling(a, ups, watch)? * falling(b, downs, watch)?)
    };
    Ok((part(first, second)?, part(second, first)?))
}

impl Binomials for Exact<'_> {
    type Number = UBig;

    fn foresee(&mut self, goal: Moves, closed: Option<Moves>) -> Result<()> {
        let is_long = |&(ups, downs): &Moves| !Exact::is_short(ups, downs);
        let Some(closed) = closed.filter(is_long).filter(|_| is_long(&goal)) else { return Ok(()) };
        self.sieve((goal.0 + goal.1) as u64)?;
        let (primes, limits) = (&self.primes, self.watch.limits);
        let paths = |to| by_primes(primes, to, &limits.watch());
        let (whole, part) = join(self.threads, || paths(goal), || paths(closed));
        self.recent.extend([(goal, whole?), (closed, part?)]);
        Ok(())
    }

    fn paths(&mut self, ups: i64, downs: i64) -> Result<UBig> {
        let (to, watch) = ((ups, downs), &self.watch);
        let paths = if Exact::is_short(ups, downs) {
            falling(ups + downs, ups.max(downs), watch)? / falling(ups.min(downs), 0, watch)?
        } else if let Some((at, known)) = self.recent.iter().find(|(at, _)| are_near(*at, to)) {
            let (above, below) = ratio(*at, to, watch)?;
            known * above / below
        } else {
            self.sieve((ups + downs) as u64)?;
            let paths = by_primes(&self.primes, to, &self.watch)?;
            self.recent.truncate(7);
            self.recent.insert(0, (to, paths.clone()));
            paths
        };
        self.work += 300.0 + 300.0 * word_length(&paths) as f64;
        Ok(paths)
    }

    /// Neighbours share one long multiplication: their weights are added up as a fraction of the first.
    fn weighted<'a>(&mut self, terms: impl Iterator<Item = (&'a UBig, Moves)>) -> Result<UBig> {
        let (mut sum, mut terms) = (UBig::ZERO, terms.peekable());
        while let Some((weight, first)) = terms.next() {
            let (mut numerator, mut denominator) = (weight.clone(), UBig::ONE);
            while !Exact::is_short(first.0, first.1)
                && word_length(&denominator) < 64
                && let Some((weight, next)) = terms.next_if(|term| are_near(first, term.1))
            {
                let (above, below) = ratio(first, next, &self.watch)?;
                numerator = numerator * &below + weight * (above * &denominator);
                denominator *= below;
                self.work += 300.0 + 100.0 * word_length(&numerator) as f64;
            }
            sum += self.paths(first.0, first.1)? * numerator / denominator;
            self.watch.pass(multiplying_work(sum.bit_len()))?;
        }
        Ok(sum)
    }

    fn subtract(&self, from: &mut UBig, amount: UBig) {
        *from -= amount;
    }

    fn publish(number: UBig) -> Integer {
        Integer::from_unsigned(number)
    }

    fn take_work(&mut self) -> f64 {
        std::mem::take(&mut self.work)
    }
}
