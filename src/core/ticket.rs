//! Ties a reply to its request, so that one which comes too late can be dropped.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticket(u64);

impl Ticket {
    /// Becomes a ticket that it has never been, and returns that.
    pub fn renew(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}
