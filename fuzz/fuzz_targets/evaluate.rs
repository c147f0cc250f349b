#![no_main]

use dicewise::fuzzing::{evaluate, line_from, parse};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let line = line_from(bytes);
    if std::env::var_os("SHOW_LINE").is_some() {
        eprintln!("{line}");
    }
    parse(&line);
    evaluate(&line, bytes.len() as u8);
});
