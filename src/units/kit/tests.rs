//! The picker against a search of every loadout, on squads of a leader, plain models and specialists.

use proptest::prelude::*;

use super::*;
use crate::exact::testing::seeded;
use crate::units::stored::Weapon;

const SPECIAL: &str = "Special";

/// Of `sizes` models, one of which leads. One in every `among` may be a specialist.
fn squad([least, most]: [i32; 2], among: u32) -> Entry {
    let model = |name: &str| {
        let mut part = Part { model: Some(Model::default()), ..Part::named(name) };
        part.carry(Use::Gun, vec![Weapon::single(name, "A1".to_owned())]);
        part
    };
    let slot = |parent, part, least, most| Slot {
        parent,
        part,
        least: vec![Figure::fixed(least)],
        most: vec![most],
        ..Slot::default()
    };
    let for_each = Some((among, Tally { within: 0, slots: vec![2, 3, 4] }));
    let specialists = Figure(0, vec![Change { does: Operation::Add, by: 1, when: Test::of(true), for_each }]);
    let slots = vec![
        slot(0, Some(0), 1, Figure::fixed(1)),
        slot(0, None, least, Figure::fixed(most)),
        slot(1, Some(1), 1, Figure::fixed(1)),
        Slot { is_default: true, ..slot(1, Some(2), 0, Figure::fixed(most - 1)) },
        slot(1, Some(3), 0, specialists),
    ];
    let parts = vec![Part::named("Squad"), model("Leader"), model("Plain"), model(SPECIAL)];
    Entry { kit: Kit { parts, ..Kit::default() }, options: Options { slots, adds_models: false }, rules: Vec::new() }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_loadout_is_the_legal_one_nearest_to_what_is_asked(
        least in 2..6u32, extra in 0..8u32, among in 2..6u32, size in 0..16u32, wished in prop::option::of(prop::option::of(1..4u32)),
    ) {
        let entry = squad([least, least + extra].map(|count| count as i32), among);
        let wishes = Vec::from_iter(wished.map(|count| Wish { name: SPECIAL.to_owned(), count }));
        let loadout = entry.outfit(Some(size), &wishes).loadout;
        let of = |model| loadout.groups.iter().filter(|group| group.model == model).map(|group| group.count).sum::<u32>();

        let wanted = wished.map_or(0, |count| count.unwrap_or(u32::MAX));
        let every = (0..20).flat_map(|plain| (0..20).map(move |special| [1, plain, special]));
        let legal = every.filter(|[_, plain, special]| (least..=least + extra).contains(&(1 + plain + special)) && *special <= (1 + plain + special) / among);
        let nearest = legal.filter(|[.., special]| *special <= wanted).min_by_key(|[_, plain, special]| ((1 + plain + special).abs_diff(size), *plain));
        prop_assert_eq!(Some([of(1), of(2), of(3)]), nearest);
    }
}
