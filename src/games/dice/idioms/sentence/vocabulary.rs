//! The many ways to say a thing, each with the few plain words that stand for it.
//!
//! The longest phrase wins. Everything after this table knows only the plain words.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::systems::{SYSTEMS, System};
use crate::line::Token;

/// Plain words that join others. They may be left over, which no other may.
pub const LINKS: &str = "a|on|of|in|is|to|for|with|by|as|and|than|then|die|roll|each|only|nat|again|d20|exact|past|,";

/// These change nothing before dice: `two fair dice`.
pub const ADJECTIVES: [&str; 11] = [
    "fair",
    "standard",
    "normal",
    "regular",
    "ordinary",
    "unbiased",
    "balanced",
    "independent",
    "plain",
    "usual",
    "strictly",
];

#[rustfmt::skip]
const PHRASES: &[(&str, &str)] = &[
    // Links.
    ("a", "a|an"), ("on", "on|at|upon"), ("of", "of|out of|from|among|off a|off of"), ("in", "in|within|across|during|after"), ("to", "to|through|thru"),
    ("for", "for"), ("with", "with|w|w /|using"), ("by", "by"), ("as", "as"), ("and", "and|but"), ("or", "or|nor|and / or"), ("than", "than"),
    ("then", "then|followed by"), ("only", "only|just"), ("again", "again"), ("each", "each|every|apiece|per"),
    (",", ",|.|..|:|!|(|)|[|]|{|}|\""),
    ("is", "is|are|going to be|show up|shows up|comes out|come out as|be|being|was|were|get|gets|getting|got|show|shows|showing|come up|comes up|coming up|came up|comes|turn up|turns up|\
        land|lands|landing|land on|lands on|landing on|score|scores|scoring|obtain|obtaining|lies|lie|falls|fall|appear|appears|end up with|\
        make|makes|making|deal|deals|dealing|doing|gives|becomes|see|seeing|means|take out"),
    ("roll", "roll|rolls|rolling|rolled|throw|throws|throwing|threw|thrown|toss|tosses|tossing|tossed|flip|flips|flipping|flipped|chuck|\
        chucking|try|tries|go|goes|attempt|attempts|turn|turns|round|rounds|trial|trials|test|tests|checked|launch|launches"),
    ("d20 roll", "check|checks|saving throw|saving throws|salvation throw"),
    ("d20", "str|dex|con|int|wis|cha|dexterity|constitution|intelligence|wisdom|charisma|perception|athletics|acrobatics|insight|\
        persuasion|deception|intimidation|investigation|arcana|sleight of hand|animal handling|concentration|initiative|grapple|proficiency"),
    ("d20 roll", "strength check|strength save|stealth check|stealth roll"),
    ("exact", "to land on|to land exactly on"), ("past", "past|get past|to clear"),
    ("nat", "nat|nats|natural|unmodified"),

    // What is rolled.
    ("die", "die|dice|dices|dies|cube|cubes|dado|dados|combat dice|hunger dice|action die|action dice|trait die|skill dice|damage dice|\
        damage die|hit dice|challenge dice"),
    ("2 die", "pair of dice|a pair of dice|pair of dices|a pair of dices"),
    ("sides", "sided|side|sides|sider|siders|faces|faced"), ("fudge", "fudge|fate dice|fudge dice|fudge dices|fate die"),
    ("percentile", "percentile|percentiles|percentile dice|percentile die|percentage dice|percentage die|percent dice"),
    ("coin", "coin|coins|penny|pennies|coin flip|coin flips|coin toss|coin tosses|coinflip|coinflips"),
    ("heads", "head|heads"), ("tails", "tail|tails"), ("pool", "pool|dice pool|dicepool"),
    ("1", "one|single"), ("1 times", "once|one time|a single time"), ("2 times", "twice"), ("3 times", "thrice"), ("times", "times"),
    ("s", "s"), ("x", "x|*|multiplied by"), ("+", "+|plus|add|adding|adds|bardic|bardic inspiration"), ("-", "-|minus|subtract|subtracting|subtracts|take off"),
    ("bonus", "bonus|modifier|mod|modifiers|stat"), ("penalty", "penalty"),

    // What is done to it.
    ("keep", "keep|keeps|keeping|stay with|take|takes|taking|pick|picks|picking|choose|choosing"), ("kept", "kept"), ("group", "party of|group of|team of"), ("keep higher", "use the higher"), ("keep lower", "use the lower"),
    ("drop", "drop|drops|dropping|dropped|discard|discarded|removed|discarding|remove|removing|take away|taking away|ignore|ignoring|throw away|\
        throw out|get rid of|leave out|excluding|ditch|quit|quitting|bin|binning|lose the|toss out|toss the|tossing the|chuck the|cut|scrap"),
    ("highest", "highest|best|top|largest|biggest|greatest|best 1 s|highest 1 s"), ("lowest", "lowest|worst|bottom|smallest"),
    ("higher", "higher|better|bigger|larger|greater|more|high"), ("lower", "lower|worse|smaller|less|fewer|low"),
    ("total higher", "highest total|highest sum|biggest total|best total"), ("max", "max|maximum"), ("min", "min|minimum|minimal"),
    ("advantage", "advantage|adv"), ("disadvantage", "disadvantage|disadv|disad|dis"),
    ("elven", "elven accuracy|triple advantage|super advantage"),
    ("reroll", "reroll|rerolls|rerolling|rerolled|rerollable|re roll|re rolls|re rolling|re rolled|rr|repeat|repeating|rethrow|rethrowing|rethrown|re throw|re throwing|re thrown|second throw allowed|do over|doover|mulligan|second roll allowed|redo|relaunch|repeat the roll|\
        second try|another try|second attempt|second go|another go|second chance|roll again|roll it again|rolling again|throw again|throw it again"),
    ("iffail", "if i fail|if she fails|if he fails|if it fails|if i miss|if it misses|on a fail|on a failure|if failed|when it fails|when i fail|when i miss|if needed|if necessary"),
    ("forever", "forever|indefinitely|repeatedly|infinitely"),
    ("explode", "rolled again and added|thrown again and added|thrown again and added on|roll again and add|reroll and add|explode|explodes|exploding|explosion|explosions|explosive|acing|aces|both ace|rule of 6|open ended"),
    ("wild", "wild die|wild dice|wild card|wildcard|wild"), ("gwf", "gwf|great weapon fighting"),
    ("bless", "bless|blessed|guidance"), ("bane", "bane|baned"), ("half", "half|halved|halve"),
    ("down", "rounded down|round down|rounding down"), ("up", "rounded up|round up|rounding up"),
    ("divided", "divided by"), ("product", "product|multiplied|multiply|multiplied together"), ("cancel", "cancel|cancels|cancelling|canceling"),
    ("explained", "edge|halfling|halfling luck|inspiration|luck point|lucky feat|willpower"),

    // What is asked.
    ("chance", "chance|chances|odds|probability|probabilities|prob|proba|likelihood|likely|unlikely|probable|possibility|possibilities|\
        how often|how frequently|percentage|percentage of times|percent of times|percentage of the time|percent of the time|how many percent|p (|pr (|p [|pr [|how high is the probability|how high is the chance|how high are the chances|\
        how big is the chance|how high is the risk|rate|how rare|how lucky|how unlucky|how hard|how common|what fraction|\
        what proportion|tail probability|how possible|how much is possible|how many possibilities|how many times on 100|how much probable|how many times out of 100|how many times in 100|any chance|any hope"),
    ("percent", "percent|per cent|%"),
    ("mean", "mean|average|averages|avg|expected|expect|expectation|ev|medium|media|how much|how many is the average|most likely|most probable|most common|most often|dpr|e (|e ["),
    ("howmany", "how many|number of|counting|how many times"), ("count", "count|counts"),
    ("need", "need|gotta|got to|needs|needing|needed|want|wants|looking for|aiming for|fishing for|wanted|required|requirement|must do|must be|require|requires|have to|has to|must|reach|reaches|reaching|arrive to|\
        meet|meets|meeting"),
    ("total", "total|totals|totalling|totaling|totalled|sum|sums|summing|summed|add up|adds up|adding up|added|added up|add them|adds them|adds them up|\
        add them up|add them all up|adding them|add to|adds to|adding to|combined|all together|altogether|add together|add the rest|sum the rest|add up the rest|total the rest|add them together"),
    ("together", "together"), ("points", "points|pips|spaces|squares|steps|places"), ("inches", "inch|inches"),
    ("not", "not|! =|non|never|dont|doesnt|didnt|wont|isnt|arent|cant|cannot|without|avoid|avoids|avoiding|anything but|owt but|anything except|\
        anything other than|other than|anything apart from|fail to|fails to|failing to"),
    ("no", "no|no one|no any|none|neither|not any|not a single one"), ("no hit", "nothing"), ("any", "any|either"), ("all", "all|nothing but|nowt but|every one|every single one"), ("both", "both"),
    ("all times", "every time|each time|all the way"), ("row", "in a row|consecutive|consecutively|back to back|in succession|followed|on the trot|running"),
    (">=", ">=|minimally|superior or equal to|at least|atleast|at the least|no less than|not less than|no fewer than|no lower than|greater than or equal to|greater than or equal|\
        greater or equal to|greater or equal|greater or equal than|more than or equal to|more or equal to|higher than or equal to|higher or equal to|at or above|at or over|\
        equal to or greater than|equal to or higher than|equal to or more than|equal to or over|equal or greater than|equal or higher than|\
        equal or higher|equal or over|equal or above|equal or beat|beat or tie|tie or beat|equal or exceed|equals or exceeds|meet or beat|meets or beats|meet or exceed|\
        match or beat|beat or equal|beat or match|meets it beats it|at least as high as|at minimum|a minimum of|as a minimum"),
    ("<=", "<=|maximally|inferior or equal to|at most|at the most|up to|no more than|not more than|no higher than|no greater than|no bigger than|less than or equal to|less than or equal|\
        less or equal to|less or equal|less or equal than|lower than or equal to|lower or equal to|lower or equal|at or below|at or under|equal to or less than|\
        equal to or lower than|equal to or under|equal to or below|equal or under|equal or below|equal or less than|equal or lower than|\
        equal or less|equal or lower|under or equal|under or equal to|below or equal to|at maximum"),
    (">", ">|passing of|pass of|passes of|major than|more than|more then|more of|superior to|greater than|higher than|higher then|larger than|bigger than|bigger then|better than|over|above|exceed|exceeds|exceeding"),
    ("<", "<|minor than|inferior to|less than|less then|fewer than|lower than|lower then|smaller than|worse than|under|below"),
    ("=", "=|= =|exactly|precisely|equal to|equals|equalling|equaling|bang on|spot on"),
    ("ormore", "or more|or higher|or better|or above|or over|or greater|or bigger|or larger|or up|or plus|or superior|and up|and above|and over|and higher|\
        and more|upwards|or upwards"),
    ("orless", "or less|or lower|or under|or below|or fewer|or smaller|or worse|and under|and below|and lower|and less|or down|or inferior"),
    ("or >", "or more than|or higher than|or greater than"), ("or <", "or less than|or lower than|or fewer than"),
    ("and >", "and more than|and higher than"), ("and <", "and less than|and lower than"),
    ("between", "between|in the interval|in the interval of"), ("odd", "odd|odd number|odd numbers|uneven"), ("even", "even|evens|pair number|even number|even numbers"),
    ("prime", "prime|prime number|primes"), ("multiple", "multiple of|divisible by"),
    ("double", "double|doubles|doublet|doublets|dubs"), ("pair", "pair|pairs|matching pair|duplicate|duplicates|repeats"),
    ("triple", "triple|triples|trips|triplet|triplets|treble"), ("4 kind", "quads|quadruple"), ("kind", "of a kind|of kind"),
    ("double 1", "snake eyes|snakeeyes|snake eye"), ("double 6", "boxcars|box cars"), ("house", "full house"),
    ("straight", "straight|run|sequence"), ("small", "small straight|short straight|little straight"),
    ("large", "large straight|big straight|long straight"),
    ("same", "same|alike|all equals|match|matches|matching|identical|equal numbers|equal faces"), ("equal", "equal"),
    ("different", "different|distinct|unique|differ"),
    ("hit", "hit|hits|hitting|success|successes|sucess|sucesses|succ|succs|succeed|succeeds|succeeding|successful|pass|passes|passing|make it|\
        makes it|making it|net hit|net hits|net success|net successes|happens"),
    ("miss", "miss|failed 1 s|misses|missing|missed|fail|fails|failing|failed|failure|failures|whiff|fluff|flub|fall short|falling short|stuff it up|muck it up|blow it|blows it|mess it up|screw it up"),
    ("kill", "kill|kills|killing|slay|finish off|one shot|knock out|drops a|drop something|cark it|does he drop|does it drop|does she drop|to drop the|to drop a|to drop him|to drop it"),
    ("survive", "survive|survives|surviving|live|lives|stay alive|stay up"),

    // Opposed rolls.
    ("vs", "vs|vs .|versus|against|v"), ("beat", "beat|beats|beating|outroll|outrolls"), ("win", "win|wins|winning"),
    ("lose", "lose|loses|losing|lose to|loses to"), ("tie", "tie|ties|tying|tied|draw|draws|drawing"),
    ("mirror", "we each|and i each|and i both|we both|each of us|both of us|opposed|contested|contest|roll off|rolloff|both players|each player|both sides|each side|2 players|2 people"),
    ("first", "first|1 st|first one"), ("first is higher", "first is biggest|first is highest|first is largest|first is the biggest|first is the highest"),

    // Targets, attacks and grades of success.
    ("ac", "ac|armor class|armour class"), ("dc", "dc|cd|dd|difficulty class"), ("skill", "skill|skills|skill level|rating"),
    ("target", "tn|target|target number|difficulty|diff|dv|threshold|obstacle|ob|def|parry|toughness"),
    ("hp", "hp|hit points|hit point|hitpoints|health|life points|of life|hps"), ("d20 deathsave", "death save|death saving throw"),
    ("attack", "attack|attacks|attacking|swing|swings|strikes|beams|rays"),
    ("damage", "damage|damages|dmg|slashing|piercing|bludgeoning|fire|cold|acid|poison|necrotic|radiant|lightning|thunder|psychic|force damage"),
    ("damage sneak", "sneak attack|sneak attack damage"), ("onhit", "on a hit|per hit|on hit|if it hits|if i hit"),
    ("crit", "crit|crits|critting|critical|criticals|critical hit|critical hits|critical success|crit success"),
    ("nat 1 s", "fumbles"), ("nat 1", "fumble|fumbling|crit fail|critical fail|critical failure|critical miss"),
    ("crit on 19", "improved critical"), ("level", "level|lvl"), ("including", "including|include|too|as well"),
    ("partial", "partial|partial success|mixed success|mixed result|weak hit|partial hit"),
    ("full", "full success|strong hit|complete success|clean success|full hit"),
    ("hard", "hard success"), ("extreme", "extreme success|extreme"), ("raise", "raise"), ("glitch", "glitch|glitching"),

    // Turns of speech whose words would otherwise count.
    ("", "at all|at once|left|r|u|ur|cooked|screwed|all at once|at the same time|all night|all day|all the time|all right|hi all|hey all|last night|last week|last session|\
        last time|last game|first time|go first|goes first|first of all|no idea|not sure|dont know|do not know|no worries|no way|or not|or what|or so|\
        a bit|a lot|quick one|inclusive|inclusively|both included|both inclusive|come out|ties are fine|\
        all the results|all the totals|all results|all outcomes|all the outcomes|in advance|go on then|ey up|one small query|one query|one doubt|flat|up my sleeve|in my pocket|or nah|the tie doesnt count|tie doesnt count|if you dont mind|upper tail|lower tail|equal passes|half the time|over here|including both|last square|is how much|ties lose|ties dont count|a draw isnt enough|a tie isnt enough|rolling up|roll up|keep rolling|wild magic|magic missile|one of my players|one of those|on earth|need to know|want to know|need help|need some help|i mean|\
        no modifier|no modifiers|no bonus|no bonuses|no mods|full distribution|long run|the long run|in the long run|thanks a lot|any idea|any ideas|\
        any help|more or less|outright|as a percentage|as a percent|as a fraction|in percent|best friend|game over|even though|even if|make sure|\
        5 e|5 th edition|2 e|7 e|7 th edition|6 e|2024|2014|3 . 5|no 1 s or 10 s rules|cure wounds|eldritch blast|scorching ray|inflict wounds|double check|settle a bet|other day"),

    // These change a roll in ways that no rule here knows.
    ("telling", "second|third|2 nd|3 rd|last|middle|other|others|another|extra|additional|remaining|rest|already|given that|provided|unless|until|before|\
        except|instead|difference|apart|gap|ratio|divided|divide|squared|square|doubled|doubling|tripled|quarter|least|most|loaded|biased|weighted|unfair|\
        beaten|botch|botches|push|pushed|pushing|resistance|resistant|resist|vulnerable|vulnerability|immune|reliable|savage|brutal|lucky|portent|\
        expertise|smite|surge|boon|boons|banes|specialty|rote|messy|bestial|stress|complication|streak|order|increasing|ascending|descending|\
        adjacent|nobody|neither 1|bust|farkled|hardway|hard way|easy way|point|empowered|maximised|maximized|elemental adept|prone|passive|\
        which has|which of|which gives|which is better|whats better|what is better|which is best|which is higher|several|few|many|twin|held|locked|away|off by|/|either way|always|exploded|penetrating|yet to|so far|dead|alive"),
    ("wargame", "shot|shots|shoot|shoots|shooting|wound|wounds|wounding|save|saves|saving|unsaved|block|blocks|dodge|dodges|focus|evade|evades|lock|\
        red|green|blue|black|white|skull|skulls|shield|shields|pow|blank|blanks|armour|armor|strength|ap|ws|bs|sv|fnp|invuln|ward|rend|\
        mortal|mortals|charge|charges|charging|cast|casting|unbind|battleshock|battle shock|leadership|ld|advance|hazardous|overwatch|cover|\
        defence|defense|defend|aim|stealth|melee|torrent|lethal|sustained|boosted|agility|hull|range|model|models|turnover|assist|assists|foul|injury"),
];

