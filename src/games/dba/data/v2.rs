//! The tables of DBA 2.2.

use super::edition::Edition;
use super::edition::Upshot::*;
use super::fighter::MOUNTED;
use super::fighter::Mark::*;
use super::fighter::Troop::{self, *};
use super::fighter::When::{self, *};

const IGNORE_DEPTH: &[Troop] = &[Cavalry, LightHorse, ScythedChariots, Bows, Psiloi];
const GARRISON: When =
    IsNot(&[Elephants, Knights, Cavalry, LightHorse, ScythedChariots, Camelry, AnyMounted, Civilians]);

pub const EDITION: Edition = Edition {
    name: "2.2",
    factors: &[
        (Elephants, 4, 5),
        (Knights, 3, 4),
        (Cavalry, 3, 3),
        (LightHorse, 2, 2),
        (ScythedChariots, 4, 4),
        (Camelry, 2, 4),
        (Blades, 5, 3),
        (Spears, 4, 4),
        (Pikes, 3, 4),
        (Auxilia, 3, 2),
        (Warband, 3, 2),
        (Hordes, 3, 2),
        (Bows, 2, 4),
        (Psiloi, 2, 2),
        (WarWagons, 3, 4),
        (Artillery, 4, 4),
        (Civilians, 1, 1),
    ],
    special_factors: &[(&[Is(&[Artillery]), Has(Close)], 2)],
    modifiers: &[
        (City, 3, &[GARRISON]),
        (Fort, 3, &[GARRISON]),
        (Overlapped, -1, &[Has(Close)]),
        (GoodGoing, -2, &[Has(Close), Is(MOUNTED), EnemyHas(BadGoing)]),
        (RearSupport, 3, &[Has(Close), Has(GoodGoing), Is(&[Pikes]), NotAgainst(IGNORE_DEPTH)]),
        (RearSupport, 1, &[Has(Close), Has(GoodGoing), Is(&[Warband]), NotAgainst(IGNORE_DEPTH)]),
        (RearSupport, 1, &[Has(Close), Has(GoodGoing), Is(&[Spears]), Against(&[Knights, Spears])]),
        (PsiloiSupport, 1, &[Has(Close), Is(&[Spears, Blades, Auxilia]), Against(MOUNTED)]),
        (PsiloiSupport, 1, &[Has(Close), Is(&[Spears, Blades, Auxilia]), Against(&[Warband])]),
    ],
    rough_going: BadGoing,
    has_paces: false,
    loses_rear_rank: true,
    tied: &[(&[Is(&[ScythedChariots])], Destroyed)],
    beaten: &[
        (&[Is(&[Elephants]), Against(&[Psiloi, Auxilia, LightHorse])], Destroyed),
        (&[Is(&[Elephants, WarWagons, Civilians]), Against(&[Artillery]), Has(ShotAt)], Destroyed),
        (&[Is(&[Knights]), Against(&[Elephants, ScythedChariots, LightHorse])], Destroyed),
        (&[Is(&[Knights]), Against(&[Bows]), Has(Charging), Has(Close)], Destroyed),
        (&[Is(&[Knights]), Has(BadGoing)], Destroyed),
        (&[Is(&[Cavalry, Camelry, LightHorse]), Against(&[ScythedChariots])], Flees),
        (&[Is(&[Cavalry, Camelry, LightHorse]), Has(BadGoing)], Flees),
        (&[Is(&[LightHorse]), Against(&[Artillery]), Has(ShotAt)], Flees),
        (&[Is(&[ScythedChariots])], Destroyed),
        (&[Is(&[Blades]), Against(&[Knights, ScythedChariots]), Has(GoodGoing)], Destroyed),
        (
            &[Is(&[Spears, Pikes]), Against(&[Elephants, Knights, LightHorse, ScythedChariots]), Has(GoodGoing)],
            Destroyed,
        ),
        (&[Is(&[Blades, Spears, Pikes, Hordes]), Against(&[Warband]), InTheOpen], Destroyed),
        (&[Is(&[Auxilia]), Against(&[Knights]), Has(GoodGoing)], Destroyed),
        (&[Is(&[Warband, Hordes]), Against(&[Elephants, Knights, ScythedChariots]), Has(GoodGoing)], Destroyed),
        (&[Is(&[Hordes]), Has(ShotAt)], Destroyed),
        (&[Is(&[Hordes, WarWagons]), Defends], Destroyed),
        (&[Is(&[Bows]), Against(MOUNTED)], Destroyed),
        (&[Is(&[Psiloi]), Against(&[Knights, Cavalry, Camelry]), Has(GoodGoing)], Destroyed),
        (&[Is(&[WarWagons]), Against(&[Elephants])], Destroyed),
        (&[Is(&[Artillery, Civilians]), Has(Close)], Destroyed),
        (&[Is(&[Hordes, WarWagons, Civilians])], Stands),
    ],
    doubled: &[
        (&[Is(&[Cavalry]), Against(&[Pikes, Spears, Hordes]), Has(GoodGoing)], Flees),
        (&[Is(&[Cavalry]), Against(&[Artillery]), Has(Close)], Flees),
        (&[Is(&[LightHorse]), Against(MOUNTED)], Destroyed),
        (&[Is(&[LightHorse]), Against(&[Bows, Psiloi])], Destroyed),
        (&[Is(&[LightHorse]), Against(&[Artillery]), Has(ShotAt)], Destroyed),
        (&[Is(&[LightHorse]), Has(BadGoing)], Destroyed),
        (&[Is(&[Psiloi]), Against(&[Knights, Cavalry, Camelry, LightHorse]), Has(GoodGoing)], Destroyed),
        (&[Is(&[Psiloi]), Against(&[Auxilia, Bows, Psiloi])], Destroyed),
        (&[Is(&[LightHorse, Psiloi])], Flees),
        (&[Against(&[Artillery]), Has(Close)], Recoils),
    ],
};
