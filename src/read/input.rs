//! A line that has been lexed, with its game found and its presets looked up.

use std::sync::Arc;

use super::Reading;
use super::head::{Head, command_length, glued_edition};
use super::lattice::{self, Sign, has_sign};
use super::library::{Library, holds_several};
use super::refused::RefusedLine;
use super::restated::has_gloss;
use crate::engine::Listing;
use crate::games::{GAMES, game_of_list};
use crate::line::{Cause, Kind, Lexed, MAX_LINE_CHARS, Part, PresetName, Range, Refusal, Source, Span, Token, Word};
use crate::line::{lex, lex_within, one_line, quote, range};
use crate::query::{Query, too_long};

const MAX_PRESET_DEPTH: usize = 16;
/// A stored roll has its units written out.
const MAX_STORED_CHARS: usize = 50 * MAX_LINE_CHARS;

/// The text of a line, or of a preset in it.
#[derive(Clone, Default)]
pub struct Text {
    /// Without its game and edition.
    pub tokens: Vec<Token>,
    pub label: Option<String>,
    /// Those of its presets, if it names none itself.
    pub game: Option<&'static Listing>,
    pub edition: Option<usize>,
    /// The tokens that name its game and edition.
    pub head: Vec<Token>,
    /// What each [`Kind::Preset`] among its tokens holds.
    pub presets: Vec<Arc<Text>>,
}

#[derive(Clone)]
pub struct Input<'a> {
    pub library: &'a Library,
    pub typed: String,
    pub text: Text,
    pub ranges: Vec<Arc<Range>>,
    /// The character at which it goes on after the game and edition that it opens with.
    pub body_start: usize,
    /// The character from which it is a target that was typed apart. A cost there is the target's.
    pub target_start: Option<usize>,
    /// Whether a refusal says what was wrong. That is slow, so it waits until no wider latitude reads the line.
    pub explains: bool,
    /// Whether a catalogue's names are looked for in its attacks, and in its target.
    pub catalogued: [bool; 2],
}

impl<'a> Input<'a> {
    pub fn of(typed: &str, library: &'a Library) -> Result<Self, RefusedLine> {
        Self::new(typed.to_owned(), piece(typed, 0, library), None, library)
    }

    pub fn stored(text: &str, library: &'a Library) -> Result<Self, RefusedLine> {
        Ok(Self { explains: true, ..Self::new(text.to_owned(), lex_within(text, MAX_STORED_CHARS), None, library)? })
    }

    pub fn against(attack: &str, target: &str, library: &'a Library) -> Result<Self, RefusedLine> {
        let (attack, target) = (attack.trim(), target.trim());
        let attacking = piece(attack, 0, library).map_err(|refusal| RefusedLine::of(attack, refusal))?;
        let body = Span { start: 0, end: attacking.tokens.last().map_or(0, |last| last.span.end) }.of(attack);
        let start = body.chars().count() + 1;
        let (target, lexed) = as_target(target, start, library);
        let lexed = lexed.map(|tokens| Lexed { tokens: [attacking.tokens, tokens].concat(), label: attacking.label });
        Ok(Self { target_start: Some(start), ..Self::new(format!("{body} {target}"), lexed, None, library)? })
    }

