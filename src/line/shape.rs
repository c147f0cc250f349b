//! The shape that every game's lines share, with presets expanded.
//!
//! ```text
//! line   = [game [edition]] attack {"then" attack} ["vs" target] ["for" goal] ["#" label]
//! attack = [N "x"] words
//! ```

use super::phrase::Phrase;
use super::presets::Presets;
use super::range;
use super::range::Range;
use super::refusal::{Cause, Refusal, Span, quote};
use super::token::{Kind, Lexed, MAX_LINE_CHARS, Token, lex};

const MAX_REPEATS: u32 = 1_000;
const MAX_POINTS: u32 = 1_000_000;
const MAX_PRESET_DEPTH: usize = 16;

/// How a line names a game. Plain dice have the one with no names.
#[derive(Debug)]
pub struct Dialect {
    /// The canonical name first.
    pub names: &'static [&'static str],
    /// The default first.
    pub editions: &'static [EditionNames],
    /// Its words that have `then` as their second part, which does not start an attack there.
    pub names_with_then: &'static [&'static str],
}

/// An edition's names, the canonical one first.
pub type EditionNames = &'static [&'static str];

/// The words of an attack, a target or a goal.
#[derive(Debug, Clone)]
pub struct Section {
    pub tokens: Vec<Token>,
    /// Covers the words, or else the keyword that should have had some after it.
    pub span: Span,
}

impl Section {
    fn empty(span: Span) -> Self {
        Self { tokens: Vec::new(), span }
    }

    fn push(&mut self, token: Token) {
        self.span = if self.tokens.is_empty() { token.span } else { self.span.to(token.span) };
        self.tokens.push(token);
    }
}

#[derive(Debug, Clone)]
pub struct AttackSection {
    pub repeat: u32,
    pub words: Section,
}

#[derive(Debug, Clone, Default)]
pub struct Shape {
    /// The place of the line's game among the dialects; `None` for plain dice.
    pub game: Option<usize>,
    edition: Option<usize>,
    /// The character at which the line goes on after its game and edition.
    pub body_start: usize,
    pub attacks: Vec<AttackSection>,
    pub target: Option<Section>,
    pub goal: Option<Section>,
    pub points: Option<u32>,
    /// What `+26 points` adds to the cost, whether that is typed or worked out.
    pub added_points: u32,
    pub label: Option<String>,
    /// The presets that the line uses, directly or through others.
    pub presets: Vec<String>,
    /// In the order met, which puts those of presets last.
    pub ranges: Vec<Range>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Attack,
    Target,
    Goal,
}

impl Shape {
    /// `picks` has the place of the number to read for each range; without one it is the first.
    pub fn read(line: &str, picks: &[usize], dialects: &[&Dialect], presets: &Presets) -> Result<Self, Refusal> {
        let (open, ranges) = (Vec::new(), Vec::new());
        let mut reader = Reader { dialects, presets, picks, ranges, open, tokens_left: 2 * MAX_LINE_CHARS };
        let shape = reader.read(lex(line)?, None)?;
        Ok(Self { ranges: reader.ranges, ..shape })
    }

    /// The place of the line's edition among its game's.
    pub fn edition(&self) -> usize {
        self.edition.unwrap_or(0)
    }

    fn section(&mut self, part: Part, span: Span) -> &mut Section {
        match part {
            Part::Attack => &mut self.attack(span).words,
            Part::Target => self.target.get_or_insert_with(|| Section::empty(span)),
            Part::Goal => self.goal.get_or_insert_with(|| Section::empty(span)),
        }
    }

    /// The attack being written.
    fn attack(&mut self, span: Span) -> &mut AttackSection {
        if self.attacks.is_empty() {
            self.start_attack(span);
        }
        let last = self.attacks.len() - 1;
        &mut self.attacks[last]
    }

    fn start_attack(&mut self, span: Span) {
        let words = Section::empty(span);
        self.attacks.push(AttackSection { repeat: 1, words });
    }

    fn repeat(&mut self, times: i64, span: Span) -> Result<(), Refusal> {
        let attack = self.attack(span);
        let total = u32::try_from(times * i64::from(attack.repeat)).ok();
        attack.repeat = total.filter(|total| (1..=MAX_REPEATS).contains(total)).ok_or_else(|| {
            let fix = format!("Repeat it 1 to {MAX_REPEATS} times.");
            Cause::PastLimit.at(span, "An attack cannot be repeated that many times.", fix)
        })?;
        Ok(())
    }

