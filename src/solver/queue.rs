//! The puzzles of a batch that have been read and not yet begun.

use std::{
    collections::VecDeque,
    panic,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Duration,
};

use crate::{Error, Result};

/// The most puzzles read ahead, so that memory does not grow with the input.
pub(super) const READ_AHEAD: usize = 1024;
/// The longest wait for input between two looks at the solver's switch.
const PATIENCE: Duration = Duration::from_millis(50);

pub(super) struct Queue<'a, T> {
    pub waiting: VecDeque<T>,
    source: Source<'a, T>,
}

enum Source<'a, T> {
    Iterator(Box<dyn Iterator<Item = T> + 'a>),
    Thread(Receiver<Result<T>>, JoinHandle<()>),
    /// The thread is done, and may have panicked.
    Ended(Option<JoinHandle<()>>),
    Failed(Error),
}

impl<'a, T> Queue<'a, T> {
    /// Reads on the caller's thread.
    pub fn new(items: impl Iterator<Item = T> + 'a) -> Self {
        Self { waiting: VecDeque::new(), source: Source::Iterator(Box::new(items)) }
    }

    /// Reads on a thread of its own, since the next puzzle may be a long time coming.
    pub fn on_thread(items: impl IntoIterator<Item = Result<T>> + Send + 'static) -> Self
    where
        T: Send + 'static,
    {
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        let reader = thread::spawn(move || {
            _ = items.into_iter().try_for_each(|item| sender.send(item).map_err(drop))
        });
        Self { waiting: VecDeque::new(), source: Source::Thread(receiver, reader) }
    }

    /// Takes what has arrived, up to `most` in all. Says whether more may come.
    pub fn fill(&mut self, most: usize, may_wait: bool) -> bool {
        let mut patience = if may_wait { PATIENCE } else { Duration::ZERO };
        while self.waiting.len() < most {
            let next = match &mut self.source {
                Source::Iterator(items) => items.next().map(Ok),
                Source::Thread(receiver, _) => {
                    match receiver.recv_timeout(std::mem::take(&mut patience)) {
                        Err(RecvTimeoutError::Timeout) => break,
                        received => received.ok(),
                    }
                }
                Source::Ended(_) | Source::Failed(_) => break,
            };
            match next {
                Some(Ok(item)) => self.waiting.push_back(item),
                Some(Err(error)) => self.source = Source::Failed(error),
                None => {
                    if let Source::Thread(_, reader) =
                        std::mem::replace(&mut self.source, Source::Ended(None))
                    {
                        self.source = Source::Ended(Some(reader));
                    }
                }
            }
        }
        matches!(self.source, Source::Iterator(_) | Source::Thread(..))
    }

    /// Passes on the error or the panic that ended the input, if one did.
    pub fn finish(self) -> Result<()> {
        match self.source {
            Source::Failed(error) => Err(error),
            Source::Ended(Some(reader)) => {
                reader.join().map_err(|cause| panic::resume_unwind(cause))
            }
            _ => Ok(()),
        }
    }
}