    pub fn side(
        typed: &str,
        part: Part,
        game: Option<(&'static Listing, usize)>,
        library: &'a Library,
    ) -> Result<Self, RefusedLine> {
        if part == Part::Attack {
            return Self::new(typed.to_owned(), piece(typed, 0, library), game, library);
        }
        let (typed, tokens) = as_target(typed.trim(), 0, library);
        let lexed = tokens.map(|tokens| Lexed { tokens, label: None });
        Ok(Self { target_start: Some(0), ..Self::new(typed, lexed, game, library)? })
    }

    fn new(
        typed: String,
        lexed: Result<Lexed, Refusal>,
        usual: Option<(&'static Listing, usize)>,
        library: &'a Library,
    ) -> Result<Self, RefusedLine> {
        let mut expander = Expander { library, ranges: Vec::new(), open: Vec::new(), tokens_left: 2 * MAX_LINE_CHARS };
        let read = lexed.and_then(|lexed| {
            expander.tokens_left += lexed.tokens.len().saturating_sub(MAX_LINE_CHARS);
            expander.text(lexed, None)
        });
        let (mut text, body_start) = read.map_err(|refusal| RefusedLine::of(&typed, refusal))?;
        if let (None, Some((game, edition))) = (text.game, usual) {
            (text.game, text.edition) = (Some(game), Some(edition));
        }
        Ok(Self {
            library,
            typed,
            text,
            ranges: expander.ranges,
            body_start,
            target_start: None,
            explains: false,
            catalogued: [true; 2],
        })
    }

    pub fn game(&self) -> &'static Listing {
        self.text.game.unwrap_or(GAMES[0])
    }

    pub fn edition_in(&self, game: &Listing) -> usize {
        self.text.edition.unwrap_or_else(|| self.library.usual_edition(&game.dialect))
    }

    pub fn reading(&self, query: Query) -> Reading {
        Reading { typed: self.typed.clone(), is_as_typed: self.target_start.is_none(), ..Reading::of(query) }
    }

    /// What was typed, with the game and edition of `query` written out.
    pub fn with_game_named(&self, query: &Query) -> String {
        let start = self.typed.char_indices().nth(self.body_start).map_or(self.typed.len(), |(start, _)| start);
        let mut line = query.dialect.prefix(query.edition) + self.typed[start..].trim_start_matches([' ', ',', ':']);
        if let (Some(label), Some(_)) = (&query.label, self.target_start) {
            line += &format!(" # {label}");
        }
        one_line(&line)
    }

    pub fn refuse(&self, refusal: Refusal) -> RefusedLine {
        let mut refused = RefusedLine::of(&self.typed, refusal);
        refused.faults.target_start = self.target_start;
        refused
    }

    /// Which of two texts that were typed apart `span` is in.
    pub fn part_at(&self, span: Span) -> Part {
        if self.target_start.is_some_and(|start| span.start >= start) { Part::Target } else { Part::Attack }
    }

    /// The names of ships and pilots in `query` that a list's unit may stand in for. One is settled if it is written as
    /// an answer would end with it, or if its side has dice of its own.
    pub fn open_names<'q>(&self, query: &'q Query) -> impl Iterator<Item = &'q Word> {
        let is_own_dice = |word: &Word| word.is_key() && !word.is_name();
        let sides = query.sections().filter(move |(_, section)| !section.words().any(is_own_dice));
        let names =
            sides.flat_map(|(_, section)| section.words()).filter(|it| it.is_name() && it.source == Source::Typed);
        names.filter(|word| self.text.edition.is_none() || !self.is_canonical(word))
    }

    pub fn is_canonical(&self, word: &Word) -> bool {
        word.span.of(&self.typed).eq_ignore_ascii_case(&word.to_string())
    }

    /// Whether a line that reads in the manual's language can mean nothing else.
    pub fn is_settled_as(&self, exact: &Reading) -> bool {
        !self.lends_to(exact) && !has_gloss(&exact.query, &self.text.tokens, exact.game())
    }

    /// Whether a list has a unit for one of the names in a line that reads as it stands.
    fn lends_to(&self, exact: &Reading) -> bool {
        !self.library.lists().is_empty()
            && self.open_names(&exact.query).any(|word| lattice::has_unit_for(word, self, exact.game()))
    }

    /// As players type it: without a pasted command, with its game's name anywhere, and with a preset's name for a
    /// unit's that is the same.
    pub fn loosened(&self) -> Result<Self, Refusal> {
        let mut loose = self.clone();
        let text = &mut loose.text;
        if self.body_start == 0 {
            let command = command_length(&text.tokens);
            text.tokens.drain(..command);
            let opening = Head::opening(&text.tokens).filter(|_| command > 0);
            if let Some(head) = opening.or_else(|| Head::anywhere(&text.tokens)) {
                loose = loose.with_head(head)?;
            }
        }
        // As in `in Warhammer, so 40k, 10th edition`.
        let is_own = |head: &Head, text: &Text| text.game.is_some_and(|game| game.dialect == head.game.dialect);
        if let Some(again) = Head::anywhere(&loose.text.tokens).filter(|it| is_own(it, &loose.text)) {
            loose.text.edition = loose.text.edition.or(again.edition);
            loose.text.tokens.drain(again.tokens);
        }
        if loose.text.edition.is_none()
            && let Some(edition) = Head::edition_anywhere(&loose.text.tokens, loose.text.game)
        {
            loose = loose.with_head(edition)?;
        }
        let text = &mut loose.text;
        if let Some(edition) =
            text.game.filter(|_| text.edition.is_none()).and_then(|it| glued_edition(it, &text.tokens))
        {
            text.tokens.remove(0);
            text.edition = Some(edition);
        }
        loose.prefer_presets()?;
        Ok(loose)
    }

    /// With what was taken for its game's name as words like any other, if only that gives it a game.
    pub fn headless(&self) -> Option<Self> {
        let Text { head, tokens, label, presets, edition, .. } = &self.text;
        let text = Text { tokens: [&head[..], tokens].concat(), label: label.clone(), ..Text::default() };
        (!head.is_empty() && presets.is_empty() && edition.is_none()).then(|| Self {
            text,
            body_start: 0,
            ..self.clone()
        })
    }

    pub fn with_head(mut self, Head { game, edition, tokens }: Head) -> Result<Self, Refusal> {
        let span = self.text.tokens.drain(tokens).fold(Span::default(), |span, token| span.to(token.span));
        let own = self.text.game.replace(game);
        let presets =
            Text { game: own, edition: std::mem::replace(&mut self.text.edition, edition), ..Text::default() };
        self.text.adopt(&presets, "A preset", span)?;
        Ok(self)
    }

    fn prefer_presets(&mut self) -> Result<(), Refusal> {
        if self.library.names().next().is_none() {
            return Ok(());
        }
        let mut at = 0;
        while at < self.text.tokens.len() {
            let tokens = &self.text.tokens;
            let ends = self.library.lists().iter().flat_map(|list| list.roster.named_at(tokens, at)).map(|it| it.end);
            let catalogued = self.library.catalogues().iter().flat_map(|it| it.named_at(tokens, at)).map(|it| it.end);
            let name = ends.chain(catalogued).max().map(|end| (end, Token::join(&tokens[at..end]).replace(' ', "-")));
            if let Some((end, name)) = name.filter(|(_, name)| self.library.contains(&PresetName::spelled(name))) {
                let handle = Token::new(Kind::Handle, &name, tokens[at].span.to(tokens[end - 1].span));
                let (library, ranges) = (self.library, std::mem::take(&mut self.ranges));
                let mut expander = Expander { library, ranges, open: Vec::new(), tokens_left: 2 * MAX_LINE_CHARS };
                self.text.tokens.splice(at..end, [handle]);
                expander.insert(&mut self.text, at, None)?;
                self.ranges = expander.ranges;
            }
            at += 1;
        }
        Ok(())
    }

    /// With the words of `spelling` in place of the tokens at `span`.
    pub fn respelled(mut self, span: Span, spelling: &str) -> Self {
        let tokens = &mut self.text.tokens;
        let Some(first) = tokens.iter().position(|token| token.span.overlaps(span)) else { return self };
        let end = first + tokens[first..].iter().take_while(|token| token.span.overlaps(span)).count();
        let mut words = lex(spelling).map(|lexed| lexed.tokens).unwrap_or_default();
        words.iter_mut().for_each(|token| token.span = span);
        tokens.splice(first..end, words);
        self
    }
}

