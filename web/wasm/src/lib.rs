//! The library as the npm package calls it. `web/library/` has the types of the values.

mod boards;
mod failure;
mod host;
mod making;
mod moves;
mod options;
mod solving;

use failure::Failure;
use serde::Serialize;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, Failure>;

/// `None` becomes `null`.
fn to_js(value: &impl Serialize) -> Result<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}
