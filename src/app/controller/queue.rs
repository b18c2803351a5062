//! The one way to anything that has state. Requests wait in a queue and are applied one at a time
//! from the main loop, never from the signal handler that sent them, so none can re-enter.

use std::{
    cell::{Ref, RefCell},
    iter,
    rc::Rc,
    time::Duration,
};

/// State that changes only by handling requests.
pub trait Handler: 'static {
    type Request: Send;
    type Event;

    fn handle(&mut self, request: Self::Request) -> Vec<Self::Event>;
}

/// It returns whether it wants to hear more.
type Listener<H> = Rc<dyn Fn(&[<H as Handler>::Event]) -> bool>;

/// Widgets can read the handler, send to it and listen to it, but never change it themselves.
pub struct Queue<H: Handler> {
    handler: RefCell<H>,
    sender: Sender<H::Request>,
    listeners: RefCell<Vec<Listener<H>>>,
}

impl<H: Handler> Queue<H> {
    /// The handler gets a sender of its own, for its workers and timers.
    pub fn start(handler: impl FnOnce(Sender<H::Request>) -> H) -> Rc<Self> {
        let (sender, requests) = async_channel::unbounded();
        let sender = Sender(sender);
        let handler = RefCell::new(handler(sender.clone()));
        let queue = Rc::new(Self { handler, sender, listeners: RefCell::default() });
        let weak = Rc::downgrade(&queue);
        let serve = async move {
            while let (Ok(first), Some(queue)) = (requests.recv().await, weak.upgrade()) {
                queue.serve(iter::once(first).chain(iter::from_fn(|| requests.try_recv().ok())));
            }
        };
        // Ahead of the next key and the next frame, so each sees what the last request did.
        glib::MainContext::ref_thread_default()
            .spawn_local_with_priority(glib::Priority::HIGH, serve);
        queue
    }

    pub fn send(&self, request: impl Into<H::Request>) {
        self.sender.send(request);
    }

    pub fn sender(&self) -> Sender<H::Request> {
        self.sender.clone()
    }

    pub fn state(&self) -> Ref<'_, H> {
        self.handler.borrow()
    }

    /// The listener is told what happened whenever the queue has run empty.
    pub fn connect(&self, listener: impl Fn(&[H::Event]) + 'static) {
        self.listeners.borrow_mut().push(Rc::new(move |events| {
            listener(events);
            true
        }));
    }

    /// The same, for as long as the owner lives.
    pub fn connect_weak<T: 'static>(&self, owner: &Rc<T>, listener: fn(&Rc<T>, &[H::Event])) {
        let owner = Rc::downgrade(owner);
        self.listeners.borrow_mut().push(Rc::new(move |events| {
            owner.upgrade().inspect(|owner| listener(owner, events)).is_some()
        }));
    }

    fn serve(&self, requests: impl Iterator<Item = H::Request>) {
        let handle = |request| self.handler.borrow_mut().handle(request);
        let events: Vec<_> = requests.flat_map(handle).collect();
        let listeners = self.listeners.borrow().clone();
        for gone in listeners.iter().filter(|listener| !listener(&events)) {
            self.listeners.borrow_mut().retain(|listener| !Rc::ptr_eq(listener, gone));
        }
    }
}

/// It may be used on any thread, and does nothing once its queue has gone.
pub struct Sender<R>(async_channel::Sender<R>);

impl<R> Clone for Sender<R> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<R: 'static> Sender<R> {
    pub fn send(&self, request: impl Into<R>) {
        self.0.try_send(request.into()).ok();
    }

    pub fn send_after(&self, delay: Duration, request: R) -> Timer {
        let sender = self.clone();
        Timer(glib::spawn_future_local(async move {
            glib::timeout_future(delay).await;
            sender.send(request);
        }))
    }
}

/// A request that is yet to be sent. Dropping it calls that off.
pub struct Timer(glib::JoinHandle<()>);

impl Drop for Timer {
    fn drop(&mut self) {
        self.0.abort();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Handler for Vec<u8> {
        type Request = u8;
        type Event = u8;

        fn handle(&mut self, request: u8) -> Vec<u8> {
            self.push(request);
            vec![request]
        }
    }

    #[test]
    fn a_request_sent_while_the_state_is_read_or_from_a_listener_waits_its_turn() {
        let context = glib::MainContext::new();
        let run = || {
            let queue = Queue::start(|_| Vec::<u8>::new());
            let weak = Rc::downgrade(&queue);
            queue.connect(move |events| {
                let queue = weak.upgrade().unwrap();
                let _reading = queue.state();
                events.iter().filter(|&&it| it < 10).for_each(|it| queue.send(it + 10));
            });
            let reading = queue.state();
            queue.send(1);
            queue.send(2);
            assert!(reading.is_empty());
            drop(reading);
            while context.iteration(false) {}
            queue.state().clone()
        };
        assert_eq!(context.with_thread_default(run).unwrap(), [1, 2, 11, 12]);
    }
}
