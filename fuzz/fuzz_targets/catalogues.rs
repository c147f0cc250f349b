#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| dicewise::fuzzing::catalogue(text));
