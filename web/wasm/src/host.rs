//! What the worker does for the solver: it keeps the tables, and passes on the news.

use std::{cell::RefCell, io, sync::Mutex};

use serde::Serialize;
use tilebase::{Activity, Event, Message, Move, TableStorage};
use wasm_bindgen::prelude::*;

use crate::{
    failure::{camel_case, spelled},
    to_js,
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = host, js_name = length)]
    fn table_length(name: &str) -> Option<usize>;
    /// Says whether the table was still there.
    #[wasm_bindgen(js_namespace = host, js_name = read, catch)]
    fn read_table(name: &str, bytes: &mut [u8]) -> Result<bool, JsValue>;
    #[wasm_bindgen(js_namespace = host, js_name = write, catch)]
    fn write_table(name: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(js_namespace = host, js_name = remove, catch)]
    fn remove_table(name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_namespace = host)]
    fn report(news: JsValue);
    #[wasm_bindgen(js_namespace = host)]
    pub fn panicked(message: &str);

    type Exception;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Exception) -> String;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Exception) -> String;
}

fn io_error(thrown: JsValue) -> io::Error {
    match thrown.unchecked_into::<Exception>() {
        failed if failed.name() == "RangeError" => io::ErrorKind::OutOfMemory.into(),
        other => io::Error::other(other.message()),
    }
}

pub struct Storage;

impl TableStorage for Storage {
    fn length(&self, name: &str) -> Option<usize> {
        table_length(name)
    }

    fn read(&self, name: &str, bytes: &mut [u8]) -> io::Result<()> {
        let was_there = read_table(name, bytes).map_err(io_error)?;
        was_there.then_some(()).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        write_table(name, bytes).map_err(io_error)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        remove_table(name).map_err(io_error)
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum News {
    BuildPlanned {
        tables: usize,
        bytes: f64,
    },
    Building {
        done: f64,
    },
    Searching {
        activity: &'static str,
        lower_bound: u32,
        length: Option<u32>,
        seconds_left: Option<f64>,
        moves: Option<String>,
    },
    Warning {
        message: String,
        options: Vec<String>,
    },
}

fn send(news: &News) {
    to_js(news).into_iter().for_each(report);
}

pub fn warn(message: &Message) {
    let options = RefCell::new(Vec::new());
    message.spelled(|setting| {
        options.borrow_mut().push(camel_case(setting.name));
        String::new()
    });
    send(&News::Warning { message: spelled(message), options: options.into_inner() });
}

/// Sends each solution once, since that of a large board is long.
#[derive(Default)]
pub struct Reporter {
    sent: Mutex<Vec<Move>>,
}

impl Reporter {
    pub fn start_call(&self) {
        self.sent.lock().expect("there is one thread").clear();
    }

    fn if_new(&self, moves: &[Move]) -> Option<String> {
        let mut sent = self.sent.lock().expect("there is one thread");
        (*sent != moves).then(|| moves.clone_into(&mut sent)).map(|()| Move::letters(moves))
    }

    pub fn pass_on(&self, event: &Event<'_>) {
        send(&match *event {
            Event::BuildPlanned { tables, disk, .. } => {
                News::BuildPlanned { tables, bytes: disk as f64 }
            }
            Event::Building { done, .. } => News::Building { done },
            Event::Searching { lower_bound, best, activity, proof_seconds_left, moves, .. } => {
                News::Searching {
                    activity: match activity {
                        Activity::Loading => "loading",
                        Activity::Planning => "planning",
                        Activity::Proving => "proving",
                        _ => "beam",
                    },
                    lower_bound,
                    length: best,
                    seconds_left: proof_seconds_left,
                    moves: moves.and_then(|moves| self.if_new(moves)),
                }
            }
            Event::Warning(message) => return warn(message),
            _ => return,
        });
    }
}
