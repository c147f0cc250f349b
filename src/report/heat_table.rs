//! Values by named rows and columns, to be drawn as a heat map.

pub struct HeatTable {
    pub title: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// By row and column: the value if there is one, and what is written.
    pub cells: Vec<Vec<(Option<f64>, String)>>,
    /// The value that has the brightest colour, and how it is written.
    pub highest: (f64, String),
}
