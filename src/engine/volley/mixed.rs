//! A unit of several profiles, and perhaps leaders.
//!
//! Its models stand in two queues, the troops and the leaders, and only the front model of each can be wounded. So its
//! state is the wounds that each queue has lost, which are the two halves of one number.

const QUEUE_BITS: u32 = 16;

/// Models that are alike. How they resist each weapon is that weapon's [`super::Defence`].
#[derive(Clone, Copy, PartialEq)]
pub struct Profile {
    pub wounds: u32,
    pub models: u32,
    /// What the unit is like to wound while these models are first in line, counted from 0. In 40k, each Toughness has one.
    pub front: u8,
}

/// Profiles are counted through the troops and then the leaders.
#[derive(Clone, PartialEq)]
pub struct Mixed {
    /// In the order in which they take wounds. There is at least one.
    pub troops: Vec<Profile>,
    /// They take wounds after the troops, but for the first, whom a precise weapon picks out.
    pub leaders: Vec<Profile>,
    /// What the first of the troops, and the first leader, lost before the line.
    pub lost_before: [u32; 2],
    /// Whether a volley's saves are rolled together and resolved from the lowest die up, and not one wound at a time.
    pub sorts_saves: bool,
    /// Whether all of a unit's weapons meet the front that the first did.
    pub holds_front: bool,
}

/// The models of one profile that are left.
pub struct Survivors {
    pub profile: usize,
    pub are_leaders: bool,
    /// `None` if there are as many as needed.
    pub models: Option<u32>,
    /// The wounds that one of them has left, if it has lost any.
    pub wounded_has: Option<u32>,
}

impl Mixed {
    /// In all, so that the state fits its number.
    pub const MOST_WOUNDS: u32 = 10_000;

    pub fn start(&self) -> u32 {
        self.lost_before[0] + (self.lost_before[1] << QUEUE_BITS)
    }

    pub fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.troops.iter().chain(&self.leaders)
    }

    pub fn models(&self) -> u32 {
        self.profiles().map(|profile| profile.models).sum()
    }

    /// What the line has cost the troops, and the leaders.
    pub fn wounds_lost(&self, lost: u32) -> [u32; 2] {
        by_queue(lost - self.start())
    }

    pub fn wounds_left(&self, lost: u32) -> u32 {
        self.profiles().map(|profile| profile.wounds * profile.models).sum::<u32>() - by_queue(lost).iter().sum::<u32>()
    }

    pub fn slain(&self, lost: u32) -> u32 {
        let [troops, leaders] = by_queue(lost);
        slain(&self.troops, troops) + slain(&self.leaders, leaders)
    }

    pub fn survivors(&self, lost: u32) -> Vec<Survivors> {
        let (mut unshared, mut survivors) = (by_queue(lost), Vec::new());
        for (profile, &Profile { wounds, models, .. }) in self.profiles().enumerate() {
            let are_leaders = profile >= self.troops.len();
            let own = unshared[usize::from(are_leaders)].min(wounds * models);
            unshared[usize::from(are_leaders)] -= own;
            if own < wounds * models {
                let wounded_has = (!own.is_multiple_of(wounds)).then(|| wounds - own % wounds);
                survivors.push(Survivors { profile, are_leaders, models: Some(models - own / wounds), wounded_has });
            }
        }
        survivors
    }

    pub fn is_leader_slain(&self, lost: u32) -> bool {
        self.leaders.first().is_some_and(|leader| by_queue(lost)[1] >= leader.wounds)
    }

    /// The place of the profile that takes the next wound; the last, if none is left.
    pub fn exposed(&self, lost: u32, is_precise: bool) -> usize {
        self.next_model(lost, is_precise).map_or(self.troops.len() + self.leaders.len() - 1, |(place, _)| place)
    }

    /// What an answer calls the profile at `place`.
    pub fn profile_name(&self, place: usize) -> String {
        match place.checked_sub(self.troops.len()) {
            None if self.troops.len() == 1 => "bodyguard".to_owned(),
            None => format!("profile {}", place + 1),
            Some(_) if self.leaders.len() == 1 => "leader".to_owned(),
            Some(leader) => format!("leader {}", leader + 1),
        }
    }

    pub fn front(&self, lost: u32) -> u8 {
        self.profiles().nth(self.exposed(lost, false)).map_or(0, |profile| profile.front)
    }

    pub fn has_troops(&self, lost: u32) -> bool {
        first_alive(&self.troops, by_queue(lost)[0]).is_some()
    }

    /// Its state after one attack's `damage` has gone to one model.
    pub fn struck(&self, lost: u32, damage: u32, is_precise: bool) -> u32 {
        match self.next_model(lost, is_precise) {
            Some((place, left)) if place < self.troops.len() => lost + damage.min(left),
            Some((_, left)) => lost + (damage.min(left) << QUEUE_BITS),
            None => lost,
        }
    }

    /// The place of its profile, and the wounds that it has left.
    fn next_model(&self, lost: u32, is_precise: bool) -> Option<(usize, u32)> {
        let [troops, leaders] = by_queue(lost);
        let leader = || first_alive(&self.leaders, leaders).map(|(place, left)| (self.troops.len() + place, left));
        if is_precise && !self.leaders.is_empty() && !self.is_leader_slain(lost) {
            return leader();
        }
        first_alive(&self.troops, troops).or_else(leader)
    }
}

fn by_queue(lost: u32) -> [u32; 2] {
    [lost % (1 << QUEUE_BITS), lost >> QUEUE_BITS]
}

/// The place of the first living model's profile in a queue that has `lost` so many wounds, and what that model has left.
fn first_alive(queue: &[Profile], mut lost: u32) -> Option<(usize, u32)> {
    for (place, profile) in queue.iter().enumerate() {
        if lost < profile.wounds * profile.models {
            return Some((place, profile.wounds - lost % profile.wounds));
        }
        lost -= profile.wounds * profile.models;
    }
    None
}

fn slain(queue: &[Profile], mut lost: u32) -> u32 {
    let mut slain = 0;
    for profile in queue {
        slain += profile.models.min(lost / profile.wounds);
        lost = lost.saturating_sub(profile.wounds * profile.models);
    }
    slain
}
