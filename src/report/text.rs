//! Text marked by meaning, which each front end renders in its own way.

use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;

use crate::line::printable;

const LEFT_TO_RIGHT_MARK: char = '\u{200E}';

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Discord's Markdown.
    Markdown,
    Plain,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Emphasis {
    /// The program's own words, in which backticks set off code.
    Prose,
    Strong,
    /// A die that does not count.
    Struck,
    Code,
    /// An emoji, a person or a time, in Discord's own notation.
    Markup,
    /// Something that a user typed, which must never act as markup.
    Typed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
enum LineLayout {
    #[default]
    Normal,
    Small,
    /// Fixed-width and set apart; the line may hold line breaks.
    Block,
}

#[derive(Debug, Clone, Default)]
pub struct Line {
    runs: Vec<(Emphasis, String)>,
    layout: LineLayout,
    /// Never shortened or dropped to fit a message.
    essential: bool,
}

impl Line {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn block(text: impl Into<String>) -> Self {
        let layout = LineLayout::Block;
        Self { layout, ..Self::new() }.code(text).essential()
    }

    fn with(mut self, mark: Emphasis, text: impl Into<String>) -> Self {
        self.runs.push((mark, text.into()));
        self
    }

    pub fn prose(self, text: impl Into<String>) -> Self {
        self.with(Emphasis::Prose, text)
    }

    pub fn strong(self, text: impl Into<String>) -> Self {
        self.with(Emphasis::Strong, text)
    }

    pub fn struck(self, text: impl Into<String>) -> Self {
        self.with(Emphasis::Struck, text)
    }

    pub fn code(self, text: impl Into<String>) -> Self {
        self.with(Emphasis::Code, text)
    }

    pub fn typed(self, text: impl Into<String>) -> Self {
        self.with(Emphasis::Typed, text)
    }

    pub fn pictures(self, written: impl Into<String>) -> Self {
        self.with(Emphasis::Markup, written)
    }

    /// A Discord user, by their id.
    pub fn person(self, id: u64) -> Self {
        self.with(Emphasis::Markup, format!("<@{id}>"))
    }

    pub fn role(self, id: u64) -> Self {
        self.with(Emphasis::Markup, format!("<@&{id}>"))
    }

    /// A moment, in seconds since 1970, which Discord shows in each reader's own time.
    pub fn moment(self, seconds: i64) -> Self {
        self.with(Emphasis::Markup, format!("<t:{seconds}:f>"))
    }

    /// Goes on with the words of `other`.
    pub fn then(mut self, other: Self) -> Self {
        self.runs.extend(other.runs);
        self
    }

    pub fn small(mut self) -> Self {
        self.layout = LineLayout::Small;
        self
    }

    pub fn essential(mut self) -> Self {
        self.essential = true;
        self
    }

    fn render(&self, style: Style) -> String {
        let prefix = if (style, self.layout) == (Style::Markdown, LineLayout::Small) { "-# " } else { "" };
        let (mut rendered, mut was_right_to_left) = (prefix.to_owned(), false);
        for (mark, text) in self.runs.iter().filter(|(_, text)| !text.is_empty()) {
            // Without it, numbers that follow a name in Arabic or Hebrew would be drawn before it.
            if was_right_to_left {
                rendered.push(LEFT_TO_RIGHT_MARK);
            }
            was_right_to_left = text.chars().any(is_right_to_left);
            rendered += &self.render_run(style, *mark, text);
        }
        rendered
    }

    fn render_run(&self, style: Style, mark: Emphasis, text: &str) -> String {
        let is_block = self.layout == LineLayout::Block;
        let text: String = text.chars().map(|c| if is_block && c == '\n' { c } else { printable(c) }).collect();
        match (style, mark) {
            (Style::Plain, Emphasis::Struck) => format!("({text})"),
            (Style::Plain, _) | (_, Emphasis::Markup) => text,
            (Style::Markdown, Emphasis::Prose) => escape_prose(&text),
            (Style::Markdown, Emphasis::Strong) => format!("**{}**", escape_prose(&text)),
            (Style::Markdown, Emphasis::Struck) => format!("~~{}~~", escape_prose(&text)),
            (Style::Markdown, Emphasis::Code) if is_block => format!("```\n{}\n```", text.replace('`', "ˋ")),
            (Style::Markdown, Emphasis::Code) => format!("`{}`", text.replace('`', "ˋ")),
            (Style::Markdown, Emphasis::Typed) => escape(&text, |c| c.is_ascii_punctuation()),
        }
    }

    /// Keeps about `most` characters.
    fn shorten(&mut self, most: usize) {
        let mut left = most;
        let Some(last) = self.runs.iter().position(|(_, text)| {
            let fits = left.checked_sub(text.chars().count());
            left = fits.unwrap_or(left);
            fits.is_none()
        }) else {
            return;
        };
        self.runs.truncate(last + 1);
        let text = &mut self.runs[last].1;
        *text = text.chars().take(left).chain(['…']).collect();
    }
}

pub fn is_right_to_left(c: char) -> bool {
    !c.is_ascii()
        && [BidiClass::RightToLeft, BidiClass::ArabicLetter].contains(&CodePointMapData::<BidiClass>::new().get(c))
}

fn escape(text: &str, special: impl Fn(char) -> bool) -> String {
    text.chars().flat_map(|c| special(c).then_some('\\').into_iter().chain([c])).collect()
}

fn escape_prose(text: &str) -> String {
    let parts = text.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => escape(part, |c| "\\*_~|".contains(c)),
        _ => format!("`{part}`"),
    });
    parts.collect()
}

