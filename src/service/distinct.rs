//! Lists without repeats.

/// The first of each, in order.
pub fn distinct(all: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    all.into_iter().filter(|each| seen.insert(each.clone())).collect()
}
