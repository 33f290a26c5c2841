//! Priority queues for keys that never fall below the last one taken.

pub(super) trait Queue<T> {
    fn push(&mut self, key: u64, item: T);

    /// Moves all items with the least key into `batch`, and gives that key.
    fn take_least(&mut self, batch: &mut Vec<T>) -> Option<u64>;
}

/// Steps that cost less than this take the ring of buckets.
pub(super) const LONGEST_RING: u64 = 4096;

/// A bucket for each key, reused in a ring. No key may be farther ahead than the ring is long.
pub(super) struct Buckets<T> {
    ring: Vec<Vec<T>>,
    least: u64,
}

impl<T: Clone> Buckets<T> {
    pub fn new(farthest: usize) -> Buckets<T> {
        Buckets { ring: vec![Vec::new(); (farthest + 1).next_power_of_two()], least: 0 }
    }
}

impl<T> Queue<T> for Buckets<T> {
    #[inline(always)]
    fn push(&mut self, key: u64, item: T) {
        let mask = self.ring.len().wrapping_sub(1);
        self.ring[key as usize & mask].push(item);
    }

    fn take_least(&mut self, batch: &mut Vec<T>) -> Option<u64> {
        let mask = self.ring.len() - 1;
        self.least = (self.least..=self.least + mask as u64)
            .find(|&key| !self.ring[key as usize & mask].is_empty())?;
        batch.clear();
        std::mem::swap(batch, &mut self.ring[self.least as usize & mask]);
        Some(self.least)
    }
}

/// A bucket for each bit in which a key can first differ from the last one taken.
pub(super) struct RadixHeap<T> {
    buckets: Vec<Vec<(u64, T)>>,
    least: u64,
}

impl<T: Clone> RadixHeap<T> {
    pub fn new() -> RadixHeap<T> {
        RadixHeap { buckets: vec![Vec::new(); 65], least: 0 }
    }
}

impl<T> Queue<T> for RadixHeap<T> {
    #[inline(always)]
    fn push(&mut self, key: u64, item: T) {
        self.buckets[(key ^ self.least).checked_ilog2().map_or(0, |bit| bit as usize + 1)]
            .push((key, item));
    }

    fn take_least(&mut self, batch: &mut Vec<T>) -> Option<u64> {
        let first = self.buckets.iter().position(|bucket| !bucket.is_empty())?;
        let mut items = std::mem::take(&mut self.buckets[first]);
        self.least = items.iter().map(|(key, _)| *key).min()?;
        batch.clear();
        for (key, item) in items.drain(..) {
            if key == self.least { batch.push(item) } else { self.push(key, item) }
        }
        self.buckets[first] = items;
        Some(self.least)
    }
}