/// The tokens of what was typed in one field, as they stand `offset` characters into a line. A preset's bare name
/// stands for it there, unless it is a whole question itself.
fn piece(typed: &str, offset: usize, library: &Library) -> Result<Lexed, Refusal> {
    let is_whole = || super::standing_alone(typed).is_some_and(|alone| alone.lack.is_none());
    let may_be_name = !typed.contains('$') && library.names().next().is_some();
    let mut lexed = match may_be_name.then(|| PresetName::new(typed)) {
        Some(Ok(name)) if library.contains(&name) && !is_whole() => {
            let span = Span { start: 0, end: typed.chars().count() };
            Ok(Lexed { tokens: vec![Token::new(Kind::Handle, name.as_str(), span)], label: None })
        }
        _ => lex(typed),
    };
    let shift = |span: &mut Span| *span = Span { start: span.start + offset, end: span.end + offset };
    match &mut lexed {
        Ok(lexed) => lexed.tokens.iter_mut().for_each(|token| shift(&mut token.span)),
        Err(refusal) => refusal.span.iter_mut().for_each(shift),
    }
    lexed
}

/// `vs` and then `typed`, whether or not that opens with a word for it, as text and as tokens from `offset`.
fn as_target(typed: &str, offset: usize, library: &Library) -> (String, Result<Vec<Token>, Refusal>) {
    let tokens = lex(typed).map(|lexed| lexed.tokens).unwrap_or_default();
    let lead = has_sign(&tokens, Sign::Versus).filter(|&end| end < tokens.len() && !tokens[0].is_any(&["at", ">"]));
    let words: String = typed.chars().skip(lead.map_or(0, |end| tokens[end].span.start)).collect();
    let versus = Token::new(Kind::Word, "vs", Span { start: offset, end: offset + 2 });
    let tokens = piece(&words, offset + 3, library).map(|lexed| [vec![versus], lexed.tokens].concat());
    (format!("vs {words}"), tokens)
}

