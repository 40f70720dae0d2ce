//! `tilebase-bind MODULE.wasm FOLDER` does what the `wasm-bindgen` program would. This way `Cargo.lock`
//! keeps it at the version of the crate, as it has to be, and it builds in a fraction of the time.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: tilebase-bind MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