    /// Starts the target or the goal, of which a line has one each.
    fn open(&mut self, part: Part, span: Span) -> Result<(), Refusal> {
        let (section, name, fix) = match part {
            Part::Target => (&self.target, "target", "Keep one `vs`, counting those in presets."),
            _ => (&self.goal, "goal", "Keep one `for`, counting those in presets, and join goals with `and`."),
        };
        if section.is_some() {
            return Err(Cause::Unreadable.at(span, format!("The line already has a {name}."), fix));
        }
        self.section(part, span);
        Ok(())
    }
}

struct Reader<'a> {
    dialects: &'a [&'a Dialect],
    presets: &'a Presets,
    picks: &'a [usize],
    ranges: Vec<Range>,
    /// The presets being expanded, outermost first.
    open: Vec<String>,
    /// Bounds the work when presets use others many times over.
    tokens_left: usize,
}

impl Reader<'_> {
    /// `shelf` is that of the preset being read, if this is one.
    fn read(&mut self, Lexed { tokens, label }: Lexed, shelf: Option<usize>) -> Result<Shape, Refusal> {
        self.tokens_left = self.tokens_left.checked_sub(tokens.len()).ok_or_else(|| {
            Cause::PastLimit.because("With its presets written out, the line is too long.", "Use fewer presets.")
        })?;
        let first_dots = tokens.iter().position(|token| token.is(".."));
        let mut tokens = range::resolve(tokens, self.picks, &mut self.ranges)?;
        tokens.iter_mut().for_each(|token| token.depth = self.open.len() as u8);
        let mut shape = Shape { label, ..Shape::default() };
        let head = self.read_game(&tokens, &mut shape);
        if let Some(dots) = first_dots.filter(|&dots| dots <= head) {
            let fix = "To set editions side by side, use `compare`.";
            return Err(Cause::Impossible.at(tokens[dots - 1].span, "A game or an edition cannot be a range.", fix));
        }
        let (mut at, mut part, mut inherited_points) = (head, Part::Attack, None);
        let mut inherited_additions = 0u32;
        while let Some(token) = tokens.get(at) {
            let (span, rest) = (token.span, &tokens[at + 1..]);
            let starts_attack =
                part == Part::Attack && shape.attacks.last().is_none_or(|attack| attack.words.tokens.is_empty());
            at += 1;
            let last_brace = || tokens[..at - 1].iter().rfind(|token| token.is("{") || token.is("}"));
            let is_in_braces = || last_brace().is_some_and(|brace| brace.is("{"));
            match token.kind {
                // A face such as `2 points` is not the line's cost.
                Kind::Number(_) if is_in_braces() => shape.section(part, span).push(token.clone()),
                Kind::Word if token.is("then") && self.is_in_a_name(&shape, &tokens, at - 1) => {
                    shape.section(part, span).push(token.clone())
                }
                Kind::Word if token.is("then") => {
                    if part != Part::Attack {
                        let fix = "Put every attack before `vs` and `for`; they share the target.";
                        return Err(Cause::Unreadable.at(span, "`then` comes too late.", fix));
                    }
                    shape.attack(span);
                    shape.start_attack(span);
                }
                Kind::Word if is_keyword(token) => {
                    part = if token.is("for") { Part::Goal } else { Part::Target };
                    shape.open(part, span)?;
                    at += usize::from(rest.first().is_some_and(|dot| dot.is(".")));
                }
                Kind::Number(times) if starts_attack && is_times(rest) => {
                    shape.repeat(times, span.to(rest[0].span))?;
                    if let Some(die) = rest[0].text.strip_prefix('x').filter(|die| !die.is_empty()) {
                        shape.section(part, span).push(Token::new(Kind::Word, die, rest[0].span));
                    }
                    at += 1;
                }
                Kind::Symbol if let Some(points) = added_points(&tokens, at - 1).filter(|_| !is_in_braces()) => {
                    let points = checked_points(points, span.to(rest[1].span))?;
                    shape.added_points = (shape.added_points + points).min(MAX_POINTS);
                    if !starts_attack {
                        shape.section(part, span).tokens.pop_if(|last| last.is(","));
                    }
                    at += 2;
                }
                Kind::Number(points) if is_points(rest) => {
                    set_points(&mut shape, points, span.to(rest[0].span))?;
                    if !starts_attack {
                        shape.section(part, span).tokens.pop_if(|last| last.is(","));
                    }
                    at += 1;
                }
                Kind::Preset => {
                    let mut preset = self.expand(token, shelf)?;
                    self.adopt_game(&mut shape, &preset, token)?;
                    if tokens.len() == head + 1 {
                        shape.label = shape.label.or(preset.label.take());
                    }
                    if let (Some(points), Part::Attack) = (preset.points, part) {
                        let cost = points.saturating_mul(shape.attack(span).repeat);
                        inherited_points = Some(cost.saturating_add(inherited_points.unwrap_or(0)).min(MAX_POINTS));
                    }
                    if preset.added_points > 0 && part == Part::Attack {
                        let added = preset.added_points * shape.attack(span).repeat;
                        inherited_additions = (inherited_additions + added).min(MAX_POINTS);
                    }
                    let alone = starts_attack && rest.first().is_none_or(is_keyword);
                    part = splice(&mut shape, preset, part, token, alone)?;
                }
                Kind::Symbol if starts_attack && (token.is(",") || token.is(":")) => {}
                _ => shape.section(part, span).push(token.clone()),
            }
        }
        if shape.points.is_none() {
            shape.points = inherited_points;
            shape.added_points = (shape.added_points + inherited_additions).min(MAX_POINTS);
        }
        Ok(shape)
    }

    fn is_in_a_name(&self, shape: &Shape, tokens: &[Token], then: usize) -> bool {
        let names = shape.game.map_or(&[][..], |game| self.dialects[game].names_with_then);
        then > 0 && Phrase::longest(names.iter().copied(), tokens, then - 1).is_some()
    }

    /// Reads the game and edition, if the line opens with them, and says how many tokens they took.
    fn read_game(&self, tokens: &[Token], shape: &mut Shape) -> usize {
        let find = |names: &mut dyn Iterator<Item = &[&str]>, at: usize| {
            let ends = names
                .enumerate()
                .filter_map(|(index, names)| Some((Phrase::longest(names.iter().copied(), tokens, at)?, index)));
            ends.max()
        };
        let Some((mut end, game)) = find(&mut self.dialects.iter().map(|dialect| dialect.names), 0) else { return 0 };
        shape.game = Some(game);
        if let Some((after, edition)) = find(&mut self.dialects[game].editions.iter().copied(), end) {
            (end, shape.edition) = (after, Some(edition));
        }
        shape.body_start = tokens[end - 1].span.end;
        end
    }

    /// Reads the preset that `token` names. Its tokens and refusals all point at that name.
    fn expand(&mut self, token: &Token, shelf: Option<usize>) -> Result<Shape, Refusal> {
        let (name, span) = (&token.text, token.span);
        if self.open.contains(name) {
            let problem = format!("{} uses itself.", quote(format!("${name}")));
            return Err(Cause::Impossible.at(
                span,
                problem,
                "Save one of the presets in the circle without the other.",
            ));
        }
        if self.open.len() == MAX_PRESET_DEPTH {
            let problem = format!("Presets nest at most {MAX_PRESET_DEPTH} deep.");
            return Err(Cause::PastLimit.at(span, problem, "Write one of them out."));
        }
        let (shelf, line) = self.presets.find(name, shelf, span)?;
        self.open.push(name.clone());
        let read = lex(line).and_then(|mut lexed| {
            lexed.tokens.iter_mut().for_each(|token| token.span = span);
            self.read(lexed, Some(shelf))
        });
        self.open.pop();
        read.map_err(|refusal| Refusal { span: Some(span), ..refusal })
    }

    fn adopt_game(&self, shape: &mut Shape, preset: &Shape, token: &Token) -> Result<(), Refusal> {
        let Some(game) = preset.game else { return Ok(()) };
        let title = |game: usize, edition: Option<usize>| {
            let dialect = self.dialects[game];
            let edition = edition.map_or("", |edition| dialect.editions[edition][0]);
            quote(format!("{} {edition}", dialect.names[0]).trim())
        };
        let line_game = *shape.game.get_or_insert(game);
        let editions = shape.edition.zip(preset.edition);
        if line_game != game || editions.is_some_and(|(ours, theirs)| ours != theirs) {
            let (name, theirs) = (quote(format!("${}", token.text)), title(game, preset.edition));
            let problem = format!("{name} is for {theirs}, but the line is for {}.", title(line_game, shape.edition));
            return Err(Cause::Impossible.at(token.span, problem, "Use one game and edition throughout."));
        }
        shape.edition = shape.edition.or(preset.edition);
        Ok(())
    }
}