struct Expander<'a> {
    library: &'a Library,
    ranges: Vec<Arc<Range>>,
    /// The presets being expanded, outermost first.
    open: Vec<String>,
    /// Bounds the work when presets use others many times over.
    tokens_left: usize,
}

impl Expander<'_> {
    /// `shelf` is that of the preset being read, if this is one. Also says where the text goes on after its head.
    fn text(&mut self, Lexed { tokens, label }: Lexed, shelf: Option<usize>) -> Result<(Text, usize), Refusal> {
        self.tokens_left = self.tokens_left.checked_sub(tokens.len()).ok_or_else(too_long)?;
        let mut text = Text { tokens: range::find(tokens, &mut self.ranges)?, label, ..Text::default() };
        text.tokens.iter_mut().for_each(|token| token.depth = self.open.len() as u8);
        let mut body_start = 0;
        if let Some(Head { game, edition, tokens }) = Head::opening(&text.tokens) {
            if let Some(ranged) = text.tokens[tokens.clone()].iter().find(|token| token.range.is_some()) {
                let fix = "To set editions side by side, use `compare`.";
                return Err(Cause::Impossible.at(ranged.span, "A game or an edition cannot be a range.", fix));
            }
            (text.game, text.edition, body_start) = (Some(game), edition, text.tokens[tokens.end - 1].span.end);
            text.head = text.tokens.drain(tokens).collect();
        }
        for at in 0..text.tokens.len() {
            if text.tokens[at].kind == Kind::Handle {
                self.insert(&mut text, at, shelf)?;
            }
        }
        if let ([_], [only], None) = (&text.tokens[..], &text.presets[..], &text.label) {
            text.label.clone_from(&only.label);
        }
        Ok((text, body_start))
    }

    /// Looks up the `$name` at `at`. One that is a list's unit stays as it is, and only says which game the line is of.
    fn insert(&mut self, text: &mut Text, at: usize, shelf: Option<usize>) -> Result<(), Refusal> {
        let Token { text: name, span, .. } = text.tokens[at].clone();
        let quoted = quote(format!("${name}"));
        let (shelf, line) = match self.library.find(&name, shelf, span) {
            Err(missing) if shelf.is_none() => {
                let lists = self.library.lists().iter().filter(|list| list.with_handle(&name).is_some());
                let catalogues = self.library.catalogues().iter().filter(|it| it.with_handle(&name, 0).is_some());
                let games = lists.map(|list| &list.roster.army.game).chain(catalogues.map(|it| &it.contents.game));
                let games = games.filter_map(|stored| game_of_list(stored)).map(|(game, _)| game);
                return match &games.collect::<Vec<_>>()[..] {
                    [] => Err(missing),
                    // The rest of the line has to say which.
                    [first, others @ ..] if others.iter().any(|other| other.dialect != first.dialect) => Ok(()),
                    [game, ..] => text.adopt(&Text { game: Some(game), ..Text::default() }, &quoted, span),
                };
            }
            found => found?,
        };
        if holds_several(line) {
            let problem = format!("{quoted} is several rolls, so it cannot be part of one.");
            return Err(Cause::Impossible.at(
                span,
                problem,
                "Use it by itself, or put `;` between it and another roll.",
            ));
        }
        if self.open.contains(&name) {
            let fix = "Save one of the presets in the circle without the other.";
            return Err(Cause::Impossible.at(span, format!("{quoted} uses itself."), fix));
        }
        if self.open.len() == MAX_PRESET_DEPTH {
            let problem = format!("Presets nest at most {MAX_PRESET_DEPTH} deep.");
            return Err(Cause::PastLimit.at(span, problem, "Write one of them out."));
        }
        // Its tokens and its refusals all point at its name.
        self.open.push(name);
        let read = lex(line).and_then(|mut lexed| {
            lexed.tokens.iter_mut().for_each(|token| token.span = span);
            self.text(lexed, Some(shelf))
        });
        self.open.pop();
        let (preset, _) = read.map_err(|refusal| Refusal { span: Some(span), ..refusal })?;
        text.adopt(&preset, &quoted, span)?;
        text.tokens[at].kind = Kind::Preset(text.presets.len());
        text.presets.push(Arc::new(preset));
        Ok(())
    }
}

