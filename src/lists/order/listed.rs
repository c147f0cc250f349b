//! What such a list says.

#[derive(Debug, Default)]
pub struct Order {
    pub title: String,
    /// What it says that it comes to.
    pub total: Option<u32>,
    /// The game and edition that it shows signs of.
    pub game: Option<&'static str>,
    /// Its other rows, which may name its faction or its detachment.
    pub remarks: Vec<String>,
    pub units: Vec<OrderedUnit>,
    /// Whether a unit that names any weapon names them all, and not only its options.
    pub names_every_weapon: bool,
}

#[derive(Debug, Clone, Default)]
pub struct OrderedUnit {
    /// Its count is that of its models.
    pub item: Item,
    pub points: Option<u32>,
    /// What it costs with no upgrade, if the list says.
    pub base_points: Option<u32>,
    /// The place of the unit that it is attached to.
    pub leads: Option<usize>,
}

/// A unit, some models or some wargear. Each count is a total.
#[derive(Debug, Clone, Default)]
pub struct Item {
    pub name: String,
    pub count: Option<u32>,
    pub items: Vec<Item>,
}

impl Item {
    pub fn new(name: &str, count: Option<u32>) -> Self {
        Self { name: name.trim().to_owned(), count, items: Vec::new() }
    }

    /// All that is under it.
    pub fn descendants(&self) -> Vec<&Self> {
        self.items.iter().flat_map(|item| std::iter::once(item).chain(item.descendants())).collect()
    }
}