#[derive(Debug, Clone, Default)]
pub struct Text {
    lines: Vec<Line>,
}

impl Text {
    pub fn push(&mut self, line: Line) {
        self.lines.push(line);
    }

    pub fn render(&self, style: Style) -> String {
        self.lines.iter().map(|line| line.render(style)).collect::<Vec<_>>().join("\n")
    }

    /// Only the lines that are never shortened or dropped.
    pub fn essentials(mut self) -> Self {
        self.lines.retain(|line| line.essential);
        self
    }

    pub fn fits(&self, style: Style, most: usize) -> bool {
        self.render(style).encode_utf16().count() <= most
    }

    /// Renders in at most `most` UTF-16 units, by shortening long lines and then dropping late ones.
    pub fn render_within(mut self, style: Style, most: usize) -> String {
        for line_chars in [600, 300, 160] {
            if self.fits(style, most) {
                return self.render(style);
            }
            self.lines.iter_mut().filter(|line| !line.essential).for_each(|line| line.shorten(line_chars));
        }
        let size = |line: &Line| line.render(style).encode_utf16().count() + 1;
        let essential: usize = self.lines.iter().filter(|line| line.essential).map(size).sum();
        let mut room = most.checked_sub(essential + size(&Line::from(LEFT_OUT)));
        let mut marked = false;
        let kept = self.lines.into_iter().filter_map(|line| {
            if line.essential {
                return Some(line);
            }
            room = room.and_then(|room| room.checked_sub(size(&line)));
            match room {
                Some(_) => Some(line),
                None => (!std::mem::replace(&mut marked, true)).then(|| LEFT_OUT.into()),
            }
        });
        let text = Self { lines: kept.collect() }.render(style);
        let mut units = 0;
        let fits = |c: &char| {
            units += c.len_utf16();
            units <= most
        };
        text.chars().take_while(fits).collect()
    }
}

const LEFT_OUT: &str = "… (the rest does not fit in a message)";

impl From<&str> for Line {
    fn from(prose: &str) -> Self {
        Self::new().prose(prose)
    }
}

impl From<String> for Line {
    fn from(prose: String) -> Self {
        Self::new().prose(prose)
    }
}

impl<L: Into<Line>> From<L> for Text {
    fn from(line: L) -> Self {
        Self { lines: vec![line.into()] }
    }
}

impl<L: Into<Line>> Extend<L> for Text {
    fn extend<I: IntoIterator<Item = L>>(&mut self, lines: I) {
        self.lines.extend(lines.into_iter().map(Into::into));
    }
}

impl FromIterator<Line> for Text {
    fn from_iter<I: IntoIterator<Item = Line>>(lines: I) -> Self {
        Self { lines: lines.into_iter().collect() }
    }
}

impl IntoIterator for Text {
    type Item = Line;
    type IntoIter = std::vec::IntoIter<Line>;

    fn into_iter(self) -> Self::IntoIter {
        self.lines.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_cannot_act_as_markup() {
        let line = Line::new().typed("**[a](b) <@1>").code("`x`").prose(" 2*d6 `2*d6`");
        assert_eq!(line.render(Style::Markdown), r"\*\*\[a\]\(b\) \<\@1\>`ˋxˋ` 2\*d6 `2*d6`");
    }

    #[test]
    fn typed_text_cannot_break_its_line_or_turn_what_follows() {
        let line = Line::new().typed("a\u{202E}b\nc").code("\u{2067}d\u{2028}e\u{1B}").prose(" +1");
        assert_eq!(line.render(Style::Markdown), "a b c` d e ` +1");
        assert_eq!(Line::new().code("שלום").prose(" +1").render(Style::Plain), "שלום\u{200E} +1");
        assert_eq!(Line::new().code("d6 # שלום").small().render(Style::Markdown), "-# `d6 # שלום`");
    }

    #[test]
    fn fitting_keeps_the_essential_lines() {
        let mut text = Text::from(Line::from("first").essential());
        text.extend(std::iter::repeat_n("🎲".repeat(700), 30));
        text.push(Line::from("last").essential());
        let fitted = text.render_within(Style::Markdown, 2000);
        assert!(fitted.encode_utf16().count() <= 2000);
        assert!(fitted.starts_with("first\n🎲") && fitted.ends_with("message)\nlast"), "{fitted}");
    }
}
