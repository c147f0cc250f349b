//! Puts right how the words of any game's questions are spelled: `avrage`, `nothin`, `nae`.

use crate::line::{Kind, Token, is_harmless, is_sure_slip};

/// `token` put right, if it is surely a slip of a word that is in any game's questions.
pub fn without_slip(token: &Token) -> Option<Token> {
    const WORDS: [&str; 10] = [
        "average",
        "probability",
        "expected",
        "different",
        "against",
        "doesnt",
        "enough",
        "exactly",
        "rerolling",
        "sustained",
    ];
    #[rustfmt::skip]
    const CLIPPED: &[&str] = &[
        "nothin", "somethin", "anythin", "everythin", "savin", "rerollin", "shootin", "hittin", "woundin", "foulin",
        "fishin", "showin", "blockin", "dodgin", "rushin", "passin", "chargin", "castin", "needin", "killin", "attackin",
        "fightin", "firin", "failin", "makin", "takin", "gettin", "doin", "goin", "rollin", "throwin", "playin", "lookin",
        "tryin", "swingin", "breakin", "knockin", "pickin", "keepin", "droppin", "comin", "missin", "boostin", "defendin",
    ];
    #[rustfmt::skip]
    const DIALECT: &[(&str, &str)] = &[
        ("nae", "no"), ("wi", "with"), ("tae", "to"), ("intae", "into"), ("dae", "do"), ("doon", "down"), ("oot", "out"),
        ("mair", "more"), ("ae", "of"), ("whit", "what"), ("whits", "whats"), ("nowt", "nothing"),
        ("owt", "anything"), ("dubble", "double"), ("wat", "what"), ("wats", "whats"), ("wiv", "with"),
    ];
    let text = token.text.as_str();
    if let Some((_, word)) = DIALECT.iter().find(|(own, _)| *own == text) {
        return Some(token.becoming(Kind::Word, word));
    }
    if text.ends_with("in") && CLIPPED.contains(&text) {
        return Some(token.becoming(Kind::Word, &format!("{text}g")));
    }
    let is_near = |word: &&str| word.as_bytes()[0] == text.as_bytes()[0] && word.len().abs_diff(text.len()) < 2;
    if token.kind != Kind::Word || text.len() < 6 || WORDS.contains(&text) {
        return None;
    }
    let is_slip = |word: &&str| strsim::osa_distance(text, word) == 1 && is_sure_slip(text, word);
    let meant = WORDS.into_iter().filter(is_near).find(is_slip).filter(|_| !is_harmless(token))?;
    Some(token.becoming(Kind::Word, meant))
}
