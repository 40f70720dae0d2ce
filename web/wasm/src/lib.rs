//! The library as the page calls it. `web/src/engine/protocol.ts` has the types of the values.

mod boards;
mod host;
mod solving;

use serde::Serialize;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

/// `None` becomes `null`.
fn to_js(value: &impl Serialize) -> Result<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}
