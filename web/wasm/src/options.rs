//! A call's options, each as text under its name in camel case.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use bytesize::ByteSize;
use tilebase::{Error, Notation, Request, RequestOption, Setting};
use wasm_bindgen::prelude::*;

use crate::{Failure, Result, failure::camel_case, to_js};

/// These are for files of many boards.
const WITHHELD: [&str; 2] = ["checkpoint", "keep-going"];

fn offered() -> impl Iterator<Item = &'static RequestOption> {
    Request::OPTIONS.iter().filter(|option| !WITHHELD.contains(&option.name))
}

/// The name, placeholder and help of each, from which the package's types are written.
#[wasm_bindgen(js_name = requestOptions)]
pub fn request_options() -> Result<JsValue> {
    let row = |own: &RequestOption| (camel_case(own.name), own.placeholder, own.help.trim());
    to_js(&offered().map(row).collect::<Vec<_>>())
}

/// Reads a size such as `512MB`.
#[wasm_bindgen(js_name = parseBytes)]
pub fn parse_bytes(option: &str, text: &str) -> Result<f64> {
    let fault = |_| Failure::new(format!("`{option}`: give bytes, or a size such as \"512MB\""));
    Ok(text.parse::<ByteSize>().map_err(fault)?.as_u64() as f64)
}

/// The options that have not been taken yet.
pub struct Given(BTreeMap<String, String>);

impl Given {
    pub fn new(options: JsValue) -> Result<Self> {
        Ok(Self(serde_wasm_bindgen::from_value(options)?))
    }

    pub fn text(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    pub fn take<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> Result<Option<T>> {
        let fault = |cause: T::Err| Error::Value(Setting::new(name), cause.to_string().into());
        Ok(self.text(name).map(|text| text.parse().map_err(fault)).transpose()?)
    }

    pub fn notation(&mut self) -> Result<Notation> {
        let mut notation = Notation::default();
        notation.size = self.take("size")?;
        notation.blank = self.take("blank")?;
        notation.pairs = self.take("pairs")?.unwrap_or(false);
        notation.positions = self.take("positions")?.unwrap_or(false);
        notation.column = self.text("column");
        notation.goal = self.text("goal").map(|goal| notation.parse_goal(&goal)).transpose()?;
        Ok(notation)
    }

    /// Of all that are left. Those that the work does not take are refused.
    pub fn request(self, takes: fn(&str) -> bool) -> Result<Request> {
        let mut request = Request::new();
        for (name, text) in self.0 {
            let option = offered().find(|own| takes(own.name) && camel_case(own.name) == name);
            let unknown = || Failure::new(format!("this call has no option `{name}`"));
            request.set(option.ok_or_else(unknown)?.name, &text)?;
        }
        Ok(request)
    }
}