fn is_keyword(token: &Token) -> bool {
    ["then", "vs", "versus", "against", "for"].iter().any(|keyword| token.is(keyword))
}

/// Whether `rest` opens with the `x` of a repeat, which is not that of `3 x-wings`.
fn is_times(rest: &[Token]) -> bool {
    let is_x = |token: &Token| token.is("x") || (token.kind == Kind::Word && token.text.starts_with("xd"));
    rest.first().is_some_and(is_x) && Phrase::longest(["xwing"], rest, 0).is_none()
}

fn is_points(rest: &[Token]) -> bool {
    Phrase::longest(["points", "pts", "pt"], rest, 0).is_some()
}

/// The number of a `+26 points` that starts at `at`. In `Sv3+ 26 points` the `+` belongs to the number before it.
fn added_points(tokens: &[Token], at: usize) -> Option<i64> {
    let [plus, number, rest @ ..] = &tokens[at..] else { return None };
    let follows_number = tokens[..at].last().is_some_and(|before| before.number().is_some() || before.is("+"));
    let leans_forward = !plus.glued && number.glued;
    number.number().filter(|_| plus.is("+") && is_points(rest) && (leans_forward || !follows_number))
}

fn set_points(shape: &mut Shape, points: i64, span: Span) -> Result<(), Refusal> {
    if shape.points.is_some() {
        return Err(Cause::Unreadable.at(span, "The line already has a cost.", "Give one cost for the whole line."));
    }
    shape.points = Some(checked_points(points, span)?);
    Ok(())
}

