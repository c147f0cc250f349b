//! Keeps what a user typed from disturbing the text around it.

/// A space in place of a character that would break the line, drive a terminal or turn the text after it around.
pub fn printable(c: char) -> char {
    let breaks_line = matches!(c, '\u{2028}' | '\u{2029}');
    let sets_direction = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if c.is_control() || breaks_line || sets_direction { ' ' } else { c }
}

/// The printable words of `text`, with one space between them.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split(|c| printable(c).is_whitespace()).filter(|word| !word.is_empty()) {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    line
}
