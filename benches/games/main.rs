//! From a line to its exact distribution, for each game's hard questions: `cargo bench --bench games`.

mod heroscape;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/reference/mod.rs"]
mod reference;
mod solver;
mod warhammer;
mod warmachine;

fn main() {
    divan::main();
}

#[divan::bench(args = ["1000d6", "100d100", "100d20kh50"], max_time = 2)]
fn dice(line: &str) -> dicewise::Odds {
    dicewise::odds(line).unwrap()
}
