//! The memory of a hash table that threads share.

use std::{slice, sync::atomic::AtomicU64};

use memmap2::{Advice, MmapMut, MmapRaw};

/// Words that start as zeros. Their pages cost nothing until they are used, and go back to the
/// system at the end. The allocator would keep a freed table for each thread that has had one.
pub struct Slots(MmapRaw);

impl Slots {
    pub fn new(bytes: usize) -> Self {
        Self(MmapMut::map_anon(bytes).expect("out of memory").into())
    }

    /// The first write to a page that has been read interrupts every other thread. With small pages,
    /// that can cost a short search all that a second thread gains. Large ones are all cleared at the
    /// start, which in a virtual machine can take 2 ms a megabyte.
    pub fn prefer_large_pages(&self) {
        // A system without them is only slower.
        let _ = self.0.advise(Advice::HugePage);
    }

    #[inline]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the memory starts on a page and as zeros, and is changed only through these.
        unsafe {
            slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<u64>())
        }
    }
}
