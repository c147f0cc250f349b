//! From a line to its exact distribution, for each game's hard questions: `cargo bench --bench games`.

fn main() {
    divan::main();
}

#[divan::bench(args = ["1000d6", "100d100", "100d20kh50"], max_time = 2)]
fn dice(line: &str) -> dicewise::Odds {
    dicewise::odds(line).unwrap()
}
