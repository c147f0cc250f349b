//! A bitmap with the few drawing steps that every chart uses, and the charts' colours and type.

use std::borrow::Cow;

use ab_glyph::{Font, ScaleFont};
use plotters::prelude::{BitMapBackend, DrawingBackend, RGBColor};

use super::glyphs::{FONTS, glyph};
use super::key::{Key, Stretch, WIDEST_MARKER, stretches};
use crate::report::Line;

/// A phone shows this at about a third of its size, so no type is smaller than [`SMALL`].
pub const WIDTH: i32 = 960;
pub const MARGIN: i32 = 28;
const MOST_FOOT_HEIGHT: i32 = 200;

/// Opaque, so that a chart looks the same in both of Discord's themes.
pub const BACKGROUND: RGBColor = RGBColor(0x1E, 0x21, 0x28);
pub const GRID: RGBColor = RGBColor(0x3A, 0x3F, 0x4A);
pub const INK: RGBColor = RGBColor(0xF2, 0xF3, 0xF5);
pub const MUTED: RGBColor = RGBColor(0xB8, 0xBD, 0xC7);
/// From Okabe and Ito's palette, which stays distinct with any kind of colour blindness.
pub const BLUE: RGBColor = RGBColor(0x56, 0xB4, 0xE9);
pub const ORANGE: RGBColor = RGBColor(0xE6, 0x9F, 0x00);
pub const GREEN: RGBColor = RGBColor(0x00, 0x9E, 0x73);
pub const VERMILION: RGBColor = RGBColor(0xD5, 0x5E, 0x00);
pub const SERIES: [RGBColor; 6] = [BLUE, ORANGE, GREEN, RGBColor(0xF0, 0xE4, 0x42), RGBColor(0xCC, 0x79, 0xA7), INK];

#[derive(Debug, Clone, Copy)]
pub struct Type {
    pub size: i32,
    pub bold: bool,
    pub colour: RGBColor,
}

pub const TITLE: Type = Type { size: 42, bold: true, colour: INK };
pub const BODY: Type = Type { size: 31, bold: false, colour: INK };
pub const LABEL: Type = Type { size: 30, bold: false, colour: MUTED };
pub const SMALL: Type = Type { size: 27, bold: false, colour: INK };

impl Type {
    pub fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    /// How far below the top of its line its letters stand.
    fn baseline(self) -> i32 {
        self.size / 4 + self.size / 2
    }

    pub fn width(self, text: &str) -> i32 {
        let font = FONTS[usize::from(self.bold)].as_scaled(self.size as f32);
        let drawn = self.drawable(text, |_| WIDEST_MARKER.to_owned());
        drawn.chars().map(|c| font.h_advance(font.glyph_id(c))).sum::<f32>().ceil() as i32
    }

    /// `text` with a `marker` for each name that cannot be drawn, and without the symbols that would be boxes.
    fn drawable(self, text: &str, mut marker: impl FnMut(&str) -> String) -> Cow<'_, str> {
        if text.is_ascii() {
            return text.into();
        }
        let has_glyph = |c: char| FONTS[usize::from(self.bold)].glyph_id(c).0 != 0;
        let parts = stretches(text, has_glyph).into_iter().map(|stretch| match stretch {
            Stretch::Drawn(text) => text.replace(|c| !has_glyph(c), ""),
            Stretch::Keyed(name) => marker(name),
        });
        parts.collect::<String>().into()
    }

    /// `text` cut to `width`.
    pub fn fitted(self, text: &str, width: i32) -> String {
        let start: String = text.chars().take(200).collect();
        let mut text = start.split_whitespace().collect::<Vec<_>>().join(" ");
        if self.width(&text) > width {
            while self.width(&text) + self.width("…") > width && text.pop().is_some() {}
            text.push('…');
        }
        text
    }

    /// `text` on at most `most` lines of `width`, of which the last is cut if it must be.
    pub fn wrapped(self, text: &str, width: i32, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let is_last = lines.len() == most;
            match lines.last_mut() {
                Some(line) if is_last || self.width(line) + self.width(" ") + self.width(word) <= width => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines.resize(lines.len().max(1), String::new());
        lines.iter().map(|line| self.fitted(line, width)).collect()
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }
}

pub struct Picture {
    pub png: Vec<u8>,
    /// What it shows, for those who cannot see it.
    pub alt: String,
    /// The names that it shows as markers, if there are any. It is to stand beside the picture.
    pub key: Option<Line>,
}

pub struct Canvas {
    pub height: i32,
    pixels: Vec<u8>,
    key: Key,
    /// Each piece of text drawn, and where.
    pub labels: Vec<(String, Area)>,
    pub alt: String,
}

impl Canvas {
    pub fn new(height: i32) -> Self {
        // With room for a foot, so that adding one copies nothing.
        let pixels = Vec::with_capacity((3 * WIDTH * (height + MOST_FOOT_HEIGHT)) as usize);
        let mut canvas = Self { height: 0, pixels, key: Key::default(), labels: Vec::new(), alt: String::new() };
        canvas.lengthen(height);
        canvas
    }

    fn lengthen(&mut self, rows: i32) {
        let RGBColor(red, green, blue) = BACKGROUND;
        let row = [red, green, blue].repeat(WIDTH as usize);
        (0..rows).for_each(|_| self.pixels.extend_from_slice(&row));
        self.height += rows;
    }

