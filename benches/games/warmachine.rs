//! Assassination runs: ten attacks and twelve focus against twenty boxes.

const RUN: &str = "warmachine 2x mat 7, pow 18, charge, focus 3 then 2x mat 6, pow 16, focus 3 \
                   then 3x rat 7, pow 12, another model then 2x mat 8, pow 14, focus 6 then mat 8, pow 12, weapon master";

fn kill(attacks: &str, target: &str) -> dicewise::Odds {
    dicewise::odds(&format!("{attacks} vs def 15, arm 18, 20 boxes{target} for kill")).unwrap()
}

#[divan::bench(max_time = 2)]
fn one_model() -> dicewise::Odds {
    kill("warmachine 10x mat 7, pow 14, focus 12", "")
}

#[divan::bench(max_time = 2)]
fn several_models() -> dicewise::Odds {
    kill(RUN, "")
}

#[divan::bench(max_time = 2)]
fn one_model_against_a_tough_caster_with_focus() -> dicewise::Odds {
    kill("warmachine 10x mat 7, pow 14, focus 12", ", tough, focus 4")
}

/// One cell of the chart that sets boosting against buying.
#[divan::bench(max_time = 2)]
fn small_line() -> dicewise::Odds {
    dicewise::odds("warmachine mat 6, pow 12, focus 1 vs def 13, arm 16").unwrap()
}
