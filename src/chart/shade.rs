//! The colours of heat maps.

use plotters::style::{BLACK, RGBColor, WHITE};

use super::canvas::{Align, Area, Canvas, MUTED, SMALL, WIDTH};

/// Stops of the viridis scale, which is even in lightness and so reads with any colour blindness.
const SCALE: [RGBColor; 5] = [
    RGBColor(0x44, 0x01, 0x54),
    RGBColor(0x3B, 0x52, 0x8B),
    RGBColor(0x21, 0x91, 0x8C),
    RGBColor(0x5E, 0xC9, 0x62),
    RGBColor(0xFD, 0xE7, 0x25),
];

pub fn heat(share: f64) -> RGBColor {
    let at = share.clamp(0.0, 1.0) * (SCALE.len() - 1) as f64;
    let stop = (at as usize).min(SCALE.len() - 2);
    mixed(SCALE[stop], SCALE[stop + 1], at - stop as f64)
}

pub fn mixed(RGBColor(r, g, b): RGBColor, RGBColor(to_r, to_g, to_b): RGBColor, share: f64) -> RGBColor {
    let mix = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * share) as u8;
    RGBColor(mix(r, to_r), mix(g, to_g), mix(b, to_b))
}

/// How bright a colour looks, as WCAG measures it for contrast.
pub fn luminance(RGBColor(red, green, blue): RGBColor) -> f64 {
    let linear = |part: u8| match f64::from(part) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
}

/// Black or white, of which one has a contrast of at least 4.5 with any shade.
pub fn ink_on(shade: RGBColor) -> RGBColor {
    if luminance(shade) / luminance(BLACK) > luminance(WHITE) / luminance(shade) { BLACK } else { WHITE }
}

/// The colour scale, with the values at its ends.
pub fn scale(canvas: &mut Canvas, [low, high]: [&str; 2], y: i32) {
    const LENGTH: i32 = 300;
    let left = (WIDTH - LENGTH) / 2;
    (0..LENGTH).for_each(|x| canvas.fill(Area::new(left + x, y - 10, 1, 20), heat(f64::from(x) / f64::from(LENGTH))));
    canvas.text(low, SMALL.coloured(MUTED), (left - 12, y), Align::Right);
    canvas.text(high, SMALL.coloured(MUTED), (left + LENGTH + 12, y), Align::Left);
}
