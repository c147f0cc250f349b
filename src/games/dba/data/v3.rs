//! The tables of DBA 3.0.

use super::edition::Edition;
use super::edition::Upshot::*;
use super::fighter::MOUNTED;
use super::fighter::Mark::*;
use super::fighter::Troop::*;
use super::fighter::When::{self, *};

const FOOT: When = IsNot(MOUNTED);
const AGAINST_FOOT: When = NotAgainst(MOUNTED);

pub const EDITION: Edition = Edition {
    name: "3.0",
    factors: &[
        (Elephants, 5, 4),
        (Knights, 3, 4),
        (Cavalry, 3, 3),
        (LightHorse, 2, 2),
        (ScythedChariots, 3, 4),
        (Camelry, 3, 3),
        (Blades, 5, 3),
        (Spears, 4, 4),
        (Pikes, 3, 4),
        (Auxilia, 3, 3),
        (Warband, 3, 2),
        (Hordes, 3, 2),
        (Bows, 2, 4),
        (Psiloi, 2, 2),
        (WarWagons, 3, 4),
        (Artillery, 4, 4),
        (Civilians, 2, 0),
    ],
    special_factors: &[
        (&[Is(&[Blades]), Has(ShotAt)], 4),
        (&[Is(&[Artillery]), Has(City)], 2),
        (&[Is(&[Artillery]), Has(Fort)], 2),
    ],
    modifiers: &[
        (City, 2, &[Is(&[Civilians])]),
        (City, 4, &[FOOT]),
        (Fort, 4, &[FOOT, IsNot(&[Civilians])]),
        (Overlapped, -1, &[Has(Close), IsNot(&[Psiloi, ScythedChariots])]),
        (RearSupport, 3, &[Has(Close), Has(GoodGoing), Is(&[Pikes]), AGAINST_FOOT, NotAgainst(&[Psiloi])]),
        (RearSupport, 1, &[Has(Close), Has(GoodGoing), Is(&[Pikes]), Against(&[Knights, Elephants, ScythedChariots])]),
        (RearSupport, 1, &[Has(Close), Has(GoodGoing), Is(&[Warband]), AGAINST_FOOT, NotAgainst(&[Psiloi])]),
        (RearSupport, 1, &[Has(Close), Has(GoodGoing), Is(&[LightHorse])]),
        (DoubleElement, 1, &[Has(Close), Has(GoodGoing), Is(&[Knights, Cavalry, Spears, Blades, Bows]), AGAINST_FOOT]),
        (SideSupport, 1, &[Has(Close), Has(GoodGoing), Is(&[Spears]), AGAINST_FOOT]),
        (SideSupport, 1, &[Has(Close), Has(GoodGoing), Is(&[Bows]), Has(Solid), AGAINST_FOOT]),
    ],
    rough_going: RoughGoing,
    has_paces: true,
    loses_rear_rank: false,
    tied: &[
        (&[Defends], Stands),
        (&[Assaults], Stands),
        (&[Is(&[ScythedChariots])], Destroyed),
        (&[Is(&[Knights, Camelry]), Against(&[Blades]), Has(Close)], Destroyed),
        (&[Is(&[Knights, Camelry]), EnemyHas(HeavyBows), Has(Close)], Destroyed),
        (&[Has(Cataphracts), EnemyHas(Lancers)], Recoils),
        (&[Is(MOUNTED), EnemyHas(Solid), Has(Close)], Recoils),
        (&[Has(Fast), EnemyHas(Solid)], Recoils),
    ],
    beaten: &[
        (&[Defends], Destroyed),
        (&[Assaults], Recoils),
        (&[Is(&[Elephants]), Against(&[Psiloi, Auxilia, LightHorse])], Destroyed),
        (&[Is(&[Elephants, WarWagons]), Against(&[Artillery]), Has(ShotAt)], Destroyed),
        (&[Is(&[Knights]), Against(&[Elephants, ScythedChariots, Camelry, LightHorse])], Destroyed),
        (&[Is(&[Cavalry, LightHorse]), Against(&[ScythedChariots])], Flees),
        (&[Is(&[Cavalry, LightHorse]), Has(BadGoing)], Flees),
        (&[Is(&[Camelry]), Against(&[ScythedChariots])], Destroyed),
        (&[Is(&[Camelry]), Has(BadGoing)], Destroyed),
        (&[Is(&[Camelry]), Against(&[Elephants])], Flees),
        (&[Is(&[LightHorse]), Against(&[Artillery]), Has(ShotAt)], Flees),
        (&[Is(&[ScythedChariots]), Has(ShotAt), Lacks(ShotInRear)], Flees),
        (&[Is(&[ScythedChariots, Artillery, Civilians])], Destroyed),
        (&[Is(&[Blades, Spears, Pikes, Warband]), Against(&[Knights, ScythedChariots]), Has(GoodGoing)], Destroyed),
        (&[Is(&[Blades, Spears, Pikes, Hordes]), Against(&[Warband])], Destroyed),
        (&[Is(&[Auxilia]), Against(&[Knights]), Has(GoodGoing)], Destroyed),
        (&[Is(&[Hordes]), Against(&[Knights, Elephants]), Has(GoodGoing)], Destroyed),
        (&[Is(&[Hordes]), Has(ShotAt)], Recoils),
        (&[Is(&[Bows]), Against(MOUNTED)], Destroyed),
        (&[Is(&[Psiloi]), Against(&[Knights, Cavalry, Camelry]), Has(GoodGoing)], Destroyed),
        (&[Is(&[WarWagons]), Against(&[Elephants])], Destroyed),
        (&[Is(&[Hordes, WarWagons])], Stands),
    ],
    doubled: &[
        (&[Defends], Destroyed),
        (&[Is(&[Cavalry]), Against(&[Pikes, Spears, Hordes]), Has(GoodGoing)], Flees),
        (&[Is(&[Cavalry]), Against(&[Artillery]), Has(Close)], Flees),
        (&[Is(&[LightHorse]), Against(MOUNTED)], Destroyed),
        (&[Is(&[LightHorse]), Against(&[Bows, Psiloi])], Destroyed),
        (&[Is(&[LightHorse]), Against(&[Artillery]), Has(ShotAt)], Destroyed),
        (&[Is(&[LightHorse]), Has(BadGoing)], Destroyed),
        (&[Is(&[Psiloi]), Against(&[Knights, Cavalry, Camelry, LightHorse]), Has(GoodGoing)], Destroyed),
        (&[Is(&[Psiloi]), Against(&[Auxilia, Bows, Psiloi]), Has(Close)], Destroyed),
        (&[Is(&[Psiloi]), Against(&[Elephants, ScythedChariots])], Recoils),
        (&[Is(&[LightHorse, Psiloi])], Flees),
    ],
};
