//! Recent answers, within a fixed amount of memory.

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hashlink::LruCache;

use super::reply::Reply;

const MOST_BYTES: usize = 16 << 20;
/// A larger answer would push out too many others.
const MOST_BYTES_EACH: usize = MOST_BYTES / 16;
/// Answers quote presets, which must not linger once they are deleted.
const LIFE: Duration = Duration::from_secs(60 * 60);

/// Stands for a question, which with its presets can be far larger than its answer. Its 128 bits come from secret
/// keys, so nobody can make two questions collide.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint([u64; 2]);

pub struct Cache {
    keys: [RandomState; 2],
    held: Mutex<Cached>,
}

struct Cached {
    answers: LruCache<Fingerprint, (Reply, Instant)>,
    /// The sum of the answers' sizes.
    bytes: usize,
}

impl Cache {
    pub fn new() -> Self {
        Self { keys: Default::default(), held: Mutex::new(Cached { answers: LruCache::new_unbounded(), bytes: 0 }) }
    }

    fn held(&self) -> MutexGuard<'_, Cached> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn fingerprint(&self, question: impl Hash) -> Fingerprint {
        Fingerprint(self.keys.each_ref().map(|key| key.hash_one(&question)))
    }

    pub fn get(&self, question: Fingerprint) -> Option<Reply> {
        self.held().answers.get(&question).map(|(reply, _)| reply.clone())
    }

    pub fn put(&self, question: Fingerprint, reply: &Reply) {
        if reply.bytes() > MOST_BYTES_EACH {
            return;
        }
        let mut held = self.held();
        let replaced = held.answers.insert(question, (reply.clone(), Instant::now()));
        held.bytes = held.bytes + reply.bytes() - replaced.map_or(0, |(old, _)| old.bytes());
        while held.bytes > MOST_BYTES
            && let Some((_, (oldest, _))) = held.answers.remove_lru()
        {
            held.bytes -= oldest.bytes();
        }
    }

    pub fn drop_expired(&self, now: Instant) {
        let mut held = self.held();
        held.answers.retain(|_, (_, made)| now.duration_since(*made) < LIFE);
        held.bytes = held.answers.iter().map(|(_, (reply, _))| reply.bytes()).sum();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Attachment;

    fn reply(bytes: usize) -> Reply {
        Reply::new("An answer.").file(Some(Attachment { name: "table.csv", bytes: vec![0; bytes] }))
    }

    #[test]
    fn the_least_recently_used_answers_make_room() {
        let cache = Cache::new();
        let has = |question: i32| cache.get(cache.fingerprint(question)).is_some();
        for question in 0..100 {
            cache.put(cache.fingerprint(question), &reply(MOST_BYTES_EACH / 2));
            cache.put(cache.fingerprint(question), &reply(MOST_BYTES_EACH / 2));
            assert!(has(0));
        }
        assert!(!has(1) && has(99));
        assert_eq!((0..100).filter(|question| has(*question)).count(), MOST_BYTES / reply(MOST_BYTES_EACH / 2).bytes());
        cache.put(cache.fingerprint(100), &reply(MOST_BYTES_EACH));
        assert!(!has(100));
    }

    #[test]
    fn an_answer_goes_after_its_hour() {
        let cache = Cache::new();
        cache.put(cache.fingerprint(1), &reply(10));
        cache.drop_expired(Instant::now() + LIFE / 2);
        assert!(cache.get(cache.fingerprint(1)).is_some());
        cache.drop_expired(Instant::now() + LIFE);
        assert!(cache.get(cache.fingerprint(1)).is_none() && cache.held().bytes == 0);
    }
}
