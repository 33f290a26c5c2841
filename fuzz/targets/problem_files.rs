//! A whole problem file, which is then run on its own examples.
#![no_main]

use latticewalk_judge::{ProblemFile};
use latticewalk_text as text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(toml) = text::read_toml(bytes, None) else { return };
    // A path in `extends` would make the fuzzer read this machine's files.
    let extends_a_path = toml.text.contains("extends") && toml.text.contains(['/', '\\']);
    if !extends_a_path && let Ok(mut file) = ProblemFile::parse("fuzz", &toml.text) {
        for example in file.examples.clone().iter().take(2) {
            latticewalk_fuzz::exercise(&mut file, &example.input);
        }
    }
});
