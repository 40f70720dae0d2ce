//! The puzzles of a batch that have been read and not yet begun.

use std::{
    collections::VecDeque,
    panic,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Duration,
};

/// The most puzzles read ahead, so that memory does not grow with the input.
pub(super) const READ_AHEAD: usize = 1024;
/// The longest wait for input between two looks at the solver's switch.
const PATIENCE: Duration = Duration::from_millis(50);

pub(super) struct Queue<'a, T> {
    pub waiting: VecDeque<T>,
    /// Until it has ended.
    input: Option<Input<'a, T>>,
    reader: Option<JoinHandle<()>>,
}

enum Input<'a, T> {
    Iterator(Box<dyn Iterator<Item = T> + 'a>),
    Thread(Receiver<T>),
}

impl<'a, T> Queue<'a, T> {
    /// Reads on the caller's thread.
    pub fn new(items: impl Iterator<Item = T> + 'a) -> Self {
        Self {
            waiting: VecDeque::new(),
            input: Some(Input::Iterator(Box::new(items))),
            reader: None,
        }
    }

    /// Reads on a thread of its own, since the next puzzle may be a long time coming.
    pub fn on_thread<I: Iterator<Item = T>>(items: impl FnOnce() -> I + Send + 'static) -> Self
    where
        T: Send + 'static,
    {
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        let reader =
            thread::spawn(move || _ = items().try_for_each(|item| sender.send(item).map_err(drop)));
        Self {
            waiting: VecDeque::new(),
            input: Some(Input::Thread(receiver)),
            reader: Some(reader),
        }
    }

    /// Takes what has arrived, up to `most` in all. Says whether more may come.
    pub fn fill(&mut self, most: usize, may_wait: bool) -> bool {
        let mut patience = if may_wait { PATIENCE } else { Duration::ZERO };
        while let Some(input) = self.input.as_mut().filter(|_| self.waiting.len() < most) {
            let next = match input {
                Input::Iterator(items) => items.next(),
                Input::Thread(receiver) => {
                    match receiver.recv_timeout(std::mem::take(&mut patience)) {
                        Err(RecvTimeoutError::Timeout) => break,
                        received => received.ok(),
                    }
                }
            };
            self.input.take_if(|_| next.is_none());
            self.waiting.extend(next);
        }
        self.input.is_some()
    }

    /// Passes on the panic that ended the input, if one did.
    pub fn finish(self) {
        if let Some(Err(cause)) = self.reader.filter(|_| self.input.is_none()).map(JoinHandle::join)
        {
            panic::resume_unwind(cause)
        }
    }
}
