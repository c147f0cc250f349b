//! Places that are shared out fairly: so many for a user, so many for a server, and so many in all.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::service::presets::Caller;
use crate::store::{ServerId, UserId};

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub user: usize,
    pub server: usize,
    pub all: usize,
}

/// Someone who has a share of the places.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Party {
    User(UserId),
    Server(ServerId),
    Everyone,
}

/// Dropping it frees the place.
pub struct Permit {
    _permits: Vec<OwnedSemaphorePermit>,
}

pub struct Quota {
    limits: Limits,
    /// A share lives only while someone holds or awaits one of its places.
    shares: Mutex<HashMap<Party, Weak<Semaphore>>>,
}

impl Quota {
    pub fn new(limits: Limits) -> Self {
        Self { limits, shares: Mutex::default() }
    }

    /// The narrowest comes first, so that a user who waits on themselves holds up nobody else.
    fn shares_of(&self, caller: Caller) -> Vec<(Party, Arc<Semaphore>)> {
        let mut shares = self.shares.lock().unwrap_or_else(PoisonError::into_inner);
        if shares.len() + 3 > shares.capacity() {
            shares.retain(|_, share| share.strong_count() > 0);
        }
        let parties = [
            Some((Party::User(caller.user), self.limits.user)),
            caller.server.map(|server| (Party::Server(server), self.limits.server)),
            Some((Party::Everyone, self.limits.all)),
        ];
        let share = |(party, places)| {
            let known = shares.entry(party).or_default();
            let share = known.upgrade().unwrap_or_else(|| Arc::new(Semaphore::new(places)));
            *known = Arc::downgrade(&share);
            (party, share)
        };
        parties.into_iter().flatten().map(share).collect()
    }

    /// A place at once, or else the party whose share is used up.
    pub fn try_take(&self, caller: Caller) -> Result<Permit, Party> {
        let permits = self.shares_of(caller).into_iter().map(|(party, share)| share.try_acquire_owned().or(Err(party)));
        Ok(Permit { _permits: permits.collect::<Result<_, _>>()? })
    }

    /// Waits for a place, in order of arrival.
    pub async fn take(&self, caller: Caller) -> Permit {
        let mut permits = Vec::new();
        for (_, share) in self.shares_of(caller) {
            permits.push(share.acquire_owned().await.expect("no share is ever closed"));
        }
        Permit { _permits: permits }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn member(user: u64, server: u64) -> Caller {
        Caller { user: UserId(user), server: Some(ServerId(server)), manages: false }
    }

    #[test]
    fn each_limit_names_its_party_and_a_refusal_takes_nothing() {
        let quota = Quota::new(Limits { user: 1, server: 2, all: 3 });
        let first = quota.try_take(member(1, 10)).unwrap();
        assert_eq!(quota.try_take(member(1, 20)).err(), Some(Party::User(UserId(1))));
        let _second = quota.try_take(member(2, 10)).unwrap();
        assert_eq!(quota.try_take(member(3, 10)).err(), Some(Party::Server(ServerId(10))));
        let _third = quota.try_take(member(3, 20)).unwrap();
        assert_eq!(quota.try_take(member(4, 30)).err(), Some(Party::Everyone));
        drop(first);
        assert!(quota.try_take(member(4, 10)).is_ok());
    }

    #[test]
    fn those_who_have_left_are_forgotten_and_those_who_stay_are_not() {
        let quota = Quota::new(Limits { user: 1, server: 1, all: 2 });
        let _held = quota.try_take(member(0, 0)).unwrap();
        assert!((1..10_000).all(|id| quota.try_take(member(id, id)).is_ok()));
        assert!(quota.shares.lock().unwrap().len() < 50);
        assert!(quota.try_take(member(0, 1)).is_err());
    }
}
