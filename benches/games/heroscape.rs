//! HeroScape's long volleys and fights.

#[divan::bench(
    args = [
        "heroscape 3 attack vs 4 defence for 1+",
        "heroscape 10x 3 attack vs 4 defence, 4 life for kill",
        "heroscape 4 figures, 3 attack, 3 defence vs 6 attack, 3 defence, 5 life for win",
        "heroscape 10 figures, 3 attack, 3 defence vs 6 attack, 3 defence, 9 life for win",
        "heroscape 10 figures, 3 attack, 3 defence vs 10 figures, 3 attack, 5 defence, counter strike for win",
    ],
    max_time = 2
)]
fn heroscape(line: &str) -> dicewise::Odds {
    dicewise::odds(line).unwrap()
}
