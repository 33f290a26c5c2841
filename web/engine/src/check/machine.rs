//! The worker that runs a program, and what it tells of a run.

use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// See `src/check/machine.ts`.
    pub type Machine;
    #[wasm_bindgen(method)]
    pub fn run(this: &Machine, input: &[u8], terms: &str) -> Ran;
    #[wasm_bindgen(method)]
    pub fn write(this: &Machine, name: &str, text: &str);
    #[wasm_bindgen(method)]
    pub fn ready(this: &Machine) -> js_sys::Promise;
    #[wasm_bindgen(method, getter)]
    pub fn checked(this: &Machine) -> String;
    #[wasm_bindgen(method)]
    pub fn progress(this: &Machine, phase: u8, runs: f64);

    pub type Ran;
    #[wasm_bindgen(method, getter)]
    pub fn facts(this: &Ran) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn output(this: &Ran) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    pub fn errors(this: &Ran) -> Vec<u8>;
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Facts {
    pub end: End,
    pub milliseconds: f64,
    pub reserved: u64,
    pub ignored_input: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum End {
    Exit(i32),
    Signal(i32),
    Time,
    Flood,
    /// An exception of C++, or what the library does in place of one.
    Throw,
    Recursion,
    Memory,
    /// It needs this, which a browser's Python lacks.
    Lack(String),
    /// The interpreter has crashed, and can run nothing more.
    Wreck,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    pub warnings: String,
    pub is_filled: bool,
}
