//! The defender's cards.

/// A card of the defender's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Defence {
    Countermeasures,
    Brunson,
    Lando,
    Derlin,
    Admonition,
    IonCannons,
    Dodge,
    Thermal,
    Projectors,
    Mothma,
    Foresight,
    Motti,
    Scrambler,
    ShieldTech,
    ObiWan,
    Iden,
    BrightHope,
    GallantHaven,
    Foreman,
    SeventhFleet,
    Antilles,
    EarlyWarning,
    Cracken,
    Montferrat,
    DamageControl,
    Gherant,
    QuadLasers,
    Goran,
    Dengar,
    Ti99,
    PloKoon,
    Stronghold,
    Jamming,
    Luminara,
    Borrowed,
    Ciena,
    Dfs,
    Fisto,
    Gambit,
    RangeAsRead,
}

/// Each with its name, spellings and help. Dodge is read with its number.
pub static DEFENCES: &[(Defence, &str, &str, &str)] = &[
    (
        Defence::Countermeasures,
        "Electronic Countermeasures",
        "ecm; electronic countermeasures",
        "Spend a locked token, once.",
    ),
    (Defence::Brunson, "Captain Brunson", "[captain] brunson", "Cancel a die, once."),
    (Defence::Lando, "Lando Calrissian", "lando [calrissian]", "Force any dice to be rerolled, once."),
    (Defence::Derlin, "Major Derlin", "[major] derlin", "Take 1 less damage, once."),
    (Defence::Admonition, "Admonition", "admonition", "Discard a token to cancel a die."),
    (
        Defence::IonCannons,
        "Point Defense Ion Cannons",
        "pdic; point defence ion [cannons]",
        "Force a reroll at close range.",
    ),
    (Defence::Dodge, "Dodge", "dodge {n=1}; dodge", "Force rerolls by a squadron."),
    (Defence::Thermal, "Thermal Shields", "thermal shields", "Spend brace to remove half the dice before the roll."),
    (Defence::Projectors, "Advanced Projectors", "advanced projectors", "Redirect to several zones."),
    (Defence::Mothma, "Mon Mothma", "mon mothma; mothma", "Evade does more at medium and close range."),
    (Defence::Foresight, "Foresight", "foresight", "Evade one more die; redirect to both adjacent zones."),
    (Defence::Motti, "Admiral Motti", "[admiral] motti", "More hull, by size."),
    (
        Defence::Scrambler,
        "Targeting Scrambler",
        "targeting scrambler; scrambler",
        "Force 4 rerolls at close range, once.",
    ),
    (
        Defence::ShieldTech,
        "Expert Shield Tech",
        "expert shield tech; est; shield tech",
        "Redirect may instead take 1 off the damage.",
    ),
    (Defence::ObiWan, "Obi-Wan Kenobi", "obi-wan [kenobi]; kenobi", "A ready redirect also takes 1 off the damage."),
    (Defence::Iden, "Iden Versio", "iden versio; iden", "Evade may cancel at close range."),
    (Defence::BrightHope, "Bright Hope", "bright hope", "1 less damage, except in the rear."),
    (Defence::GallantHaven, "Gallant Haven", "gallant haven", "A squadron takes 1 less damage, but at least 1."),
    (Defence::Foreman, "Foreman's Labor", "foreman's labor; foreman", "1 less damage on a zone with shields, once."),
    (
        Defence::SeventhFleet,
        "Seventh Fleet Star Destroyer",
        "seventh fleet; seventh|7th fleet [star_destroyer]",
        "1 less damage in front, once.",
    ),
    (Defence::Antilles, "Task Force Antilles", "task force antilles; tfa", "Another ship takes 1 of the damage, once."),
    (Defence::EarlyWarning, "Early Warning System", "ews; early warning [system]", "Every attack is obstructed."),
    (Defence::Cracken, "General Cracken", "[general] cracken", "A ship's attack is obstructed; also `montferrat`."),
    (Defence::Montferrat, "Admiral Montferrat", "[admiral] montferrat", ""),
    (
        Defence::DamageControl,
        "Damage Control Officer",
        "dco; damage control officer",
        "Contain stops every critical effect.",
    ),
    (Defence::Gherant, "Commander Gherant", "[commander] gherant", "No critical effect is resolved."),
    (Defence::QuadLasers, "Quad Laser Turrets", "qlt; quad laser [turrets]", "A ship has Counter 1."),
    (Defence::Goran, "Instructor Goran", "[instructor] goran", "One more Counter die; also `near dengar`."),
    (Defence::Dengar, "Dengar nearby", "near dengar", ""),
    (Defence::Ti99, "TI-99", "ti-99", "Counter 3, or one more than is printed."),
    (Defence::PloKoon, "Plo Koon nearby", "near plo koon", "Counter 1, if it has none."),
    (Defence::Stronghold, "Stronghold", "stronghold", "An attack on a squadron is obstructed."),
    (Defence::Jamming, "Jamming Field", "jamming field", "An attack between squadrons is obstructed."),
    (Defence::Luminara, "Luminara nearby", "near luminara [unduli]", "A squadron's attack on this one is obstructed."),
    (
        Defence::Borrowed,
        "Jan's tokens",
        "jan's tokens",
        "Its tokens cannot be locked; `near jan` gives it her two braces.",
    ),
    (Defence::Ciena, "Ciena's ability", "ciena's ability", ""),
    (Defence::Dfs, "DFS-311's ability", "dfs-311 ability", ""),
    (Defence::Fisto, "Fisto's ability", "fisto's ability", ""),
    (Defence::Gambit, "Lando's gambit", "lando's gambit", ""),
    (Defence::RangeAsRead, "the range as read", "range as read", "`pdic` and `scrambler` do not assume close range."),
];

impl Defence {
    pub fn name(self) -> &'static str {
        DEFENCES[self as usize].1
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Defences(u64);

impl Defences {
    /// Those that stay used from one attack to the next.
    const ONCE_A_LINE: Self = Self(0)
        .with(Defence::Countermeasures)
        .with(Defence::Brunson)
        .with(Defence::Lando)
        .with(Defence::Derlin)
        .with(Defence::Scrambler)
        .with(Defence::Foreman)
        .with(Defence::SeventhFleet)
        .with(Defence::Antilles);

    pub const fn with(self, card: Defence) -> Self {
        Self(self.0 | 1 << card as u32)
    }

    pub fn without(self, card: Defence) -> Self {
        Self(self.0 & !(1 << card as u32))
    }

    pub fn has(self, card: Defence) -> bool {
        self != self.without(card)
    }

    /// In the order of the table.
    pub fn iter(self) -> impl Iterator<Item = Defence> {
        DEFENCES.iter().map(|row| row.0).filter(move |&card| self.has(card))
    }

    pub fn count(self) -> u16 {
        self.0.count_ones() as u16
    }

    pub fn lasting(self) -> Self {
        Self(self.0 & Self::ONCE_A_LINE.0)
    }

    /// These, less the once-only cards that are not among `left`.
    pub fn renewed(self, left: Self) -> Self {
        Self(self.0 & (left.0 | !Self::ONCE_A_LINE.0))
    }
}
