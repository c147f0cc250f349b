//! A target of several profiles, which words such as `plus` divide.

use super::item::Item;
use super::word::Reach;

/// The items of each profile, each but the first after its divider. The first may have none.
pub fn profiles<M>(items: &[Item<M>]) -> Vec<&[Item<M>]> {
    let (mut profiles, mut start) = (Vec::new(), 0);
    for (place, item) in items.iter().enumerate() {
        if item.reach() == Reach::Divider {
            profiles.push(&items[start..place]);
            start = place;
        }
    }
    profiles.push(&items[start..]);
    profiles
}

/// `items`, with each word that stands beside a preset of several profiles written into those that it is about.
pub fn spread_over_profiles<M: Clone>(items: &[Item<M>]) -> Vec<Item<M>> {
    let typed = profiles(items);
    // Whether the profile at `place` and the one before it come from a preset that `item` stands beside.
    let is_tied_to_earlier = |place: usize, item: &Item<M>| {
        let is_deeper = |other: &Item<M>| other.source > item.source;
        (1..typed.len()).contains(&place)
            && is_deeper(&typed[place][0])
            && typed[place - 1].last().is_some_and(is_deeper)
    };
    let mut spread: Vec<Vec<Item<M>>> = vec![Vec::new(); typed.len()];
    for (place, profile) in typed.iter().enumerate() {
        for item in *profile {
            let (mut first, mut last) = (place, place);
            while is_tied_to_earlier(first, item) {
                first -= 1;
            }
            while is_tied_to_earlier(last + 1, item) {
                last += 1;
            }
            match item.reach() {
                Reach::Divider => spread[place].insert(0, item.clone()),
                Reach::Unit => spread[place].push(item.clone()),
                Reach::Profile | Reach::EveryModel => {
                    spread[first..=last].iter_mut().for_each(|profile| profile.push(item.clone()));
                }
                Reach::FirstProfile => spread[first].push(item.clone()),
            }
        }
    }
    spread.concat()
}
