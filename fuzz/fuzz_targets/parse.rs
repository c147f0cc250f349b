#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| dicewise::fuzzing::parse(line));