impl Text {
    /// Takes the game and edition of `insert`, which is called `name` and stands at `span`.
    fn adopt(&mut self, insert: &Self, name: &str, span: Span) -> Result<(), Refusal> {
        let Some(game) = insert.game else { return Ok(()) };
        let own = *self.game.get_or_insert(game);
        if own.dialect != game.dialect || self.edition.zip(insert.edition).is_some_and(|(ours, theirs)| ours != theirs)
        {
            let title =
                |game: &Listing, edition: Option<usize>| quote(game.prefix(edition.unwrap_or(usize::MAX)).trim());
            let (theirs, ours) = (title(game, insert.edition), title(own, self.edition));
            let problem = format!("{name} is for {theirs}, but the line is for {ours}.");
            return Err(Cause::Impossible.at(span, problem, "Use one game and edition throughout."));
        }
        self.edition = self.edition.or(insert.edition);
        Ok(())
    }

    /// Its tokens for a game's lattice. A preset of plain dice is only a number or a roll there, as in `damage $shot`.
    pub fn game_tokens(&self) -> Vec<Token> {
        let mut tokens = Vec::new();
        for token in &self.tokens {
            match token.kind {
                Kind::Preset(place) if self.presets[place].game.is_none() => {
                    tokens.extend(self.presets[place].game_tokens())
                }
                _ => tokens.push(token.clone()),
            }
        }
        tokens
    }
}