fn checked_points(points: i64, span: Span) -> Result<u32, Refusal> {
    let points = u32::try_from(points).ok().filter(|points| (1..=MAX_POINTS).contains(points));
    let fix = format!("Give a cost from 1 to {MAX_POINTS} points.");
    points.ok_or_else(|| Cause::PastLimit.at(span, "This cost is out of range.", fix))
}

/// Writes `preset` into `shape` where `name` stood, and returns the part in which the line goes on.
/// `alone` says that nothing else is in that attack.
fn splice(shape: &mut Shape, preset: Shape, mut part: Part, name: &Token, alone: bool) -> Result<Part, Refusal> {
    let span = name.span;
    let refuse = |problem: &str, fix: &str| {
        Cause::Unreadable.at(span, format!("{} {problem}", quote(format!("${}", name.text))), fix)
    };
    let plain = preset.game.is_none();
    let write = |shape: &mut Shape, part: Part, words: Section| {
        let ends = match (plain, part) {
            (true, Part::Goal) | (false, _) => [(Kind::Symbol, ","), (Kind::Symbol, ",")],
            (true, _) => [(Kind::Enter, "("), (Kind::Leave, ")")],
        };
        let [enter, leave] = ends.map(|(kind, text)| Token::new(kind, text, span));
        let section = shape.section(part, span);
        std::iter::once(enter).chain(words.tokens).chain([leave]).for_each(|token| section.push(token));
    };
    shape.presets.extend(preset.presets.into_iter().chain([name.text.clone()]));

    let several = preset.attacks.len() > 1 || preset.attacks.iter().any(|attack| attack.repeat > 1);
    let has_attack = !preset.attacks.is_empty();
    if has_attack && part != Part::Attack && (several || preset.target.is_some()) {
        return Err(refuse(
            "is a whole line.",
            "Use it before `vs` and `for`, or save its target as a preset of its own.",
        ));
    }
    if plain && has_attack && !alone && (several || preset.target.is_some()) {
        return Err(refuse("is more than one sum, so it cannot be part of one.", "Use it alone, or after `then`."));
    }
    if preset.attacks.len() > 1 && shape.attack(span).repeat > 1 {
        return Err(refuse("is a chain of attacks, and `x` repeats only one.", "Write it several times with `then`."));
    }
    for (index, attack) in preset.attacks.into_iter().enumerate() {
        if index > 0 {
            shape.start_attack(span);
        }
        if attack.repeat > 1 {
            shape.repeat(attack.repeat.into(), span)?;
        }
        write(shape, part, attack.words);
    }
    for (kind, words) in [(Part::Target, preset.target), (Part::Goal, preset.goal)] {
        let Some(words) = words else { continue };
        if part != kind {
            shape.open(kind, span)?;
        }
        write(shape, kind, words);
        if !has_attack && part == Part::Attack {
            part = kind;
        }
    }
    Ok(part)
}
