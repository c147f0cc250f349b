//! Warhammer 40,000: many attacks, many weapons, and the choices that cost the most.

fn answer(line: &str) -> dicewise::Odds {
    dicewise::odds(line).unwrap()
}

#[divan::bench(max_time = 2)]
fn one_stat_line() -> dicewise::Odds {
    answer("40k A10 BS3+ S4 AP-1 D1 vs T4 Sv3+")
}

#[divan::bench(max_time = 2)]
fn sixty_attacks() -> dicewise::Odds {
    answer("40k 10e 60 attacks, hit 3+, wound 4+, damage d3, sustained hits 1 vs save 4+, fnp 5+, W3, 20 models")
}

#[divan::bench(max_time = 2)]
fn five_weapons_of_forty_attacks() -> dicewise::Odds {
    answer(
        "40k A40 BS3+ S4 AP0 D1, sustained hits 1 then A40 BS3+ S5 AP-1 D2, lethal hits \
         then A40 BS4+ S6 AP-1, damage d3, reroll hit 1s then A40 BS3+ S4 AP-1 D1, devastating wounds, twin-linked \
         then A40 BS4+ S8 AP-2, damage d6 vs T4 Sv3+ 5+++ W3, 20 models",
    )
}

#[divan::bench(max_time = 2)]
fn every_reroll_chosen() -> dicewise::Odds {
    answer(
        "40k A20 BS3+ S5 AP-1, damage d3, sustained hits 1, lethal hits, devastating wounds, reroll hits, \
         reroll wounds, reroll damage vs T5 Sv2+ 4++ W3, 10 models for 5+ kills",
    )
}

#[divan::bench(max_time = 2)]
fn command_reroll() -> dicewise::Odds {
    answer(
        "40k A4 BS3+ S9 AP-3, damage d6 then A20 BS3+ S4 AP-1 D1, command reroll vs T5 Sv2+ 4++ W3, 5 models for kill",
    )
}