#[derive(Clone, Copy)]
pub enum Meaning {
    Words(&'static str),
    System(&'static System),
}

/// The longest phrase that opens `tokens`, and how many of them it takes.
pub fn phrase_at(tokens: &[&Token]) -> Option<(Meaning, usize)> {
    type Index = FxHashMap<&'static str, Vec<(Vec<&'static str>, Meaning)>>;
    static BY_FIRST_WORD: LazyLock<Index> = LazyLock::new(|| {
        let words = PHRASES.iter().map(|(plain, phrases)| (*phrases, Meaning::Words(plain)));
        let systems = SYSTEMS.iter().map(|system| (system.names, Meaning::System(system)));
        let mut index = Index::default();
        for (phrases, meaning) in words.chain(systems) {
            for phrase in phrases.split('|') {
                let words: Vec<&str> = phrase.split(' ').collect();
                index.entry(words[0]).or_default().push((words, meaning));
            }
        }
        index
    });
    let fits =
        |words: &[&str]| words.len() <= tokens.len() && words.iter().zip(tokens).all(|(word, it)| it.text == *word);
    let phrases = BY_FIRST_WORD.get(tokens.first()?.text.as_str())?;
    let (words, meaning) = phrases.iter().filter(|(words, _)| fits(words)).max_by_key(|(words, _)| words.len())?;
    Some((*meaning, words.len()))
}

/// Whether `word` is one of `words`, which are split by `|`.
pub fn is_among(word: &str, words: &str) -> bool {
    words.as_bytes().split(|byte| *byte == b'|').any(|it| it == word.as_bytes())
}
