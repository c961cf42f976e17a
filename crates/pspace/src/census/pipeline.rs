//! Works on the items of a stream with several threads, and gives the results in order.

use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

/// How far the threads may run ahead of the oldest unfinished item.
const WINDOW: usize = 4096;

/// The results, in the order of their items. Dropping it does not wait for the threads, which may
/// be deep in a search or waiting for input.
pub struct Results<R> {
    queue: Receiver<Receiver<R>>,
    next: Option<Receiver<R>>,
}

struct Source<I, R> {
    items: I,
    queue: SyncSender<Receiver<R>>,
    /// Threads start one by one as items come, so a single position does not pay for them all.
    unstarted: usize,
}

/// Starts the work on up to this many threads.
pub fn in_order<I, R>(
    items: I,
    threads: usize,
    work: impl Fn(I::Item) -> R + Send + Sync + 'static,
) -> Results<R>
where
    I: Iterator + Send + 'static,
    R: Send + 'static,
{
    let (sender, queue) = sync_channel(WINDOW);
    let source = Source { items: items.fuse(), queue: sender, unstarted: threads - 1 };
    let shared = Arc::new((Mutex::new(source), work));
    thread::spawn(move || serve(shared));
    Results { queue, next: None }
}

fn serve<I, R, F>(shared: Arc<(Mutex<Source<I, R>>, F)>) -> Option<()>
where
    I: Iterator + Send + 'static,
    R: Send + 'static,
    F: Fn(I::Item) -> R + Send + Sync + 'static,
{
    loop {
        let (result, slot) = sync_channel(1);
        let mut source = shared.0.lock().ok()?;
        let item = source.items.next()?;
        source.queue.send(slot).ok()?;
        if source.unstarted > 0 {
            source.unstarted -= 1;
            let shared = shared.clone();
            // If the system refuses a thread, the others do its share.
            thread::Builder::new().spawn(move || serve(shared)).ok();
        }
        drop(source);
        result.send(shared.1(item)).ok()?;
    }
}

impl<R> Results<R> {
    /// Whether every result has been taken.
    pub fn is_over(&mut self) -> bool {
        if self.next.is_some() {
            return false;
        }
        self.queue.try_recv().map(|slot| self.next = Some(slot)) == Err(TryRecvError::Disconnected)
    }

    /// The next result, if there is no need to wait for it.
    pub fn ready(&mut self) -> Option<R> {
        self.next = self.next.take().or_else(|| self.queue.try_recv().ok());
        self.next.as_ref()?.try_recv().ok().inspect(|_| self.next = None)
    }
}

impl<R> Iterator for Results<R> {
    type Item = R;

    fn next(&mut self) -> Option<R> {
        let slot = self.next.take().or_else(|| self.queue.recv().ok())?;
        Some(slot.recv().expect("a thread that takes an item finishes it"))
    }
}
