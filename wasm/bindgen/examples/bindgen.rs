//! Writes a module and its JavaScript bindings into a folder, so that nobody has to install `wasm-bindgen`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: minpush-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("minpush").web(true)?.typescript(false);
    Ok(bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
