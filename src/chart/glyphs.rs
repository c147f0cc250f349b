//! The letters of the charts' font. Each is outlined once, since that is most of the work of drawing a chart.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use ab_glyph::{Font, FontRef, ScaleFont, point};

/// Names can be in any script, so past this many the letters are forgotten and outlined afresh.
const MOST_KEPT: usize = 2_000;

/// The regular and the bold face.
pub static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the bundled font is sound"))
});

/// A character, its size, and whether it is bold.
type Key = (char, i32, bool);

static KEPT: LazyLock<RwLock<HashMap<Key, Arc<Glyph>>>> = LazyLock::new(RwLock::default);

pub struct Glyph {
    /// How much of each pixel it covers, out of 255, by its place right of its start and below its baseline.
    pub ink: Vec<(i16, i16, u8)>,
    pub advance: f32,
}

pub fn glyph(key @ (character, size, is_bold): Key) -> Arc<Glyph> {
    if let Some(known) = KEPT.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
        return known.clone();
    }
    let (font, mut ink) = (FONTS[usize::from(is_bold)].as_scaled(size as f32), Vec::new());
    let id = font.glyph_id(character);
    if let Some(outline) = font.outline_glyph(id.with_scale_and_position(size as f32, point(0.0, 0.0))) {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            let cover = (cover * 255.0).round() as u8;
            ink.extend((cover > 0).then_some((x as i16 + corner.x as i16, y as i16 + corner.y as i16, cover)));
        });
    }
    let (glyph, mut kept) =
        (Arc::new(Glyph { ink, advance: font.h_advance(id) }), KEPT.write().unwrap_or_else(PoisonError::into_inner));
    if kept.len() >= MOST_KEPT {
        kept.clear();
    }
    kept.insert(key, glyph.clone());
    glyph
}
