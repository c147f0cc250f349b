//! The tables that a game ships with.

/// Those under its heading. A test reads every table, so one that is not whole is never shipped.
pub fn rows<const N: usize>(file: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    file.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>().try_into().expect("each row has every column"))
}