    /// Writes the question that the chart answers at its foot, unless it is there in full already.
    pub fn asking(mut self, question: &str) -> Self {
        const LINE_HEIGHT: i32 = 34;
        if self.labels.iter().any(|(text, _)| text == question) {
            return self;
        }
        let (top, lines) = (self.height, SMALL.wrapped(question, WIDTH - 2 * MARGIN, 5));
        self.lengthen(LINE_HEIGHT * lines.len() as i32 + MARGIN);
        self.fill(Area::new(MARGIN, top, WIDTH - 2 * MARGIN, 2), GRID);
        for (y, line) in (top + MARGIN..).step_by(LINE_HEIGHT as usize).zip(lines) {
            self.text(&line, SMALL.coloured(MUTED), (MARGIN, y), Align::Left);
        }
        self
    }

    /// Drawing into memory has no way to fail, so callers drop its results.
    fn backend(&mut self) -> BitMapBackend<'_> {
        BitMapBackend::with_buffer(&mut self.pixels, (WIDTH as u32, self.height as u32))
    }

    pub fn fill(&mut self, area: Area, colour: RGBColor) {
        if area.width() > 0 && area.height() > 0 {
            let _ = self.backend().draw_rect((area.left, area.top), (area.right, area.bottom), &colour, true);
        }
    }

    /// Where `text` would stand with its anchor at `x` and its middle at `y`.
    pub fn place(text: &str, style: Type, (x, y): (i32, i32), align: Align) -> Area {
        let width = style.width(text);
        let left = match align {
            Align::Left => x,
            Align::Centre => x - width / 2,
            Align::Right => x - width,
        };
        Area::new(left.min(WIDTH - 4 - width).max(4), y - style.size / 2, width, style.size)
    }

    /// Whether `area`, with a little room on each side, is clear of text.
    pub fn is_free(&self, area: Area) -> bool {
        let padded = Area { left: area.left - 6, right: area.right + 6, ..area };
        !self.labels.iter().any(|(_, label)| label.overlaps(padded))
    }

    pub fn text(&mut self, text: &str, style: Type, at: (i32, i32), align: Align) -> Area {
        let area = Self::place(text, style, at, align);
        self.write(text, style, area, |along, down| (area.left + along, area.top + style.baseline() + down));
        area
    }

    /// Text that reads upwards, centred on `y`.
    pub fn upright_text(&mut self, text: &str, style: Type, (left, y): (i32, i32)) {
        let length = style.width(text);
        let area = Area::new(left, y - length / 2, style.size, length);
        self.write(text, style, area, |along, down| (left + style.baseline() + down, area.bottom - along));
    }

    /// `place` gives the pixel that is so far along the text, and so far below its baseline.
    fn write(&mut self, text: &str, style: Type, area: Area, place: impl Fn(i32, i32) -> (i32, i32)) {
        let (text, mut start) = (style.drawable(text, |name| self.key.marker(name)).into_owned(), 0f32);
        for glyph in text.chars().map(|character| glyph((character, style.size, style.bold))) {
            let left = start.round() as i32;
            for &(along, down, cover) in &glyph.ink {
                self.blend(place(left + i32::from(along), down.into()), style.colour, cover);
            }
            start += glyph.advance;
        }
        self.labels.push((text, area));
    }

    /// `cover` is out of 255.
    fn blend(&mut self, (x, y): (i32, i32), RGBColor(red, green, blue): RGBColor, cover: u8) {
        if (0..WIDTH).contains(&x) && (0..self.height).contains(&y) {
            let (pixel, cover) = (&mut self.pixels[3 * (y * WIDTH + x) as usize..][..3], u32::from(cover));
            for (old, new) in pixel.iter_mut().zip([red, green, blue]) {
                *old = ((u32::from(*old) * (255 - cover) + u32::from(new) * cover) / 255) as u8;
            }
        }
    }

    /// Paints the pixels near `area` by their `distance` outside a shape, which smooths its edge.
    pub fn shape(&mut self, area: Area, colour: RGBColor, distance: impl Fn(f64, f64) -> f64) {
        for y in area.top..=area.bottom {
            for x in area.left..=area.right {
                let cover = (255.0 * (0.5 - distance(x.into(), y.into()))) as u8;
                if cover > 0 {
                    self.blend((x, y), colour, cover);
                }
            }
        }
    }

    /// A smooth line with round ends; plotters' own thick lines are jagged.
    pub fn line(&mut self, from: (f64, f64), to: (f64, f64), thickness: f64, colour: RGBColor) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let length_squared = (dx * dx + dy * dy).max(f64::EPSILON);
        // In short pieces, so that a long slanted line does not visit its whole bounding box.
        let pieces = (length_squared.sqrt() / 16.0).ceil();
        for piece in 0..pieces as i32 {
            let point = |share: f64| (from.0 + dx * share, from.1 + dy * share);
            let (a, b) = (point(f64::from(piece) / pieces), point(f64::from(piece + 1) / pieces));
            let area = Area {
                left: (a.0.min(b.0) - thickness) as i32,
                top: (a.1.min(b.1) - thickness) as i32,
                right: (a.0.max(b.0) + thickness) as i32,
                bottom: (a.1.max(b.1) + thickness) as i32,
            };
            self.shape(area, colour, |x, y| {
                let nearest = point((((x - from.0) * dx + (y - from.1) * dy) / length_squared).clamp(0.0, 1.0));
                ((x - nearest.0).powi(2) + (y - nearest.1).powi(2)).sqrt() - thickness / 2.0
            });
        }
    }

    pub fn finish(self) -> Picture {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, WIDTH as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fastest);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.pixels));
        written.expect("the pixels match the size, and memory takes any write");
        Picture { png, alt: self.alt, key: self.key.line() }
    }
}
