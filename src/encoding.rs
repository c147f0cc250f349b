//! Reads text files as editors on any system save them.

#[derive(Debug, thiserror::Error)]
#[error("is not UTF-8 or UTF-16 text")]
pub struct NotText;

/// Decodes UTF-8, with or without a byte-order mark, or UTF-16 with one.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let utf16 = |body: &[u8], unit: fn([u8; 2]) -> u16| match body.as_chunks() {
        (pairs, []) => String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok(),
        _ => None,
    };
    match bytes {
        [0xFF, 0xFE, body @ ..] => utf16(body, u16::from_le_bytes),
        [0xFE, 0xFF, body @ ..] => utf16(body, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, body @ ..] | body => String::from_utf8(body.to_vec()).ok(),
    }
    .ok_or(NotText)
}
