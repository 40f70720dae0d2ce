//! What the worker does for the solver: it keeps the tables, and passes on the news.

use std::{io, sync::Mutex};

use serde::Serialize;
use tilebase::{Activity, Event, Move, TableStorage};
use wasm_bindgen::prelude::*;

use crate::to_js;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = host, js_name = length)]
    fn table_length(name: &str) -> Option<usize>;
    #[wasm_bindgen(js_namespace = host, js_name = read, catch)]
    fn read_table(name: &str, bytes: &mut [u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(js_namespace = host, js_name = write, catch)]
    fn write_table(name: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(js_namespace = host, js_name = remove)]
    fn remove_table(name: &str);
    #[wasm_bindgen(js_namespace = host)]
    fn report(news: JsValue);
    #[wasm_bindgen(js_namespace = host)]
    pub fn panicked(message: &str);
}

pub struct Storage;

impl TableStorage for Storage {
    fn length(&self, name: &str) -> Option<usize> {
        table_length(name)
    }

    fn read(&self, name: &str, bytes: &mut [u8]) -> io::Result<()> {
        read_table(name, bytes).map_err(|_| io::ErrorKind::OutOfMemory.into())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        write_table(name, bytes).map_err(|_| io::ErrorKind::OutOfMemory.into())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        remove_table(name);
        Ok(())
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum News {
    BuildPlanned { tables: usize, bytes: f64 },
    Building { done: f64 },
    BuildEnded,
    Searching { lower: u32, is_proving: bool, seconds_left: Option<f64>, moves: Option<String> },
}

/// Sends each solution once, since that of a large board is long.
#[derive(Default)]
pub struct Reporter {
    sent: Mutex<Option<u32>>,
}

impl Reporter {
    pub fn pass_on(&self, event: &Event<'_>) {
        let mut sent = self.sent.lock().expect("there is one thread");
        let news = match *event {
            Event::BuildPlanned { tables, disk, .. } => {
                News::BuildPlanned { tables, bytes: disk as f64 }
            }
            Event::Building { done, .. } => News::Building { done },
            Event::BuildEnded => News::BuildEnded,
            Event::Searching { lower_bound, best, activity, proof_seconds_left, moves, .. } => {
                let is_new = std::mem::replace(&mut *sent, best) != best;
                News::Searching {
                    lower: lower_bound,
                    is_proving: activity == Activity::Proving,
                    seconds_left: proof_seconds_left,
                    moves: moves.filter(|_| is_new).map(Move::letters),
                }
            }
            Event::SearchEnded => return *sent = None,
            _ => return,
        };
        to_js(&news).into_iter().for_each(report);
    }
}
